package chaos

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"btnav/btnodes"
	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/scenario"
	"btnav/sim"
)

const (
	ms            = time.Millisecond
	robotName     = "/sim"
	navigatorName = "/" + navigator.NodeName
)

var registry = btnodes.NewRegistry()

// setup is what a run is given besides its seed.
type setup struct {
	room  *grid.Map
	trees []tree
	// keepout is set for a room in which the robot may also be carried, and its localizer slip.
	keepout []grid.Box
	// story, if set, is told what happens.
	story func(line string)
	// tamper, if set, stands between the navigator and the bus; muted drops its log.
	tamper func(ros.Transport) ros.Transport
	muted  bool
	// settings are more parameters for the navigator.
	settings []string
	// observe, if set, is given each navigator before it runs.
	observe func(*navigator.Navigator)
}

// world is one run: a navigator, a robot whose servers are separate nodes, and a user.
type world struct {
	setup
	*rand.Rand
	floor   *grid.Floor // if there are keep-out zones
	bus     *membus.Bus
	check   *checker
	tree    tree
	weather weather
	robot   *sim.Sim
	hosts   []*host
	user    *user
	clock   *simClock // nil on system time

	node *ros.Node // the navigator's; nil while it is down
	nav  *navigator.Navigator
	rig  *scenario.Rig

	jitter time.Duration
	// calm says that the troubled part is over, so that events that are still due send no goal.
	calm bool
	// blinded says that the robot has had a reason to be lost.
	blinded  bool
	stalled  int
	tripwire []tripwire
	// mends are the ends of the faults that are in force.
	mends []*mend
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(err error) { must(0, err) }

func pick[T any](w *world, choices ...T) T { return choices[w.IntN(len(choices))] }

func (w *world) oneIn(n int) bool { return w.IntN(n) == 0 }

func (w *world) upTo(limit time.Duration) time.Duration {
	return time.Duration(w.Int64N(int64(limit) + 1))
}

func (w *world) now() time.Duration { return w.bus.Elapsed() }

func (w *world) tell(format string, args ...any) {
	if w.story != nil {
		w.story(fmt.Sprintf("%9.4f ", w.now().Seconds()) + fmt.Sprintf(format, args...))
	}
}

func newWorld(seed uint64, s setup) *world {
	w := &world{setup: s, Rand: rand.New(rand.NewPCG(seed, 0)), bus: membus.New()}
	w.tree, w.weather = pick(w, s.trees...), pick(w, slow, rough, rough, rough, rough, rough, rough, rough)
	if s.keepout != nil {
		w.floor, w.weather = grid.NewFloor(s.room), rough
	}
	w.jitter = pick(w, 0, 2*ms, 20*ms)
	w.check = newChecker(w)
	w.bus.Latency, w.bus.DiscoveryDelay = w.latency, pick(w, 0, 30*ms)
	w.bus.ClockOffsets[navigatorName] = pick(w, 0, 0, 40*time.Second, -time.Hour)
	w.bus.Tap(w.check.see)
	w.bus.Tap(w.trip)
	w.tell("%s on %s, %s", w.tree.name(), w.tree.distro, w.weather)
	if w.tree.text != "" {
		w.tell("%s", w.tree.text)
	}

	for _, name := range []string{"controller", "planner", "smoother", "behaviors"} {
		w.hosts = append(w.hosts, &host{name: "/" + name, node: w.newNode(name)})
	}
	if w.weather == rough && w.oneIn(5) {
		w.clock = newSimClock(w)
	}
	staged := &scenario.Scenario{Map: s.room, Start: w.somewhere(), Distro: w.tree.distro, Localizer: pick(w, sim.AMCL, sim.AMCL, sim.SlamToolbox)}
	staged.Keepout = s.keepout
	for _, setting := range append([]string{
		"navigators:=[" + w.tree.action() + "]",
		"default_nav_to_pose_bt_xml:=" + strconv.Quote(w.tree.path), "default_nav_through_poses_bt_xml:=" + strconv.Quote(w.tree.path),
		"bt_loop_duration:=" + pick(w, "10", "50", "100", "100", "100", "100"), "bond_heartbeat_period:=0.4",
		"local_survival_delay:=0.5", "local_survival_timeout:=6.0", "use_sim_time:=" + strconv.FormatBool(w.clock != nil),
	}, s.settings...) {
		check(staged.Params.AddAssignment(setting))
	}
	w.rig = must(scenario.NewRig(staged, scenario.RigOptions{
		Bus: w.bus, Registry: registry, Log: logTap{w}, Autostart: true, Wrap: s.tamper, Attach: w.navigatorStarted, Robot: w.hostRobot,
	}))
	w.robot, w.user = w.rig.Sim, newUser(w)
	return w
}

func (w *world) hostRobot(base *ros.Node, config *sim.Config) {
	config.OnCall = w.check.called
	config.Host = func(server string) *ros.Node { return cmp.Or(w.hostOf(server), w.hosts[1]).node }
	if w.clock != nil {
		check(base.UseSimTime(true))
		w.bus.Run(100 * ms)
		base.Step() // takes in the time
	}
}

func (w *world) newNode(name string) *ros.Node {
	return must(ros.NewNode(w.bus.Dial, ros.Config{Identity: ros.Identity{Name: name, Distro: w.tree.distro}}))
}

func (w *world) navigatorStarted(nav *navigator.Navigator) error {
	if w.node, w.nav = nav.Env().Node, nav; w.observe != nil {
		w.observe(nav)
	}
	w.check.navigatorStarted()
	return nil
}

// somewhere is a pose in the room, clear of its walls.
func (w *world) somewhere() grid.Pose {
	const clear = 0.6
	size := w.room.Bounds().Max
	for {
		pose := grid.At(clear+(size.X-2*clear)*w.Float64(), clear+(size.Y-2*clear)*w.Float64(), 0)
		if w.keepout == nil || w.floor.Clearance(pose.Point) > clear && w.distanceToKeepout(pose.Point) > 0.4 {
			return pose
		}
	}
}

// destination is mostly a short drive away, and now and then where the robot is just passing.
func (w *world) destination() grid.Pose {
	here := w.robot.Pose()
	if w.oneIn(24) {
		return here
	}
	for {
		if pose := w.somewhere(); math.Abs(pose.Distance(here.Point)-1) < 0.2 {
			return pose
		}
	}
}

// host is a process with servers in it.
type host struct {
	name   string
	node   *ros.Node
	down   bool // frozen or killed
	lag    time.Duration
	lossy  bool
	faults int
	// calmAt is when its last fault stopped having any effect on messages.
	calmAt time.Duration
}

func (h *host) calmFor(now time.Duration) time.Duration {
	if h.faults > 0 {
		return -1
	}
	return now - h.calmAt
}

// hostOf takes the name of a server or of one of its endpoints. It is nil for any other.
func (w *world) hostOf(name string) *host {
	first, _, _ := strings.Cut(strings.TrimPrefix(name, "/"), "/")
	switch first {
	case "follow_path", "local_costmap", "collision_monitor":
		return w.hosts[0]
	case "compute_path_to_pose", "compute_path_through_poses", "is_path_valid", "global_costmap", "compute_route", "compute_and_track_route":
		return w.hosts[1]
	case "smooth_path":
		return w.hosts[2]
	case "spin", "backup", "drive_on_heading", "wait", "assisted_teleop", "dock_robot", "undock_robot", "follow_object":
		return w.hosts[3]
	}
	return nil
}

// latency is drawn for each message, so that those on different endpoints overtake each other.
func (w *world) latency(m membus.Message) time.Duration {
	if m.From == robotName {
		return ms
	}
	delay := ms + w.upTo(w.jitter)
	if h := w.hostOf(m.Name); h != nil {
		if h.lossy && m.Kind != membus.Publication && w.oneIn(3) {
			return membus.Lost
		}
		if h.lag > 0 {
			delay += w.upTo(h.lag)
			h.calmAt = max(h.calmAt, w.now()+delay)
		}
	}
	return delay
}

// simClock publishes /clock.
type simClock struct {
	now    msgs.Time
	paused int
}

func newSimClock(w *world) *simClock {
	const period = 40 * ms
	c, node := &simClock{now: msgs.Time(1000 * time.Second)}, w.newNode("clock")
	publisher := must(ros.NewPublisher(node, msgs.ClockMsg, "/clock", ros.DefaultQoS))
	node.NewTimer(func() {
		if c.paused == 0 {
			c.now = c.now.Add(period)
			publisher.Publish(&msgs.Clock{Clock: c.now})
		}
	}).Every(period)
	return c
}

type logTap struct{ w *world }

func (l logTap) Enabled(context.Context, slog.Level) bool { return !l.w.muted }
func (l logTap) WithAttrs([]slog.Attr) slog.Handler       { return l }
func (l logTap) WithGroup(string) slog.Handler            { return l }

func (l logTap) Handle(_ context.Context, record slog.Record) error {
	l.w.tell("  %s %s", record.Level, record.Message)
	l.w.check.logged(record.Message)
	return nil
}
