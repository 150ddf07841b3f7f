// Package story makes sense of records: the state at any moment, a timeline, and why a goal ended.
package story

import (
	"math"
	"time"

	"btnav/bt"
	"btnav/internal/monitor/record"
)

const (
	mostTrail = 400
	// trailStep is the least distance, in metres, between two points of the trail.
	trailStep = 0.1
	// mostValues is above what a recorder watches.
	mostValues = 2000
)

// Player is the state that the records so far lead to. The zero value is before the first.
type Player struct {
	// Narrate, if set, is told each line of the timeline.
	Narrate func(Line)

	At     time.Duration
	Map    *record.Map
	Tree   *record.Tree
	Trees  int // how many there have been
	Nodes  []Node
	Mode   string
	Sample *record.Sample
	Lost   bool
	Path   []record.Point
	Trail  []record.Point
	Values map[string]record.Value
	// Lines, Spans and Episodes are the latest of each.
	Lines    []Line
	Spans    []Span
	Episodes []*Episode
	// Subject is the goal that the recording was saved for, and Whole says that its end was read.
	Subject int
	Whole   bool

	current   *Episode
	running   []*Episode // whose goal has no result yet
	trailStep float64
	heldStill bool
	// The present loss began at lostSince; from lostAt on it is not yet counted to any episode.
	lostSince, lostAt time.Duration
}

// Node is a node's status, and what it has done in this episode.
type Node struct {
	Status bt.Status
	// Last is its last result, which it gave at LastAt.
	Last           bt.Status
	LastAt         time.Duration
	Runs, Failures int
	// Reason is the last one that it gave for failing.
	Reason string

	since, spent time.Duration
}

// Spent is how long the node has been running, in all.
func (n *Node) Spent(now time.Duration) time.Duration {
	if n.Status == bt.Running {
		return n.spent + max(0, now-n.since)
	}
	return n.spent
}

// Current is the latest episode in which a goal started, or nil.
func (p *Player) Current() *Episode { return p.current }

// Play applies every record.
func (p *Player) Play(recording record.Recording) {
	for at, r := range recording.All() {
		p.Apply(at, r)
	}
}

// Apply takes in one record.
func (p *Player) Apply(at time.Duration, r record.Record) {
	before := p.At
	p.At = max(p.At, at)
	switch r := r.(type) {
	case *record.Subject:
		p.Subject = r.Goal
	case *record.Map:
		p.Map = new(*r)
	case *record.Tree:
		p.Tree, p.Trees, p.Nodes = new(*r), p.Trees+1, make([]Node, len(r.Nodes))
	case *record.Keyframe:
		p.restate(r)
	case *record.Ticks:
		p.change(max(before, p.At-r.Span), r.Changes, 1)
		if r.Count > 1 {
			p.change(p.At, r.Changes, r.Count-1)
		}
	case *record.Sample:
		p.move(r)
	case *record.Path:
		p.Path = r.Points
	case *record.Value:
		if delete(p.Values, r.Key); r.Set && p.Values != nil && len(p.Values) < mostValues {
			p.Values[r.Key] = *r
		}
	case *record.Goal:
		p.begin(*r)
	case *record.Result:
		p.end(*r)
	case *record.Failure:
		p.fail(r)
	case *record.Localization:
		p.localize(r)
	case *record.Mode:
		p.enter(r.Name)
	case *record.Gap:
		p.skip(p.At - before)
	case *record.End:
		p.Whole = true
	}
}

func (p *Player) restate(keyframe *record.Keyframe) {
	if len(keyframe.Statuses) != len(p.Nodes) {
		return
	}
	p.Values = map[string]record.Value{}
	if keyframe.Opening {
		clear(p.Nodes)
		p.Trail, p.trailStep, p.current = nil, 0, nil
		p.Lost, p.heldStill = false, false
	}
	for i, status := range keyframe.Statuses {
		if n := &p.Nodes[i]; n.Status != bt.Status(status) && bt.Status(status) <= bt.Failure {
			n.spent, n.since, n.Status = n.Spent(p.At), p.At, bt.Status(status)
		}
	}
}

// change applies a tick that happened so many times.
func (p *Player) change(at time.Duration, changes record.Changes, times int) {
	for uid, to := range changes.All() {
		if uid == 0 || int(uid) > len(p.Nodes) || to > bt.Failure {
			continue
		}
		n := &p.Nodes[uid-1]
		if n.Status != bt.Running && to != bt.Idle {
			n.Runs += times
			p.tried(at, uid, times)
		}
		if to.Done() {
			n.Last, n.LastAt = to, at
		}
		if to == bt.Failure {
			n.Failures += times
			p.thwarted(uid, times)
		}
		n.spent, n.since, n.Status = n.Spent(at), at, to
	}
}

// move extends the trail, which loses every other point whenever it gets too long.
func (p *Player) move(sample *record.Sample) {
	p.Sample = new(*sample)
	if sample.TransformAge == record.Absent {
		return
	}
	at := record.Point(sample.Pose[:2])
	if len(p.Trail) > 0 && distance(p.Trail[len(p.Trail)-1], at) < max(p.trailStep, trailStep) {
		return
	}
	if len(p.Trail) == mostTrail {
		thinned := make([]record.Point, 0, mostTrail)
		for i := 0; i < mostTrail; i += 2 {
			thinned = append(thinned, p.Trail[i])
		}
		p.Trail, p.trailStep = thinned, 2*max(p.trailStep, trailStep)
	}
	p.Trail = append(p.Trail, at)
}

func distance(a, b record.Point) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }

// Remaining is the length of the path from its nearest point to the robot on.
func (p *Player) Remaining() (metres float64, known bool) {
	if p.Sample == nil || len(p.Path) == 0 {
		return 0, false
	}
	robot, nearest, tail := record.Point(p.Sample.Pose[:2]), math.Inf(1), 0.0
	for i := len(p.Path) - 1; i > 0; i-- {
		from, to := p.Path[i-1], p.Path[i]
		length := distance(from, to)
		if detour := distance(from, robot) + distance(robot, to) - length; detour <= nearest {
			nearest, metres = detour, tail+distance(robot, to)
		}
		tail += length
	}
	return metres, true
}
