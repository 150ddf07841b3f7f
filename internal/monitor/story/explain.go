package story

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"btnav/internal/monitor/record"
)

const (
	mostEpisodes = 8
	mostTroubles = 32
	mostAttempts = 16
	// otherTroubles is how many are told besides the first.
	otherTroubles = 3
	// noticedWithin is how long before a loss counts as one a server may fail because of it.
	noticedWithin = 3 * time.Second
)

// Episode is a goal, with those that it replaced within seconds.
type Episode struct {
	Goal     record.Goal
	From, To time.Duration
	// Result is nil while the goal runs.
	Result *record.Result

	tree, endedNear  string
	replaced         int
	troubles         []trouble
	attempts         []attempt
	losses           int
	lostFor, missing time.Duration
	endedLost        bool
	standstill       string
}

// trouble is the first of a node's failures with one code or, with no uid, a loss of localization.
type trouble struct {
	at               time.Duration
	near, text, name string
	uid, code        uint16
	secondary        bool
	count            int
}

type attempt struct {
	id             string
	runs, failures int
}

func (e *Episode) note(next trouble) {
	if i := slices.IndexFunc(e.troubles, func(t trouble) bool { return t.uid == next.uid && t.code == next.code }); i >= 0 {
		e.troubles[i].count++
	} else if len(e.troubles) < mostTroubles {
		next.count = 1
		e.troubles = append(e.troubles, next)
	}
}

func (e *Episode) attempt(id string) *attempt {
	i := slices.IndexFunc(e.attempts, func(a attempt) bool { return a.id == id })
	if i < 0 {
		if len(e.attempts) == mostAttempts {
			return &attempt{}
		}
		i, e.attempts = len(e.attempts), append(e.attempts, attempt{id: id})
	}
	return &e.attempts[i]
}

// Fact is one line of an explanation.
type Fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Explain tells of the goal that the recording was saved for, or else of the latest few.
func (p *Player) Explain() [][]Fact {
	episodes := p.Episodes
	if i := slices.IndexFunc(episodes, func(e *Episode) bool { return e.Goal.Number == p.Subject }); i >= 0 {
		episodes = episodes[i : i+1]
	}
	var stories [][]Fact
	for _, episode := range episodes {
		stories = append(stories, episode.explain(p))
	}
	return stories
}

func (e *Episode) explain(p *Player) []Fact {
	goal := e.Goal.Action + destination(e.Goal) + time.Unix(0, int64(e.Goal.Clock)).UTC().Format(", 2006-01-02 15:04:05 UTC")
	if e.tree != "" {
		goal += ", with " + e.tree
	}
	if e.replaced > 0 {
		goal += ", replacing " + count(e.replaced, "goal", "goals")
	}
	facts := append([]Fact{{"Goal", goal}}, e.explainTroubles()...)
	if e.losses > 0 {
		facts = append(facts, Fact{"Localization", e.explainLosses(p)})
	}
	if e.standstill != "" {
		facts = append(facts, Fact{"Stood still", e.standstill})
	}
	if len(e.attempts) > 0 {
		facts = append(facts, Fact{"Tried", e.explainAttempts()})
	}
	if e.missing > 0 {
		facts = append(facts, Fact{"Not kept", seconds(e.missing) + " in the middle, which these counts leave out"})
	}
	return append(facts, Fact{"Ended", e.explainEnd(p)})
}

func (e *Episode) explainTroubles() []Fact {
	troubles := slices.Clone(e.troubles)
	// A recovery that fails is the cause only if nothing else is.
	if slices.ContainsFunc(troubles, func(t trouble) bool { return !t.secondary }) {
		troubles = slices.DeleteFunc(troubles, func(t trouble) bool { return t.secondary })
	}
	if len(troubles) == 0 {
		return nil
	}
	// A server misses the transform before it counts as stale: a symptom, unless it failed again.
	loss := slices.IndexFunc(troubles, func(t trouble) bool { return t.uid == 0 })
	if loss == 1 && troubles[0].count <= e.losses && troubles[1].at-troubles[0].at <= noticedWithin {
		troubles[1].text += fmt.Sprintf("; %s had failed %s earlier", troubles[0].name, seconds(troubles[1].at-troubles[0].at))
		troubles = troubles[1:]
	}
	var facts []Fact
	for i, t := range troubles[:min(len(troubles), 1+otherTroubles)] {
		fact := Fact{"Then", fmt.Sprintf("at %s%s, %s", seconds(t.at-e.From), t.near, t.text)}
		if i == 0 {
			fact.Label = "Failed first"
		}
		if t.count > 1 && t.uid != 0 {
			fact.Text += fmt.Sprintf(" (%d times)", t.count)
		}
		facts = append(facts, fact)
	}
	if more := len(troubles) - len(facts); more > 0 {
		facts = append(facts, Fact{"Then", count(more, "other failure", "other failures")})
	}
	return facts
}

func (e *Episode) explainLosses(p *Player) string {
	lostFor, ending := e.lostFor, "it came back"
	if e.endedLost {
		ending = "it was still lost at the end"
	} else if e == p.active() && p.Lost {
		lostFor, ending = lostFor+p.At-p.lostAt, "it was still lost at the end"
	}
	return fmt.Sprintf("lost %s, for %s in all; %s", count(e.losses, "time", "times"), seconds(lostFor), ending)
}

func (e *Episode) explainAttempts() string {
	texts := make([]string, len(e.attempts))
	for i, a := range e.attempts {
		if texts[i] = fmt.Sprintf("%s ×%d", a.id, a.runs); a.failures > 0 {
			texts[i] += fmt.Sprintf(" (%d failed)", a.failures)
		}
	}
	return strings.Join(texts, ", ")
}

func (e *Episode) explainEnd(p *Player) string {
	result := e.Result
	switch {
	case result == nil && p.Whole:
		return fmt.Sprintf("not yet: after %s it was %s%s", seconds(p.At-e.From), cmp.Or(p.Mode, "starting"), p.near())
	case result == nil:
		return fmt.Sprintf("unknown: the file is cut short after %s, while %s%s", seconds(p.At-e.From), cmp.Or(p.Mode, "starting"), p.near())
	case e.Goal.Refused:
		return "it never started: " + cmp.Or(result.Error, result.Status) + code(result.Code)
	}
	text := fmt.Sprintf("%s after %s%s, with %s", result.Status, seconds(e.To-e.From), e.endedNear, count(result.Recoveries, "recovery", "recoveries"))
	if result.Error != "" {
		text += ": " + result.Error
	}
	return text
}

func count(number int, one, many string) string {
	if number == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", number, many)
}

// Printable keeps text from a tree or a server from breaking a line or steering a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}
