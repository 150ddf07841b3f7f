// Package fleet keeps one line for each goal, and sums up the lines of many robots.
package fleet

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
)

// The results that a Line has besides those of a record.Result.
const (
	Refused = "refused"
	// Unfinished is a goal that was still running, or whose navigator died.
	Unfinished = "unfinished"
)

const (
	mostErrorBytes, mostNameBytes = 300, 100
	// mostRunning is above what a navigator has: a goal, and earlier ones whose robot is still stopping.
	mostRunning = 16
)

// Line is what is kept of every goal.
type Line struct {
	Robot      string        `json:"robot,omitempty"`
	ID         string        `json:"id"`
	Action     string        `json:"action"`
	Tree       string        `json:"tree,omitempty"`
	Started    time.Time     `json:"started"`
	Seconds    float64       `json:"seconds"`
	Result     string        `json:"result"`
	Code       uint16        `json:"error_code,omitempty"`
	Error      string        `json:"error,omitempty"`
	Recoveries int           `json:"recoveries"`
	Goal       *record.Point `json:"goal,omitempty"`
	// EndedNear is where the robot was or, with EndedLost, where it was last believed to be.
	EndedNear *record.Point `json:"ended_near,omitempty"`
	EndedLost bool          `json:"ended_lost,omitempty"`
	// Trouble is the first thing that went wrong.
	Trouble     string        `json:"trouble,omitempty"`
	TroubleNear *record.Point `json:"trouble_near,omitempty"`
	TroubleLost bool          `json:"trouble_lost,omitempty"`
}

// Tally makes lines of records. It is light enough to run beside a navigator.
type Tally struct {
	Robot    string
	NodeName func(uid uint16) string
	// Ended is told the line of each goal that ends.
	Ended func(Line)

	at      time.Duration
	tree    string
	state   record.Localization
	seen    bool
	seenAt  record.Point
	running []runningGoal
}

type runningGoal struct {
	Line
	number           int
	refused          bool
	from, troubledAt time.Duration
}

func bounded(text string, most int) string { return record.Printable(record.Shorten(text, most)) }

// Apply takes in one record.
func (t *Tally) Apply(at time.Duration, r record.Record) {
	t.at = at
	switch r := r.(type) {
	case *record.Setup:
		t.Robot = r.Robot
	case *record.Tree:
		t.setTree(r.Title, r.Nodes)
	case *record.Sample:
		if r.TransformAge != record.Absent && (t.state.Trusted() || !t.seen) {
			t.seen, t.seenAt = true, record.Point(r.Pose[:2])
		}
	case *record.Goal:
		t.begin(r)
	case *record.Result:
		t.end(r)
	case *record.Failure:
		if goal := t.current(); goal != nil && goal.Trouble == "" && !r.Secondary && t.NodeName != nil {
			t.trouble(goal, story.Describe(t.NodeName(r.UID), r))
		}
	case *record.Localization:
		t.state = *r
		t.noteLoss()
	}
}

func (t *Tally) setTree(title string, nodes []record.Node) {
	t.tree, t.NodeName = title, func(uid uint16) string {
		if uid == 0 || int(uid) > len(nodes) {
			return fmt.Sprint("node ", uid)
		}
		return nodes[uid-1].Name
	}
}

func (t *Tally) current() *runningGoal {
	if len(t.running) == 0 {
		return nil
	}
	return &t.running[len(t.running)-1]
}

func (t *Tally) noteLoss() {
	if goal := t.current(); goal != nil && t.state.Lost && (goal.Trouble == "" || t.at-goal.troubledAt <= story.NoticedWithin) {
		t.trouble(goal, "localization was lost")
	}
}

func (t *Tally) trouble(goal *runningGoal, text string) {
	goal.Trouble, goal.TroubleNear, goal.troubledAt = bounded(text, mostErrorBytes), t.near(), t.at
	goal.TroubleLost = !t.state.Trusted()
}

func (t *Tally) near() *record.Point {
	if !t.seen {
		return nil
	}
	return rounded(t.seenAt)
}

// rounded is nil for what JSON cannot hold.
func rounded(point record.Point) *record.Point {
	if !(math.Abs(point[0])+math.Abs(point[1]) < 1e15) {
		return nil
	}
	return &record.Point{math.Round(point[0]*100) / 100, math.Round(point[1]*100) / 100}
}

func (t *Tally) begin(goal *record.Goal) {
	next := runningGoal{number: goal.Number, refused: goal.Refused, from: t.at, Line: Line{
		Robot: bounded(t.Robot, mostNameBytes), ID: bounded(goal.ID, mostNameBytes), Action: bounded(goal.Action, mostNameBytes),
		Started: time.Unix(0, int64(goal.Clock)).UTC().Truncate(time.Millisecond), Result: Unfinished,
	}}
	tree := goal.Tree
	if !goal.Refused {
		tree = cmp.Or(tree, t.tree)
	}
	next.Tree = record.Printable(record.Abbreviate(tree, mostNameBytes))
	if len(goal.Poses) > 0 {
		next.Goal = rounded(record.Point(goal.Poses[len(goal.Poses)-1][:2]))
	}
	t.running = append(t.running[max(0, len(t.running)+1-mostRunning):], next)
	t.noteLoss()
}

func (t *Tally) end(result *record.Result) {
	i := slices.IndexFunc(t.running, func(goal runningGoal) bool { return goal.number == result.Goal })
	if i < 0 {
		return
	}
	line := t.line(t.running[i])
	line.Result, line.Error = bounded(result.Status, mostNameBytes), bounded(result.Error, mostErrorBytes)
	line.Code, line.Recoveries = result.Code, result.Recoveries
	if t.running[i].refused && result.Status == record.Aborted {
		line.Result = Refused
	}
	t.running = slices.Delete(t.running, i, i+1)
	t.Ended(line)
}

func (t *Tally) line(goal runningGoal) Line {
	goal.Seconds, goal.EndedNear = math.Round((t.at-goal.from).Seconds()*10)/10, t.near()
	goal.EndedLost = !t.state.Trusted()
	return goal.Line
}

// Running is the lines of the goals that have no result yet.
func (t *Tally) Running() (lines []Line) {
	for _, goal := range t.running {
		lines = append(lines, t.line(goal))
	}
	return lines
}
