package scanmatch_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
)

// building is a square floor of rooms, 7 m a side, with doors and furniture at random.
func building(area float64) world {
	const room = 7
	random, side := seeded(1), math.Sqrt(area)
	w := newWorld(side, side)
	for x := 0.0; x < side; x += room {
		for y := 0.0; y < side; y += room {
			a, b := between(random, 0.5, 5), between(random, 0.5, 5)
			parts := []grid.Box{box(x, y, a, 0.1), box(x+a+1.5, y, room-a-1.5, 0.1), box(x, y, 0.1, b), box(x, y+b+1.5, 0.1, room-b-1.5)}
			for range 4 {
				parts = append(parts, box(x+between(random, 0, 6), y+between(random, 0, 6), between(random, 0.3, 1.5), between(random, 0.3, 1.5)))
			}
			for _, part := range parts {
				if part.Min.X < side && part.Min.Y < side {
					w.boxes = append(w.boxes, grid.NewBox(part.Min.X, part.Min.Y, min(part.Max.X, side), min(part.Max.Y, side)))
				}
			}
		}
	}
	return w
}

func freePose(w world, random *rand.Rand) grid.Pose {
	for {
		if pose := grid.At(between(random, 0, w.size.X), between(random, 0, w.size.Y), between(random, -3, 3)); w.clear(pose.Point, 0.8) {
			return pose
		}
	}
}

// cpuTime does not count the time that other programs take.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func BenchmarkSearch(b *testing.B) {
	for _, area := range []float64{200, 2000, 20_000, 100_000} {
		b.Run(fmt.Sprintf("%.0fm2", area), func(b *testing.B) {
			w, random := building(area), seeded(2)
			g := w.grid(0.05)
			start := cpuTime()
			m := newMap(b, g)
			prepared := cpuTime() - start
			var took []time.Duration
			found := 0.0
			for b.Loop() {
				truth := freePose(w, random)
				scans := approach(allRound, w, truth)
				start := cpuTime()
				result := locate(b, m, scans, nil)
				took = append(took, cpuTime()-start)
				if result.Found && near(result.Candidates[0].Pose, truth, 0.3, 5) {
					found++
				}
			}
			slices.Sort(took)
			b.ReportMetric(took[len(took)/2].Seconds()*1000, "median-cpu-ms")
			b.ReportMetric(prepared.Seconds()*1000, "new-map-cpu-ms")
			b.ReportMetric(100*found/float64(len(took)), "%found")
		})
	}
}

// BenchmarkStandingCheck replays a drive at 10 Hz. Its searches count too.
func BenchmarkStandingCheck(b *testing.B) {
	for _, c := range []struct {
		name string
		rays int
		seen world
	}{{"360rays", 360, office()}, {"3600rays", 3600, office()}, {"unmatched", 360, building(600)}} {
		b.Run(c.name, func(b *testing.B) {
			m := office().mapped(b)
			r := newRobot(b, nil, c.seen, grid.At(2, 2, 0))
			r.scanner.rays = c.rays
			var drive []scanmatch.Observation
			r.afterScan = func(scan *scanmatch.Scan) {
				drive = append(drive, scanmatch.Observation{Scan: *scan, Believed: r.believed(), Localized: true})
			}
			for range 3 {
				for _, to := range [][2]float64{{10, 2}, {10, 8}, {21, 8}, {10, 8}, {10, 2}, {2, 2}} {
					r.drive(to[0], to[1])
				}
			}
			start, watched := cpuTime(), time.Duration(0)
			for b.Loop() {
				w := newWatch(b, m)
				for _, seen := range drive {
					w.observe(r.period, seen)
				}
				watched += w.now
			}
			b.ReportMetric(100*float64(cpuTime()-start)/float64(watched), "%core")
		})
	}
}
