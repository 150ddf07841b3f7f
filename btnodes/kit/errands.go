package kit

import (
	"slices"
	"time"

	"btnav/ros"
)

// errand is an action leaf that has work with a server.
type errand interface {
	// send puts the leaf's queued goal on the wire, if it has one and may.
	send()
	// withdraw cancels its goals and leaves it ready to start over.
	withdraw()
	setCancelled(server string, cancelled bool)
	suspend()
	resume()
	Traits() Traits
}

// dispatch is a goal that a server may be working on.
type dispatch struct {
	server string
	moves  bool
	// owner is the run of a leaf that sent it; a run may update its own goal without waiting.
	owner uint64
	goal  *ros.TrackedGoal
}

func (d dispatch) settled() bool { return d.goal.Settled() }
func (d dispatch) moving() bool  { return d.moves && !d.settled() }

type stopWatch struct {
	awaited  []dispatch
	deadline *ros.Timer
	done     func(stillMoving string)
}

// errands keeps two promises for any tree: no goal is left running, and one motion runs at a time.
type errands struct {
	active []errand
	runs   uint64
	// sent keeps the goals of a server that has vanished, since it may come back.
	sent    []dispatch
	watches []*stopWatch
}

func (q *errands) begin(leaf errand) (run uint64) {
	q.active = append(q.active, leaf)
	return q.newRun()
}

func (q *errands) newRun() uint64 {
	q.runs++
	return q.runs
}

func (q *errands) end(leaf errand) {
	q.active = slices.DeleteFunc(q.active, func(other errand) bool { return other == leaf })
}

func (q *errands) note(d dispatch) {
	q.sent = append(slices.DeleteFunc(q.sent, func(old dispatch) bool { return old.goal.Over() }), d)
}

// inTheWay names the server of another run's motion that has not ended.
func (q *errands) inTheWay(run uint64) (string, bool) {
	for _, d := range q.sent {
		if d.owner != run && d.moving() {
			return d.server, true
		}
	}
	return "", false
}

// stopping reports whether a server has yet to end a goal that was cancelled.
func (q *errands) stopping(server string) bool {
	return slices.ContainsFunc(q.sent, func(d dispatch) bool { return d.server == server && d.goal.Unwanted() && !d.settled() })
}

// Flush follows each tick. Halts have sent their cancels by now, so goals go out after them.
func (e *Env) Flush() {
	e.ticks++
	for _, leaf := range e.errands.active {
		leaf.send()
	}
}

// Ticks counts the ticks that have been flushed.
func (e *Env) Ticks() uint64 { return e.ticks }

// Withdraw cancels every server goal. A leaf that is ticked again afterwards starts over.
func (e *Env) Withdraw() {
	for len(e.errands.active) > 0 {
		e.errands.active[0].withdraw()
	}
}

// WhenStopped calls done once the motions sent so far have ended. If one has not within the
// server time-out, done gets its server's name.
func (e *Env) WhenStopped(done func(stillMoving string)) {
	e.await(func(d dispatch) bool { return !d.moving() }, done)
}

// WhenSettled is WhenStopped for every goal, whether it moves the robot or not.
func (e *Env) WhenSettled(done func(stillWorking string)) { e.await(dispatch.settled, done) }

// await keeps callers in order: a result must go out before a clean-up closes its server.
func (e *Env) await(ignore func(dispatch) bool, done func(string)) {
	awaited := slices.DeleteFunc(slices.Clone(e.errands.sent), ignore)
	if len(awaited) == 0 && len(e.errands.watches) == 0 {
		done("")
		return
	}
	watch := &stopWatch{awaited: awaited, done: done}
	watch.deadline = e.Node.NewTimer(func() { e.errands.report(watch) }).After(e.ServerTimeout)
	e.errands.watches = append(e.errands.watches, watch)
	e.goalChanged()
}

// goalChanged is told whenever a server goal is accepted, done or settled.
func (e *Env) goalChanged() {
	for _, watch := range e.errands.watches {
		if watch.awaited = slices.DeleteFunc(watch.awaited, dispatch.settled); len(watch.awaited) == 0 {
			watch.deadline.After(0)
		}
	}
}

func (q *errands) report(watch *stopWatch) {
	q.watches = slices.DeleteFunc(q.watches, func(other *stopWatch) bool { return other == watch })
	if len(watch.awaited) > 0 {
		watch.done(watch.awaited[0].server)
	} else {
		watch.done("")
	}
}

// timeout is the bound for one node's waits: its server_timeout port can only raise it.
func (e *Env) timeout(milliseconds uint32) time.Duration {
	return max(e.ServerTimeout, time.Duration(milliseconds)*time.Millisecond)
}

// Stopped reports whether every motion sent so far has ended.
func (e *Env) Stopped() bool { return !slices.ContainsFunc(e.errands.sent, dispatch.moving) }

// Motion reports whether a node is moving the robot, and whether one that is no recovery is.
func (e *Env) Motion() (moving, onTask bool) {
	for _, leaf := range e.errands.active {
		if traits := leaf.Traits(); traits.Moves {
			moving, onTask = true, onTask || !traits.Secondary
		}
	}
	return moving, onTask
}
