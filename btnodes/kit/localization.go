package kit

import (
	"fmt"
	"time"

	"btnav/ros/tf"
)

// steadyAfter is how long localization must hold before a spell of trouble counts as over.
const steadyAfter = 10 * time.Second

const (
	// serversHistory is how much of each link tf2 keeps by default, less a margin.
	serversHistory = 9500 * time.Millisecond
	// serversLag is how far the servers' transforms may be behind ours.
	serversLag = 100 * time.Millisecond
)

// Localization follows the global → base transform, goal or no goal. It only keeps the facts;
// what to do about them is the tree's business.
type Localization struct {
	env      *Env
	chain    *tf.Chain
	odometry *tf.Chain
	sensor   sensorWatch
	// standstill is why the robot may not move during this loss, as last logged.
	standstill standstill

	now                      time.Duration
	seen, lost, troubled     bool
	lostAt, troubledAt, upAt time.Duration
	usableAt                 time.Duration
}

func (l *Localization) bind() {
	l.chain = l.env.TF.Chain(l.env.GlobalFrame, l.env.BaseFrame)
	l.odometry = l.env.TF.Chain(l.env.LocalFrame, l.env.BaseFrame)
}

func (l *Localization) update(now time.Duration) {
	l.now = now
	l.sensor.drain()
	fresh := !l.Stale(l.chain)
	switch {
	case !fresh && l.seen:
		l.lose()
	case fresh && l.lost:
		l.lost, l.upAt, l.standstill = false, now, mayMove
		l.usableAt = now + l.blindSpell(now-l.lostAt)
		l.sensor.close()
		l.env.Node.Log.Info(fmt.Sprintf("Localization is back after %.1f s", (now - l.lostAt).Seconds()))
	case fresh && now-l.upAt >= steadyAfter:
		l.troubled = false
	}
	if fresh && !l.seen {
		l.seen = true
		l.env.Node.Log.Info(fmt.Sprintf("Localized: the transform %s -> %s is arriving", l.env.GlobalFrame, l.env.BaseFrame))
	}
}

// blindSpell is how long the servers still cannot look up the robot after a loss. AMCL stamps
// ahead; after a long gap its first transforms push the old ones out of tf2's history, and the
// present then lies before all that is left.
func (l *Localization) blindSpell(lostFor time.Duration) time.Duration {
	lead := min(l.chain.Lead(), serversHistory)
	if lead == 0 || lostFor+l.env.Staleness+2*lead < serversHistory {
		return 0
	}
	return lead + serversLag
}

// Settling reports whether localization is back, but the servers cannot use it yet.
func (l *Localization) Settling() bool { return l.now < l.usableAt }

func (l *Localization) lose() {
	if l.lost {
		return
	}
	l.lost, l.lostAt = true, l.now
	if !l.troubled {
		l.troubled, l.troubledAt = true, l.now
	}
	l.env.Node.Log.Warn("Localization is lost: " + l.Explain(l.chain))
}

// Expect is for the start of a goal. A robot that may set off without ever having been
// localized counts as lost from then on.
func (l *Localization) Expect() {
	if !l.seen && !l.env.RequireInitialPose {
		l.lose()
	}
}

// Postpone moves the start of a loss later, for time that should not count, such as a pause.
func (l *Localization) Postpone(by time.Duration) {
	l.lostAt, l.troubledAt = min(l.lostAt+by, l.now), min(l.troubledAt+by, l.now)
}

// Chain is the global → base transform.
func (l *Localization) Chain() *tf.Chain { return l.chain }

// Now is when the transforms were last taken in, on the clock that their ages use.
func (l *Localization) Now() time.Duration { return l.now }

// Stale reports whether a chain is missing or older than transform_staleness.
func (l *Localization) Stale(chain *tf.Chain) bool { return chain.Stale(l.now, l.env.Staleness) }

// Explain says what is wrong with a stale chain.
func (l *Localization) Explain(chain *tf.Chain) string { return chain.Explain(l.now, l.env.Staleness) }

// Seen reports whether the robot has ever been localized.
func (l *Localization) Seen() bool { return l.seen }

// Initialized reports whether it has been localized, or need not be.
func (l *Localization) Initialized() bool { return l.seen || !l.env.RequireInitialPose }

// Healthy reports whether it is localized now.
func (l *Localization) Healthy() bool { return l.seen && !l.lost }

// LostFor is how long ago the present loss was noticed.
func (l *Localization) LostFor() (time.Duration, bool) { return l.now - l.lostAt, l.lost }

// TroubledFor is how long ago the first loss since localization last held steady was noticed.
func (l *Localization) TroubledFor() (time.Duration, bool) { return l.now - l.troubledAt, l.troubled }

// Trouble tells the story of the present loss, for an error.
func (l *Localization) Trouble() string {
	frames := fmt.Sprintf("%s -> %s", l.env.GlobalFrame, l.env.BaseFrame)
	text := fmt.Sprintf("the robot was never localized: there is no transform %s (%s)", frames, l.Explain(l.chain))
	if l.seen {
		text = fmt.Sprintf("localization was lost %.0f s ago: the transform %s is stale (%s)", (l.now - l.troubledAt).Seconds(), frames, l.Explain(l.chain))
	}
	if l.standstill != mayMove {
		text += "; the robot stood still because " + l.WhyHeldStill()
	}
	return text
}
