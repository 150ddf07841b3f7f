package ros

import (
	"errors"
	"fmt"
	"time"

	"btnav/msgs"
)

const (
	// firstReminder is how long a goal may be quiet before its result is asked for again. A
	// server that was restarted looks unchanged from outside, but answers that it has no such goal.
	firstReminder = 2 * time.Second
	lastReminder  = 30 * time.Second
	cancelRepeat  = time.Second
	// GoalLostAfter is when a goal that was never acknowledged, and that a responsive server says it
	// does not have, is taken to have been lost on the way.
	GoalLostAfter = 10 * time.Second
)

// Why a goal ended without a result.
var (
	ErrRejected   = errors.New("the server rejected the goal")
	ErrServerGone = errors.New("the server disappeared")
	ErrForgotten  = errors.New("the server no longer knows the goal; it was probably restarted")
	ErrTimeout    = errors.New("no answer")
)

// GoalOptions says how to follow one goal.
type GoalOptions struct {
	// AcceptWithin bounds the wait for the server's acceptance; zero sets no bound.
	AcceptWithin time.Duration
	// Changed is called when the goal is accepted, done or settled.
	Changed func()
}

// TrackedGoal is the part of a ClientGoal that is the same for every type.
type TrackedGoal struct {
	ID msgs.UUID
	// Status is the server's verdict, and Err the reason if there is none.
	Status    GoalStatus
	Err       error
	Feedbacks int
	// AcceptedAfter is the time from sending to the acceptance.
	AcceptedAfter time.Duration

	client   *ActionLink
	options  GoalOptions
	contents goalContents

	accepted, unwanted, settled, over bool
	// vanished says that the server was missing at the last look, and undiscovered that it has
	// not been seen since the goal was adopted.
	vanished, undiscovered bool
	// foreign says that another process sent it, which may never pass on the acceptance.
	foreign bool

	acceptanceCall CallID
	resultCalls    []CallID
	cancelCall     CallID
	cancelAnswered bool

	sentAt, cancelAt, remindAt time.Duration
	reminder                   time.Duration
}

// Accepted reports whether the server has taken the goal.
func (g *TrackedGoal) Accepted() bool { return g.accepted }

// Done reports whether there is a verdict or an error.
func (g *TrackedGoal) Done() bool { return g.Status.Final() || g.Err != nil }

// Settled reports whether the server has stopped working on the goal, or has disappeared.
// A goal that timed out is Done at once, but settles only when its cancel has worked.
// A server that comes back unsettles it again.
func (g *TrackedGoal) Settled() bool {
	return g.over || g.settled && (!g.vanished || !g.accepted || g.client.Ready() != nil)
}

// Unwanted reports whether the goal has been cancelled or given up on.
func (g *TrackedGoal) Unwanted() bool { return g.unwanted }

// Over reports whether the goal is settled for good.
func (g *TrackedGoal) Over() bool { return g.over }

// Cancel stops the goal: now, or as soon as the server has accepted it.
func (g *TrackedGoal) Cancel() {
	if g.unwanted || g.over {
		return
	}
	g.unwanted = true
	if g.accepted || g.foreign {
		g.sendCancel()
	} else {
		g.cancelAt = g.client.node.Steady() // the acceptance should come before the repeat does
	}
}

// Forget stops following a goal, and leaves it to run.
func (g *TrackedGoal) Forget() {
	if !g.over {
		g.end(errors.New("the goal is no longer followed"))
	}
}

func (g *TrackedGoal) receiveAcceptance(accepted bool, err error) {
	switch {
	case err != nil:
		g.giveUp(err)
	case !accepted:
		g.end(ErrRejected)
	default:
		g.accepted, g.settled, g.AcceptedAfter = true, false, g.client.node.Steady()-g.sentAt
		g.heard()
		if g.unwanted {
			g.sendCancel()
		}
		g.askForResult()
		g.changed()
	}
}

func (g *TrackedGoal) writeID(e *msgs.Encoder) { e.Raw(g.ID[:]) }

func (g *TrackedGoal) askForResult() {
	var status GoalStatus
	call, err := g.client.getResult.call(g.writeID, func(d *msgs.Decoder) {
		status = GoalStatus(d.Int8())
		g.contents.readResult(d)
	}, func(err error) { g.receiveResult(status, err) })
	if err != nil {
		g.giveUp(err)
		return
	}
	// A server answers every request; the first and the latest are enough to hear it.
	if len(g.resultCalls) == 2 {
		g.client.getResult.Forget(g.resultCalls[1])
		g.resultCalls = g.resultCalls[:1]
	}
	g.resultCalls = append(g.resultCalls, call)
}

func (g *TrackedGoal) receiveResult(status GoalStatus, err error) {
	if err == nil && !status.Final() {
		err = ErrForgotten
	}
	if err == nil && g.Err == nil {
		g.Status = status
		g.contents.keepResult()
	}
	g.end(err)
}

func (g *TrackedGoal) sendCancel() {
	c := g.client
	c.cancel.Forget(g.cancelCall)
	g.cancelAt, g.cancelAnswered = c.node.Steady(), false
	var err error
	g.cancelCall, err = c.cancel.Call(&msgs.CancelGoalRequest{GoalInfo: msgs.GoalInfo{GoalID: g.ID}}, g.receiveCancelAnswer)
	c.node.warn(c.name, err)
}

func (g *TrackedGoal) receiveCancelAnswer(answer *msgs.CancelGoalResponse, err error) {
	switch {
	case err != nil:
	case answer.ReturnCode == cancelAccepted || answer.ReturnCode == cancelTooLate:
		g.cancelAnswered = true
		// If the acceptance was lost, this is the first sign that the server has the goal.
		if !g.accepted {
			g.accepted, g.settled = true, false
			g.askForResult()
		}
	case answer.ReturnCode == cancelUnknown && g.accepted:
		g.end(ErrForgotten)
	case answer.ReturnCode == cancelUnknown && g.cancelAt-g.sentAt >= GoalLostAfter:
		g.cancelAnswered = true
		g.settle()
	}
}

func (g *TrackedGoal) lookAfter(serverPresent bool) {
	if g.over {
		return
	}
	now := g.client.node.Steady()
	if !serverPresent && g.undiscovered && now-g.sentAt < GoalLostAfter {
		return
	}
	if !serverPresent {
		// It may only be frozen or cut off, so the cancel is still owed when it returns.
		g.giveUp(ErrServerGone)
		g.vanished = true
		g.settle()
		return
	}
	if g.vanished || g.undiscovered {
		g.meetServer()
	}
	if limit := g.options.AcceptWithin; !g.accepted && limit > 0 && now-g.sentAt >= limit {
		g.giveUp(fmt.Errorf("%w to the goal within %v", ErrTimeout, limit))
	}
	if g.unwanted && !g.cancelAnswered && now-g.cancelAt >= cancelRepeat {
		g.sendCancel()
	}
	if g.unwanted { // others are waiting for its end, so a lost result must not go unnoticed for long
		g.reminder = min(max((now-g.cancelAt)/8, cancelRepeat/4), lastReminder)
		g.remindAt = min(g.remindAt, now+2*g.reminder)
	}
	if g.accepted && now >= g.remindAt {
		g.reminder = min(2*g.reminder, lastReminder)
		g.remindAt = now + g.reminder
		g.askForResult()
	}
}

// meetServer repeats what was sent before the server had been discovered.
func (g *TrackedGoal) meetServer() {
	g.vanished, g.undiscovered = false, false
	if g.unwanted {
		g.sendCancel()
	}
	if g.accepted {
		g.settled = false
		g.heard()
		g.askForResult()
	}
}

func (g *TrackedGoal) heard() {
	g.reminder, g.remindAt = firstReminder, g.client.node.Steady()+firstReminder
}

// giveUp reports an error to the sender, and goes on trying to stop the goal.
func (g *TrackedGoal) giveUp(err error) {
	if !g.Done() {
		g.Err = err
		g.Cancel()
		g.changed()
	}
}

func (g *TrackedGoal) settle() {
	if !g.settled {
		g.settled = true
		g.changed()
	}
}

// end stops following the goal.
func (g *TrackedGoal) end(err error) {
	c := g.client
	if !g.Done() {
		g.Err = err
	}
	g.over, g.settled = true, true
	c.sendGoal.Forget(g.acceptanceCall)
	c.cancel.Forget(g.cancelCall)
	for _, call := range g.resultCalls {
		c.getResult.Forget(call)
	}
	c.goals = without(c.goals, g)
	g.changed()
}

func (g *TrackedGoal) changed() {
	if g.options.Changed != nil {
		g.options.Changed()
	}
}
