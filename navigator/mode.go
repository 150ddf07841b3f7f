package navigator

// Mode is what the robot is doing. It is worked out from what any tree does, and steers nothing.
type Mode uint8

// The modes.
const (
	ModeIdle Mode = iota
	ModeNavigating
	// ModeRecovering lasts from a recovery until a path is followed again.
	ModeRecovering
	// ModeLost is standing still without localization, and ModeSurviving is moving without it.
	ModeLost
	ModeSurviving
	ModePaused
)

func (m Mode) String() string {
	return [...]string{"idle", "navigating", "recovering", "lost", "surviving", "paused"}[m]
}

// Mode is the present mode.
func (nav *Navigator) Mode() Mode { return nav.mode }

// Overruns counts the ticks that took longer than bt_loop_duration.
func (nav *Navigator) Overruns() int { return nav.loop.overruns }

func (nav *Navigator) updateMode() {
	if mode := nav.nextMode(); mode != nav.mode {
		nav.mode = mode
		nav.node.Log.Info("Mode: " + mode.String())
		nav.emit(Event{Kind: ModeChanged})
	}
}

func (nav *Navigator) nextMode() Mode {
	r := nav.running
	if nav.pause.holds() {
		return ModePaused
	} else if r == nil {
		return ModeIdle
	}
	recoveries, _ := r.tree.keys.recoveries.Get()
	recovered := recoveries > r.recoveries
	r.recoveries = recoveries
	_, lost := nav.env.Localization.LostFor()
	moving, onTask := nav.env.Motion()
	switch {
	case lost && (moving || nav.mode == ModeSurviving && !nav.env.Localization.HeldStill()):
		return ModeSurviving // the short stops between motions are part of it
	case lost:
		return ModeLost
	case !onTask && (recovered || nav.mode == ModeRecovering && recoveries > 0):
		return ModeRecovering
	}
	return ModeNavigating
}
