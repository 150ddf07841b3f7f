package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"hash/crc32"
	"maps"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"btnav/bt"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
)

const (
	// mostRows is how many nodes one frame tells of in full; the page asks for those in sight.
	mostRows = 300
	// A replay lists the page of lines that has the present one, and the pages on either side.
	pageOfLines = 100
	mostSpans   = 1000
)

// frame is the state at one moment.
type frame struct {
	Name         string           `json:"name"`
	At           float64          `json:"at"`
	From         float64          `json:"from"`
	Replay       *extent          `json:"replay,omitempty"`
	Scene        *Scene           `json:"scene,omitempty"`
	Mode         string           `json:"mode"`
	Lost         bool             `json:"lost"`
	Wrong        bool             `json:"wrong"`
	Doubt        bool             `json:"doubt"`
	Why          string           `json:"why"`
	Guess        *record.Guess    `json:"guess"`
	Active       bool             `json:"active"`
	Elapsed      *float64         `json:"elapsed"`
	Result       string           `json:"result"`
	Pose         *record.Pose     `json:"pose"`
	Remaining    *float64         `json:"remaining"`
	TransformAge *float64         `json:"transformAge"`
	SurvivalLeft *float64         `json:"survivalLeft"`
	Retries      []record.Retries `json:"retries"`
	Running      []int            `json:"running"`
	Rows         map[int]row      `json:"rows"`
	// Culprit is the node that aborted the goal.
	Culprit uint16 `json:"culprit"`
	// Earlier and Later count the lines that the timeline leaves out.
	Earlier int `json:"earlier"`
	Later   int `json:"later"`
	// Tree and Map have fingerprints, which hold across restarts. The page fetches what is new.
	Tree uint32          `json:"tree"`
	Map  *placedMap      `json:"map"`
	Bulk map[string]part `json:"bulk"`
}

type extent struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	Cut  bool    `json:"cut"`
}

type placedMap struct {
	*record.Map
	Version uint32 `json:"version"`
}

type row struct {
	Status   string  `json:"status"`
	Last     string  `json:"last,omitempty"`
	Ago      float64 `json:"ago"`
	Runs     int     `json:"runs"`
	Failures int     `json:"failures"`
	Seconds  float64 `json:"seconds"`
	Reason   string  `json:"reason,omitempty"`
	// Routine says that its failures are only answers, such as a condition's: nothing below it has gone wrong.
	Routine bool `json:"routine,omitempty"`
}

// part is something bulky. It has no Value if the page has said that it holds this Tag.
type part struct {
	Tag   string          `json:"tag"`
	Value json.RawMessage `json:"value,omitempty"`
}

func newPart[T any](name string, items []T, held []string) part {
	value, _ := json.Marshal(append([]T{}, items...)) // records hold only finite numbers
	tag := name + strconv.FormatUint(uint64(crc32.ChecksumIEEE(value)), 36)
	if slices.Contains(held, tag) {
		value = nil
	}
	return part{Tag: tag, Value: value}
}

// moment is the time that a replay is asked for; it is negative if none is.
func moment(r *http.Request) time.Duration {
	seconds, err := strconv.ParseFloat(r.URL.Query().Get("at"), 64)
	if err != nil || !(math.Abs(seconds) < 1e9) {
		return -1
	}
	return time.Duration(math.Round(seconds*1e6)) * time.Microsecond
}

func optional(d time.Duration) *float64 {
	if d < 0 {
		return nil
	}
	return new(d.Seconds())
}

func (s *Server) serveFrame(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	s.answer(w, r, "application/json", func(view *View) ([]byte, error) {
		f := newFrame(view)
		f.addRows(view.Player, strings.SplitN(query.Get("rows"), ",", mostRows))
		f.addBulk(view, strings.Split(query.Get("held"), ","))
		if s.simulation != nil {
			f.Scene = new(s.simulation.Scene())
		}
		return json.Marshal(f)
	})
}

func newFrame(view *View) *frame {
	p := view.Player
	f := &frame{Name: view.Name, At: p.At.Seconds(), Mode: cmp.Or(p.Mode, "idle"), Tree: p.Fingerprint, Running: []int{}}
	state := &p.Localization
	f.Lost, f.Wrong, f.Doubt, f.Why, f.Guess = state.Lost, state.Wrong(), state.Verdict == record.InDoubt, state.Cause, p.Guess
	if goal := p.Latest(); goal != nil {
		f.From, f.Active, f.Elapsed = goal.From.Seconds(), goal.Result == nil, optional(p.At-goal.From)
		if !f.Active {
			f.Elapsed, f.Result, f.Culprit = optional(goal.To-goal.From), goal.Result.Status, goal.Culprit
		}
		if goal.Refused && f.Result == record.Aborted {
			f.Result = "refused"
		}
	}
	if whole := view.Whole; whole != nil {
		f.Replay = &extent{From: whole.Began.Seconds(), To: whole.At.Seconds(), Cut: !whole.Whole}
	}
	if sample := p.Sample; sample != nil {
		f.TransformAge, f.SurvivalLeft, f.Retries = optional(sample.TransformAge), optional(sample.SurvivalLeft), sample.Retries
		if f.TransformAge != nil {
			f.Pose = &sample.Pose
		}
	}
	if metres, known := p.Remaining(); known {
		f.Remaining = &metres
	}
	if view.Map != nil {
		f.Map = &placedMap{Map: view.Map, Version: crc32.ChecksumIEEE(view.Map.PNG)}
	}
	for i := range p.Nodes {
		if p.Nodes[i].Status == bt.Running {
			f.Running = append(f.Running, i+1)
		}
	}
	return f
}

func (f *frame) addRows(p *story.Player, uids []string) {
	f.Rows = map[int]row{}
	troubled := troubledNodes(p)
	for _, text := range uids {
		uid, err := strconv.Atoi(text)
		if err != nil || uid < 1 || uid > len(p.Nodes) {
			continue
		}
		n := &p.Nodes[uid-1]
		next := row{Status: n.Status.String(), Runs: n.Runs, Failures: n.Failures, Seconds: n.Spent(p.At).Seconds(), Reason: n.Reason}
		next.Routine = !troubled[uid] && f.Result != record.Aborted
		// Once the goal has succeeded, a failure on the way is only a count.
		if n.Last == bt.Success || n.Last == bt.Failure && f.Result != record.Succeeded {
			next.Last, next.Ago = n.Last.String(), (p.At - n.LastAt).Seconds()
		}
		f.Rows[uid] = next
	}
}

// troubledNodes marks, by UID, those that gave a reason for failing and all above them.
func troubledNodes(p *story.Player) []bool {
	troubled := make([]bool, len(p.Nodes)+1)
	for uid := len(p.Nodes); uid > 0; uid-- {
		if troubled[uid] || p.Nodes[uid-1].Reason != "" {
			troubled[uid], troubled[p.Tree.Nodes[uid-1].Parent] = true, true
		}
	}
	return troubled
}

func (f *frame) addBulk(view *View, held []string) {
	p, timeline := view.Player, cmp.Or(view.Whole, view.Player)
	var poses []record.Pose
	if goal := p.Current(); goal != nil {
		poses = goal.Poses
	}
	var stories [][]story.Fact
	lines := timeline.Lines
	f.Earlier = timeline.Told - len(lines)
	if view.Whole != nil {
		first := min(max(0, ((p.Told-f.Earlier)/pageOfLines-1)*pageOfLines), len(lines))
		last := min(first+3*pageOfLines, len(lines))
		stories, lines, f.Earlier, f.Later = timeline.Explain(), lines[first:last], f.Earlier+first, len(lines)-last
	} else if p.Latest() != nil && !f.Active { // a running goal's story would change with every frame
		stories = append(stories, p.Story(p.Latest()))
	}
	values := slices.SortedFunc(maps.Values(p.Values), func(a, b record.Value) int { return strings.Compare(a.Key, b.Key) })
	f.Bulk = map[string]part{
		"goal": newPart("g", poses, held), "path": newPart("p", p.Path, held), "trail": newPart("t", p.Trail, held),
		"values": newPart("v", values, held), "lines": newPart("l", lines, held), "marks": newPart("m", view.marks, held),
		"spans": newPart("s", thinned(timeline.Spans), held), "stories": newPart("e", stories, held), "scan": newPart("r", p.Scan.Points(), held),
	}
}

// thinned leaves out the spans that are too short to see, if there are many.
func thinned(spans []story.Span) (kept []story.Span) {
	if len(spans) <= mostSpans {
		return spans
	}
	shortest := (spans[len(spans)-1].From - spans[0].From) / mostSpans
	for i, span := range spans {
		if i == 0 || i == len(spans)-1 || spans[i+1].From-kept[len(kept)-1].From > shortest {
			kept = append(kept, span)
		}
	}
	return kept
}

func (s *Server) serveTree(w http.ResponseWriter, r *http.Request) {
	s.answer(w, r, "application/json", func(view *View) ([]byte, error) {
		return json.Marshal(struct {
			*record.Tree
			Version uint32 `json:"version"`
		}{cmp.Or(view.Player.Tree, &record.Tree{Nodes: []record.Node{}}), view.Player.Fingerprint})
	})
}

func (s *Server) serveMap(w http.ResponseWriter, r *http.Request) {
	s.answer(w, r, "image/png", func(view *View) ([]byte, error) {
		if view.Map == nil {
			return nil, errors.New("there is no map")
		}
		return view.Map.PNG, nil
	})
}
