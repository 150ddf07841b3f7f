package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"btnav/internal/grid"
	"btnav/internal/yamlfile"
)

// defaultNearness is the navigator's default tolerance, and the few centimetres it takes to stop.
const defaultNearness = 0.3

// PoseExpectation is where the robot should truly end.
type PoseExpectation struct {
	yamlfile.Place
	Near      grid.Pose `yaml:"near"`
	Within    *float64  `yaml:"within"`
	YawWithin *float64  `yaml:"yaw_within"`
}

// Check vets what was read from YAML.
func (e *PoseExpectation) Check() error { return e.Require("near") }

func (e *PoseExpectation) radius() float64 { return *cmp.Or(e.Within, new(defaultNearness)) }

func (e *PoseExpectation) isNear(p grid.Pose) bool { return p.Distance(e.Near.Point) <= e.radius() }

func (e *PoseExpectation) isTurned(p grid.Pose) bool {
	return e.YawWithin == nil || math.Abs(p.Minus(e.Near).Yaw) <= *e.YawWithin
}

func (e *PoseExpectation) judge(r *Report) {
	end := r.FinalPose
	if !e.isNear(end) {
		r.failf(e.Place, "near", "expected the robot to end within %v m of %v, but it is at %v, %.2f m away", e.radius(), e.Near, end, end.Distance(e.Near.Point))
	}
	if !e.isTurned(end) {
		r.failf(e.Place, "yaw_within", "expected the robot to end within %v rad of the heading %v, but it is %.2f rad off",
			*e.YawWithin, e.Near.Yaw, math.Abs(end.Minus(e.Near).Yaw))
	}
}

// Region is a box, or the poses near one.
type Region struct {
	PoseExpectation
	Box *grid.Box `yaml:"box"`
}

// Check vets what was read from YAML.
func (g *Region) Check() error {
	if g.Has("box") && len(g.Keys()) > 1 || !g.Has("box") && !g.Has("near") {
		return errors.New("a region is either {box: [x0, y0, x1, y1]} or {near: POSE, within: METRES}")
	}
	return nil
}

func (g *Region) holds(p TimedPose) bool {
	if g.Box != nil {
		return g.Box.Distance(p.Point) == 0
	}
	return g.isNear(p.Pose) && g.isTurned(p.Pose)
}

func (g *Region) String() string {
	if b := g.Box; b != nil {
		return fmt.Sprintf("the box [%v, %v, %v, %v]", b.Min.X, b.Min.Y, b.Max.X, b.Max.Y)
	}
	if g.YawWithin != nil {
		return fmt.Sprintf("the region within %v m and %v rad of %v", g.radius(), *g.YawWithin, g.Near)
	}
	return fmt.Sprintf("the region within %v m of %v", g.radius(), g.Near)
}

// TrackExpectation is about where the robot's centre truly was during some time.
type TrackExpectation struct {
	yamlfile.Place
	At      *Range  `yaml:"at"`
	Inside  *Region `yaml:"inside"`
	Outside *Region `yaml:"outside"`
	Passes  *Region `yaml:"passes"`
	// Travels is the length of its way, in metres.
	Travels *Range `yaml:"travels"`
}

// Check vets what was read from YAML.
func (e *TrackExpectation) Check() error {
	if cmp.Or(e.Inside, e.Outside, e.Passes) == nil && e.Travels == nil {
		return errors.New("an item of track needs inside, outside, passes or travels")
	}
	return nil
}

func (e *TrackExpectation) judge(r *Report) {
	track, when := during(r.Track, e.At), clause(" at %v s", e.At)
	if len(track) == 0 {
		r.failf(e.Place, "at", "the track has no pose%s: it has one every 0.1 s, and the run ended at %s", when, seconds(r.Length))
		return
	}
	if i := slices.IndexFunc(track, func(p TimedPose) bool { return e.Inside != nil && !e.Inside.holds(p) }); i >= 0 {
		r.failf(e.Place, "inside", "expected the robot to stay in %v%s, but it was at %v", e.Inside, when, track[i])
	}
	if i := slices.IndexFunc(track, func(p TimedPose) bool { return e.Outside != nil && e.Outside.holds(p) }); i >= 0 {
		r.failf(e.Place, "outside", "expected the robot to stay out of %v%s, but it was at %v", e.Outside, when, track[i])
	}
	if e.Passes != nil && !slices.ContainsFunc(track, e.Passes.holds) {
		r.failf(e.Place, "passes", "expected the robot to pass through %v%s, but it never did", e.Passes, when)
	}
	length := 0.0
	for i := 1; i < len(track); i++ {
		length += track[i].Distance(track[i-1].Point)
	}
	if !e.Travels.Holds(length) {
		r.failf(e.Place, "travels", "expected the robot to travel %v m%s, but it went %.2f m", e.Travels, when, length)
	}
}

// InitialPoseExpectation counts the initial poses that the navigator published.
type InitialPoseExpectation struct {
	PoseExpectation
	At    *Range `yaml:"at"`
	Count *Range `yaml:"count"`
	// OffBy is the metres from each of them to where the robot truly was.
	OffBy *Range `yaml:"off_by"`
}

// Check vets what was read from YAML.
func (e *InitialPoseExpectation) Check() error {
	if e.Within != nil || e.YawWithin != nil {
		return e.Require("near")
	}
	return nil
}

func (e *InitialPoseExpectation) judge(r *Report) {
	poses, which := during(r.InitialPoses, e.At), clause(" at %v s", e.At)
	if e.Has("near") {
		region := &Region{PoseExpectation: e.PoseExpectation}
		poses, which = slices.DeleteFunc(poses, func(p TimedPose) bool { return !region.holds(p) }), fmt.Sprint(" in ", region, which)
	}
	if count := cmp.Or(e.Count, &atLeastOne); !count.Holds(float64(len(poses))) {
		r.failf(e.Place, "count", "expected %v initial poses%s, but there were %d, of %d in all%s",
			count, which, len(poses), len(r.InitialPoses), examples(r.InitialPoses, TimedPose.String))
	}
	for _, p := range poses {
		if truth := r.PoseAt(p.At); !e.OffBy.Holds(truth.Distance(p.Point)) {
			r.failf(e.Place, "off_by", "expected each initial pose to be %v m from the truth, but one was %v, with the robot at %v", e.OffBy, p, truth)
		}
	}
}

func during(poses []TimedPose, at *Range) []TimedPose {
	return slices.DeleteFunc(slices.Clone(poses), func(p TimedPose) bool { return !at.holdsTime(p.At) })
}
