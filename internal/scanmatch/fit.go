package scanmatch

// Fit says how scans and map compare at a pose. Its shares are of the surface that the scans saw.
type Fit struct {
	// Score is at most 1, when every return lies on a wall. It is negative when most lie behind one.
	Score   float64
	Hit     float64 // lies on a wall
	Through float64 // lies on none, and behind one
	Short   float64 // stands on free floor, as people and new furniture do
	Unknown float64 // lies where the map knows nothing
}

// Candidate is a pose and how well it fits.
type Candidate struct {
	Pose Pose
	Fit
}

// People and carts shorten rays but never lengthen them, so passing through a wall costs extra.
// A ray that goes on to end on another wall does not: it shows that the first has been removed.
const throughCost = 0.7

type tally struct{ all, hit, through, short, unknown float64 }

func (m *Map) tally(sum *tally, v view, pose Pose) {
	toCells := m.toCells(pose)
	scanner := toCells.apply(v.scanner)
	for i := range v.echoes {
		e := &v.echoes[i]
		p, slack := toCells.apply(e.Point), m.slack(e)/m.resolution
		hit := m.nearness(p, slack)
		miss := e.weight * (1 - hit)
		sum.all += e.weight
		sum.hit += e.weight * hit
		switch {
		case hit > 0:
		case m.crossesWall(scanner, p, 1.5*slack):
			sum.through += miss
		case m.at(p.X, p.Y).free():
			sum.short += miss
		default:
			sum.unknown += miss
		}
	}
}

// nearness is 1 for a point on a wall, and falls to 0 just beyond the slack. Both are in cells.
func (m *Map) nearness(p Point, slack float64) float64 {
	distance, _, _ := m.slope(p)
	return min(max((1.1-distance/slack)/0.8, 0), 1)
}

// hitShare is Fit.Hit for returns of equal weight. It traces no rays.
func (m *Map) hitShare(echoes []echo, pose Pose) float64 {
	toCells, sum := m.toCells(pose), 0.0
	for i := range echoes {
		sum += m.nearness(toCells.apply(echoes[i].Point), m.slack(&echoes[i])/m.resolution)
	}
	return sum / float64(max(len(echoes), 1))
}

func (t tally) fit() Fit {
	if t.all == 0 {
		return Fit{}
	}
	return Fit{
		Score: (t.hit - throughCost*t.through) / t.all,
		Hit:   t.hit / t.all, Through: t.through / t.all, Short: t.short / t.all, Unknown: t.unknown / t.all,
	}
}

func (m *Map) fit(v view, pose Pose) Fit {
	var sum tally
	m.tally(&sum, v, pose)
	return sum.fit()
}
