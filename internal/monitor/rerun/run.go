package rerun

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"btnav/bt"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
)

const (
	// mostChanges bounds the work of reading a recording.
	mostChanges = 100_000_000
	// mostAnswers is how many results of a node are kept, for a stand-in.
	mostAnswers = 1000
	// A robot that is slower than this stands, and one that stands this long on its path is stuck.
	leastSpeed = 0.02
	stuckAfter = time.Second
)

// run is what a recording says of the world around the navigator.
type run struct {
	setup   record.Setup
	floor   *record.Map
	sources map[uint32]*record.Source
	values  map[string]record.Value
	goals   []*goal
	// calls are those of each server, by its resolved name, in the order of their ends.
	calls   map[string][]call
	answers map[string]*answers // by the node's ID
	losses  []loss
	// pauses and stalls may end at the end of the recording.
	pauses, stalls []span
	selections     []selection
	places         []record.Point
	// driven is how far the robot went along paths, in the time driving.
	driven  float64
	driving time.Duration
	// fieldOfView is the scanner's, or 0.
	fieldOfView float64
	missing     bool
	end         time.Duration
}

type span struct{ from, to time.Duration }

func (s span) length() time.Duration { return s.to - s.from }

func (s span) overlaps(other span) bool { return s.from < other.to && other.from < s.to }

type goal struct {
	*story.Goal
	tree  *record.Tree
	start *record.Pose // nil if the robot was never localized
	// haltedAt is when its tree stopped, which may be seconds before the result.
	haltedAt time.Duration
}

// call is one run of a node that calls a server.
type call struct {
	span
	record.Client
	halted  bool
	failure *record.Failure
}

type answers struct {
	returns []bt.Status
	spent   time.Duration
}

type selection struct {
	at time.Duration
	record.Selection
}

type reader struct {
	*run
	player    story.Player
	clients   map[uint16]record.Client
	running   map[uint16]time.Duration // since when, by UID
	failures  map[uint16]*record.Failure
	sampledAt time.Duration
	standing  span
	// trusted is the last pose that was in no doubt, and doubtAt when that ended.
	trusted record.Pose
	doubtAt time.Duration
}

func read(recording record.Recording) (*run, error) {
	r := &reader{run: &run{sources: recording.Sources(), calls: map[string][]call{}, answers: map[string]*answers{}}}
	subject, changes := recording.Subject(), 0.0
	for at, next := range recording.All() {
		if ticks, ok := next.(*record.Ticks); ok {
			if changes += ticks.Total(); changes > mostChanges {
				return nil, fmt.Errorf("the recording has more than the limit of %d status changes", mostChanges)
			}
		}
		if floor, ok := next.(*record.Map); ok {
			r.floor = new(*floor)
		}
		if n := len(r.goals); n == 0 || r.goals[n-1].Number != subject || r.goals[n-1].Result == nil {
			r.take(at, next, subject)
		}
	}
	if len(r.goals) == 0 {
		return nil, errors.New("the recording holds no goal")
	}
	r.haltAll(r.end)
	r.endStall()
	r.values = r.player.Values
	return r.run, nil
}

func (r *reader) take(at time.Duration, next record.Record, subject int) {
	p := &r.player
	before, wasPaused := p.Sample, p.Mode == "paused"
	r.end = at
	switch next := next.(type) {
	case *record.Setup:
		r.setup = *next
	case *record.Tree:
		r.haltAll(at)
		r.clients, r.running, r.failures = map[uint16]record.Client{}, map[uint16]time.Duration{}, map[uint16]*record.Failure{}
	case *record.Clients:
		for _, client := range next.Nodes {
			r.learn(client)
		}
	case *record.Failure:
		if _, known := r.clients[next.UID]; !known { // as in the first release's recordings
			r.learn(record.Client{UID: next.UID, Server: next.Server})
		}
		if r.failures != nil {
			r.failures[next.UID] = new(*next)
		}
	case *record.Ticks:
		r.tick(at, next)
	case *record.Sample:
		r.move(at, before, next)
	case *record.Localization:
		r.localize(at, next)
	case *record.Scan:
		r.fieldOfView = max(r.fieldOfView, math.Abs(next.Sweep))
	case *record.Guess:
		r.guess(next)
	case *record.Selection:
		if known := p.Selections[next.Topic]; next.ID != known.ID && next.ID != "" && (known.ID != "" || !next.Default) {
			r.selections = append(r.selections, selection{at, *next})
		}
	case *record.Gap:
		r.missing = true
	}
	p.Apply(at, next)
	if started, ok := next.(*record.Goal); ok && (!started.Refused || started.Number == subject) && (subject == 0 || started.Number <= subject) {
		r.begin(p.Goals[len(p.Goals)-1])
	}
	if paused := p.Mode == "paused"; paused && !wasPaused {
		r.pauses = append(r.pauses, span{at, at})
	} else if wasPaused {
		r.pauses[len(r.pauses)-1].to = at
	}
}

func (r *reader) learn(client record.Client) {
	if client.Server != "" && r.clients != nil {
		r.clients[client.UID] = client
	}
}

func (r *reader) begin(started *story.Goal) {
	g := &goal{Goal: started}
	if !started.Refused {
		g.tree = r.player.Tree
	}
	r.goals = append(r.goals, g)
	r.place(r.player.Sample)
	for _, pose := range g.Poses {
		r.places = append(r.places, record.Point(pose[:2]))
	}
}

// place gives the latest goal its start, with the first sample that has a pose.
func (r *reader) place(sample *record.Sample) {
	if n := len(r.goals); n > 0 && r.goals[n-1].start == nil && sample != nil && sample.TransformAge != record.Absent {
		r.goals[n-1].start = new(sample.Pose)
		r.places = append(r.places, record.Point(sample.Pose[:2]))
	}
}

func (r *reader) tick(last time.Duration, ticks *record.Ticks) {
	if r.player.Tree == nil || len(ticks.Changes) == 0 {
		return
	}
	for at := range ticks.Times(last) {
		for uid, to := range ticks.Changes.All() {
			if uid > 0 && int(uid) <= len(r.player.Tree.Nodes) {
				r.change(at, uid, to)
			}
		}
	}
}

func (r *reader) change(at time.Duration, uid uint16, to bt.Status) {
	node := &r.player.Tree.Nodes[uid-1]
	if uid == 1 && to != bt.Running && len(r.goals) > 0 {
		r.goals[len(r.goals)-1].haltedAt = at
	}
	if node.Kind != bt.Action && node.Kind != bt.Condition {
		return
	}
	since, running := r.running[uid]
	if !running {
		since = at
	}
	switch {
	case to == bt.Running:
		r.running[uid] = since
	case running || to.Done():
		delete(r.running, uid)
		r.finish(uid, span{since, at}, to, running)
	}
}

func (r *reader) finish(uid uint16, during span, status bt.Status, ran bool) {
	id := r.player.Tree.Nodes[uid-1].ID
	if r.answers[id] == nil {
		r.answers[id] = &answers{}
	}
	if a := r.answers[id]; len(a.returns) < mostAnswers {
		a.returns, a.spent = append(a.returns, status), a.spent+during.length()
	}
	// A node that is ticked again after its end repeats its result, and calls nothing.
	if client, calls := r.clients[uid]; calls && ran {
		next := call{span: during, Client: client, halted: status == bt.Idle}
		if status == bt.Failure {
			next.failure = r.failures[uid]
		}
		r.calls[client.Server] = append(r.calls[client.Server], next)
	}
}

func (r *reader) haltAll(at time.Duration) {
	for uid := range len(r.player.Nodes) + 1 {
		if _, running := r.running[uint16(uid)]; running {
			r.change(at, uint16(uid), bt.Idle)
		}
	}
}

func (r *reader) following() bool {
	for uid := range r.running {
		if r.clients[uid].Follows {
			return r.player.Localization.Trusted() && r.player.Mode != "paused"
		}
	}
	return false
}

func (r *reader) move(at time.Duration, before, sample *record.Sample) {
	r.place(sample)
	if r.player.Localization.Trusted() {
		r.trusted = sample.Pose
	}
	passed := at - r.sampledAt
	if r.sampledAt = at; before == nil || passed == 0 {
		return
	}
	step := math.Hypot(sample.Pose[0]-before.Pose[0], sample.Pose[1]-before.Pose[1])
	turn := math.Abs(sample.Pose[2] - before.Pose[2])
	switch least := leastSpeed * passed.Seconds(); {
	case !r.following() || passed > time.Second:
		r.endStall()
	case step < least && turn < 5*least:
		if r.standing.to == 0 {
			r.standing.from = at - passed
		}
		r.standing.to = at
	case passed > 50*time.Millisecond:
		if r.endStall(); step >= least {
			r.driven, r.driving = r.driven+step, r.driving+passed
		}
	}
}

func (r *reader) endStall() {
	if r.standing.length() >= stuckAfter {
		r.stalls = append(r.stalls, r.standing)
	}
	r.standing = span{}
}

// local is a server's or a topic's name as a scenario has it, whose navigator has no namespace.
func (r *run) local(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(name, strings.TrimSuffix(r.setup.Namespace, "/")+"/"), "/")
}
