package cli

import (
	"errors"
	"math"
	"time"

	"btnav/internal/grid"
)

const (
	// routeLength is the most metres that the demo drives on a user's map, counted along the axes.
	routeLength = 25.0
	// routeClearance is a little more than the planner needs, and endClearance leaves room to turn.
	routeClearance, endClearance = 0.3, 0.6
	// mostSquares bounds the search on a large map.
	mostSquares = 4_000_000
)

// lattice is a map in squares of one or more cells.
type lattice struct {
	floor                 *grid.Floor
	stride, width, height int
}

func (l lattice) centre(square int) grid.Point {
	m := l.floor.Map
	along := func(index int) float64 { return (float64(index*l.stride) + 0.5) * m.Resolution }
	return grid.Point{X: m.Origin.X + along(square%l.width), Y: m.Origin.Y + along(square/l.width)}
}

// clearance counts the map's edge as a wall, and is 0 where the floor is not known to be free.
func (l lattice) clearance(square int) float64 {
	m, at := l.floor.Map, l.centre(square)
	if m.Cells[square/l.width*l.stride*m.Width+square%l.width*l.stride] != grid.Free {
		return 0
	}
	bounds := m.Bounds()
	return min(l.floor.Clearance(at), at.X-bounds.Min.X, bounds.Max.X-at.X, at.Y-bounds.Min.Y, bounds.Max.Y-at.Y)
}

// flood lists the open squares that can be reached from one, nearest first. It writes one more
// than each one's distance to steps, and passes over squares that have that already.
func (l lattice) flood(from int, steps []int32) []int32 {
	var found []int32
	reach := func(square int, step int32) {
		if steps[square] == 0 && l.clearance(square) >= routeClearance {
			steps[square], found = step, append(found, int32(square))
		}
	}
	reach(from, 1)
	for i := 0; i < len(found); i++ {
		square := int(found[i])
		for _, step := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if x, y := square%l.width+step[0], square/l.width+step[1]; x >= 0 && x < l.width && y >= 0 && y < l.height {
				reach(y*l.width+x, steps[square]+1)
			}
		}
	}
	return found
}

// farthest is the roomy square that lies farthest from one, up to routeLength.
func (l lattice) farthest(from int) int {
	steps := make([]int32, l.width*l.height)
	best, room := from, 0.0
	for _, square := range l.flood(from, steps) {
		if float64(int(steps[square])*l.stride)*l.floor.Map.Resolution > routeLength {
			break
		}
		if clearance := min(l.clearance(int(square)), endClearance); clearance >= room {
			best, room = int(square), clearance
		}
	}
	return best
}

// route is the demo's drive, during which the robot is carried to another place.
type route struct {
	start, goal, carryTo grid.Pose
	carryAt              time.Duration
}

// warehouseRoute has the robot put down in one of several aisles that look alike.
var warehouseRoute = route{start: grid.WarehouseStart, goal: grid.WarehouseGoal, carryTo: grid.At(8.5, 9.95, 0), carryAt: 12 * time.Second}

// chooseRoute finds a start and a goal, well apart, in the largest stretch of open floor.
func chooseRoute(m *grid.Map) (route, error) {
	stride := int(math.Sqrt(float64(len(m.Cells))/mostSquares)) + 1
	l := lattice{floor: grid.NewFloor(m), stride: stride, width: m.Width / stride, height: m.Height / stride}
	var largest []int32
	steps := make([]int32, l.width*l.height)
	for square := range steps {
		if region := l.flood(square, steps); len(region) > len(largest) {
			largest = region
		}
	}
	if len(largest) == 0 {
		return route{}, errors.New("the map has no free floor that is wide enough for the robot")
	}
	to := l.farthest(int(largest[0]))
	from := l.farthest(to)
	path, err := l.floor.Plan(nil, l.centre(from), l.centre(to))
	if err != nil {
		return route{}, err
	}
	var metres float64
	for i := 1; i < len(path); i++ {
		metres += path[i-1].Distance(path[i])
	}
	yaw := path[0].Bearing(path[min(10, len(path)-1)])
	return route{
		start: grid.Pose{Point: path[0], Yaw: yaw}, goal: grid.Pose{Point: l.centre(to), Yaw: yaw},
		carryTo: grid.Pose{Point: path[len(path)*2/3], Yaw: grid.Wrap(yaw + 2)},
		carryAt: min(warehouseRoute.carryAt, time.Duration(metres*float64(time.Second))/2), // about a quarter of the way
	}, nil
}
