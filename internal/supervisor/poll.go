package supervisor

import (
	"fmt"
	"time"

	"btnav/ros"
)

// feedbackSilence is how long a server that was giving feedback may fall silent.
const feedbackSilence = 10 * time.Second

// Result is how a job ended, or that it has not.
type Result struct {
	// Status is GoalUnknown while the job runs, and if Err says why the server gave no verdict.
	Status ros.GoalStatus
	Err    error
	// Goal is the one that the server gave its verdict on; nil after SetCancelled.
	Goal Goal
}

// Done reports whether the job is over.
func (r Result) Done() bool { return r.Status.Final() || r.Err != nil }

// Poll looks at what has arrived, and ends the job if that is a result. now is the owner's clock.
func (j *Job) Poll(now time.Duration) Result {
	result := j.result(now)
	if result.Done() {
		j.End()
	}
	return result
}

func (j *Job) result(now time.Duration) Result {
	switch j.state {
	case Idle:
		return Result{}
	case Cancelled:
		return Result{Status: ros.GoalCanceled}
	case Queued:
		return Result{Err: j.waitToSend()}
	}
	goal := j.goal.Tracked()
	switch {
	case !goal.Done():
		if j.state == Holding && goal.Feedbacks > 0 {
			j.state = Active
		}
		return Result{Err: j.silence.check(j, now)}
	case j.abortedWithAnother():
		j.goal, j.state, j.queuedAt = nil, Queued, j.supervisor.now
		return Result{}
	}
	return Result{Status: goal.Status, Err: goal.Err, Goal: j.goal}
}

// abortedWithAnother reports whether the server may have aborted the goal only because it was
// cancelling an earlier one. Sending it once more costs less than having every new plan wait.
func (j *Job) abortedWithAnother() bool {
	if j.goal != j.mayBeAborted || j.goal.Tracked().Status != ros.GoalAborted {
		return false
	}
	code, _ := j.goal.Diagnose()
	return code == 0
}

// silence is the time since the server's last feedback, for any goal.
type silence struct {
	since, sinceSteady time.Duration
	feedbacks          int
	heard              bool
}

// check goes by both clocks: a simulation may pause, and it may leap ahead between two feedbacks.
func (s *silence) check(j *Job, now time.Duration) error {
	steady := j.supervisor.now
	if count := j.Link.Feedbacks(); count != s.feedbacks {
		*s = silence{since: now, sinceSteady: steady, feedbacks: count, heard: true}
	}
	limit := j.ResultTimeout
	if s.heard && j.Streams {
		limit = feedbackSilence
	}
	if limit = max(limit, j.Timeout); j.ResultTimeout == 0 || now-s.since <= limit || steady-s.sinceSteady <= j.Timeout {
		return nil
	}
	return fmt.Errorf("neither feedback nor a result for %v", limit)
}
