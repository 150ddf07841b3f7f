package sim

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"btnav/internal/grid"
	"btnav/internal/yamlfile"
	"btnav/msgs"
	"btnav/ros"
)

// LongestTime bounds every time that an event or a scenario gives.
const LongestTime Seconds = 24 * 60 * 60

const longestEventText = 4096

// Seconds is a time or a length of time, as files give it.
type Seconds float64

// Duration converts to the nearest nanosecond.
func (s Seconds) Duration() time.Duration { return time.Duration(math.Round(float64(s) * 1e9)) }

// Check refuses a time that is negative or too long.
func (s Seconds) Check() error {
	if s < 0 || s > LongestTime {
		return fmt.Errorf("a time must be from 0 to %v seconds, not %v", LongestTime, s)
	}
	return nil
}

// Event is something that happens to the robot or its servers, as a scenario file writes it.
type Event struct {
	yamlfile.Place
	At         Seconds    `yaml:"at"` // for whoever schedules the event; Apply acts at once
	Do         string     `yaml:"do"`
	Server     string     `yaml:"server"`
	Seconds    Seconds    `yaml:"seconds"`
	ErrorCode  uint16     `yaml:"error_code"`
	Percentage float64    `yaml:"percentage"`
	Distance   float64    `yaml:"distance"`
	Box        grid.Box   `yaml:"box"`
	Pose       *grid.Pose `yaml:"pose"`
	Offset     grid.Pose  `yaml:"offset"`
	Over       Seconds    `yaml:"over"`
}

// Form is the keys that one kind of event takes, besides at and do.
type Form struct{ Required, Optional []string }

type eventKind struct {
	Form
	apply func(*Sim, *Event) error
}

func effect(change func(*Sim, *Event), required ...string) eventKind {
	return eventKind{Form{Required: required}, func(s *Sim, e *Event) error {
		change(s, e)
		return nil
	}}
}

var eventKinds = map[string]eventKind{
	"lose_localization":    effect(func(s *Sim, _ *Event) { s.SetLocalized(false) }),
	"restore_localization": effect(func(s *Sim, _ *Event) { s.SetLocalized(true) }),
	"lose_odometry":        effect(func(s *Sim, _ *Event) { s.SetOdometry(false) }),
	"restore_odometry":     effect(func(s *Sim, _ *Event) { s.SetOdometry(true) }),
	"lose_scan":            effect(func(s *Sim, _ *Event) { s.SetScan(false) }),
	"restore_scan":         effect(func(s *Sim, _ *Event) { s.SetScan(true) }),
	"battery":              effect(func(s *Sim, e *Event) { s.SetBattery(e.Percentage) }, "percentage"),
	"obstacle":             effect(func(s *Sim, e *Event) { s.AddObstacle(e.Box) }, "box"),
	"clear_obstacles":      effect(func(s *Sim, _ *Event) { s.ClearObstacles() }),
	"finish_short":         effect(func(s *Sim, e *Event) { s.FinishShort(e.Distance) }, "distance"),
	"goal_checker":         effect(func(s *Sim, e *Event) { s.SetGoalChecker(e.Distance) }, "distance"),
	"remove":               effect(func(s *Sim, e *Event) { s.Remove(e.Box) }, "box"),
	"stall_wheels":         effect(func(s *Sim, _ *Event) { s.SetStalled(true) }),
	"free_wheels":          effect(func(s *Sim, _ *Event) { s.SetStalled(false) }),
	"cut_corners":          effect(func(s *Sim, _ *Event) { s.CutCorners() }),
	"restart_localizer":    effect(func(s *Sim, _ *Event) { s.RestartLocalizer() }),
	"crash_localizer":      effect(func(s *Sim, e *Event) { s.CrashLocalizer(e.Seconds.Duration()) }, "seconds"),
	"republish_map":        effect(func(s *Sim, _ *Event) { s.RepublishMap() }),

	"carry": {Form{Required: []string{"pose"}}, func(s *Sim, e *Event) error { return s.Carry(*e.Pose) }},
	"mislocalize": {Form{[]string{"offset"}, []string{"seconds", "over"}}, func(s *Sim, e *Event) error {
		s.Mislocalize(e.Offset, e.Over.Duration(), e.Seconds.Duration())
		return nil
	}},

	"cancel_goals": {Form{Required: []string{"server"}}, func(s *Sim, e *Event) error { return s.CancelGoals(e.Server) }},
	"slow":         {Form{Required: []string{"server", "seconds"}}, func(s *Sim, e *Event) error { return s.Slow(e.Server, e.Seconds.Duration()) }},
	"fail":         {Form{[]string{"server"}, []string{"error_code"}}, func(s *Sim, e *Event) error { return s.Fail(e.Server, e.ErrorCode) }},
	"delay":        {Form{Required: []string{"server", "seconds"}}, func(s *Sim, e *Event) error { return s.Delay(e.Server, e.Seconds.Duration()) }},
	"kill":         {Form{Required: []string{"server"}}, func(s *Sim, e *Event) error { return s.Kill(e.Server) }},
	"heal":         {Form{Required: []string{"server"}}, func(s *Sim, e *Event) error { return s.Heal(e.Server) }},
}

// Check vets an event that was read from YAML.
func (e *Event) Check() error { return e.CheckAmong(nil) }

// CheckAmong is Check for a reader that has more kinds of event than the simulator.
func (e *Event) CheckAmong(more map[string]Form) error {
	if err := e.Require("do"); err != nil {
		return err
	}
	form, known := more[e.Do]
	if kind, ours := eventKinds[e.Do]; ours {
		form = kind.Form
	} else if !known {
		return e.Errorf("do", "%w", unknownEvent(e.Do, more))
	}
	for _, key := range e.Keys() {
		if !slices.Contains(slices.Concat(form.Required, form.Optional, []string{"at", "do"}), key) {
			return e.Errorf(key, "the event %s takes no key %q", e.Do, key)
		}
	}
	switch {
	case e.Percentage < 0 || e.Percentage > 1:
		return e.Errorf("percentage", "percentage must be from 0 to 1, not %v", e.Percentage)
	case !e.Offset.Finite():
		return e.Errorf("offset", "offset must be finite")
	case e.Distance < 0:
		return e.Errorf("distance", "distance must not be negative")
	}
	return e.Require(form.Required...)
}

func unknownEvent(name string, more map[string]Form) error {
	known := slices.AppendSeq(slices.Collect(maps.Keys(eventKinds)), maps.Keys(more))
	slices.Sort(known)
	return fmt.Errorf("unknown event %q%s", name, yamlfile.Choices(name, known))
}

// Apply makes an event happen now.
func (s *Sim) Apply(e *Event) error {
	kind, known := eventKinds[e.Do]
	if !known {
		return unknownEvent(e.Do, nil)
	}
	return kind.apply(s, e)
}

// openRemoteControl takes events as YAML text on sim/event.
func (s *Sim) openRemoteControl() {
	s.endpoints.Add(ros.Subscribe(s.node, msgs.StringMsg, "sim/event", ros.DefaultQoS, ros.Prompt, func(text *msgs.String) {
		if err := s.applyText(text.Data); err != nil {
			s.node.Log.Error(err.Error())
		}
	}))
}

func (s *Sim) applyText(text string) error {
	if len(text) > longestEventText {
		return fmt.Errorf("sim/event: an event has at most %d bytes, not %d", longestEventText, len(text))
	}
	var e Event
	if err := yamlfile.Decode("sim/event", []byte(text), &e); err != nil {
		return err
	}
	if err := s.Apply(&e); err != nil {
		return e.Errorf("server", "%w", err)
	}
	s.node.Log.Info(fmt.Sprintf("applied the event %q", text))
	return nil
}
