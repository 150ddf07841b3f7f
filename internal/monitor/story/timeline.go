package story

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"btnav/internal/monitor/record"
)

const (
	mostLines = 300
	mostSpans = 300
)

// Line is one event on the timeline.
type Line struct {
	At float64 `json:"at"`
	// Elapsed is the seconds since its episode began.
	Elapsed float64 `json:"elapsed"`
	// Tone is goal, good, warning, bad or note.
	Tone string `json:"tone"`
	Text string `json:"text"`
	UID  uint16 `json:"uid,omitempty"`
}

// Span is a mode, from a time until the next span.
type Span struct {
	From float64 `json:"from"`
	Mode string  `json:"mode"`
}

// latest appends to a list that keeps at most so many items.
func latest[T any](list []T, item T, most int) []T {
	if len(list) >= most {
		list = list[1:]
	}
	return append(list, item)
}

func (p *Player) tell(at time.Duration, tone string, uid uint16, text string) {
	line := Line{At: at.Seconds(), Tone: tone, Text: text, UID: uid}
	if p.current != nil {
		line.Elapsed = max(0, at-p.current.From).Seconds()
	}
	p.Lines = latest(p.Lines, line, mostLines)
	if p.Narrate != nil {
		p.Narrate(line)
	}
}

func (p *Player) begin(goal record.Goal) {
	episode := p.current
	if episode == nil || goal.Refused {
		episode = &Episode{From: p.At}
		p.Episodes = latest(p.Episodes, episode, mostEpisodes)
	} else {
		episode.replaced++
	}
	episode.Goal, episode.Result = goal, nil
	if !slices.Contains(p.running, episode) {
		p.running = latest(p.running, episode, mostEpisodes)
	}
	if !goal.Refused {
		if p.current = episode; p.Tree != nil {
			episode.tree = p.Tree.Title
		}
		text := "Setting off" + destination(goal)
		if len(goal.Poses) == 0 {
			text = "Starting the " + goal.Action
		}
		p.tell(p.At, "goal", 0, text)
	}
}

func destination(goal record.Goal) string {
	if len(goal.Poses) == 0 {
		return ""
	}
	text := " for " + place(goal.Poses[len(goal.Poses)-1])
	if len(goal.Poses) > 1 {
		text += fmt.Sprintf(" through %d poses", len(goal.Poses))
	}
	return text
}

func place(pose record.Pose) string { return fmt.Sprintf("(%.2f, %.2f)", pose[0], pose[1]) }

func (p *Player) end(result record.Result) {
	i := slices.IndexFunc(p.running, func(e *Episode) bool { return e.Goal.Number == result.Goal })
	if i < 0 {
		return
	}
	episode := p.running[i]
	p.running = slices.Delete(p.running, i, i+1)
	episode.Result, episode.To, episode.endedNear = &result, p.At, p.near()
	if episode == p.current && p.Lost {
		episode.lostFor, episode.endedLost = episode.lostFor+p.At-p.lostAt, true
		p.lostAt = p.At
	}
	// A file ends with the result, before the navigator says so.
	if episode == p.current && result.Status != "replaced" {
		p.enter("idle")
	}
	switch {
	case result.Status == "replaced":
	case result.Status == "succeeded":
		p.tell(p.At, "good", 0, "Arrived: the goal succeeded")
	case result.Status == "canceled":
		p.tell(p.At, "note", 0, "The goal was canceled")
	case episode.Goal.Refused:
		p.tell(p.At, "bad", 0, "A goal was refused: "+result.Error)
	default:
		p.tell(p.At, "bad", 0, "The goal was aborted: "+result.Error)
	}
}

// active is the episode that what happens now belongs to, or nil.
func (p *Player) active() *Episode {
	if p.current == nil || p.current.Result != nil {
		return nil
	}
	return p.current
}

func (p *Player) near() string {
	if p.Sample == nil || p.Sample.TransformAge == record.Absent {
		return ""
	}
	return " near " + place(p.Sample.Pose)
}

func (p *Player) fail(failure *record.Failure) {
	if failure.UID == 0 || int(failure.UID) > len(p.Nodes) {
		return
	}
	name := brief(p.Tree.Nodes[failure.UID-1].Name)
	text, reason := name, failure.Text+code(failure.Code)
	if failure.Server != "" {
		text += " (" + failure.Server + ")"
	}
	text += " failed: " + reason
	p.Nodes[failure.UID-1].Reason = reason
	tone := "bad"
	if failure.Secondary {
		tone = "warning"
	}
	p.tell(p.At, tone, failure.UID, text)
	if episode := p.active(); episode != nil {
		episode.note(trouble{at: p.At, near: p.near(), text: text, name: name, uid: failure.UID, code: failure.Code, secondary: failure.Secondary})
	}
}

// brief keeps a name that many lines repeat from making them long.
func brief(name string) string {
	const most = 80
	if len(name) > most {
		return strings.ToValidUTF8(name[:most], "") + "…"
	}
	return name
}

func code(number uint16) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprintf(" [code %d]", number)
}

func (p *Player) localize(state *record.Localization) {
	episode := p.active()
	switch {
	case state.Lost && !p.Lost:
		p.lostSince, p.lostAt = p.At, p.At
		p.tell(p.At, "bad", 0, "Localization is lost: "+state.Text)
		if episode != nil {
			episode.losses++
			episode.note(trouble{at: p.At, near: p.near(), text: "localization was lost: " + state.Text})
		}
	case !state.Lost && p.Lost:
		p.tell(p.At, "good", 0, "Localization is back after "+seconds(p.At-p.lostSince))
		if episode != nil {
			episode.lostFor += p.At - p.lostAt
		}
	}
	if state.HeldStill && !p.heldStill {
		p.tell(p.At, "warning", 0, "The robot may not move, because "+state.Text)
		if episode != nil {
			episode.standstill = "because " + state.Text
		}
	}
	p.Lost, p.heldStill = state.Lost, state.HeldStill
}

func (p *Player) enter(mode string) {
	if len(p.Spans) == 0 || p.Spans[len(p.Spans)-1].Mode != mode {
		p.Spans = latest(p.Spans, Span{From: p.At.Seconds(), Mode: mode}, mostSpans)
	}
	before := p.Mode
	if p.Mode = mode; mode == before {
		return
	}
	switch mode {
	case "navigating":
		if before != "" && before != "idle" {
			p.tell(p.At, "good", 0, "Navigating again")
		}
	case "lost":
		p.tell(p.At, "warning", 0, "Standing still, waiting for localization")
	case "surviving":
		p.tell(p.At, "warning", 0, "Survival mode: moving carefully to regain localization")
	case "recovering":
		p.tell(p.At, "warning", 0, "Recovering")
	case "paused":
		p.tell(p.At, "note", 0, "Paused")
	}
}

func (p *Player) tried(at time.Duration, uid uint16, times int) {
	if node := &p.Tree.Nodes[uid-1]; node.Recovery {
		p.tell(at, "note", uid, "Trying "+brief(node.Name))
		if episode := p.active(); episode != nil {
			episode.attempt(brief(node.ID)).runs += times
		}
	}
}

func (p *Player) thwarted(uid uint16, times int) {
	if node, episode := &p.Tree.Nodes[uid-1], p.active(); node.Recovery && episode != nil {
		episode.attempt(brief(node.ID)).failures += times
	}
}

func (p *Player) skip(length time.Duration) {
	p.tell(p.At, "note", 0, seconds(length)+" were not kept")
	if episode := p.active(); episode != nil {
		episode.missing += length
	}
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }
