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
	if !nav.paused {
		nav.env.Observe()
		nav.paused, nav.heldUntil = true, nav.env.Localization.Now()
		nav.env.Pause()
		nav.emit(Event{Kind: Paused, Goal: &nav.running.goal.Goal})
		nav.updateMode()
	}
	nav.env.WhenStopped(func(stillMoving string) {
		if stillMoving != "" {
			reply(&msgs.TriggerResponse{Message: fmt.Sprintf("paused, but %s has not confirmed that it stopped", stillMoving)})
			return
		}
		reply(&msgs.TriggerResponse{Success: true, Message: "paused"})
	})
}

func (nav *Navigator) resume(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
	if !nav.paused {
		reply(&msgs.TriggerResponse{Message: "not paused"})
		return
	}
	nav.env.Observe()
	nav.holdClocks()
	nav.paused = false
	nav.env.Resume()
	nav.loop.wakeNow()
	nav.emit(Event{Kind: Resumed, Goal: &nav.running.goal.Goal})
	reply(&msgs.TriggerResponse{Success: true, Message: "resumed"})
}

// holdClocks keeps the time since it last ran from counting for the tree and the survival window.
func (nav *Navigator) holdClocks() {
	now := nav.env.Localization.Now()
	nav.env.Localization.Postpone(now - nav.heldUntil)
	nav.held, nav.heldUntil = nav.held+now-nav.heldUntil, now
}
