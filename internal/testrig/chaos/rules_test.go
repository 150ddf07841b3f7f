package chaos

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"btnav/msgs"
	"btnav/ros"
	"btnav/sim"
)

const (
	// settleWithin is how long an unwanted goal may run on once its server can be reached: the
	// repeat of a cancel, the watch period, and the way there.
	settleWithin = 1500 * ms
	// respawnWatch is how long a respawned navigator watches a server for goals that were left behind.
	respawnWatch = 3 * time.Second
	// longestSilence is server_result_timeout and a little.
	longestSilence = 62 * time.Second
	longestBeat    = time.Second
	// there is goal_reached_tol, and what the robot covers as it stops.
	there = 0.32
	// mostMissed is how many aborts for want of progress Humble may pass off as preemptions.
	mostMissed = 2
)

// step follows everything that happens on the bus, and reports whether a rule is broken.
func (c *checker) step() bool {
	c.catchUp()
	now := c.w.now()
	for i, e := range c.running {
		c.checkOrphan(e, now)
		for _, other := range c.running[:i] {
			c.checkOverlap(e, other, now)
		}
	}
	c.checkFence()
	if len(c.open) > 0 && !c.mayBePaused && now-c.heardAt > longestSilence {
		c.breaks(5, "a goal has been waiting on nothing for %v", longestSilence)
	}
	if c.bonded && now-c.beatAt > longestBeat {
		c.breaks(5, "the bond missed its beat")
	}
	return c.broken != nil
}

// reachableFor is how long the present navigator has been free to deal with a goal.
func (c *checker) reachableFor(e *serverGoal, now time.Duration) time.Duration {
	if !c.up {
		return -1
	}
	return min(e.host.calmFor(now), now-c.startedAt)
}

// beyondReach holds for what a dead navigator left and its successor does not promise to find.
func (c *checker) beyondReach(e *serverGoal) bool {
	return e.inherited && (!e.moves || e.host.faults > 0 || e.host.calmAt-c.startedAt > respawnWatch-settleWithin)
}

// Rule 1: no server works on for a navigation that is over or paused, or for a dead navigator.
func (c *checker) checkOrphan(e *serverGoal, now time.Duration) {
	unwantedFor := time.Duration(-1)
	switch {
	case e.inherited || e.run < c.runs:
		unwantedFor = now - max(e.sentAt, c.runBeganAt)
	case len(c.open) == 0:
		unwantedFor = now - c.idleAt
	case c.paused:
		unwantedFor = now - c.pausedAt
	}
	if min(unwantedFor, c.reachableFor(e, now)) > settleWithin && !c.beyondReach(e) {
		c.breaks(1, "%s %x runs on with nobody following it", e.server, e.id[:2])
	}
}

// mustBeKnown holds for a motion that the navigator has no excuse to ignore.
func (c *checker) mustBeKnown(e *serverGoal, now time.Duration) bool {
	return e.moves && (!e.writtenOff && !e.inherited || c.reachableFor(e, now) > 300*ms && !c.beyondReach(e))
}

// Rule 2, by the truth: two servers never drive at once.
func (c *checker) checkOverlap(a, b *serverGoal, now time.Duration) {
	excused := func(e *serverGoal) bool {
		return (e.writtenOff || e.inherited) && (c.reachableFor(e, now) <= settleWithin || c.beyondReach(e))
	}
	if a.call.Drove && b.call.Drove && a.server != b.server && !excused(a) && !excused(b) {
		c.breaks(2, "%s %x and %s %x drive at once", a.server, a.id[:2], b.server, b.id[:2])
	}
}

// Rule 2, by the wire: a motion is sent only when the others have ended, or as an update of a path.
func (c *checker) sent(e *serverGoal) {
	if c.paused || len(c.open) == 0 {
		c.breaks(1, "%s got a goal while no navigation was under way", e.server)
	}
	for _, other := range c.running {
		update := e.server == "follow_path" && other.server == e.server && !other.cancelled && !other.inherited
		if e.moves && other.running() && !update && c.mustBeKnown(other, e.sentAt) {
			c.breaks(2, "%s was sent a goal while %s %x had not ended", e.server, other.server, other.id[:2])
		}
	}
}

// Rule 4: a path is never handed on after the navigation that it was planned for.
func (c *checker) arrived(e *serverGoal) {
	if run, known := c.plans[e.call.PathIn]; known && e.call.PathIn != 0 && run < e.run {
		c.breaks(4, "%s got a path that was planned for an earlier goal", e.server)
	}
}

// finished notes a controller's own failure, which the navigator must not overlook (rule 6).
func (c *checker) finished(e *serverGoal) {
	w := c.w
	if e.server != "follow_path" || e.call.EndedBy != sim.ByServer || e.call.Outcome != sim.Aborted {
		return
	}
	if w.tree.distro == msgs.Humble { // which has no codes
		if e.call.ErrorCode == msgs.FollowPathFailedToMakeProgress && e.call.Error != "injected failure" {
			c.missed++
		}
		if c.missed > mostMissed {
			c.breaks(6, "the controller aborted %d goals in a row (%s), and the navigator took no notice", c.missed, e.call.Error)
		}
		return
	}
	// Whatever it does about it, it may not go on updating the path as if nothing had happened.
	endedAt, complaints := w.now(), c.complaints
	w.bus.After(settleWithin, func() {
		later := func(other *serverGoal) bool { return other.server == e.server && other.sentAt > endedAt+time.Second }
		if complaints == 0 && c.complaints == 0 && c.lastUpset < e.sentAt && e.host.calmFor(w.now()) > w.now()-e.sentAt && slices.ContainsFunc(c.running, later) {
			c.breaks(6, "the controller aborted %x (%s), and the navigator took no notice", e.id[:2], e.call.Error)
		}
	})
}

// ended judges a navigation as its final state is published.
func (c *checker) ended(n *navigation) {
	now := c.w.now()
	if off := n.target.Distance(c.w.robot.Pose().Point); n.listed == ros.GoalSucceeded && off > there+c.untold() && !c.w.tree.roams {
		rule := 3
		if n.target.Distance(c.w.robot.BelievedPose().Point) <= there {
			rule = 7
		}
		c.breaks(rule, "a goal succeeded with the robot %.2f m from it", off)
	}
	if n.listed == ros.GoalCanceled && !n.canceling {
		c.breaks(3, "a goal that nobody cancelled ended as canceled")
	}
	if n.listed == ros.GoalAborted {
		if c.aborts++; c.aborts > len(c.reasons) {
			c.breaks(6, "a goal was aborted, and the log does not say why")
		}
	}
	for _, e := range c.running {
		if len(c.open) == 0 && e.run <= n.run && e.moves && e.running() && !e.inherited &&
			(e.host.calmFor(now) > 2*time.Second || n.listed == ros.GoalSucceeded && !e.writtenOff) {
			c.breaks(1, "the result went out while %s %x was running", e.server, e.id[:2])
		}
	}
}

// exited judges a navigator that was asked to end.
func (c *checker) exited() {
	now := c.w.now()
	for _, e := range c.serverGoals {
		underWay := e.running() || e.call == nil
		if underWay && !e.cancelled && !e.inherited && e.host.calmFor(now) > now-e.sentAt {
			c.breaks(1, "the navigator exited and left %s %x behind", e.server, e.id[:2])
		}
	}
}

// serversOwnCodes are those that only a server's result can bring.
var serversOwnCodes = []uint16{
	msgs.FollowPathFailedToMakeProgress, msgs.FollowPathNoValidControl, msgs.FollowPathPatienceExceeded,
	msgs.ComputePathToPoseNoValidPath, msgs.ComputePathThroughPosesNoValidPath,
}

// gotResult judges what the client is told.
func (c *checker) gotResult(n *navigation, status ros.GoalStatus, code uint16, text string) {
	n.result = status
	c.w.tell("result: %s %d %s", status, code, text)
	switch {
	case n.listed.Final() && status != n.listed && !n.excused:
		c.breaks(3, "a goal listed as %s has the result %s", n.listed, status)
	case status != ros.GoalAborted && (code != 0 || text != ""):
		c.breaks(4, "a goal that %s carries the error %d %q", status, code, text)
	case slices.Contains(serversOwnCodes, code) && c.codes[code] < n.run:
		c.breaks(4, "the result has the code %d, which no server gave for this goal", code)
	case status == ros.GoalAborted && c.w.tree.distro >= msgs.Jazzy && !slices.Contains(c.reasons, text):
		c.breaks(6, "the result's reason %q is not the log's", text)
	}
}

var (
	// harmless are the aborts that are no failure.
	harmless = regexp.MustCompile(`^(replaced by a newer goal|the navigator was deactivated)$`)
	// reasoned is a node, perhaps its server, and some words.
	reasoned = regexp.MustCompile(`^(\S+)( \(/\S+\))? failed: \w|^the robot was never localized|^the tree succeeded, but `)
	callsOut = regexp.MustCompile(`^(FollowPath|ComputePath|SmoothPath|Spin|BackUp|Wait|Clear)\S* failed`)
)

// explained holds a reason to rule 6, and a run in which nothing is wrong but the pace to rule 5.
func (c *checker) explained(reason string) {
	switch {
	case harmless.MatchString(reason):
	case !reasoned.MatchString(reason):
		c.breaks(6, "the reason %q names no node or no cause", reason)
	case callsOut.MatchString(reason) && !strings.Contains(reason, "transform"):
		c.breaks(6, "the reason %q names no server", reason)
	case c.w.weather == slow && !c.w.tree.picky:
		c.breaks(5, "slow was taken for dead: %s", reason)
	}
}

func (c *checker) allAnswered() bool {
	return !slices.ContainsFunc(c.accepted, func(n *navigation) bool { return n.result == ros.GoalUnknown && !n.excused })
}
