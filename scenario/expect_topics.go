package scenario

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"btnav/internal/yamlfile"
	"btnav/msgs"
	"btnav/msgs/dynamic"
	"btnav/ros"
	"btnav/sim"
)

// TopicExpectation is about the messages on a topic that At and Message pick out.
type TopicExpectation struct {
	yamlfile.Place
	Topic   string  `yaml:"topic"`
	Type    string  `yaml:"type"` // "" means std_msgs/String
	At      *Range  `yaml:"at"`
	Message Pattern `yaml:"message"`
	Count   *Range  `yaml:"count"` // nil means one or more
	// Each must fit every one of them, and Last the last.
	Each Pattern `yaml:"each"`
	Last Pattern `yaml:"last"`
}

// Check vets what was read from YAML.
func (e *TopicExpectation) Check() error { return e.Require("topic") }

// listener judges the messages as they come, and so keeps none but a few to show.
type listener struct {
	*TopicExpectation
	subscription *ros.Subscription
	typeName     string
	heard, count int
	latest, last heardMessage // of all, and of those picked
	misfit       *heardMessage
}

type heardMessage struct {
	at     time.Duration
	fields sim.Fields
}

func (m heardMessage) String() string {
	return fmt.Sprintf("%.300s at %s", asJSON(m.fields), seconds(m.at))
}

func (w *World) listen(e *TopicExpectation) error {
	kind, err := dynamic.FromEnvironment(w.scenario.Distro).Message(cmp.Or(e.Type, msgs.StringMsg.Name))
	if err != nil {
		return e.Errorf("type", "%w", err)
	}
	for _, pattern := range []Pattern{e.Message, e.Each, e.Last} {
		for _, name := range slices.Sorted(maps.Keys(pattern)) {
			if !slices.Contains(kind.FieldNames(), name) {
				return e.Errorf("", "%s has no field %q%s", kind.Type.Name, name, yamlfile.Choices(name, kind.FieldNames()))
			}
		}
	}
	l := &listener{TopicExpectation: e, typeName: kind.Type.Name}
	qos := ros.QoS{Depth: 1000, BestEffort: true} // matches every publisher
	l.subscription, err = ros.Subscribe(w.Client, kind.Type, e.Topic, qos, ros.Prompt, func(message *dynamic.Value) {
		l.hear(heardMessage{w.Now(), sim.FieldsOf(kind, message)})
	})
	if err != nil {
		return e.Errorf("topic", "%w", err)
	}
	w.listeners = append(w.listeners, l)
	return nil
}

func (l *listener) hear(m heardMessage) {
	l.heard, l.latest = l.heard+1, m
	if !l.At.holdsTime(m.at) || !fits(sim.Fields(l.Message), m.fields) {
		return
	}
	l.count, l.last = l.count+1, m
	if l.misfit == nil && !fits(sim.Fields(l.Each), m.fields) {
		l.misfit = &m
	}
}

func (l *listener) judge(r *Report) {
	// With a misspelt topic or the wrong type, "no messages" would always hold.
	if l.heard == 0 && !l.subscription.Matched() {
		r.failf(l.Place, "topic", "nobody publishes %s on %s", l.typeName, l.Topic)
		return
	}
	which := " on " + l.Topic + clause(" at %v s", l.At)
	if l.Message != nil {
		which += " with " + asJSON(l.Message)
	}
	if count := cmp.Or(l.Count, &atLeastOne); !count.Holds(float64(l.count)) {
		evidence := ""
		if l.heard > 0 {
			evidence = fmt.Sprintf(" of %d in all; the last was %v", l.heard, l.latest)
		}
		r.failf(l.Place, "count", "expected %v messages%s, but there were %d%s", count, which, l.count, evidence)
	}
	if l.misfit != nil {
		r.failf(l.Place, "each", "expected each message%s to have %s, but there was %v", which, asJSON(l.Each), l.misfit)
	}
	if l.count > 0 && !fits(sim.Fields(l.Last), l.last.fields) {
		r.failf(l.Place, "last", "expected the last message%s to have %s, but it was %v", which, asJSON(l.Last), l.last)
	}
}
