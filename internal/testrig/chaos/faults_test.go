package chaos

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros/membus"
)

// weather is what may happen in a run.
type weather string

const (
	// slow has late messages and a fickle user, and nothing that should fail a goal.
	slow  weather = "slow but sound"
	rough weather = "rough"
)

// mend is the end of a fault.
type mend struct{ undo func() }

func (m *mend) do() {
	if undo := m.undo; undo != nil {
		m.undo = nil
		undo()
	}
}

// lasting ends a fault after a while, or at the end of the run's troubled part.
func (w *world) lasting(what string, length time.Duration, undo func()) {
	w.tell("%s for %v", what, length)
	m := &mend{undo: func() {
		w.tell("over: %s", what)
		undo()
	}}
	w.mends = append(w.mends, m)
	w.bus.After(length, m.do)
}

// aWhile is mostly short, sometimes past the time-outs, and now and then past the lease.
func (w *world) aWhile() time.Duration {
	return pick(w, w.upTo(100*ms), w.upTo(time.Second), w.upTo(time.Second), 1500*ms+w.upTo(2*time.Second), w.upTo(3*time.Second))
}

// afflict is lasting for a fault that holds up a host's messages.
func (w *world) afflict(h *host, what string, length time.Duration, undo func()) {
	h.faults++
	w.lasting(what, length, func() {
		h.faults--
		h.calmAt = max(h.calmAt, w.now())
		undo()
	})
}

// tripwire makes something happen right beside a message, where the races are.
type tripwire struct {
	kind     membus.Kind
	endpoint string
	fire     func()
}

func (w *world) trip(m membus.Message) {
	if m.Kind == membus.Publication || len(w.tripwire) == 0 {
		return
	}
	w.tripwire = slices.DeleteFunc(w.tripwire, func(t tripwire) bool {
		hit := t.kind == m.Kind && strings.HasSuffix(m.Name, t.endpoint)
		if hit {
			w.bus.After(pick(w, 0, w.upTo(3*ms)), t.fire)
		}
		return hit
	})
}

// schedule has an event happen at a time, or beside the next message of some kind after it.
func (w *world) schedule(at time.Duration, event func(*world)) {
	fire := func() { event(w) }
	if w.oneIn(2) {
		w.bus.After(at, fire)
		return
	}
	t := tripwire{kind: pick(w, membus.Request, membus.Reply), fire: fire, endpoint: pick(w,
		"follow_path/_action/send_goal", "follow_path/_action/send_goal", "follow_path/_action/get_result", "send_goal", "get_result", "cancel_goal")}
	w.bus.After(at, func() { w.tripwire = append(w.tripwire, t) })
}

var (
	gentleEvents = []func(*world){sendGoal, sendGoal, cancelGoal, pauseGoal, lagMildly, lagMildly}
	roughEvents  = []func(*world){
		sendGoal, sendGoal, sendGoal, sendGoal, cancelGoal, cancelGoal, pauseGoal, pauseGoal, cycleLifecycle, restartNavigator,
		lagMildly, lagBadly, loseMessages, freezeHost, freezeHost, killHost, failServer, failServer, delayServer,
		loseSensor, loseSensor, blockTheWay, upsetClock, stallWheels, cancelFromOutside,
	}
)

func sendGoal(w *world) {
	if !w.calm {
		w.user.sendGoal()
	}
}

func cancelGoal(w *world) {
	w.tell("cancel")
	w.user.cancelAll()
	if w.oneIn(2) {
		w.bus.After(w.upTo(pick(w, 5*ms, 300*ms)), func() { sendGoal(w) })
	}
}

func pauseGoal(w *world) {
	w.user.trigger(w.user.pause)
	w.lasting("pause", w.aWhile(), func() { w.user.trigger(w.user.resume) })
}

// cycleLifecycle does not wait for answers, so some requests come at the wrong moment.
func cycleLifecycle(w *world) {
	var at time.Duration
	for _, transition := range pick(w,
		[]lifecycle.Transition{lifecycle.Deactivate, lifecycle.Activate},
		[]lifecycle.Transition{lifecycle.Deactivate, lifecycle.Cleanup, lifecycle.Cleanup, lifecycle.Configure, lifecycle.Activate}) {
		w.bus.After(at, func() { w.user.request(transition) })
		at += w.upTo(pick(w, 5*ms, 100*ms, 2500*ms))
	}
	w.lasting("lifecycle", at, func() { sendGoal(w) })
}

// restartNavigator kills it outright, or ends it as the run command does on a signal.
func restartNavigator(w *world) {
	node, nav := w.node, w.nav
	if node == nil {
		return
	}
	w.node = nil
	gone := func(cleanly bool) {
		w.check.navigatorGone(cleanly)
		w.lasting("no navigator", w.aWhile(), func() {
			check(w.rig.StartNavigator())
			w.bus.After(w.upTo(500*ms), func() { sendGoal(w) })
		})
	}
	if w.oneIn(2) {
		w.tell("SIGKILL")
		w.bus.Kill(navigatorName)
		gone(false)
		return
	}
	w.tell("SIGTERM")
	finalized, deadline := false, w.now()+8*time.Second
	nav.Lifecycle.Shutdown(func() { finalized = true })
	var await func()
	await = func() {
		if (!finalized || !nav.Stopped()) && w.now() < deadline {
			w.bus.After(20*ms, await)
			return
		}
		check(node.Close())
		gone(true)
	}
	await()
}

func (w *world) someHost() *host { return w.hosts[pick(w, 0, 0, 0, 1, 1, 2, 3, 3)] }

func (w *world) lag(limit time.Duration) {
	if h := w.someHost(); h.lag == 0 {
		h.lag = limit
		w.afflict(h, h.name+" lags by up to "+limit.String(), w.aWhile()+w.aWhile(), func() { h.lag = 0 })
	}
}

func lagMildly(w *world) { w.lag(pick(w, 50*ms, 200*ms, 400*ms)) }
func lagBadly(w *world)  { w.lag(pick(w, 1500*ms, 3*time.Second)) }

func loseMessages(w *world) {
	h := w.someHost()
	h.lossy = true
	w.afflict(h, h.name+" loses messages", w.aWhile(), func() { h.lossy = false })
}

func freezeHost(w *world) {
	h, length := w.someHost(), w.aWhile()
	if h.down {
		return
	}
	h.down = true
	w.bus.Freeze(h.name)
	if w.oneIn(4) {
		length += membus.Lease - 200*ms
	}
	frozenAt := w.now()
	w.bus.After(membus.Lease, func() {
		if h.down && length >= w.now()-frozenAt {
			w.check.vanished(h)
		}
	})
	w.afflict(h, h.name+" is frozen", length, func() {
		h.down = false
		w.bus.Thaw(h.name)
	})
}

// killHost ends a process, with or without the goodbye that spares its peers the lease.
func killHost(w *world) {
	h := w.someHost()
	if h.down {
		return
	}
	h.down = true
	if w.oneIn(2) {
		w.bus.Kill(h.name)
	}
	servers := slices.DeleteFunc(w.robot.Servers(), func(server string) bool { return cmp.Or(w.hostOf(server), w.hosts[1]) != h })
	for _, server := range servers {
		check(w.robot.Kill(server))
	}
	check(h.node.Close())
	w.afflict(h, h.name+" is dead", w.aWhile(), func() {
		h.down, h.node = false, w.newNode(h.name[1:])
		for _, server := range servers {
			check(w.robot.Heal(server))
		}
	})
}

func (w *world) someServer() string {
	planner := "compute_path_to_pose"
	if w.tree.throughPoses {
		planner = "compute_path_through_poses"
	}
	return pick(w, "follow_path", "follow_path", "follow_path", planner, planner, "smooth_path", "is_path_valid", "spin", "backup")
}

// heal leaves a server of a dead host to that host's restart.
func (w *world) heal(server string) {
	if h := w.hostOf(server); !h.down {
		check(w.robot.Heal(server))
	} else {
		w.lasting(server+" awaits its host", 500*ms, func() { w.heal(server) })
	}
}

// failServer uses codes that make Nav2's trees recover, and that the navigator never makes up.
func failServer(w *world) {
	server := w.someServer()
	code := map[string]uint16{
		"follow_path":                pick(w, msgs.FollowPathFailedToMakeProgress, msgs.FollowPathNoValidControl),
		"compute_path_to_pose":       msgs.ComputePathToPoseNoValidPath,
		"compute_path_through_poses": msgs.ComputePathThroughPosesNoValidPath,
	}[server]
	check(w.robot.Fail(server, code))
	w.lasting(server+" fails", w.aWhile(), func() { w.heal(server) })
}

// delayServer lets cancels overtake their goals.
func delayServer(w *world) {
	server, delay := w.someServer(), w.aWhile()
	h := w.hostOf(server)
	check(w.robot.Delay(server, delay))
	w.afflict(h, server+" takes goals up "+delay.String()+" late", w.aWhile(), func() {
		h.calmAt = max(h.calmAt, w.now()+delay)
		w.heal(server)
	})
}

func loseSensor(w *world) {
	w.blinded = true
	switch length := w.aWhile() + w.aWhile(); w.IntN(4) {
	case 0:
		w.switchOff("odometry", length, w.robot.SetOdometry)
	case 1:
		w.switchOff("lidar", length, w.robot.SetScan)
	default:
		w.robot.SetLocalized(false)
		w.lasting("no localization", length, func() { w.robot.SetLocalized(true) })
	}
}

func (w *world) switchOff(sensor string, length time.Duration, set func(on bool)) {
	set(false)
	w.check.unseen++
	w.lasting("no "+sensor, length, func() {
		set(true)
		w.check.unseen, w.check.displacedAt = w.check.unseen-1, w.now()
	})
}

func blockTheWay(w *world) {
	at := w.robot.Pose().Ahead(0.4)
	w.robot.AddObstacle(grid.NewBox(at.X, at.Y, at.X+0.05, at.Y+0.05))
	w.lasting("an obstacle", w.aWhile(), w.robot.ClearObstacles)
}

func upsetClock(w *world) {
	switch c := w.clock; {
	case c == nil:
		sendGoal(w)
	case w.oneIn(2):
		// The robot drives on here, unlike in a real simulation, but scans are read by that clock.
		w.switchOff("ticks of /clock", w.aWhile(), func(on bool) { c.paused += map[bool]int{false: 1, true: -1}[on] })
	default:
		jump := pick(w, -100*time.Second, -2*time.Second, 2*time.Second, 100*time.Second)
		w.blinded = w.blinded || jump < 0
		w.tell("/clock jumps by %v", jump)
		c.now = c.now.Add(jump)
	}
}

// stallWheels sometimes outlasts several of the controller's time allowances, with its messages late.
func stallWheels(w *world) {
	length := w.aWhile()
	if h := w.hosts[0]; w.oneIn(6) && h.lag == 0 {
		length, h.lag = 55*time.Second, 150*ms
		w.afflict(h, h.name+" lags", length, func() { h.lag = 0 })
	}
	w.stalled++
	w.robot.SetStalled(true)
	w.lasting("stalled wheels", length, func() {
		w.stalled--
		w.robot.SetStalled(w.stalled > 0)
	})
}

func cancelFromOutside(w *world) {
	server := pick(w, "follow_path", "follow_path", "follow_path", "spin", "backup")
	w.tell("another client cancels %s", server)
	check(w.robot.CancelGoals(server))
}
