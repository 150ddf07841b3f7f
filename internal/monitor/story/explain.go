package story

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"btnav/internal/monitor/record"
)

const (
	// otherTroubles is how many are told besides the first.
	otherTroubles = 3
	// NoticedWithin is how long before a loss counts as one a server may fail because of it.
	NoticedWithin = 3 * time.Second
)

// Fact is one line of an explanation.
type Fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Explain tells of the goal that the recording was saved for, after any troubled ones that it
// replaced; or else of the latest few.
func (p *Player) Explain() (stories [][]Fact) {
	subject := slices.IndexFunc(p.Goals, func(g *Goal) bool { return g.Number == p.Subject })
	for i, goal := range p.Goals {
		troubled := len(goal.troubles)+len(goal.attempts) > 0
		if subject < 0 || i == subject || i < subject && troubled {
			stories = append(stories, p.Story(goal))
		}
	}
	return stories
}

// Story starts with how a goal ended, and then says what led to that.
func (p *Player) Story(g *Goal) []Fact {
	goal := g.Action + destination(g.Goal) + time.Unix(0, int64(g.Clock)).UTC().Format(", 2006-01-02 15:04:05 UTC")
	if g.Tree != "" {
		goal += ", with " + g.Tree
	}
	if g.replaced > 0 {
		goal += ", replacing " + Count(g.replaced, "goal", "goals")
	}
	facts := append([]Fact{{"Goal", goal}, {"Ended", g.explainEnd(p)}}, g.explainTroubles()...)
	for _, fact := range []Fact{
		{"Localization", g.explainLosses(p)}, {"Turned out", g.explainFinding()}, {"Stood still", g.standstill}, {"Tried", g.explainAttempts()},
		{"Changed", g.explainChanges()}, {"Broken edit", g.edit},
	} {
		if fact.Text != "" {
			facts = append(facts, fact)
		}
	}
	if g.missing > 0 {
		facts = append(facts, Fact{"Not kept", seconds(g.missing) + " in the middle, which these counts leave out"})
	}
	return facts
}

// explainTroubles keeps what the robot got over apart from what still stood when it failed.
func (g *Goal) explainTroubles() []Fact {
	troubles, overcome := withoutSymptoms(g.troubles), []trouble(nil)
	standing := slices.DeleteFunc(slices.Clone(troubles), func(t trouble) bool { return t.over })
	if g.ended(record.Aborted) || !g.ended(record.Succeeded) && slices.ContainsFunc(standing, trouble.primary) {
		troubles, overcome = standing, slices.DeleteFunc(troubles, func(t trouble) bool { return !t.over || t.secondary })
	}
	// A recovery that fails is the cause only if nothing else is.
	if slices.ContainsFunc(troubles, trouble.primary) {
		troubles = slices.DeleteFunc(troubles, func(t trouble) bool { return t.secondary })
	}
	var facts []Fact
	for _, t := range troubles[:min(len(troubles), 1+otherTroubles)] {
		facts = append(facts, Fact{"Then", g.describe(t)})
	}
	if len(facts) > 0 {
		facts[0].Label = "Failed first"
	}
	if len(overcome) > 0 {
		facts = append(facts, Fact{"Got over", g.describe(overcome[0])})
	}
	if more := g.forgotten + occurrences(troubles, 1+otherTroubles) + occurrences(overcome, 1); more > 0 {
		facts = append(facts, Fact{"Besides", Count(more, "other failure", "other failures")})
	}
	return facts
}

func (g *Goal) ended(status string) bool { return g.Result != nil && g.Result.Status == status }

func (t trouble) primary() bool { return !t.secondary }

func occurrences(troubles []trouble, from int) (sum int) {
	for _, t := range troubles[min(from, len(troubles)):] {
		sum += t.count
	}
	return sum
}

// withoutSymptoms folds into a loss the server that missed the transform before it counted as
// stale, unless that server failed at other times too.
func withoutSymptoms(troubles []trouble) (kept []trouble) {
	for _, t := range troubles {
		if n := len(kept); t.uid == 0 && n > 0 {
			if before := kept[n-1]; before.uid != 0 && !before.secondary && before.count <= t.count && t.at-before.at <= NoticedWithin {
				t.text += fmt.Sprintf("; %s had failed %s earlier", before.name, seconds(t.at-before.at))
				kept = kept[:n-1]
			}
		}
		kept = append(kept, t)
	}
	return kept
}

func (g *Goal) describe(t trouble) string {
	text := fmt.Sprintf("at %s%s, %s", seconds(t.at-g.From), t.near, t.text)
	if t.count > 1 && t.uid != 0 {
		text += fmt.Sprintf(" (%d times)", t.count)
	}
	return text
}

func (g *Goal) explainLosses(p *Player) string {
	if g.losses == 0 {
		return ""
	}
	lostFor, before, ending := g.lostFor, "", "it came back"
	if g.lost {
		ending = "it was still lost at the end"
	}
	if g.lost && g.Result == nil {
		lostFor += p.At - p.loss.since
	}
	if g.lostBefore >= time.Second/10 {
		before = fmt.Sprintf(", %s of that before this goal", seconds(g.lostBefore))
	}
	if g.initialPoses > 0 {
		before += "; the localizer was given " + Count(g.initialPoses, "initial pose", "initial poses")
	}
	return fmt.Sprintf("lost %s, for %s in all%s; %s", Count(g.losses, "time", "times"), seconds(lostFor), before, ending)
}

func (g *Goal) explainFinding() string {
	switch {
	case g.turnedOut == "":
		return ""
	case g.losses > 1:
		return "after the last wrong pose that was mended, the robot was " + g.turnedOut
	}
	return "the robot was " + g.turnedOut
}

func (g *Goal) explainAttempts() string {
	texts := make([]string, len(g.attempts))
	for i, a := range g.attempts {
		if texts[i] = fmt.Sprintf("%s ×%d", a.id, a.runs); a.failures > 0 {
			texts[i] += fmt.Sprintf(" (%d failed)", a.failures)
		}
	}
	return strings.Join(texts, ", ")
}

func (g *Goal) explainChanges() string {
	texts := slices.Clone(g.changes)
	if g.moreChanges > 0 {
		texts = append(texts, "plugins "+Count(g.moreChanges, "more time", "more times"))
	}
	if g.detours > 0 {
		texts = append(texts, "the path, by "+Count(g.detours, "detour", "detours"))
	}
	return strings.Join(texts, "; ")
}

func (g *Goal) explainEnd(p *Player) string {
	result := g.Result
	switch {
	case result == nil && p.Whole:
		return fmt.Sprintf("not yet: after %s it was %s%s", seconds(p.At-g.From), cmp.Or(p.Mode, "starting"), p.near())
	case result == nil:
		return fmt.Sprintf("unknown: the file is cut short after %s, while %s%s", seconds(p.At-g.From), cmp.Or(p.Mode, "starting"), p.near())
	case g.Refused:
		return "it never started: " + cmp.Or(result.Error, result.Status) + Code(result.Code)
	}
	text := fmt.Sprintf("%s after %s%s, with %s", result.Status, seconds(g.To-g.From), g.endedNear, Count(result.Recoveries, "recovery", "recoveries"))
	if result.Error != "" {
		text += ": " + result.Error
	}
	return text
}

// Count puts a number before its noun.
func Count(number int, one, many string) string {
	if number == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", number, many)
}
