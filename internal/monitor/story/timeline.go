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
	usuallyKept   = 300
	mostNameBytes = 80
)

// Line is one event on the timeline.
type Line struct {
	At float64 `json:"at"`
	// Elapsed is the seconds since its goal began.
	Elapsed float64 `json:"elapsed"`
	// Tone is goal, good, warning, bad or note.
	Tone string `json:"tone"`
	Text string `json:"text"`
	// UID is a node of the tree with the fingerprint Tree.
	UID  uint16 `json:"uid,omitempty"`
	Tree uint32 `json:"tree,omitempty"`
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
	if uid != 0 {
		line.Tree = p.Fingerprint
	}
	if p.current != nil {
		line.Elapsed = max(0, at-p.current.From).Seconds()
	}
	p.Lines, p.Told = latest(p.Lines, line, cmp.Or(p.Keep, usuallyKept)), p.Told+1
	if p.Narrate != nil {
		p.Narrate(line)
	}
}

func (p *Player) begin(started record.Goal) {
	goal := &Goal{Goal: started, From: p.At, disturbedAt: p.At}
	if len(p.Goals) == 0 {
		p.Began = p.At
	} else if len(p.Goals) == mostGoals {
		drop := max(0, slices.IndexFunc(p.Goals, func(g *Goal) bool { return g.Result != nil }))
		p.Goals = slices.Delete(p.Goals, drop, drop+1)
	}
	if p.Goals = append(p.Goals, goal); p.active() == nil || !goal.Refused {
		p.latest = goal
	}
	if goal.Refused {
		return
	}
	if p.current != nil {
		goal.replaced = p.current.replaced + 1
		p.countAnew()
	}
	if p.current = goal; p.Tree != nil {
		goal.Tree = p.Tree.Title
	}
	text := "Setting off" + destination(started)
	if len(goal.Poses) == 0 {
		text = "Starting the " + goal.Action
	}
	p.tell(p.At, "goal", 0, text)
	p.chargeLoss()
}

// countAnew is for a replacement, whose tree runs on.
func (p *Player) countAnew() {
	for i := range p.Nodes {
		p.Nodes[i] = Node{Status: p.Nodes[i].Status, since: p.At}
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
	i := slices.IndexFunc(p.Goals, func(g *Goal) bool { return g.Number == result.Goal && g.Result == nil })
	if i < 0 {
		return
	}
	goal := p.Goals[i]
	goal.Result, goal.To, goal.endedNear = &result, p.At, p.near()
	if goal.lost {
		goal.lostFor += p.At - p.loss.since
	}
	// A file ends with the result, before the navigator says so.
	if goal == p.current && result.Status != record.Replaced && p.Mode != "paused" {
		p.enter("idle")
	}
	switch {
	case result.Status == record.Replaced:
	case result.Status == record.Succeeded:
		p.tell(p.At, "good", 0, "Arrived: the goal succeeded")
	case result.Status == record.Canceled:
		p.tell(p.At, "note", 0, "The goal was canceled")
	case goal.Refused:
		p.tell(p.At, "bad", 0, "A goal was refused: "+result.Error)
	default:
		if goal == p.current {
			goal.blame(p.culprit(result.Error))
		}
		p.tell(p.At, "bad", goal.Culprit, "The goal was aborted: "+result.Error)
	}
}

// active is the goal that what happens now belongs to, or nil.
func (p *Player) active() *Goal {
	if p.current == nil || p.current.Result != nil {
		return nil
	}
	return p.current
}

// Describe puts a node's failure in words.
func Describe(name string, failure *record.Failure) string {
	text := brief(name)
	if failure.Server != "" {
		text += " (" + failure.Server + ")"
	}
	return text + " failed: " + failure.Text + Code(failure.Code)
}

func (p *Player) fail(failure *record.Failure) {
	if failure.UID == 0 || int(failure.UID) > len(p.Nodes) {
		return
	}
	name := p.Tree.Nodes[failure.UID-1].Name
	text, tone := Describe(name, failure), "bad"
	if p.Nodes[failure.UID-1].Reason = failure.Text + Code(failure.Code); failure.Secondary {
		tone = "warning"
	}
	p.tell(p.At, tone, failure.UID, text)
	if goal := p.active(); goal != nil {
		goal.note(trouble{at: p.At, near: p.near(), text: text, name: brief(name), uid: failure.UID, code: failure.Code, secondary: failure.Secondary})
	}
}

// brief keeps a name that many lines repeat from making them long.
func brief(name string) string { return record.Abbreviate(name, mostNameBytes) }

// Code is what follows an error that has a code.
func Code(number uint16) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprintf(" [code %d]", number)
}

func (p *Player) choose(next record.Selection) {
	before, known := p.Selections[next.Topic]
	if p.Selections == nil || !known && len(p.Selections) == mostSelections {
		return
	}
	if p.Selections[next.Topic] = next; next.ID == before.ID || next.ID == "" || before.ID == "" && next.Default {
		return
	}
	plugin := strings.ReplaceAll(next.Plugin, "_", " ")
	p.tell(p.At, "note", 0, fmt.Sprintf("The %s is now %s", plugin, next.ID))
	if goal := p.active(); goal != nil {
		goal.change(fmt.Sprintf("the %s to %s at %s", plugin, next.ID, seconds(p.At-goal.From)))
	}
}

func (p *Player) rejectEdit(fault string) {
	p.tell(p.At, "warning", 0, "An edit has broken the tree, so its last good version runs: "+fault)
	if goal := p.active(); goal != nil {
		goal.edit = "the last good version of the tree ran: " + fault
	}
}

func (p *Player) enter(mode string) {
	if len(p.Spans) == 0 || p.Spans[len(p.Spans)-1].Mode != mode {
		p.Spans = latest(p.Spans, Span{From: p.At.Seconds(), Mode: mode}, cmp.Or(p.Keep, usuallyKept))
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
		if goal := p.active(); goal != nil {
			goal.attempt(brief(node.ID)).runs += times
		}
	}
}

func (p *Player) thwarted(uid uint16, times int) {
	if node, goal := &p.Tree.Nodes[uid-1], p.active(); node.Recovery && goal != nil {
		goal.attempt(brief(node.ID)).failures += times
	}
}

func (p *Player) skip(length time.Duration) {
	p.tell(p.At, "note", 0, seconds(length)+" were not kept")
	if goal := p.active(); goal != nil {
		goal.missing += length
	}
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }
