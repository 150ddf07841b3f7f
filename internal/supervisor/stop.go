package supervisor

import (
	"slices"
	"time"

	"btnav/ros"
)

type stopWatch struct {
	awaited  []sentGoal
	deadline *ros.Timer
	done     func(stillRunning string)
}

// WhenStopped calls done once the motions sent so far have ended. If one has not within the
// limit, done gets its server's name.
func (s *Supervisor) WhenStopped(limit time.Duration, done func(stillMoving string)) {
	s.await(func(g sentGoal) bool { return !g.moving() }, limit, done)
}

// WhenSettled is WhenStopped for every goal, whether it moves the robot or not.
func (s *Supervisor) WhenSettled(limit time.Duration, done func(stillWorking string)) {
	s.await(sentGoal.Settled, limit, done)
}

// await keeps callers in order: a result must go out before a clean-up closes its server.
func (s *Supervisor) await(ignore func(sentGoal) bool, limit time.Duration, done func(string)) {
	awaited := slices.DeleteFunc(slices.Clone(s.sent), ignore)
	if len(awaited) == 0 && len(s.watches) == 0 {
		done("")
		return
	}
	watch := &stopWatch{awaited: awaited, done: done}
	watch.deadline = s.node.NewTimer(func() { s.report(watch) }).After(limit)
	s.watches = append(s.watches, watch)
	s.goalChanged()
}

// goalChanged is told whenever a goal is accepted, done or settled.
func (s *Supervisor) goalChanged() {
	for _, watch := range s.watches {
		if watch.awaited = slices.DeleteFunc(watch.awaited, sentGoal.Settled); len(watch.awaited) == 0 {
			watch.deadline.After(0)
		}
	}
}

// unownedGoalChanged is goalChanged for a goal that no job has, and that others may be waiting for.
func (s *Supervisor) unownedGoalChanged() {
	s.goalChanged()
	s.wake()
}

func (s *Supervisor) report(watch *stopWatch) {
	s.watches = slices.DeleteFunc(s.watches, func(other *stopWatch) bool { return other == watch })
	if len(watch.awaited) > 0 {
		watch.done(watch.awaited[0].server)
	} else {
		watch.done("")
	}
}
