package scanmatch

import "math"

// Scan is one sweep of a level laser scanner.
type Scan struct {
	Odom  Pose // the robot by odometry, at the time of the scan
	Mount Pose // the scanner on the robot
	// The rays' angles, counter-clockwise as seen from above: negated for a scanner that is upside down.
	AngleMin, AngleIncrement float64
	// A range counts if it lies strictly between these. Others, like NaN, say nothing.
	RangeMin, RangeMax float64
	Ranges             []float32
}

const (
	// Returns are thinned to this spacing, so that a surface counts by its size and not by how
	// near it is. Otherwise a passer-by, or the two walls of a corridor, would outvote all else.
	spacing = 0.15
	// How far from a wall a return may lie: at the scanner, and more for each metre of range.
	nearSlack, slackPerMetre = 0.1, 0.005

	mostRays     = 720
	mostReturns  = 300
	longestRange = 30.0
	// Anything nearer is taken for a part of the robot.
	shortestRange = 0.1
)

// echo is where a ray ended, in the robot's frame.
type echo struct {
	Point
	slack  float64
	weight float64
}

// view is what matching keeps of a scan. It is not changed once it is made.
type view struct {
	odom    Pose
	scanner Point
	echoes  []echo
}

func (s *Scan) valid(distance float64) bool {
	return distance > max(s.RangeMin, shortestRange) && distance < s.RangeMax
}

func (s *Scan) usable() bool {
	return finite(s.Odom) && finite(s.Mount) && finite(Pose{Yaw: s.AngleMin + s.AngleIncrement}) && s.AngleIncrement != 0
}

// newView takes blur as the angle by which rays may be off because the robot turned.
func newView(s *Scan, blur float64) view {
	v := view{odom: s.Odom, scanner: s.Mount.Point}
	if !s.usable() {
		return v
	}
	stride := (len(s.Ranges) + mostRays - 1) / mostRays
	turn := transformOf(Pose{Yaw: s.AngleIncrement * float64(stride)}, 1)
	way := Pose{Yaw: s.Mount.Yaw + s.AngleMin}.Ahead(1)
	var found [mostRays]echo
	count := 0
	for i := 0; i < len(s.Ranges); i, way = i+stride, turn.apply(way) {
		distance := float64(s.Ranges[i])
		if !s.valid(distance) || distance > longestRange {
			continue
		}
		p := Point{X: v.scanner.X + distance*way.X, Y: v.scanner.Y + distance*way.Y}
		if count == 0 || p.Distance(found[count-1].Point) >= spacing {
			found[count] = echo{p, nearSlack + distance*(slackPerMetre+blur), 1}
			count++
		}
	}
	discountPeople(found[:count], v.scanner)
	v.echoes = sample(found[:count], mostReturns)
	return v
}

// discountPeople lowers the weight of near returns from things no wider than a person.
func discountPeople(echoes []echo, scanner Point) {
	const gap, mostReturns, within, weight = 0.35, 3, 4, 0.25
	start := 0
	for i, e := range echoes {
		if i+1 < len(echoes) && e.Distance(echoes[i+1].Point) < gap {
			continue
		}
		if i-start < mostReturns && e.Distance(scanner) < within {
			for j := start; j <= i; j++ {
				echoes[j].weight = weight
			}
		}
		start = i + 1
	}
}

// sample copies at most count items, evenly spread.
func sample[T any](items []T, count int) []T {
	chosen := make([]T, min(count, len(items)))
	for i := range chosen {
		chosen[i] = items[i*len(items)/len(chosen)]
	}
	return chosen
}

// odometryError is the standard deviation of odometry over a motion.
func odometryError(motion Pose) tolerance {
	length := motion.Distance(Point{})
	return tolerance{0.02 + 0.02*length, 0.003 + 0.01*math.Sqrt(length) + 0.005*math.Abs(motion.Yaw)}
}
