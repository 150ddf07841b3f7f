package scanmatch_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
)

// In these tests the localizer is right, and the scans disagree with the map for another reason.

func tourOffice(t *testing.T, r *robot) {
	t.Helper()
	r.speed = 1
	r.drive(10, 2)
	r.drive(10, 8)
	r.drive(21, 8)
	assert.False(t, r.everLost)
	assert.False(t, r.everFound)
}

func officeRobot(t *testing.T, m *scanmatch.Map, w world) *robot {
	return newRobot(t, m, w, grid.At(2, 2, 0))
}

func TestGlassWallsStopNobody(t *testing.T) {
	// The map shows the panes. Rays pass through them, except those that meet them squarely.
	panes := []grid.Box{box(0, 3, 9, 0.05), box(11, 0, 0.05, 7), box(11, 7, 13, 0.05), box(11, 9, 13, 0.05)}
	glazed := office().with(panes...)
	r := officeRobot(t, glazed.mapped(t), office())
	r.afterScan = func(scan *scanmatch.Scan) {
		for i, length := range r.scanner.scan(glazed, r.truth, r.random).Ranges {
			aslant := math.Abs(math.Remainder(r.truth.Yaw+scan.AngleMin+float64(i)*scan.AngleIncrement, math.Pi/2))
			if aslant < between(r.random, 0, 15*degree) {
				scan.Ranges[i] = length
			} else if length < scan.Ranges[i]-0.1 && r.random.IntN(4) == 0 {
				scan.Ranges[i] = float32(math.Inf(1))
			}
		}
	}
	tourOffice(t, r)
}

func TestHandDrawnWallsStopNobody(t *testing.T) {
	for seed := range 5 {
		random, drawn := seeded(seed), office()
		for i, b := range drawn.boxes {
			off := func() float64 { return between(random, -0.3, 0.3) }
			drawn.boxes[i] = grid.NewBox(b.Min.X+off(), b.Min.Y+off(), b.Max.X+off(), b.Max.Y+off())
		}
		fences := []grid.Box{box(0, 3, 9, 0.1), box(11, 0, 0.1, 7)} // drawn to keep the robot out
		tourOffice(t, officeRobot(t, drawn.with(fences...).mapped(t), office()))
	}
}

func TestScannerAtAnotherHeightStopsNobody(t *testing.T) {
	// Of the furniture, it sees only the legs.
	var legs []grid.Box
	for _, b := range office().boxes[4:] {
		legs = append(legs, box(b.Min.X, b.Min.Y, 0.06, 0.06), box(b.Max.X, b.Min.Y, 0.06, 0.06), box(b.Min.X, b.Max.Y, 0.06, 0.06), box(b.Max.X, b.Max.Y, 0.06, 0.06))
	}
	low := newWorld(24, 14, legs...)
	tourOffice(t, officeRobot(t, office().mapped(t), low))
	tourOffice(t, officeRobot(t, low.mapped(t), office()))
}

func TestDummyMapsStopNobody(t *testing.T) {
	blank := func(side int, occupancy int8) scanmatch.Grid {
		return scanmatch.Grid{Width: side, Height: side, Resolution: 0.1, Cells: slices.Repeat([]int8{occupancy}, side*side)}
	}
	for _, g := range []scanmatch.Grid{blank(300, 0), blank(300, -1), blank(1, 100), newWorld(40, 40).grid(0.1), hall().grid(0.05)} {
		r := officeRobot(t, newMap(t, g), office())
		r.beforeScan = func() { // satellite fixes jump
			if r.random.IntN(30) == 0 {
				r.offset = grid.At(r.random.NormFloat64(), r.random.NormFloat64(), 0)
			}
		}
		tourOffice(t, r)
	}
}

func TestMapStillBeingDrawnStopsNobody(t *testing.T) {
	// The robot maps one room, and then enters its twin, which the map does not show yet.
	r := newRobot(t, nil, twinRooms(), grid.At(4, 6.5, 0))
	r.speed, r.period = 1, 200*time.Millisecond
	var drawn []scanmatch.Scan
	r.afterScan = func(scan *scanmatch.Scan) {
		drawn = append(drawn, *scan)
		if drawn[len(drawn)-1].Odom = r.truth; len(drawn)%20 == 1 {
			r.SetMap(newMap(t, drawMap(drawn[:max(1, len(drawn)-10)])))
		}
	}
	r.drive(4, 1.5)
	r.drive(14, 1.5)
	r.drive(14, 6.5)
	r.stand(3 * time.Second)
	assert.False(t, r.everLost)
	assert.Positive(t, r.agreements)
}

func TestRampStopsNobody(t *testing.T) {
	for _, view := range []float64{180, 360} {
		for _, slope := range []float64{5, -5} {
			r := officeRobot(t, office().mapped(t), office())
			r.scanner.view = view * degree
			// Rays that point down meet the floor, and those that point up pass over the furniture.
			r.afterScan = func(scan *scanmatch.Scan) {
				const height, furniture, wheelbase = 0.2, 0.8, 0.4
				pitch := slope * degree * min(max(min(r.truth.X-4, 8-r.truth.X)/wheelbase, 0), 1)
				for i, wall := range r.scanner.scan(newWorld(24, 14), r.truth, r.random).Ranges {
					rise := math.Tan(pitch) * math.Cos(scan.AngleMin+float64(i)*scan.AngleIncrement)
					if at := height + rise*float64(scan.Ranges[i]); at < 0 {
						scan.Ranges[i] = float32(-height / rise)
					} else if at > furniture {
						scan.Ranges[i] = wall
					}
				}
			}
			r.drive(7, 2)
			r.stand(3 * time.Second)
			tourOffice(t, r)
			assert.Equal(t, scanmatch.Agrees, r.state())
		}
	}
}

func TestTrackedPoseIsNotGivenUpForALookAlike(t *testing.T) {
	// Each room's furniture now stands as the map shows it in the other.
	furnished := func(first, second float64) world {
		return twinRooms().with(box(first+1, 4.2, 0.5, 2.5), box(first+2, 7.5, 3, 0.5), box(second+4, 4, 0.4, 4), box(second+1.5, 5, 0.4, 2))
	}
	m := furnished(1, 11).mapped(t)
	r := newRobot(t, m, furnished(11, 1), grid.At(8, 1.5, 0))
	r.drive(14, 1.5)
	r.drive(14, 6.5)
	r.afterScan = func(scan *scanmatch.Scan) { clear(scan.Ranges) } // a covered scanner is no break
	r.stand(time.Second)
	r.afterScan = nil
	r.stand(5 * time.Second)
	r.SetMap(furnished(1, 11).with(box(22, 0, 1, 1)).mapped(t))
	r.stand(5 * time.Second)
	assert.False(t, r.everLost)

	believed := r.believed()
	alone := locate(t, m, []scanmatch.Scan{r.scanner.scan(r.world, r.truth, r.random)}, &believed)
	require.Equal(t, scanmatch.Wrong, alone.Verdict, "without its past, the robot would be taken for lost")
}

func TestOneBadScanIsNoBreak(t *testing.T) {
	r := inOffice(t)
	r.world = hall()
	r.step(0, 0)
	r.world = office()
	r.step(0, 0)
	assert.Equal(t, scanmatch.Agrees, r.state())
	assert.Zero(t, r.searches)
}

// openHall has one corner that a short scanner can tell from all else, and bare floor round it.
func openHall() world {
	return newWorld(40, 20, box(29, 9, 3, 0.3), box(31.7, 9, 0.3, 2), box(30, 12, 1, 0.5))
}

func TestPalletsOnOpenFloorAreNotTakenForACornerOfTheMap(t *testing.T) {
	r := newRobot(t, openHall().mapped(t), openHall().with(box(9, 9, 3, 0.3), box(11.7, 9, 0.3, 2), box(10, 12, 1, 0.5)), grid.At(10, 10.5, 0))
	r.scanner.reach = 3.5
	r.stand(5 * time.Second)
	assert.Positive(t, r.searches)
	assert.False(t, r.everLost)
}

func TestOdometryErrorAcrossOpenFloorStopsNobody(t *testing.T) {
	w := openHall().with(box(0, 9, 1, 0.5), box(0, 11, 1.5, 1), box(2, 12, 1, 0.5), box(3, 7.5, 1.5, 0.5))
	for veer := 0.0; veer <= 0.001; veer += 0.0001 { // radians a scan
		r := newRobot(t, w.mapped(t), w, grid.At(2, 10.5, 0))
		r.scanner.reach = 3.5
		r.beforeScan = func() { r.odom.Yaw += veer }
		r.drive(30.5, 10.5)
		r.stand(2 * time.Second)
		assert.False(t, r.everLost, veer)
		assert.Equal(t, scanmatch.Agrees, r.state(), veer)
	}
}
