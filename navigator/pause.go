package navigator

import (
	"fmt"

	"btnav/msgs"
	"btnav/ros"
)

func (nav *Navigator) servePause() {
	nav.endpoints.Add(ros.Serve(nav.node, msgs.TriggerSrv, "~/pause", nav.pause))
	nav.endpoints.Add(ros.Serve(nav.node, msgs.TriggerSrv, "~/resume", nav.resume))
}

// pause answers once the robot has stopped. The goal stays alive, and so does a replacement.
func (nav *Navigator) pause(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
	if nav.running == nil {
		reply(&msgs.TriggerResponse{Message: "no goal is running"})
		return
	}
	nav.suspend()
	nav.atBreakpoint = false
	nav.replyWhenStopped("paused", reply)
}

func (nav *Navigator) replyWhenStopped(done string, reply func(*msgs.TriggerResponse)) {
	nav.env.WhenStopped(func(stillMoving string) {
		if stillMoving != "" {
			reply(&msgs.TriggerResponse{Message: fmt.Sprintf("%s, but %s has not confirmed that it stopped", done, stillMoving)})
			return
		}
		reply(&msgs.TriggerResponse{Success: true, Message: done})
	})
}

func (nav *Navigator) resume(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
	if !nav.paused {
		reply(&msgs.TriggerResponse{Message: "not paused"})
		return
	}
	nav.proceed()
	reply(&msgs.TriggerResponse{Success: true, Message: "resumed"})
}

// Break pauses a running goal for a debugger.
func (nav *Navigator) Break() {
	if nav.running != nil && !nav.paused {
		nav.suspend()
		nav.atBreakpoint = true
	}
}

// Continue ends a Break. It never ends a pause that was asked for with ~/pause.
func (nav *Navigator) Continue() {
	if nav.paused && nav.atBreakpoint {
		nav.proceed()
	}
}

func (nav *Navigator) suspend() {
	if nav.paused {
		return
	}
	nav.env.Observe()
	nav.paused, nav.heldUntil = true, nav.env.Localization.Now()
	nav.node.Guard(nav.env.Pause)
	nav.emit(Event{Kind: Paused, Goal: &nav.running.goal.Goal})
	nav.updateMode()
}

func (nav *Navigator) proceed() {
	nav.env.Observe()
	nav.holdClocks()
	nav.paused = false
	nav.env.Resume()
	nav.loop.wakeNow()
	nav.emit(Event{Kind: Resumed, Goal: &nav.running.goal.Goal})
}

// holdClocks keeps the time since it last ran from counting for the tree and the survival window.
func (nav *Navigator) holdClocks() {
	now := nav.env.Localization.Now()
	nav.env.Localization.Postpone(now - nav.heldUntil)
	nav.held, nav.heldUntil = nav.held+now-nav.heldUntil, now
}
