package supervisor

import (
	"fmt"
	"slices"
	"time"

	"btnav/ros"
)

// mostSuperseded is how many updated goals a server may keep open before they are cancelled.
const mostSuperseded = 8

// State is how far a job has got.
type State uint8

// The states.
const (
	// Idle is before Start and after End.
	Idle State = iota
	// Queued has a goal that waits for the next Flush, for its server, or for another motion to end.
	// If it is an update, the goal before it runs meanwhile.
	Queued
	// Active has a goal at the server.
	Active
	// Holding is Active, but takes no update until the goal has given feedback. The goal before it
	// ended by itself, and updates must not hide it if this one does too.
	Holding
	// Overtaken had its goal aborted while an update was on the way.
	Overtaken
	// Cancelled was ended by SetCancelled.
	Cancelled
)

func (s State) String() string {
	return [...]string{"idle", "queued", "active", "holding", "overtaken", "cancelled"}[s]
}

// Terms say how to treat a job's goals.
type Terms struct {
	Link *ros.ActionLink
	// Moves says that a goal drives the robot, and Recovery that it does so to recover.
	Moves, Recovery bool
	// Repeatable says that sending a goal twice does no harm.
	Repeatable bool
	// Streams says that the server gives feedback all the while.
	Streams bool
	// Timeout bounds the wait for the server, for another motion and for the acceptance.
	Timeout time.Duration
	// ResultTimeout bounds the wait for feedback or a result; 0 sets no bound.
	ResultTimeout time.Duration
}

// Owner is whoever a job works for.
type Owner interface {
	// SendGoal sends the goal as it now stands.
	SendGoal(ros.GoalOptions) Goal
	// Interrupted precedes the cancel of a goal that will be sent again.
	Interrupted(Goal)
	// Waiting reports whether the owner will poll the job again. If not, the job is ended, and
	// the owner told that it was Abandoned.
	Waiting() bool
	Abandoned()
}

// Goal is a goal that has been sent.
type Goal interface {
	Tracked() *ros.TrackedGoal
	// Diagnose reads the error code and text of its result.
	Diagnose() (code uint16, text string)
}

// Job is one piece of work for a server: a goal, and the updates that take its place.
type Job struct {
	Terms
	supervisor *Supervisor
	owner      Owner

	state    State
	run      uint64
	queuedAt time.Duration
	// goal is the newest that was sent, or the aborted one when Overtaken.
	goal       Goal
	superseded []Goal
	// mayBeAborted is the goal that went to a server that was cancelling another.
	mayBeAborted Goal
	silence      silence
}

// Start queues the owner's goal. now is the clock that Poll will be given.
func (s *Supervisor) Start(j *Job, owner Owner, terms Terms, now time.Duration) {
	j.End()
	*j = Job{Terms: terms, supervisor: s, owner: owner}
	terms.Link.DrainFeedback()
	j.silence = silence{since: now, sinceSteady: s.now, feedbacks: terms.Link.Feedbacks()}
	s.jobs = append(s.jobs, j)
	j.requeue()
}

// State is how far the job has got.
func (j *Job) State() State { return j.state }

// Goal is the goal at the server, or nil unless that is the job's newest.
func (j *Job) Goal() Goal {
	if j.state != Active && j.state != Holding {
		return nil
	}
	return j.goal
}

// TakesUpdate reports whether Update may be called.
func (j *Job) TakesUpdate() bool {
	return j.state == Queued || j.state == Active && j.goal.Tracked().Accepted()
}

// Update queues the owner's goal in place of the present one, which is not cancelled.
func (j *Job) Update() {
	if j.state != Queued {
		j.state, j.queuedAt = Queued, j.supervisor.now
	}
}

// End cancels whatever is left of the job.
func (j *Job) End() {
	if j.state == Idle {
		return
	}
	j.cancelGoals()
	j.state = Idle
	j.supervisor.jobs = slices.DeleteFunc(j.supervisor.jobs, func(other *Job) bool { return other == j })
}

// SendUnowned sends a goal that only has to end. If it moves the robot, the next motion waits for that.
func (j *Job) SendUnowned(send func(ros.GoalOptions) *ros.TrackedGoal) {
	s := j.supervisor
	goal := send(ros.GoalOptions{AcceptWithin: j.Timeout, Changed: s.unownedGoalChanged})
	s.follow(sentGoal{TrackedGoal: goal, server: j.Link.Name(), moves: j.Moves, run: s.newRun()})
}

// requeue begins a new run, whose goal waits for the cancelled ones to end as an update would not.
func (j *Job) requeue() {
	j.cancelGoals()
	j.state, j.run, j.queuedAt = Queued, j.supervisor.newRun(), j.supervisor.now
}

func (j *Job) cancelGoals() {
	j.cancelSuperseded()
	if j.goal != nil {
		j.goal.Tracked().Cancel()
	}
	j.goal, j.mayBeAborted = nil, nil
}

func (j *Job) cancelSuperseded() {
	for _, goal := range j.superseded {
		goal.Tracked().Cancel()
	}
	j.superseded = nil
}

// decided reports whether the next Poll will give a result that the server has already given.
func (j *Job) decided() bool {
	return j.state == Overtaken || j.Goal() != nil && j.goal.Tracked().Done()
}

func (j *Job) suspend() {
	if j.goal == nil || j.decided() {
		j.cancelSuperseded() // an update that failed has left its predecessor running
		return
	}
	j.Link.DrainFeedback()
	j.owner.Interrupted(j.goal)
	j.requeue()
}

func (j *Job) setCancelled(cancelled bool) {
	if cancelled == (j.state == Cancelled) || j.decided() {
		return
	}
	if j.requeue(); cancelled {
		j.state = Cancelled
	}
}

// obstacle says what keeps the queued goal from going out.
func (j *Job) obstacle() (otherGoal string, grace time.Duration, err error) {
	if j.Moves {
		otherGoal, grace = j.supervisor.otherMotion(j.run)
	} else if server := j.Link.Name(); j.Streams && j.supervisor.cancelling(server) {
		otherGoal = server
	}
	return otherGoal, grace, j.Link.Ready()
}

func (j *Job) waitToSend() error {
	if j.supervisor.now-j.queuedAt < j.Timeout {
		return nil
	}
	switch otherGoal, grace, err := j.obstacle(); {
	case err != nil:
		return fmt.Errorf("%w (waited %v)", err, j.Timeout)
	case otherGoal != "" && j.supervisor.now-j.queuedAt >= j.Timeout+grace:
		return fmt.Errorf("not started, since a goal of %s was still running after %v", otherGoal, j.Timeout+grace)
	}
	return nil
}

func (j *Job) send() {
	if j.state != Queued {
		return
	}
	if otherGoal, _, err := j.obstacle(); err != nil || otherGoal != "" {
		return
	}
	if j.goal != nil {
		j.supersede(j.goal)
	}
	s, server := j.supervisor, j.Link.Name()
	var goal Goal
	goal = j.owner.SendGoal(ros.GoalOptions{AcceptWithin: j.Timeout, Changed: func() { j.goalChanged(goal) }})
	if j.Repeatable && j.mayBeAborted == nil && s.cancelling(server) {
		j.mayBeAborted = goal
	}
	j.goal, j.state = goal, Active
	s.follow(sentGoal{TrackedGoal: goal.Tracked(), server: server, moves: j.Moves, run: j.run})
}

func (j *Job) supersede(goal Goal) {
	j.superseded = append(slices.DeleteFunc(j.superseded, func(old Goal) bool { return old.Tracked().Settled() }), goal)
	if len(j.superseded) > mostSuperseded {
		j.superseded[0].Tracked().Cancel()
		j.superseded = slices.Delete(j.superseded, 0, 1)
	}
}

// goalChanged wakes the owner for its result, or others for the end of a motion. The goal is nil
// if it could not even be sent.
func (j *Job) goalChanged(goal Goal) {
	j.supervisor.goalChanged()
	if j.Repeatable && goal != nil && goal.Tracked().Accepted() {
		j.supervisor.roundTrip = goal.Tracked().AcceptedAfter
	}
	if slices.Contains(j.superseded, goal) {
		j.supersededChanged(goal)
	} else if goal == nil || goal == j.goal && goal.Tracked().Done() || j.Moves && goal.Tracked().Settled() {
		j.supervisor.wake()
	}
}

// supersededChanged keeps updates from hiding how their predecessors ended; with a slow server
// one is always on its way. A goal that was only preempted is aborted with no code.
func (j *Job) supersededChanged(goal Goal) {
	tracked, endedByItself := goal.Tracked(), false
	switch tracked.Status {
	case ros.GoalSucceeded:
		endedByItself = true
	case ros.GoalAborted:
		if code, _ := goal.Diagnose(); code != 0 && j.state != Overtaken {
			j.cancelGoals()
			j.goal, j.state = goal, Overtaken
			j.supervisor.wake()
		}
		// Humble has no codes, but this one may have failed at its first cycle.
		endedByItself = j.silence.heard && tracked.Feedbacks == 0
	}
	if endedByItself && j.state == Active {
		j.state = Holding
	}
}
