package chaos

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/sim"
)

// navigation is a goal that the user sent, as the wire shows it.
type navigation struct {
	target grid.Point
	run    int     // replacements share one
	from   float64 // how far away it was when it was accepted
	// listed is its last state on the status topic, and result what its client was told.
	listed, result ros.GoalStatus
	canceling      bool
	// excused is set if the navigator's server went away before the result could be fetched.
	excused bool
}

// serverGoal is a goal that the navigator sent to a server.
type serverGoal struct {
	id        msgs.UUID
	server    string
	host      *host
	moves     bool
	run       int
	sentAt    time.Duration
	call      *sim.Call // once the server has accepted it
	cancelled bool
	// writtenOff is set once the navigator cannot know of it: the server vanished, or the sender did.
	writtenOff bool
	inherited  bool
}

func (e *serverGoal) running() bool { return e.call != nil && e.call.Outcome == sim.Running }

type request struct {
	endpoint string
	call     int64
}

// checker follows a run from outside the navigator. The rules are in rules_test.go.
type checker struct {
	w      *world
	broken *violation
	digest uint32 // of all traffic, when the story is told

	navigations map[msgs.UUID]*navigation
	accepted    []*navigation
	open        []*navigation
	asked       map[request]msgs.UUID
	askedAt     map[int64]time.Duration // of each pause
	runs        int

	serverGoals map[msgs.UUID]*serverGoal
	arriving    []*sim.Call
	running     []*serverGoal
	// plans and codes have the latest run in which a server produced each path and error code.
	plans map[uint64]int
	codes map[uint16]int

	up, bonded bool
	// paused lasts from the answer to a pause until a resume is asked for. mayBePaused lasts from
	// asking for the pause until a resume has been answered.
	paused, mayBePaused                 bool
	pausedAt, resumeAskedAt, runBeganAt time.Duration
	// missed counts those of the controller's aborts since FollowPath last failed.
	missed int
	// lastUpset is when the tree last had a reason to halt FollowPath, and complaints counts its failures.
	lastUpset                          time.Duration
	complaints                         int
	startedAt, idleAt, beatAt, heardAt time.Duration
	aborts                             int
	reasons                            []string

	// displacedAt is when the robot was last carried, or a sensor came back. unseen counts those that are off.
	displacedAt, lostAt time.Duration
	unseen              int
	fenced              bool
	lostNear            grid.Point
}

type violation struct {
	rule int
	text string
}

func newChecker(w *world) *checker {
	return &checker{
		w: w, navigations: map[msgs.UUID]*navigation{}, asked: map[request]msgs.UUID{},
		askedAt: map[int64]time.Duration{}, serverGoals: map[msgs.UUID]*serverGoal{}, plans: map[uint64]int{}, codes: map[uint16]int{},
	}
}

func (c *checker) breaks(rule int, format string, args ...any) {
	if c.broken == nil {
		c.broken = &violation{rule: rule, text: fmt.Sprintf("rule %d at %.4f s: ", rule, c.w.now().Seconds()) + fmt.Sprintf(format, args...)}
		c.w.tell("BROKEN %s", c.broken.text)
	}
}

// goalID reads the id that every request of an action starts with, after the encapsulation.
func goalID(data []byte) msgs.UUID { return msgs.UUID(data[4:20]) }

func decode[T any](c *checker, kind msgs.Type[T], data []byte) (value T) {
	check(kind.Unmarshal(c.w.tree.distro, data, &value))
	return value
}

func (c *checker) see(m membus.Message) {
	if c.w.story != nil {
		c.digest = crc32.Update(c.digest+uint32(c.w.now()), crc32.IEEETable, m.Data)
	}
	if m.From == robotName {
		return
	}
	action, part, _ := strings.Cut(m.Name[1:], "/_action/")
	switch own := strings.HasPrefix(action, "navigate_"); {
	case m.From == "/user":
		c.seeUser(m, part)
	case m.From == navigatorName && m.Kind == membus.Request:
		c.seeRequest(m, action, part)
	case m.From == navigatorName:
		c.seeNavigator(m, part)
	case part == "feedback" && !own:
		c.heardAt = c.w.now()
	}
}

func (c *checker) seeUser(m membus.Message, part string) {
	switch {
	case part == "send_goal" || part == "cancel_goal":
		c.asked[request{m.Name, m.Call}] = goalID(m.Data)
	case m.Name == navigatorName+"/pause":
		c.mayBePaused, c.askedAt[m.Call] = true, c.w.now()
	case m.Name == navigatorName+"/resume":
		c.paused, c.resumeAskedAt = false, c.w.now()
	}
}

func (c *checker) seeNavigator(m membus.Message, part string) {
	switch {
	case part == "send_goal" && m.Data[4] != 0:
		c.accept(c.navigations[c.asked[request{m.Name, m.Call}]])
	case part == "cancel_goal":
		c.navigations[c.asked[request{m.Name, m.Call}]].canceling = true
	case part == "status":
		for _, entry := range decode(c, msgs.GoalStatusArrayMsg, m.Data).StatusList {
			c.listed(c.navigations[entry.GoalInfo.GoalID], ros.GoalStatus(entry.Status))
		}
	case m.Name == "/bond":
		c.bonded, c.beatAt = decode(c, msgs.BondStatusMsg, m.Data).Active, c.w.now()
	case m.Name == navigatorName+"/pause":
		// The answer says nothing if a resume may have come in between.
		if c.askedAt[m.Call] > c.resumeAskedAt+50*ms && !c.paused {
			c.paused, c.pausedAt = true, c.w.now()
		}
	case m.Name == navigatorName+"/resume":
		c.mayBePaused, c.heardAt = c.paused, c.w.now()
	case m.Name == navigatorName+"/transition_event":
		if decode(c, msgs.TransitionEventMsg, m.Data).GoalState.ID == msgs.PrimaryStateUnconfigured {
			c.excuse()
		}
	}
}

func (c *checker) accept(n *navigation) {
	if !slices.ContainsFunc(c.open, func(other *navigation) bool { return !other.canceling }) {
		c.runs, c.runBeganAt = c.runs+1, c.w.now()
	}
	n.run, n.from, c.heardAt = c.runs, n.target.Distance(c.w.robot.Pose().Point), c.w.now()
	c.accepted, c.open = append(c.accepted, n), append(c.open, n)
}

func (c *checker) listed(n *navigation, status ros.GoalStatus) {
	before := n.listed
	n.listed = status
	switch {
	case before.Final() && status != before:
		c.breaks(3, "a goal was listed as %s, and then as %s", before, status)
	case status.Final() && !before.Final():
		c.open, c.idleAt = slices.DeleteFunc(c.open, func(other *navigation) bool { return other == n }), c.w.now()
		if status != ros.GoalAborted {
			c.lastUpset = c.w.now()
		}
		c.ended(n)
	}
}

func (c *checker) seeRequest(m membus.Message, action, part string) {
	now := c.w.now()
	switch part {
	case "send_goal":
		e := &serverGoal{id: goalID(m.Data), server: action, host: c.w.hostOf(action), run: c.runs, sentAt: now}
		e.moves = action == "follow_path" || action == "spin" || action == "backup" || action == "drive_on_heading"
		c.serverGoals[e.id], c.heardAt = e, now
		c.w.tell("    -> %s %x", action, e.id[:2])
		c.sent(e)
	case "cancel_goal":
		id := goalID(m.Data)
		c.w.tell("    -> cancel %s %x", action, id[:2])
		if e := c.serverGoals[id]; e != nil {
			e.cancelled = true
			if e.moves {
				c.lastUpset = now
			}
		} else if id != (msgs.UUID{}) {
			c.breaks(1, "the navigator cancelled a goal of %s that is not its own", action)
		}
	case "":
		c.heardAt = now
	}
}

func (c *checker) called(call *sim.Call) { c.arriving = append(c.arriving, call) }

// catchUp takes in what the servers have done since the last step.
func (c *checker) catchUp() {
	if len(c.arriving) > 0 {
		c.arriving = slices.DeleteFunc(c.arriving, func(call *sim.Call) bool {
			e := c.serverGoals[call.GoalID]
			if e != nil {
				e.call, c.running = call, append(c.running, e)
				c.w.tell("       %s %x accepted", e.server, e.id[:2])
				c.arrived(e)
				if call.At < c.w.now() { // it was held back
					e.host.calmAt = max(e.host.calmAt, c.w.now())
				}
			}
			return e != nil || call.Outcome != sim.Running
		})
	}
	for i := len(c.running) - 1; i >= 0; i-- {
		if e := c.running[i]; !e.running() {
			c.w.tell("       %s %x %s by %s %s", e.server, e.id[:2], e.call.Outcome, e.call.EndedBy, e.call.Error)
			c.running = slices.Delete(c.running, i, i+1)
			c.plans[e.call.PathOut] = max(c.plans[e.call.PathOut], e.run)
			c.codes[e.call.ErrorCode] = max(c.codes[e.call.ErrorCode], e.run)
			c.finished(e)
		}
	}
}

func (c *checker) logged(line string) {
	c.followLoss(line)
	if reason, ok := strings.CutPrefix(line, "Goal aborted: "); ok {
		c.reasons = append(c.reasons, reason)
		c.explained(reason)
	}
	if strings.HasPrefix(line, "FollowPath") {
		c.complaints, c.missed = c.complaints+1, 0
	} else if strings.Contains(line, " failed") || strings.HasPrefix(line, "Localization is lost") || strings.Contains(line, "starting it over") {
		c.lastUpset = c.w.now()
	}
	if strings.HasPrefix(line, "Localization is lost") && !c.w.blinded {
		c.breaks(5, "a sound localizer was taken for dead: %s", line)
	}
	if strings.Contains(line, "panic") {
		c.breaks(5, "%s", line)
	}
}

func (c *checker) vanished(h *host) {
	for _, e := range c.serverGoals {
		e.writtenOff = e.writtenOff || e.host == h
	}
}

func (c *checker) excuse() {
	for _, n := range c.accepted {
		n.excused = n.excused || n.result == ros.GoalUnknown
	}
}

func (c *checker) navigatorStarted() { c.up, c.startedAt, c.fenced = true, c.w.now(), false }

func (c *checker) navigatorGone(cleanly bool) {
	c.excuse()
	if cleanly {
		c.exited()
	}
	for _, n := range c.open {
		n.listed = ros.GoalAborted
	}
	for _, e := range c.serverGoals {
		e.inherited = true
	}
	c.up, c.bonded, c.paused, c.open, c.mayBePaused, c.lastUpset = false, false, false, nil, false, c.w.now()
}
