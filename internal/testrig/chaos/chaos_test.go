package chaos

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/lifecycle"
	"btnav/internal/sharedtest"
	"btnav/msgs"
	"btnav/ros"
)

var (
	seeds     = flag.Uint64("seeds", 100, "how many seeds to run on each set of trees")
	firstSeed = flag.Uint64("from", 1, "the first of them")
	onlySeed  = flag.Uint64("seed", 0, "run this seed alone, and tell its story")
)

// tree is a tree to run and the distro to run it on.
type tree struct {
	path         string // "" is the built-in one
	text         string // of a tree that was made up
	distro       msgs.Distro
	throughPoses bool
	// roams marks a tree that is not meant to end at its goal.
	roams bool
	// picky marks one that fails some goals by design, with nothing wrong.
	picky bool
}

func (t tree) action() string {
	if t.throughPoses {
		return "navigate_through_poses"
	}
	return "navigate_to_pose"
}

func (t tree) name() string {
	if t.path == "" {
		return "the built-in " + t.action()
	}
	return filepath.Base(t.path)
}

func ourTrees(testing.TB) (trees []tree) {
	for distro := msgs.Humble; distro <= msgs.Lyrical; distro++ {
		trees = append(trees, tree{distro: distro}, tree{distro: distro}, tree{distro: distro, throughPoses: true},
			tree{distro: distro, path: "testdata/plan_once.xml"}, tree{distro: distro, path: "testdata/tangle.xml", roams: true})
	}
	return trees
}

func nav2Trees(tb testing.TB) (trees []tree) {
	for distro := msgs.Humble; distro <= msgs.Lyrical; distro++ {
		for _, path := range must(filepath.Glob(filepath.Join(sharedtest.Path(tb, "nav2"), distro.String(), "trees", "*.xml"))) {
			name := filepath.Base(path)
			if name != "nav2_tree_nodes.xml" {
				roams := name == "follow_point.xml" || name == "odometry_calibration.xml"
				trees = append(trees, tree{
					path: path, distro: distro, throughPoses: strings.Contains(name, "through_poses"),
					roams: roams, picky: roams || name == "navigate_on_route_graph_w_recovery.xml" || name == "navigate_to_pose_w_bounds_check.xml",
				})
			}
		}
	}
	require.NotEmpty(tb, trees)
	return trees
}

// smallRoom is 3 m square, so that drives are short and plans cheap.
func smallRoom(tb testing.TB) *grid.Map {
	const side = 30
	pixels := make([]byte, side*side)
	for row := 1; row < side-1; row++ {
		copy(pixels[row*side+1:], bytes.Repeat([]byte{254}, side-2))
	}
	dir := tb.TempDir()
	check(os.WriteFile(filepath.Join(dir, "room.pgm"), append(fmt.Appendf(nil, "P5 %d %d 255\n", side, side), pixels...), 0o600))
	check(os.WriteFile(filepath.Join(dir, "room.yaml"), []byte("{image: room.pgm, resolution: 0.1, origin: [0, 0, 0]}"), 0o600))
	return must(grid.Load(filepath.Join(dir, "room.yaml")))
}

// until runs the world, checking the rules after every step. A broken rule ends every wait.
func (w *world) until(limit time.Duration, done func() bool) bool {
	return w.bus.RunUntil(limit, func() bool { return w.check.step() || done() })
}

func (w *world) pass(length time.Duration) { w.until(length, func() bool { return false }) }

func (w *world) mended() bool {
	return !slices.ContainsFunc(w.mends, func(m *mend) bool { return m.undo != nil })
}

// play is a few seconds of trouble, the wait for it to pass, and a last goal that must succeed.
func (w *world) play() {
	const troubled = 3 * time.Second
	w.pass(300 * ms)
	sendGoal(w)
	events := roughEvents
	if w.weather == slow {
		events = gentleEvents
	}
	count := 1 + w.IntN(8)
	if w.keepout != nil {
		count /= 2
		for range 1 + w.IntN(2) {
			w.schedule(w.upTo(troubled), pick(w, displacing...))
		}
	}
	for range count {
		w.schedule(w.upTo(troubled), pick(w, events...))
	}
	w.pass(troubled + 100*ms)
	w.tripwire = nil
	w.pass(5 * ms) // for one that has just been tripped
	w.until(time.Minute, func() bool { return w.node != nil && w.mended() })
	w.recover()
	w.drain()
	w.calm = true
	if w.oneIn(2) && !w.tree.roams && !w.tree.picky {
		w.probe()
	}
	if !w.until(time.Second, w.check.allAnswered) {
		w.check.breaks(3, "a goal that was accepted has no result")
	}
}

// recover does what an operator would: it ends a pause and makes the navigator active.
func (w *world) recover() {
	w.pass(100 * ms)
	w.user.trigger(w.user.resume)
	for w.nav.Lifecycle.State() != lifecycle.Active && w.check.broken == nil {
		w.user.request(lifecycle.Configure)
		w.user.request(lifecycle.Activate)
		if w.pass(200 * ms); w.now() > 2*time.Minute {
			w.check.breaks(5, "the navigator is stuck in %s", w.nav.Lifecycle.State())
		}
	}
}

// drain waits for every goal to end by itself, and every server to come to rest.
func (w *world) drain() {
	c := w.check
	quiet := func() bool { return len(c.open) == 0 && len(c.running) == 0 && len(c.arriving) == 0 }
	for settled := false; !settled && c.broken == nil; settled = quiet() {
		ended := func() bool {
			if w.tree.roams {
				w.user.cancelAll()
			}
			return quiet()
		}
		if !w.until(5*time.Minute, ended) {
			c.breaks(5, "a goal is still running five minutes after the last fault")
		}
		calmAt := slices.MaxFunc(w.hosts, func(a, b *host) int { return int(a.calmAt - b.calmAt) }).calmAt
		w.pass(max(calmAt-w.now(), 0) + 100*ms)
	}
}

// probe shows that the faults have left nothing behind.
func (w *world) probe() {
	w.until(time.Minute, w.mended)
	w.pass(1200 * ms) // after a gap, the servers wait out the localizer's post-dating
	last := w.user.sendGoal()
	w.until(5*time.Minute, func() bool { return last.result != ros.GoalUnknown })
	if w.drain(); last.result != ros.GoalSucceeded {
		w.check.breaks(4, "with every fault over, a new goal ended as %s", last.result)
	}
}

func run(seed uint64, s setup) (w *world) {
	w = newWorld(seed, s)
	defer func() {
		if fault := recover(); fault != nil {
			w.check.breaks(5, "panic: %v\n%s", fault, debug.Stack())
		}
	}()
	w.play()
	return w
}

func inSmallRoom(trees func(testing.TB) []tree) func(testing.TB) setup {
	return func(tb testing.TB) setup { return setup{room: smallRoom(tb), trees: trees(tb)} }
}

var setups = map[string]func(testing.TB) setup{
	"ours": inSmallRoom(ourTrees), "nav2": inSmallRoom(nav2Trees), "composed": inSmallRoom(madeUpTrees), "displaced": workshop,
}

func TestSeeds(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // a run keeps little, and collecting took a third of the time
	for name, set := range setups {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, from, count := set(t), *firstSeed, *seeds
			if *onlySeed != 0 {
				from, count, s.story = *onlySeed, 1, func(line string) { fmt.Fprintln(t.Output(), line) }
			}
			var simulated time.Duration
			var goals, arrivals, near, failures int
			for seed := from; seed < from+count && failures < 25; seed++ {
				w := run(seed, s)
				simulated, goals = simulated+w.now(), goals+len(w.check.accepted)
				for _, n := range w.check.accepted {
					if n.listed == ros.GoalSucceeded {
						if arrivals++; n.from <= there {
							near++
						}
					}
				}
				if broken := w.check.broken; broken != nil {
					failures++
					t.Errorf("%s\n\tgo test ./internal/testrig/chaos -run Seeds/%s -seed %d -v  # %s, %s", broken.text, name, seed, w.tree.name(), w.tree.distro)
				}
			}
			t.Logf("%d seeds, %d goals, %.1f hours of simulated time; of %d arrivals, %d began at the goal",
				count, goals, simulated.Hours(), arrivals, near)
		})
	}
}

func TestASeedReplaysExactly(t *testing.T) {
	s := setup{room: smallRoom(t), trees: ourTrees(t)}
	replay := func(seed uint64) (story []string, traffic uint32) {
		s.story = func(line string) { story = append(story, line) }
		traffic = run(seed, s).check.digest
		return story, traffic
	}
	for seed := uint64(1); seed <= 10; seed++ {
		story, traffic := replay(seed)
		storyAgain, trafficAgain := replay(seed)
		assert.Equal(t, story, storyAgain)
		assert.Equal(t, traffic, trafficAgain, "seed %d", seed)
	}
}
