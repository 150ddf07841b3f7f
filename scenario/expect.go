package scenario

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"btnav/internal/suggest"
	"btnav/internal/yamlfile"
	"btnav/sim"
)

// Expectations is a scenario's expect section. Its GoalExpectation is about the last goal.
type Expectations struct {
	GoalExpectation
	Goals        []GoalExpectation        `yaml:"goals"`
	FinalPose    *PoseExpectation         `yaml:"final_pose"`
	Track        []TrackExpectation       `yaml:"track"`
	InitialPoses []InitialPoseExpectation `yaml:"initial_poses"`
	Topics       []TopicExpectation       `yaml:"topics"`
	Blackboard   []KeyExpectation         `yaml:"blackboard"`
	Log          []LogExpectation         `yaml:"log"`
	Calls        []CallExpectation        `yaml:"calls"`
	Order        []CallMatcher            `yaml:"order"`
	Still        []Range                  `yaml:"still"`
	Moving       []Range                  `yaml:"moving"`
	CheckedPaths bool                     `yaml:"checked_paths"`
	Visited      []string                 `yaml:"visited"`
	NotVisited   []string                 `yaml:"not_visited"`
}

// GoalExpectation is how a goal should end.
type GoalExpectation struct {
	yamlfile.Place
	Result        sim.Outcome `yaml:"result"`
	ErrorCode     *Range      `yaml:"error_code"`
	ErrorContains []string    `yaml:"error_contains"`
	ErrorLacks    []string    `yaml:"error_lacks"`
	Recoveries    *Range      `yaml:"recoveries"`
	MinSeconds    *float64    `yaml:"min_seconds"`
	MaxSeconds    *float64    `yaml:"max_seconds"`
	EndedAt       *Range      `yaml:"ended_at"`
}

// LogExpectation counts the lines that contain every one of some texts.
type LogExpectation struct {
	yamlfile.Place
	Contains []string `yaml:"contains"`
	At       *Range   `yaml:"at"`
	Count    *Range   `yaml:"count"`
}

// Check vets what was read from YAML.
func (e *LogExpectation) Check() error { return e.Require("contains") }

// failf notes a failure, at the line of the key that set the expectation.
func (r *Report) failf(place yamlfile.Place, key, format string, args ...any) {
	r.Failures = append(r.Failures, place.Errorf(key, format, args...).Error())
}

// judgeUnexpected stands in for a missing expect section. A goal that another replaced is aborted too.
func judgeUnexpected(r *Report) {
	for i, g := range r.Goals {
		replaced := i+1 < len(r.Goals) && r.Goals[i+1].At <= g.EndedAt && g.Result == sim.Aborted
		if (g.Result == sim.Aborted || g.Result == sim.Rejected) && !replaced {
			r.Failures = append(r.Failures, fmt.Sprintf("goal %d was %s (%q); if that is right, say so under expect", i+1, g.Result, g.Error))
		}
	}
}

func (e *Expectations) judge(r *Report) {
	if reflect.ValueOf(e).Elem().IsZero() {
		judgeUnexpected(r)
	}
	last := Goal{Result: "never sent"}
	if len(r.Goals) > 0 {
		last = r.Goals[len(r.Goals)-1]
	}
	e.GoalExpectation.judge(r, "the last goal", last)
	if e.Goals != nil && len(e.Goals) != len(r.Goals) {
		r.failf(e.Place, "goals", "expected %d goals, but %d were sent", len(e.Goals), len(r.Goals))
	}
	for i := range min(len(e.Goals), len(r.Goals)) {
		e.Goals[i].judge(r, fmt.Sprint("goal ", i+1), r.Goals[i])
	}
	if e.FinalPose != nil {
		e.FinalPose.judge(r)
	}
	for i := range e.Track {
		e.Track[i].judge(r)
	}
	for i := range e.InitialPoses {
		e.InitialPoses[i].judge(r)
	}
	for i := range e.Log {
		e.Log[i].judge(r)
	}
	for i := range e.Calls {
		e.Calls[i].judge(r)
	}
	judgeOrder(r, e.Order)
	e.judgeMotion(r)
	if e.CheckedPaths {
		if fault := r.uncheckedPath(); fault != "" {
			r.failf(e.Place, "checked_paths", "expected each path to be smoothed once and found valid, but %s", fault)
		}
	}
	e.judgeVisits(r, "visited", e.Visited, true)
	e.judgeVisits(r, "not_visited", e.NotVisited, false)
}

func (e *GoalExpectation) judge(r *Report, name string, g Goal) {
	expect := func(key string, holds bool, wanted, got string) {
		if !holds {
			r.failf(e.Place, key, "expected %s to %s, but %s", name, wanted, got)
		}
	}
	reason := ""
	if g.Error != "" {
		reason = fmt.Sprintf(" (%q)", g.Error)
	}
	end := endOf(g.Result, g.EndedAt)
	took := "it took " + seconds(g.EndedAt-g.At)
	ended := "it ended at " + seconds(g.EndedAt)
	if end == forever {
		took, ended = "it never ended", "it never ended"
	}
	expect("result", e.Result == "" || e.Result == g.Result, "end as "+string(e.Result), "it was "+string(g.Result)+reason)
	expect("error_code", e.ErrorCode.Holds(float64(g.ErrorCode)), fmt.Sprint("have error code ", e.ErrorCode), fmt.Sprint("it had ", g.ErrorCode, reason))
	expect("recoveries", e.Recoveries.Holds(float64(g.Recoveries)), fmt.Sprint("need ", e.Recoveries, " recoveries"), fmt.Sprint("it needed ", g.Recoveries))
	expect("ended_at", e.EndedAt.holdsTime(end), fmt.Sprint("end at ", e.EndedAt, " s"), ended)
	if e.MinSeconds != nil {
		expect("min_seconds", (end-g.At).Seconds() >= *e.MinSeconds, fmt.Sprint("take at least ", *e.MinSeconds, " s"), took)
	}
	if e.MaxSeconds != nil {
		expect("max_seconds", (end-g.At).Seconds() <= *e.MaxSeconds, fmt.Sprint("take at most ", *e.MaxSeconds, " s"), took)
	}
	for _, text := range e.ErrorContains {
		expect("error_contains", mentions(g.Error, text), fmt.Sprintf("have %q in its error", text), fmt.Sprintf("that was %q", g.Error))
	}
	for _, text := range e.ErrorLacks {
		expect("error_lacks", !mentions(g.Error, text), fmt.Sprintf("have no %q in its error", text), fmt.Sprintf("that was %q", g.Error))
	}
}

func mentions(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

func (e *LogExpectation) judge(r *Report) {
	var found []LogLine
	for _, line := range r.Log {
		if e.At.holdsTime(line.At) && !slices.ContainsFunc(e.Contains, func(text string) bool { return !mentions(line.Text, text) }) {
			found = append(found, line)
		}
	}
	if count := cmp.Or(e.Count, &atLeastOne); !count.Holds(float64(len(found))) {
		r.failf(e.Place, "contains", "expected %v log lines with %q%s, but there were %d%s",
			count, e.Contains, clause(" at %v s", e.At), len(found), examples(found, func(l LogLine) string { return strings.TrimSpace(l.String()) }))
	}
}

func (e *Expectations) judgeMotion(r *Report) {
	for _, window := range e.Still {
		if i := slices.IndexFunc(r.motion, window.meets); i >= 0 {
			r.failf(e.Place, "still", "expected the robot to stand still at %v s, but it moved from %s to %s",
				&window, seconds(r.motion[i].from), seconds(min(r.motion[i].to, r.Length)))
		}
	}
	for _, window := range e.Moving {
		if !slices.ContainsFunc(r.motion, window.meets) {
			r.failf(e.Place, "moving", "expected the robot to move at some time in %v s, but it stood still", &window)
		}
	}
}

func (e *Expectations) judgeVisits(r *Report, key string, names []string, wanted bool) {
	var known []string
	visited := map[string]bool{}
	for _, n := range r.Nodes {
		known = append(known, n.Name, n.ID)
		visited[n.Name], visited[n.ID] = visited[n.Name] || n.Visited, visited[n.ID] || n.Visited
	}
	for _, name := range names {
		switch was, exists := visited[name]; {
		case !exists:
			r.failf(e.Place, key, "no tree that ran has a node %q%s", name, suggest.Hint(name, known))
		case wanted && !was:
			r.failf(e.Place, key, "expected the node %q to be ticked, but it never was", name)
		case was && !wanted:
			r.failf(e.Place, key, "expected the node %q never to be ticked, but it was", name)
		}
	}
}

// clause describes a range, if there is one.
func clause(format string, r *Range) string {
	if r == nil {
		return ""
	}
	return fmt.Sprintf(format, r)
}

func examples[T any](items []T, describe func(T) string) string {
	const most = 3
	var text strings.Builder
	separator := ": "
	for _, item := range items[:min(len(items), most)] {
		text.WriteString(separator + describe(item))
		separator = "; "
	}
	if len(items) > most {
		text.WriteString("; …")
	}
	return text.String()
}
