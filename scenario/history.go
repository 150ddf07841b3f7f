package scenario

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"strings"
	"time"

	"btnav/bt"
	"btnav/sim"
)

// forever is the end of something that has not ended.
const forever = time.Duration(math.MaxInt64)

// history is what a run is judged on.
type history struct {
	calls               []*sim.Call // by the bus's clock
	motion              []span
	track, initialPoses []TimedPose
	log                 []LogLine
	trees               []*bt.Tree
	nodes               []*NodeVisit
	latest              *bt.Tree
	// failures are of the expectations that are judged at a time of their own.
	failures []string
}

type span struct{ from, to time.Duration }

func (h *history) noteMotion(now time.Duration, moving bool) {
	if moving {
		h.motion = append(h.motion, span{now, forever})
	} else {
		h.motion[len(h.motion)-1].to = now
	}
}

// NodeVisit says whether a node of a tree that ran was ever ticked.
type NodeVisit struct {
	File     string
	Line     int
	ID, Name string
	Visited  bool
}

func (h *history) watch(tree *bt.Tree) {
	h.latest = tree
	if slices.Contains(h.trees, tree) {
		return
	}
	h.trees = append(h.trees, tree)
	visits := make([]NodeVisit, len(tree.Nodes()))
	for i, n := range tree.Nodes() {
		visits[i] = NodeVisit{File: n.File(), Line: n.Line(), ID: n.ID(), Name: n.Name()}
		h.nodes = append(h.nodes, &visits[i])
	}
	tree.Observe(func(n *bt.Node, _, _ bt.Status) {
		// A parent that has not stored a status yet was ticked all the same.
		for ; n != nil && !visits[n.UID()-1].Visited; n = n.Parent() {
			visits[n.UID()-1].Visited = true
		}
	})
}

// LogLine is a line of the log, at the scenario's time.
type LogLine struct {
	At    time.Duration
	Level slog.Level
	Text  string
}

var unescapeQuotes = strings.NewReplacer(`\"`, `"`)

func (l LogLine) String() string {
	quoted := fmt.Sprintf("%q", l.Text) // a name from a file may hold control characters
	return fmt.Sprintf("%7.2f %-5s %s", l.At.Seconds(), l.Level, unescapeQuotes.Replace(quoted[1:len(quoted)-1]))
}

type logHandler struct{ world *World }

func (logHandler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }
func (h logHandler) WithAttrs([]slog.Attr) slog.Handler             { return h }
func (h logHandler) WithGroup(string) slog.Handler                  { return h }

func (h logHandler) Handle(_ context.Context, record slog.Record) error {
	w := h.world
	line := LogLine{At: w.Now(), Level: record.Level, Text: record.Message}
	for attribute := range record.Attrs {
		line.Text += " " + attribute.String()
	}
	if !w.options.Endless {
		w.history.log = append(w.history.log, line)
	}
	if w.options.Log != nil {
		w.options.Log(line)
	}
	return nil
}
