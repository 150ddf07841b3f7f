package story

import (
	"fmt"
	"math"

	"btnav/internal/monitor/record"
)

const (
	// A new path is a detour if it is this much longer, and strays this far, in metres. Planners
	// waver between ways of one length, and smoothers move a path a little.
	detourLonger, detourAside = 0.1, 0.4
	// These bound the work of comparing two paths.
	mostCompared, mostPathPoints = 32, 1000
)

func (p *Player) replan(path []record.Point) {
	old := p.Path
	p.Path = path
	goal := p.active()
	if goal == nil || p.pathAt < p.loss.since && p.loss.wrong || p.pathAt < goal.From || len(old) < 2 || len(path) < 2 || len(old) > mostPathPoints {
		return
	}
	// Only a path with the same ends goes round something.
	if distance(old[len(old)-1], path[len(path)-1]) > detourAside || offPath(old, path[0]) > detourAside {
		return
	}
	var aside float64
	for i := 0; i < len(path); i += len(path)/mostCompared + 1 {
		aside = max(aside, offPath(old, path[i]))
	}
	if longer := remaining(path, path[0]) - remaining(old, path[0]); aside >= detourAside && longer >= detourLonger {
		goal.detours++
		p.tell(p.At, "note", 0, fmt.Sprintf("Detour: the new path is %.1f m longer, and runs up to %.1f m from the old one", longer, aside))
	}
}

func distance(a, b record.Point) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }

// offPath is the distance from a point to a path.
func offPath(path []record.Point, point record.Point) float64 {
	least := math.Inf(1)
	for i := 1; i < len(path); i++ {
		from, dx, dy := path[i-1], path[i][0]-path[i-1][0], path[i][1]-path[i-1][1]
		along := min(max(((point[0]-from[0])*dx+(point[1]-from[1])*dy)/max(dx*dx+dy*dy, 1e-9), 0), 1)
		x, y := from[0]+along*dx-point[0], from[1]+along*dy-point[1]
		least = min(least, x*x+y*y)
	}
	return math.Sqrt(least)
}

// remaining is the length of a path from its nearest point to the robot on.
func remaining(path []record.Point, robot record.Point) (metres float64) {
	nearest, tail := math.Inf(1), 0.0
	for i := len(path) - 1; i > 0; i-- {
		from, to := path[i-1], path[i]
		length := distance(from, to)
		if excess := distance(from, robot) + distance(robot, to) - length; excess <= nearest {
			nearest, metres = excess, tail+distance(robot, to)
		}
		tail += length
	}
	return metres
}

// Remaining is the distance to go along the path, which a lost robot does not know.
func (p *Player) Remaining() (metres float64, known bool) {
	if p.Sample == nil || len(p.Path) == 0 || p.Localization.Lost {
		return 0, false
	}
	return remaining(p.Path, record.Point(p.Sample.Pose[:2])), true
}
