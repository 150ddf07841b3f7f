package robot

import (
	"fmt"
	"time"

	"btnav/internal/scanmatch"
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

// loss is why the robot is lost.
type loss uint8

const (
	notLost loss = iota
	stopped      // the transform has
	misplaced
	nothingFits
	reported // by the user
)

// Localization is good, in doubt, or lost. It goes by the transform, jumps of the pose, the scans and the
// user's reports, whether or not a goal is running.
type Localization struct {
	robot      *Robot
	transforms *tf.Buffer
	// chain is global → base; localizer and odometry are its halves, which meet at odometryFrame.
	chain, localizer, odometry *tf.Chain
	odometryFrame              string

	habits       habits
	belief       belief
	maps         maps
	scans        scans
	report       report
	initialPoses initialPoses
	fence        fence
	sensor       sensorWatch
	// standstill is why the robot may not move during this loss, as last logged.
	standstill standstill

	now            time.Duration
	seen, troubled bool
	loss           loss
	// wasWrong says that the present loss has had a wrong pose, and corrections counts those that are over.
	wasWrong    bool
	corrections int
	// asked says that a tree has wanted to move during this loss. Until then neededAt is when the last goal began.
	asked                                        bool
	lostAt, troubledAt, neededAt, upAt, usableAt time.Duration
}

func (l *Localization) update(now time.Duration) {
	l.now = now
	l.sensor.drain()
	l.watchLocalizer()
	fresh := !l.chain.Stale(now, l.Limit(l.chain))
	if fresh && !l.seen {
		l.seen, l.scans.expectedAt = true, now
		l.robot.node.Log.Info(fmt.Sprintf("Localized: the transform %s -> %s is arriving", l.robot.GlobalFrame, l.robot.BaseFrame))
	}
	if l.seen || l.loss != notLost {
		l.watchBelief(fresh)
		l.watchScans(fresh)
	}
	switch loss := l.judge(fresh); {
	case !l.seen:
	case loss != notLost:
		l.lose(loss)
	case l.loss != notLost:
		l.regain()
	case now-l.upAt >= steadyAfter:
		l.troubled = false
	}
	l.fence.update(l)
}

func (l *Localization) judge(fresh bool) loss {
	switch state := l.scans.report.State; {
	case !fresh:
		return stopped
	case state == scanmatch.NothingFits, state == scanmatch.Misplaced && l.scans.onlyLookAlikes():
		return nothingFits
	case state == scanmatch.Misplaced:
		return misplaced
	case l.report.holds(l.now):
		return reported
	}
	return notLost
}

func (l *Localization) lose(why loss) {
	was := l.loss
	l.loss, l.wasWrong = why, l.wasWrong || why == misplaced || why == nothingFits
	if was != notLost {
		return
	}
	if l.lostAt = l.now; !l.troubled {
		l.troubled, l.troubledAt = true, l.now
	}
	l.fence.close(l)
	l.robot.node.Log.Warn("Localization is lost: " + l.Explain(l.chain))
}

func (l *Localization) regain() {
	if l.loss == stopped {
		l.usableAt = l.now + l.blindSpell(l.now-l.lostAt)
	}
	if l.wasWrong {
		l.corrections++
	}
	l.loss, l.wasWrong, l.asked, l.upAt, l.standstill = notLost, false, false, l.now, mayMove
	l.sensor.close()
	l.initialPoses.sent, l.scans.announced = 0, false
	l.robot.node.Log.Info(fmt.Sprintf("Localization is back after %.1f s", (l.now - l.lostAt).Seconds()))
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

// Now is when the inputs were last read, on the clock that all ages use.
func (l *Localization) Now() time.Duration { return l.now }

// Seen reports whether the robot has ever been localized.
func (l *Localization) Seen() bool { return l.seen }

// Initialized reports whether it has been localized, or need not be.
func (l *Localization) Initialized() bool { return l.seen || !l.robot.RequireInitialPose }

// Healthy reports whether it is localized now, if perhaps in doubt.
func (l *Localization) Healthy() bool { return l.seen && l.loss == notLost }

// Wrong reports whether the localizer gives a pose that must not be driven by.
func (l *Localization) Wrong() bool { return l.loss > stopped }

// Corrections counts the wrong poses that have been put right.
func (l *Localization) Corrections() int { return l.corrections }

// LostFor is how long ago the present loss was noticed.
func (l *Localization) LostFor() (time.Duration, bool) { return l.now - l.lostAt, l.loss != notLost }

// HeldUpFor is LostFor, but for a robot that was lost while parked it counts from the goal.
func (l *Localization) HeldUpFor() (time.Duration, bool) {
	return l.now - max(l.lostAt, l.neededAt), l.loss != notLost
}

// TroubledFor is how long ago the first loss since localization last held steady was noticed.
func (l *Localization) TroubledFor() (time.Duration, bool) { return l.now - l.troubledAt, l.troubled }

// Unconfirmed reports whether localization may have failed by a given time without its showing yet.
func (l *Localization) Unconfirmed(since time.Duration) bool {
	// No confirmation will come from a localizer that may stay silent while the robot stands.
	silent := l.robot.Staleness > 0 && !l.chain.RenewedSince(since) && (!l.robot.FollowLocalizer || l.habits.standing(l.now) == 0)
	return l.Healthy() && (silent || l.InDoubt())
}
