package scanmatch_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
)

var drives = flag.Int("drives", 24, "how many seeded drives to make through the warehouse")

// The warehouse has rows of racks along x, with identical aisles between them and a lane at each end.
const (
	rackRows, racksInRow  = 6, 6
	rackLength, rackDepth = 2.7, 1.0
	rackPitch, rowPitch   = 3.3, 3.6
	endLane               = 4.0
	warehouseWidth        = 2*endLane + racksInRow*rackPitch
)

func aisle(i int) float64 { return rackDepth/2 + (float64(i)+0.5)*rowPitch }

// warehouse places each rack as change says: moved by so much, or gone.
func warehouse(change func(row int) (by grid.Point, gone bool)) world {
	w := newWorld(warehouseWidth, (rackRows-1)*rowPitch+rackDepth)
	for row := range rackRows {
		for i := range racksInRow {
			if by, gone := change(row); !gone {
				w.boxes = append(w.boxes, box(endLane+float64(i)*rackPitch+by.X, float64(row)*rowPitch+by.Y, rackLength, rackDepth))
			}
		}
	}
	return w
}

func asMapped(int) (grid.Point, bool) { return grid.Point{}, false }

// rearranged shifts a third of the rows whole, by up to 1.5 m, moves a fifth of the racks by
// themselves and takes a tenth away.
func rearranged(random *rand.Rand) world {
	var rows [rackRows]grid.Point
	for i := range rows {
		if random.IntN(3) == 0 {
			rows[i] = grid.Point{X: between(random, -1.5, 1.5), Y: between(random, -0.3, 0.3)}
		}
	}
	return warehouse(func(row int) (grid.Point, bool) {
		by := rows[row]
		if random.IntN(5) == 0 {
			by.X, by.Y = by.X+between(random, -0.8, 0.8), by.Y+between(random, -0.4, 0.4)
		}
		return by, random.IntN(10) == 0
	})
}

// addPeople has some walk up and down near the robot.
func addPeople(r *robot, count int) {
	fixed := r.world
	people := make([]grid.Pose, count)
	r.beforeScan = func() {
		r.world.boxes = slices.Clip(fixed.boxes)
		for i := range people {
			p := &people[i]
			if p.Point = p.Ahead(1.2 * r.period.Seconds()); p.Distance(r.truth.Point) > 6 || !fixed.clear(p.Point, 0.2) {
				*p = grid.At(r.truth.X+between(r.random, -5, 5), r.truth.Y+between(r.random, -2, 2), between(r.random, -math.Pi, math.Pi))
			}
			if p.Distance(r.truth.Point) > 0.7 {
				r.world.boxes = append(r.world.boxes, box(p.X-0.2, p.Y-0.2, 0.4, 0.4))
			}
		}
		r.offset = wander(r.offset, r.speed*r.period.Seconds(), r.random)
	}
}

// warehouseDrive starts in an end lane, goes down one aisle and turns into another.
func warehouseDrive(t *testing.T, m *scanmatch.Map, seed int) *robot {
	random := seeded(seed)
	first, second := random.IntN(rackRows-1), random.IntN(rackRows-1)
	r := newRobot(t, m, rearranged(random), grid.At(1, aisle(first)+between(random, -1, 1), between(random, -1.5, 1.5)))
	r.random, r.period, r.speed, r.odomScale = random, 200*time.Millisecond, 1.2, between(random, 0.98, 1.02)
	r.scanner = scanner{mount: grid.At(0.2, 0, 0), rays: 180, view: []float64{180, 270, 360}[seed%3] * degree, reach: between(random, 8, 25)}
	addPeople(r, random.IntN(8))
	r.drive(1.2, aisle(first))
	r.drive(warehouseWidth-1.2, aisle(first))
	r.drive(warehouseWidth-1.2, aisle(second))
	r.drive(warehouseWidth-8, aisle(second))
	return r
}

func TestIdenticalAislesWithMovedRacksAndPeopleNeverStopTheRobot(t *testing.T) {
	m := warehouse(asMapped).mapped(t)
	var stopped []int
	var scans, agreements, searches int
	seeds := []int{1425, 1953, 2721, 3846, 5212, 6858, 7407, 8346, 8779} // in which shifted racks fit the map best
	for seed := range *drives {
		seeds = append(seeds, seed)
	}
	for _, seed := range slices.Compact(slices.Sorted(slices.Values(seeds))) {
		r := warehouseDrive(t, m, seed)
		if r.everLost || r.everFound {
			stopped = append(stopped, seed)
		}
		scans, agreements, searches = scans+int(r.now/r.period), agreements+r.agreements, searches+r.searches
	}
	assert.Empty(t, stopped, "seeds that stopped the robot")
	assert.Greater(t, agreements, scans/4)
	t.Logf("agreed with %d of %d scans, and searched %d times", agreements, scans, searches)
}
