// Package supervisor follows every goal that a tree sends to an action server, from sending to its
// end. It leaves none running, and lets one motion run at a time. It knows nothing of trees.
package supervisor

import (
	"slices"
	"time"

	"btnav/internal/endpoints"
	"btnav/ros"
)

// Supervisor belongs to the ROS node's goroutine.
type Supervisor struct {
	node *ros.Node
	pool *endpoints.Pool
	wake func()

	now       time.Duration // steady time, as of the last Observe
	jobs      []*Job
	runs      uint64
	roundTrip time.Duration
	// sent keeps the goals of a server that has vanished, since it may come back.
	sent    []sentGoal
	watches []*stopWatch
	// searched has the actions that have been searched for an earlier navigator's goals.
	searched  map[string]bool
	namesakes *ros.Namesakes
	// motionTypes has the types of those actions.
	motionTypes map[string]bool
}

// sentGoal is a goal that a server may be working on.
type sentGoal struct {
	*ros.TrackedGoal
	server string
	moves  bool
	// run tells whose it is: a job may update its own goal without waiting.
	run uint64
}

func (g sentGoal) moving() bool { return g.moves && !g.Settled() }

// New returns a supervisor that calls wake when a job has something new to report.
func New(node *ros.Node, pool *endpoints.Pool, wake func()) *Supervisor {
	return &Supervisor{node: node, pool: pool, wake: wake, searched: map[string]bool{}, motionTypes: map[string]bool{}}
}

// Link is the client that all jobs share for an action.
func (s *Supervisor) Link(typeName, name string) (*ros.ActionLink, error) {
	return endpoints.Share(s.pool, typeName+" "+name, func() (*ros.ActionLink, error) {
		return ros.NewActionLink(s.node, typeName, name, ros.BulkyQoS)
	})
}

// Observe precedes a tick. The jobs' time-outs count on the steady time that it is given.
func (s *Supervisor) Observe(steady time.Duration) { s.now = steady }

// Now is the time given to Observe.
func (s *Supervisor) Now() time.Duration { return s.now }

// RoundTrip is how long the last repeatable goal took to be accepted.
func (s *Supervisor) RoundTrip() time.Duration { return s.roundTrip }

// Flush follows a tick. It ends the jobs that nobody is waiting for, and only then sends the queued goals.
func (s *Supervisor) Flush() {
	for i := len(s.jobs) - 1; i >= 0; i = min(i, len(s.jobs)) - 1 {
		if job := s.jobs[i]; !job.owner.Waiting() {
			job.End()
			job.owner.Abandoned()
		}
	}
	for _, job := range s.jobs {
		job.send()
	}
}

// EndAll cancels every goal.
func (s *Supervisor) EndAll() {
	for len(s.jobs) > 0 {
		s.jobs[0].End()
	}
}

// Pause cancels every goal, and queues it to go out again at the first Flush after Resume.
func (s *Supervisor) Pause() {
	for _, job := range s.jobs {
		job.suspend()
	}
}

// Resume restarts the time that queued goals may wait.
func (s *Supervisor) Resume() {
	for _, job := range s.jobs {
		job.queuedAt = s.now
	}
}

// SetCancelled makes the jobs on a server end as Cancelled, or takes that back. The server itself
// cannot cancel a goal that it has not got yet.
func (s *Supervisor) SetCancelled(server string, cancelled bool) {
	for _, job := range s.jobs {
		if job.Link.Name() == server {
			job.setCancelled(cancelled)
		}
	}
}

// Motion reports whether a job moves the robot, and whether one that is no recovery does.
func (s *Supervisor) Motion() (moving, onTask bool) {
	for _, job := range s.jobs {
		if job.Moves {
			moving, onTask = true, onTask || !job.Recovery
		}
	}
	return moving, onTask
}

// Moving names the server of a motion that has not ended, or is "". grace is how much longer than
// a server time-out its end is worth waiting for.
func (s *Supervisor) Moving() (server string, grace time.Duration) { return s.otherMotion(s.runs + 1) }

func (s *Supervisor) newRun() uint64 {
	s.runs++
	return s.runs
}

func (s *Supervisor) follow(goal sentGoal) {
	s.sent = append(slices.DeleteFunc(s.sent, sentGoal.Over), goal)
}

// otherMotion is Moving for the motions of other runs. A goal that was never acknowledged has most
// likely been lost on its way, which takes a while to tell, and is no reason to fail the next.
func (s *Supervisor) otherMotion(run uint64) (server string, grace time.Duration) {
	for _, goal := range s.sent {
		if goal.run == run || !goal.moving() {
			continue
		}
		if goal.Accepted() {
			return goal.server, 0
		}
		server, grace = goal.server, ros.GoalLostAfter
	}
	return server, grace
}

// cancelling reports whether a server has yet to end a goal that was cancelled. Nav2's abort any
// goal that arrives meanwhile.
func (s *Supervisor) cancelling(server string) bool {
	return slices.ContainsFunc(s.sent, func(g sentGoal) bool { return g.server == server && g.Unwanted() && !g.Settled() })
}
