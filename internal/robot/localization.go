package robot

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

// Localization follows the global → base transform, goal or no goal.
type Localization struct {
	robot      *Robot
	transforms *tf.Buffer
	// chain is global → base; localizer and odometry are its halves, which meet at odometryFrame.
	chain, localizer, odometry *tf.Chain
	odometryFrame              string
	habits                     habits
	maps                       maps
	sensor                     sensorWatch
	// standstill is why the robot may not move during this loss, as last logged.
	standstill standstill

	now                      time.Duration
	seen, lost, troubled     bool
	lostAt, troubledAt, upAt time.Duration
	usableAt                 time.Duration
}

func (l *Localization) bind() {
	l.chain = l.Between(l.robot.GlobalFrame, l.robot.BaseFrame)
	l.splitAt(l.robot.LocalFrame)
}

func (l *Localization) splitAt(frame string) {
	l.odometryFrame, l.localizer, l.odometry = frame, l.Between(l.robot.GlobalFrame, frame), l.Between(frame, l.robot.BaseFrame)
}

// watchLocalizer finds the frame of odometry by itself where local_frame does not give it.
func (l *Localization) watchLocalizer() {
	odometry, _, known := l.odometry.Latest()
	if !known || l.odometryFrame == l.robot.GlobalFrame {
		if frame := l.chain.OdometryFrame(); frame != "" && frame != l.odometryFrame {
			l.splitAt(frame)
		}
	} else if _, stamp, ok := l.localizer.Latest(); ok && stamp != 0 {
		l.habits.update(l.now, stamp, odometry.Pose())
	}
}

// Limit is the age at which a chain is stale; 0 is none.
func (l *Localization) Limit(chain *tf.Chain) time.Duration {
	limit := l.robot.Staleness
	if !l.robot.FollowLocalizer || !chain.Depends(l.localizer) || l.odometry.Stale(l.now, limit) {
		return limit
	}
	return max(limit, l.habits.patience()) + l.habits.standing(l.now)
}

// Unconfirmed reports whether localization may have failed by a given time without its showing yet.
func (l *Localization) Unconfirmed(since time.Duration) bool {
	// A localizer that may stay silent while the robot stands will never say.
	return l.Healthy() && l.robot.Staleness > 0 && !l.chain.RenewedSince(since) && (!l.robot.FollowLocalizer || l.habits.standing(l.now) == 0)
}

// Between is the transform from a parent frame to a child. Keep it: a tick should look up no name.
func (l *Localization) Between(parent, child string) *tf.Chain {
	return l.transforms.Chain(parent, child)
}

func (l *Localization) update(now time.Duration) {
	l.now = now
	l.sensor.drain()
	l.watchLocalizer()
	fresh := !l.Stale(l.chain)
	switch {
	case !fresh && l.seen:
		l.lose()
	case fresh && l.lost:
		l.lost, l.upAt, l.standstill = false, now, mayMove
		l.usableAt = now + l.blindSpell(now-l.lostAt)
		l.sensor.close()
		l.robot.node.Log.Info(fmt.Sprintf("Localization is back after %.1f s", (now - l.lostAt).Seconds()))
	case fresh && now-l.upAt >= steadyAfter:
		l.troubled = false
	}
	if fresh && !l.seen {
		l.seen = true
		l.robot.node.Log.Info(fmt.Sprintf("Localized: the transform %s -> %s is arriving", l.robot.GlobalFrame, l.robot.BaseFrame))
	}
}

// blindSpell is how long the servers still cannot look up the robot after a loss. AMCL stamps
// ahead; after a long gap its first transforms push the old ones out of tf2's history, and the
// present then lies before all that is left.
func (l *Localization) blindSpell(lostFor time.Duration) time.Duration {
	lead := min(l.chain.Lead(), serversHistory)
	if lead == 0 || lostFor+l.robot.Staleness+2*lead < serversHistory {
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
	l.robot.node.Log.Warn("Localization is lost: " + l.Explain(l.chain))
}

// Chain is the global → base transform.
func (l *Localization) Chain() *tf.Chain { return l.chain }

// Now is when the transforms were last taken in, on the clock that their ages use.
func (l *Localization) Now() time.Duration { return l.now }

// Stale reports whether a chain is missing or older than transform_staleness.
func (l *Localization) Stale(chain *tf.Chain) bool { return chain.Stale(l.now, l.Limit(chain)) }

// Explain says what is wrong with a stale chain.
func (l *Localization) Explain(chain *tf.Chain) string { return chain.Explain(l.now, l.Limit(chain)) }

// Seen reports whether the robot has ever been localized.
func (l *Localization) Seen() bool { return l.seen }

// Initialized reports whether it has been localized, or need not be.
func (l *Localization) Initialized() bool { return l.seen || !l.robot.RequireInitialPose }

// Healthy reports whether it is localized now.
func (l *Localization) Healthy() bool { return l.seen && !l.lost }

// LostFor is how long ago the present loss was noticed.
func (l *Localization) LostFor() (time.Duration, bool) { return l.now - l.lostAt, l.lost }

// TroubledFor is how long ago the first loss since localization last held steady was noticed.
func (l *Localization) TroubledFor() (time.Duration, bool) { return l.now - l.troubledAt, l.troubled }

// Trouble tells the story of the present loss, for an error.
func (l *Localization) Trouble() string {
	frames := fmt.Sprintf("%s -> %s", l.robot.GlobalFrame, l.robot.BaseFrame)
	text := fmt.Sprintf("the robot was never localized: there is no transform %s (%s)", frames, l.Explain(l.chain))
	if l.seen {
		text = fmt.Sprintf("localization was lost %.0f s ago: the transform %s is stale (%s)", (l.now - l.troubledAt).Seconds(), frames, l.Explain(l.chain))
	}
	if l.standstill != mayMove {
		text += "; the robot stood still because " + l.WhyHeldStill()
	}
	return text
}
