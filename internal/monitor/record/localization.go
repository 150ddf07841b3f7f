package record

import (
	"encoding/binary"
	"math"
	"time"
)

// Localization is a change of its state: a doubt, a loss, a step during one, or its end.
type Localization struct {
	Lost, HeldStill bool
	// Text is why the robot is held still, or else the Cause.
	Text string
	// For is how long the loss has lasted.
	For time.Duration
	// Cause is that of the loss or the doubt.
	Cause   string
	Verdict Verdict
	// InitialPoses counts those that the navigator has published during this loss.
	InitialPoses int
	// Believed is the localizer's pose, carried on by odometry.
	Believed Pose
}

// Verdict is what speaks against a pose that the localizer still gives.
type Verdict uint8

// The numbers are part of the format.
const (
	Unchallenged Verdict = iota
	InDoubt
	// Contradicted is by the scans, and Reported by the user.
	Contradicted
	Reported
)

// Wrong reports whether the robot is lost although its transform arrives.
func (l *Localization) Wrong() bool { return l.Lost && l.Verdict > InDoubt }

// Trusted reports whether the robot's pose may be stated as a fact.
func (l *Localization) Trusted() bool { return !l.Lost && l.Verdict == Unchallenged }

func (*Localization) kind() kind { return kindLocalization }
func (l *Localization) code(c *codec) {
	c.flag(&l.Lost)
	c.flag(&l.HeldStill)
	c.text(&l.Text)
	added(c, &l.For, c.duration)
	added(c, &l.Cause, c.oneText)
	added(c, &l.Verdict, func(v *Verdict) { whole(c, v) })
	added(c, &l.InitialPoses, func(n *int) { whole(c, n) })
	added(c, &l.Believed, func(p *Pose) { c.reals(p[:]) })
}

// Guess is where a lost robot may be.
type Guess struct {
	// Believed is as in Localization.
	Believed Pose `json:"believed"`
	// Candidates fit the scans, best first. Found says that there is one, and that it is confirmed.
	Candidates []Pose `json:"candidates"`
	Found      bool   `json:"found"`
	// The fence is a circle, whose centre is in the robot's own frame.
	FenceCentre Point   `json:"fenceCentre"`
	FenceRadius float64 `json:"fenceRadius"`
}

func (*Guess) kind() kind { return kindGuess }
func (g *Guess) code(c *codec) {
	c.reals(g.Believed[:])
	list(c, &g.Candidates, func(p *Pose) { c.reals(p[:]) })
	c.flag(&g.Found)
	c.reals(g.FenceCentre[:])
	c.real(&g.FenceRadius)
}

const (
	// MostRays is how many of a scan's are kept.
	MostRays = 180
	raySize  = 2
)

// Scan is a thinned laser scan. One with no rays says that scans have stopped.
type Scan struct {
	// From is the scanner at the believed pose, facing along the first ray.
	From Pose
	// Sweep is the angle from the first ray to the last.
	Sweep  float64
	Ranges Ranges
}

func (*Scan) kind() kind { return kindScan }
func (s *Scan) code(c *codec) {
	c.reals(s.From[:])
	c.real(&s.Sweep)
	c.bytes((*[]byte)(&s.Ranges))
}

// Ranges are in centimetres, two bytes each; 0 is a ray that met nothing.
type Ranges []byte

// With appends a ray.
func (r Ranges) With(metres float64) Ranges {
	var centimetres uint16
	if metres > 0 && metres*100 < math.MaxUint16 {
		centimetres = uint16(math.Round(metres * 100))
	}
	return binary.LittleEndian.AppendUint16(r, centimetres)
}

// Points are where the rays ended, on the map.
func (s *Scan) Points() (points []Point) {
	rays := len(s.Ranges) / raySize
	for i := range min(rays, MostRays) {
		if metres := float64(binary.LittleEndian.Uint16(s.Ranges[i*raySize:])) / 100; metres > 0 {
			sin, cos := math.Sincos(s.From[2] + s.Sweep*float64(i)/float64(max(rays-1, 1)))
			points = append(points, Point{math.Round((s.From[0]+metres*cos)*100) / 100, math.Round((s.From[1]+metres*sin)*100) / 100})
		}
	}
	return points
}
