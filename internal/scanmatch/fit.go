package scanmatch

// Fit says how scans and map compare at a pose. Its shares are of the surface that the scans saw.
type Fit struct {
	// Score is at most 1, when every return lies on a wall and no ray passes through one.
	Score   float64
	Hit     float64 // ends on a wall
	Through float64 // lies behind a wall
	Short   float64 // stands on free floor, as people and new furniture do
	Unknown float64 // lies where the map knows nothing
}

// Candidate is a pose and how well it fits.
type Candidate struct {
	Pose Pose
	Fit
}

var (
	// People and carts shorten rays but never lengthen them, so passing through a wall costs extra.
	throughCost = 0.7
	unknownGain = 0.0
	depthSlack  = 1.5
	sideStep    = 0.0
)

type tally struct{ all, hit, through, short, unknown float64 }

func (m *Map) tally(sum *tally, v view, pose Pose) {
	toCells := m.toCells(pose)
	scanner := toCells.apply(v.scanner)
	for i := range v.echoes {
		e := &v.echoes[i]
		p, slack := toCells.apply(e.Point), m.slack(e)/m.resolution
		sum.all += e.weight
		if m.blocked(scanner, p, depthSlack*slack) {
			sum.through += e.weight
			continue
		}
		hit := m.nearness(p, slack)
		sum.hit += e.weight * hit
		if m.at(p.X, p.Y).free() {
			sum.short += e.weight * (1 - hit)
		} else {
			sum.unknown += e.weight * (1 - hit)
		}
	}
}

func (m *Map) blocked(from, to Point, depth float64) bool {
	if sideStep == 0 {
		return m.crossesWall(from, to, depth)
	}
	scale := sideStep / m.resolution / from.Distance(to)
	dx, dy := (from.Y-to.Y)*scale, (to.X-from.X)*scale
	return m.crossesWall(from, to, depth) &&
		m.crossesWall(Point{X: from.X + dx, Y: from.Y + dy}, Point{X: to.X + dx, Y: to.Y + dy}, depth) &&
		m.crossesWall(Point{X: from.X - dx, Y: from.Y - dy}, Point{X: to.X - dx, Y: to.Y - dy}, depth)
}

// nearness is 1 within half the slack of a wall, and falls to 0 at one and a half times the slack.
func (m *Map) nearness(p Point, slack float64) float64 {
	distance, _, _ := m.slope(p)
	return min(max(1.5-distance/slack, 0), 1)
}

// hitShare is Fit.Hit without tracing the rays, so it is never less than the score.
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
		Score: (t.hit - throughCost*t.through + unknownGain*t.unknown) / t.all,
		Hit:   t.hit / t.all, Through: t.through / t.all, Short: t.short / t.all, Unknown: t.unknown / t.all,
	}
}

func (m *Map) fit(v view, pose Pose) Fit {
	var sum tally
	m.tally(&sum, v, pose)
	return sum.fit()
}
