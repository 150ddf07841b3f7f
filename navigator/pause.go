package navigator

import (
	"errors"
	"fmt"
	"time"

	"btnav/msgs"
	"btnav/ros"
)

// pause keeps every tree from being ticked.
type pause struct {
	// asked is the switch of ~/pause, which only ~/resume turns off. A breakpoint ends with its goal.
	asked, atBreakpoint bool
	// total is the time spent paused, up to countedTo. The trees' clock leaves it out.
	total, countedTo time.Duration
}

func (p *pause) holds() bool { return p.asked || p.atBreakpoint }

// servePause serves in every lifecycle state.
func (nav *Navigator) servePause() error {
	_, pauseErr := ros.Serve(nav.node, msgs.TriggerSrv, "~/pause", func(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
		if !nav.pause.asked {
			nav.node.Log.Info("Paused: goals wait until ~/resume is called, or this process is restarted")
		}
		nav.setPause(true, false)
		nav.replyWhenStopped("paused", reply)
	})
	_, resumeErr := ros.Serve(nav.node, msgs.TriggerSrv, "~/resume", func(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
		if !nav.pause.holds() {
			reply(&msgs.TriggerResponse{Message: "not paused"})
			return
		}
		nav.node.Log.Info("Resumed")
		nav.setPause(false, false)
		reply(&msgs.TriggerResponse{Success: true, Message: "resumed"})
	})
	return errors.Join(pauseErr, resumeErr)
}

func (nav *Navigator) replyWhenStopped(done string, reply func(*msgs.TriggerResponse)) {
	nav.host.Supervisor.WhenStopped(nav.env.ServerTimeout, func(stillMoving string) {
		if stillMoving != "" {
			reply(&msgs.TriggerResponse{Message: fmt.Sprintf("%s, but %s has not confirmed that it stopped", done, stillMoving)})
			return
		}
		reply(&msgs.TriggerResponse{Success: true, Message: done})
	})
}

// Break pauses a running goal for a debugger.
func (nav *Navigator) Break() {
	if nav.running != nil && !nav.pause.holds() {
		nav.setPause(false, true)
	}
}

// Continue ends a Break. It never ends a pause that was asked for with ~/pause.
func (nav *Navigator) Continue() { nav.setPause(nav.pause.asked, false) }

func (nav *Navigator) setPause(asked, atBreakpoint bool) {
	p, held := &nav.pause, nav.pause.holds()
	if held == (asked || atBreakpoint) {
		p.asked, p.atBreakpoint = asked, atBreakpoint
		return
	}
	nav.host.Observe()
	nav.holdClocks()
	p.asked, p.atBreakpoint = asked, atBreakpoint
	var event Event
	if nav.running != nil {
		event.Goal = &nav.running.goal.Goal
	}
	if held {
		event.Kind = Resumed
		nav.host.Resume()
		nav.loop.wakeNow()
	} else {
		event.Kind = Paused
		nav.node.Guard(nav.host.Supervisor.Pause)
	}
	nav.emit(event)
	if !held || nav.running == nil {
		nav.updateMode()
	}
}

// holdClocks keeps time spent paused from counting for the tree and the survival window.
func (nav *Navigator) holdClocks() {
	p, now := &nav.pause, nav.env.Localization.Now()
	if p.holds() {
		nav.host.Robot.Postpone(now - p.countedTo)
		p.total += now - p.countedTo
	}
	p.countedTo = now
}
