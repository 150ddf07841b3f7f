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

// mostRows is how many nodes one frame tells of in full; the page asks for those in sight.
const mostRows = 300

// frame is the state at one moment.
type frame struct {
	Name         string           `json:"name"`
	At           float64          `json:"at"`
	From         float64          `json:"from"`
	Replay       *extent          `json:"replay,omitempty"`
	Scene        *Scene           `json:"scene,omitempty"`
	Mode         string           `json:"mode"`
	Lost         bool             `json:"lost"`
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
	// Tree and Map change when those do, which the page then fetches.
	Tree int             `json:"tree"`
	Map  *placedMap      `json:"map"`
	Bulk map[string]part `json:"bulk"`
}

type extent struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

type placedMap struct {
	*record.Map
	Version int `json:"version"`
}

type row struct {
	Status   string  `json:"status"`
	Last     string  `json:"last,omitempty"`
	Ago      float64 `json:"ago"`
	Runs     int     `json:"runs"`
	Failures int     `json:"failures"`
	Seconds  float64 `json:"seconds"`
	Reason   string  `json:"reason,omitempty"`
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
	f := &frame{Name: view.Name, At: p.At.Seconds(), Mode: cmp.Or(p.Mode, "idle"), Lost: p.Lost, Tree: p.Trees, Running: []int{}}
	if episode := p.Current(); episode != nil {
		f.From, f.Active, f.Elapsed = episode.From.Seconds(), episode.Result == nil, optional(p.At-episode.From)
		if !f.Active {
			f.Elapsed, f.Result = optional(episode.To-episode.From), episode.Result.Status
		}
	}
	if view.Whole != nil {
		f.Replay = &extent{From: view.From.Seconds(), To: view.Whole.At.Seconds()}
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
		f.Map = &placedMap{Map: view.Map, Version: view.MapVersion}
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
	for _, text := range uids {
		uid, err := strconv.Atoi(text)
		if err != nil || uid < 1 || uid > len(p.Nodes) {
			continue
		}
		n := &p.Nodes[uid-1]
		next := row{Status: n.Status.String(), Runs: n.Runs, Failures: n.Failures, Seconds: n.Spent(p.At).Seconds(), Reason: n.Reason}
		if n.Last.Done() {
			next.Last, next.Ago = n.Last.String(), (p.At - n.LastAt).Seconds()
		}
		f.Rows[uid] = next
	}
}

func (f *frame) addBulk(view *View, held []string) {
	p, timeline := view.Player, cmp.Or(view.Whole, view.Player)
	var goal []record.Pose
	if episode := p.Current(); episode != nil {
		goal = episode.Goal.Poses
	}
	stories := timeline.Explain()
	if view.Whole == nil {
		// A running goal's story would change with every frame.
		if stories = stories[max(0, len(stories)-1):]; f.Active {
			stories = nil
		}
	}
	values := slices.SortedFunc(maps.Values(p.Values), func(a, b record.Value) int { return strings.Compare(a.Key, b.Key) })
	f.Bulk = map[string]part{
		"goal": newPart("g", goal, held), "path": newPart("p", p.Path, held), "trail": newPart("t", p.Trail, held),
		"values": newPart("v", values, held), "lines": newPart("l", timeline.Lines, held),
		"spans": newPart("s", timeline.Spans, held), "stories": newPart("e", stories, held),
	}
}

func (s *Server) serveTree(w http.ResponseWriter, r *http.Request) {
	s.answer(w, r, "application/json", func(view *View) ([]byte, error) {
		return json.Marshal(struct {
			*record.Tree
			Version int `json:"version"`
		}{cmp.Or(view.Player.Tree, &record.Tree{Nodes: []record.Node{}}), view.Player.Trees})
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
