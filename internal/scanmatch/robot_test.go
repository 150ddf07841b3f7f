package scanmatch_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
)

// watch feeds a witness as the navigator does, with searches that take a fixed span.
type watch struct {
	scanmatch.Witness
	tb         testing.TB
	now        time.Duration
	searchSpan time.Duration
	search     *scanmatch.Search
	searchEnds time.Duration

	searches   int
	everLost   bool
	everFound  bool
	agreements int
}

func newWatch(tb testing.TB, m *scanmatch.Map) *watch {
	w := &watch{tb: tb, searchSpan: 200 * time.Millisecond}
	w.SetMap(m)
	return w
}

func (w *watch) observe(after time.Duration, o scanmatch.Observation) {
	w.now += after
	if w.search != nil && w.now >= w.searchEnds {
		w.search.Run(w.tb.Context())
		w.Finish(w.search)
		w.search = nil
	}
	o.At = w.now
	report := w.Observe(o)
	w.everLost, w.everFound = w.everLost || report.State.Lost(), w.everFound || report.Found
	if report.State == scanmatch.Agrees {
		w.agreements++
	}
	if w.search == nil {
		if w.search, w.searchEnds = w.TakeSearch(), w.now+w.searchSpan; w.search != nil {
			w.searches++
		}
	}
}

// robot drives through a world. Its localizer believes the true pose plus an offset.
type robot struct {
	*watch
	world   world
	scanner scanner
	random  *rand.Rand
	period  time.Duration
	speed   float64

	truth, odom, offset grid.Pose
	unlocalized         bool
	frozen              *grid.Pose // if set, the localizer only follows odometry, from this frame
	odomScale           float64
	beforeScan          func()
	afterScan           func(*scanmatch.Scan)
}

func newRobot(tb testing.TB, m *scanmatch.Map, w world, start grid.Pose) *robot {
	return &robot{
		watch: newWatch(tb, m), world: w, scanner: allRound, random: seeded(1), period: 100 * time.Millisecond, speed: 0.5,
		truth: start, odom: grid.At(-3, 7, 2), odomScale: 1.01,
	}
}

func (r *robot) believed() grid.Pose {
	if r.frozen != nil {
		return r.frozen.Compose(r.odom)
	}
	return grid.At(r.truth.X+r.offset.X, r.truth.Y+r.offset.Y, r.truth.Yaw+r.offset.Yaw)
}

func (r *robot) freezeLocalizer() { r.frozen = new(r.believed().Compose(r.odom.Inverse())) }

// carry moves the robot without odometry or the localizer noticing.
func (r *robot) carry(to grid.Pose) {
	r.freezeLocalizer()
	r.truth = to
}

// step moves and scans once.
func (r *robot) step(ahead, turn float64) {
	r.truth = r.truth.Compose(grid.At(ahead, 0, turn))
	r.odom = r.odom.Compose(grid.At(ahead*r.odomScale, 0, turn*1.01+0.005*math.Sqrt(ahead)*r.random.NormFloat64()))
	if r.beforeScan != nil {
		r.beforeScan()
	}
	scan := r.scanner.scan(r.world, r.truth, r.random)
	if scan.Odom = r.odom; r.afterScan != nil {
		r.afterScan(&scan)
	}
	r.observe(r.period, scanmatch.Observation{Scan: scan, Believed: r.believed(), Localized: !r.unlocalized})
}

func (r *robot) stand(span time.Duration) {
	for range span / r.period {
		r.step(0, 0)
	}
}

// driveUntil turns to a point and drives there, unless stop says so first.
func (r *robot) driveUntil(x, y float64, stop func() bool) {
	to, most := grid.Point{X: x, Y: y}, r.period.Seconds()
	for r.truth.Distance(to) > 0.01 && !stop() {
		if turn := grid.Wrap(r.truth.Bearing(to) - r.truth.Yaw); math.Abs(turn) > 1e-6 {
			r.step(0, min(max(turn, -most), most))
		} else {
			r.step(min(r.truth.Distance(to), r.speed*most), 0)
		}
	}
}

func (r *robot) drive(x, y float64) { r.driveUntil(x, y, func() bool { return false }) }

func (r *robot) state() scanmatch.State { return r.Report().State }

func (r *robot) lost() bool { return r.state().Lost() }
