// Package story makes sense of records: the state at any moment, a timeline, and why a goal ended.
package story

import (
	"time"

	"btnav/bt"
	"btnav/internal/monitor/record"
)

const (
	mostTrail = 400
	// trailStep is the least distance, in metres, between two points of the trail.
	trailStep = 0.1
	// mostValues is above what a recorder watches.
	mostValues, mostSelections = 2000, 100
)

// Player is the state that the records so far lead to. The zero value is before the first.
type Player struct {
	// Narrate, if set, is told each line of the timeline.
	Narrate func(Line)

	// Keep is how many lines and spans are kept; 0 means a few hundred.
	Keep int

	At   time.Duration
	Map  *record.Map
	Tree *record.Tree
	// Fingerprint is the Tree's.
	Fingerprint uint32
	Nodes       []Node
	Mode        string
	Sample      *record.Sample
	Path        []record.Point
	Trail       []record.Point
	// Localization is its present state. Guess is nil unless the robot is lost.
	Localization record.Localization
	Guess        *record.Guess
	Scan         record.Scan
	Values       map[string]record.Value
	// Selections are those of the tree's selectors, by topic.
	Selections map[string]record.Selection
	// Lines, Spans and Goals are the latest of each. Told counts all lines so far.
	Lines []Line
	Told  int
	Spans []Span
	Goals []*Goal
	// Began is when the first goal came.
	Began time.Duration
	// Subject is the goal that the recording was saved for, and Whole says that its end was read.
	Subject int
	Whole   bool

	current, latest *Goal
	pathAt          time.Duration
	trailStep       float64
	seenAt          *record.Pose // where the robot was last trusted to be
	loss            loss
}

// Node is a node's status, and what it has done for this goal.
type Node struct {
	Status bt.Status
	// Last is the result of its last run, which it gave at LastAt. A run that was halted has none.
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

// Current is the latest goal that started, or nil.
func (p *Player) Current() *Goal { return p.current }

// Latest is Current, or a goal that was refused after that had ended.
func (p *Player) Latest() *Goal { return p.latest }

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
		p.Tree, p.Fingerprint, p.Nodes = new(*r), r.Fingerprint(), make([]Node, len(r.Nodes))
		p.Selections = map[string]record.Selection{}
	case *record.Selection:
		p.choose(*r)
	case *record.RejectedEdit:
		p.rejectEdit(r.Error)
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
		p.replan(r.Points)
		p.pathAt = p.At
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
	case *record.Guess:
		p.guess(r)
	case *record.Scan:
		p.Scan = *r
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
		p.Trail, p.trailStep, p.Path, p.current = nil, 0, nil, nil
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
		if to == bt.Running {
			n.Last = bt.Idle
		} else if to.Done() {
			n.Last, n.LastAt = to, at
			if goal := p.active(); goal != nil {
				goal.finished(at, uid, to == bt.Success)
			}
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
	if goal := p.active(); goal != nil {
		goal.pass(p.At, p.Mode == "navigating")
	}
	if sample.TransformAge == record.Absent || !p.Localization.Trusted() && p.seenAt != nil {
		return
	}
	p.seenAt = &p.Sample.Pose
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
