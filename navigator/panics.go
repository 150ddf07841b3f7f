package navigator

import (
	"errors"

	"btnav/internal/shield"
)

// panicked hears of a panic outside a tick or a halt, such as in a node's subscription. That may
// be in the middle of anything, so the goal is ended by its next tick.
func (nav *Navigator) panicked(err error) {
	nav.logPanic(err)
	if r := nav.running; r != nil && r.fault == nil {
		r.fault = err
		nav.loop.wakeNow()
	}
}

// logFault reports an error from a node's Halt or Restart, which changes no outcome.
func (nav *Navigator) logFault(err error) {
	if err != nil {
		nav.node.Log.Error(err.Error())
		nav.logPanic(err)
	}
}

func (nav *Navigator) logPanic(err error) {
	if panicked, ok := errors.AsType[*shield.Panic](err); ok {
		nav.node.Log.Error("A node panicked: " + panicked.Value + "\n" + string(panicked.Stack))
	}
}
