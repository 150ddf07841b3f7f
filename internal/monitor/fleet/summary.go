package fleet

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
)

// Summary is what many goals add up to.
type Summary struct {
	Recordings int       `json:"recordings"`
	Logs       int       `json:"goal_logs"`
	From       time.Time `json:"from,omitzero"`
	To         time.Time `json:"to,omitzero"`
	Outcomes
	// Causes are those of aborts and refusals, and Troubles the first of each other goal that had any.
	Causes   []Cause  `json:"causes"`
	Troubles []Cause  `json:"troubles"`
	Robots   []Robot  `json:"robots"`
	Skipped  []string `json:"skipped"`
}

// Outcomes counts goals.
type Outcomes struct {
	Goals   int            `json:"goals"`
	Results map[string]int `json:"results"`
	// SuccessRate leaves out the goals that a client ended, and the unfinished.
	SuccessRate *float64 `json:"success_rate"`
	Recoveries  int      `json:"recoveries"`
	// Seconds are those of the goals that succeeded.
	Seconds *Times `json:"seconds"`
}

// Times is a spread of durations, in seconds.
type Times struct {
	Median float64 `json:"median"`
	P95    float64 `json:"p95"`
	Max    float64 `json:"max"`
}

// Robot is one navigator's share.
type Robot struct {
	Name   string `json:"name"`
	Folder string `json:"folder"`
	Outcomes
}

// Cause is the goals whose texts differ in nothing but measurements.
type Cause struct {
	Text   string  `json:"text"`
	Goals  int     `json:"goals"`
	Places []Place `json:"places"`
	// Lost says that some of the places are only where a robot was last believed to be.
	Lost bool `json:"lost,omitempty"`
	// Recording is that of the latest of them that has one.
	Recording string `json:"recording,omitempty"`
}

// Summary sums up the collection.
func (c *Collection) Summary() *Summary {
	goals := slices.SortedStableFunc(slices.Values(c.Goals), func(a, b Goal) int { return a.Started.Compare(b.Started) })
	s := &Summary{Recordings: c.Recordings, Logs: c.Logs, Outcomes: outcomes(goals), Robots: []Robot{}, Skipped: append([]string{}, c.Skipped...)}
	if len(goals) > 0 {
		s.From, s.To = goals[0].Started, goals[len(goals)-1].Started
	}
	s.Causes = causes(goals, func(g Goal) (string, *record.Point, bool) {
		if !g.failed() {
			return "", nil, false
		}
		return cmp.Or(ownPart.ReplaceAllString(g.Error, ""), "no reason was given") + story.Code(g.Code), g.EndedNear, g.EndedLost
	})
	s.Troubles = causes(goals, func(g Goal) (string, *record.Point, bool) {
		if g.failed() {
			return "", nil, false
		}
		return g.Trouble, g.TroubleNear, g.TroubleLost
	})
	for _, own := range groups(goals, func(g Goal) string { return g.Folder + "\x00" + g.Robot }) {
		s.Robots = append(s.Robots, Robot{Name: own[0].Robot, Folder: own[0].Folder, Outcomes: outcomes(own)})
	}
	slices.SortStableFunc(s.Robots, func(a, b Robot) int { return b.Failures() - a.Failures() })
	return s
}

func (l Line) failed() bool { return l.Result == record.Aborted || l.Result == Refused }

// Failures is how many goals were aborted or refused.
func (o Outcomes) Failures() int { return o.Results[record.Aborted] + o.Results[Refused] }

func outcomes(goals []Goal) Outcomes {
	o := Outcomes{Goals: len(goals), Results: map[string]int{}}
	var seconds []float64
	for _, g := range goals {
		o.Results[g.Result]++
		if o.Recoveries += g.Recoveries; g.Result == record.Succeeded {
			seconds = append(seconds, g.Seconds)
		}
	}
	if decided := len(seconds) + o.Failures(); decided > 0 {
		o.SuccessRate = new(float64(len(seconds)) / float64(decided))
	}
	if slices.Sort(seconds); len(seconds) > 0 {
		rank := func(share float64) float64 { return seconds[int(math.Ceil(share*float64(len(seconds))))-1] }
		o.Seconds = &Times{Median: rank(0.5), P95: rank(0.95), Max: rank(1)}
	}
	return o
}

// groups sorts goals by a key, and leaves out those whose key is "".
func groups(goals []Goal, key func(Goal) string) (sorted [][]Goal) {
	byKey := map[string][]Goal{}
	for _, g := range goals {
		if k := key(g); k != "" {
			byKey[k] = append(byKey[k], g)
		}
	}
	for _, k := range slices.Sorted(maps.Keys(byKey)) {
		sorted = append(sorted, byKey[k])
	}
	return sorted
}

func causes(goals []Goal, of func(Goal) (text string, near *record.Point, lost bool)) []Cause {
	kind := func(g Goal) string {
		text, _, _ := of(g)
		return generalize(text)
	}
	found := []Cause{}
	for _, alike := range groups(goals, kind) {
		cause := Cause{Text: kind(alike[0]), Goals: len(alike)}
		var points []record.Point
		for _, g := range alike {
			if _, near, lost := of(g); near != nil {
				points, cause.Lost = append(points, *near), cause.Lost || lost
			}
			cause.Recording = cmp.Or(g.Recording, cause.Recording)
		}
		cause.Places = places(points)
		found = append(found, cause)
	}
	slices.SortStableFunc(found, func(a, b Cause) int { return b.Goals - a.Goals })
	return found
}

var (
	// ownPart cuts an error down to what the node that ended the goal said.
	ownPart = regexp.MustCompile(`( \[code \d+])?; (then|before that,) .*| \[code \d+]$`)
	// measurement is a number with a fraction or a unit, which leaves alone codes, lines and numbers in names.
	measurement = regexp.MustCompile(`-?\b\d+(\.\d+| ?(?:m?s|m)\b)`)
)

// generalize drops what differs from one occurrence to the next.
func generalize(text string) string {
	return measurement.ReplaceAllStringFunc(text, func(number string) string { return "N" + strings.TrimLeft(number, "-.0123456789") })
}
