package grid

import (
	"errors"
	"math"
	"slices"
)

// Why there is no plan.
var (
	ErrStartOffMap   = errors.New("the start is off the map")
	ErrGoalOffMap    = errors.New("the goal is off the map")
	ErrStartOccupied = errors.New("the start is occupied")
	ErrGoalOccupied  = errors.New("the goal is occupied")
	ErrNoPath        = errors.New("no path leads to the goal")
)

const (
	// passable leaves the controller a margin; comfortable is the clearance that costs nothing.
	passable    millimetres = RobotRadius*1000 + 30
	comfortable millimetres = 800
	// escapeReach is how far a start or goal that is too near an obstacle may be from open floor.
	escapeReach = 0.35

	straightCost, diagonalCost = 10, 14
	// A step raises a search's estimate by less than this, so its buckets can form a ring.
	bucketCount = 128

	tileSide  = 32
	mostTiles = 16 << 10 // 80 MB
)

var neighbours = [8]struct{ dx, dy, cost int }{
	{1, 0, straightCost}, {0, 1, straightCost}, {-1, 0, straightCost}, {0, -1, straightCost},
	{1, 1, diagonalCost}, {-1, 1, diagonalCost}, {-1, -1, diagonalCost}, {1, -1, diagonalCost},
}

// Tolerance is how far from a goal that cannot be reached a plan may end.
type Tolerance struct {
	Metres float64
	// Square takes that along each axis, as NavFn does.
	Square bool
}

func (t Tolerance) admits(goal, end Point) bool {
	if t.Square {
		return max(math.Abs(end.X-goal.X), math.Abs(end.Y-goal.Y)) <= t.Metres
	}
	return goal.Distance(end) <= t.Metres
}

// Plan appends the cheapest path from start to goal, which keeps away from obstacles where it can.
func (f *Floor) Plan(path []Point, start, goal Point) ([]Point, error) {
	return f.PlanNear(path, start, goal, Tolerance{})
}

// PlanNear is Plan that settles for the nearest place to the goal that the tolerance admits.
func (f *Floor) PlanNear(path []Point, start, goal Point, tolerance Tolerance) ([]Point, error) {
	switch {
	case !f.Map.Contains(start):
		return nil, ErrStartOffMap
	case !f.Map.Contains(goal):
		return nil, ErrGoalOffMap
	}
	from, found := f.entry(start)
	if !found {
		return nil, ErrStartOccupied
	}
	width := f.Map.Width
	x, y := from%width, from/width
	s, end, err := f.searchNear(goal, tolerance, x, y)
	if err != nil {
		return nil, err
	}
	if f.Fits(start) {
		path = append(path, start)
	}
	for y*width+x != s.goal {
		tile, i := s.at(x, y)
		step := neighbours[tile.via[i]&^settled]
		if x, y = x-step.dx, y-step.dy; y*width+x != s.goal {
			path = append(path, f.Map.centre(x, y))
		}
	}
	return append(path, end), nil
}

// searchNear returns a search that has reached the cell x, y, and the point that it leads to.
func (f *Floor) searchNear(goal Point, tolerance Tolerance, x, y int) (*search, Point, error) {
	var cutOff []*search // each has settled a whole region that the robot is not in
	open := func(cell int, centre Point) bool {
		return tolerance.admits(goal, centre) && !slices.ContainsFunc(cutOff, func(s *search) bool { return s.hasSettled(cell) })
	}
	if to, found := f.entry(goal); found && f.Fits(goal) {
		s := f.searchFrom(to, x, y)
		if s.reach(x, y) {
			return s, goal, nil
		}
		cutOff = append(cutOff, s)
	}
	for {
		to, found := f.nearestPassable(goal, tolerance.Metres, open)
		switch {
		case !found && f.Clearance(goal) == 0:
			return nil, goal, ErrGoalOccupied
		case !found:
			return nil, goal, ErrNoPath
		}
		s := f.searchFrom(to, x, y)
		if s.reach(x, y) {
			return s, f.Map.centre(to%f.Map.Width, to/f.Map.Width), nil
		}
		cutOff = append(cutOff, s)
	}
}

// nearestPassable looks as far as reach along each axis.
func (f *Floor) nearestPassable(p Point, reach float64, wanted func(cell int, centre Point) bool) (cell int, found bool) {
	nearest := math.Inf(1)
	f.Map.eachCellNear(Box{p, p}, reach, func(other int, centre Point) {
		if distance := p.Distance(centre); f.clearance[other] >= passable && distance < nearest && wanted(other, centre) {
			cell, nearest, found = other, distance, true
		}
	})
	return cell, found
}

// entry is the passable cell nearest to a point on the map.
func (f *Floor) entry(p Point) (cell int, found bool) {
	cell, _ = f.Map.cellAt(p)
	if clearance := f.clearance[cell]; clearance >= passable || clearance == 0 {
		return cell, clearance > 0
	}
	return f.nearestPassable(p, escapeReach, func(_ int, centre Point) bool { return p.Distance(centre) <= escapeReach })
}

// search is A* run backward from a goal, and kept. Every cell it has settled knows its best way
// there, so a robot that replans along its path costs no more searching.
type search struct {
	floor      *Floor
	goal       int
	aimX, aimY int
	tiles      []*tile // made as they are touched, so that a big map costs only what is searched
	tilesWide  int
	buckets    [bucketCount][]int32
	estimate   int // of the cells in the bucket being emptied
	queued     int
}

type tile struct {
	cost [tileSide * tileSide]uint32 // one more than the cost to the goal; 0 is not yet seen
	via  [tileSide * tileSide]uint8  // index in neighbours of the step that led here
}

const settled = 0x80

func (f *Floor) forgetSearches() {
	clear(f.searches)
	f.tiles = 0
}

func (f *Floor) searchFrom(goal, aimX, aimY int) *search {
	if s := f.searches[goal]; s != nil {
		return s
	}
	if f.tiles > mostTiles {
		f.forgetSearches()
	}
	s := &search{floor: f, goal: goal, aimX: aimX, aimY: aimY, tilesWide: f.Map.Width/tileSide + 1}
	s.tiles = make([]*tile, s.tilesWide*(f.Map.Height/tileSide+1))
	f.tiles += len(s.tiles) / 512 // the index counts too
	x, y := goal%f.Map.Width, goal/f.Map.Width
	s.estimate = 1 + s.remaining(x, y)
	s.offer(x, y, 1, 0)
	f.searches[goal] = s
	return s
}

func (s *search) at(x, y int) (*tile, uint) {
	column, row := uint(x), uint(y)
	slot := &s.tiles[row/tileSide*uint(s.tilesWide)+column/tileSide]
	if *slot == nil {
		*slot = new(tile)
		s.floor.tiles++
	}
	return *slot, row%tileSide*tileSide + column%tileSide
}

func (s *search) hasSettled(cell int) bool {
	tile, i := s.at(cell%s.floor.Map.Width, cell/s.floor.Map.Width)
	return tile.via[i]&settled != 0
}

func (s *search) remaining(x, y int) int {
	dx, dy := max(x-s.aimX, s.aimX-x), max(y-s.aimY, s.aimY-y)
	return straightCost*max(dx, dy) + (diagonalCost-straightCost)*min(dx, dy)
}

func (s *search) offer(x, y, cost, via int) {
	if tile, i := s.at(x, y); tile.cost[i] == 0 || uint32(cost) < tile.cost[i] {
		tile.cost[i], tile.via[i] = uint32(cost), uint8(via)
		bucket := &s.buckets[(cost+s.remaining(x, y))%bucketCount]
		*bucket = append(*bucket, int32(y*s.floor.Map.Width+x))
		s.queued++
	}
}

// reach searches on until a cell is settled, or nothing is left.
func (s *search) reach(x, y int) bool {
	tile, i := s.at(x, y)
	for tile.via[i]&settled == 0 {
		if s.queued == 0 {
			return false
		}
		bucket := &s.buckets[s.estimate%bucketCount]
		last := len(*bucket) - 1
		if last < 0 {
			s.estimate++
			continue
		}
		cell := int((*bucket)[last])
		*bucket, s.queued = (*bucket)[:last], s.queued-1
		s.settle(cell%s.floor.Map.Width, cell/s.floor.Map.Width)
	}
	return true
}

func (s *search) settle(x, y int) {
	tile, i := s.at(x, y)
	if tile.via[i]&settled != 0 {
		return
	}
	tile.via[i] |= settled
	m, clearances := s.floor.Map, s.floor.clearance
	for via, step := range &neighbours {
		nx, ny := x+step.dx, y+step.dy
		if uint(nx) >= uint(m.Width) || uint(ny) >= uint(m.Height) {
			continue
		}
		// On a coarse map a diagonal step could slip between two occupied cells.
		clearance := clearances[ny*m.Width+nx]
		if clearance < passable || clearances[y*m.Width+nx] == 0 || clearances[ny*m.Width+x] == 0 {
			continue
		}
		tightness := int(comfortable - min(clearance, comfortable))
		s.offer(nx, ny, int(tile.cost[i])+step.cost+step.cost*tightness/150, via)
	}
}
