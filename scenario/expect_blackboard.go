package scenario

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"btnav/bt"
	"btnav/internal/suggest"
	"btnav/internal/yamlfile"
	"btnav/sim"
)

// KeyExpectation is about one key on the blackboard of the tree that ran last.
type KeyExpectation struct {
	yamlfile.Place
	Key string `yaml:"key"`
	// Subtree is the ID of the subtree that has the key; "" means the main tree.
	Subtree string `yaml:"subtree"`
	// At is when to look; nil means at the end of the run.
	At       *sim.Seconds `yaml:"at"`
	Equals   *string      `yaml:"equals"`
	Contains []string     `yaml:"contains"`
	In       *Range       `yaml:"in"`
	Set      *bool        `yaml:"set"` // nil means true
}

// Check vets what was read from YAML.
func (e *KeyExpectation) Check() error {
	if !e.wantsValue() && (e.Equals != nil || e.Contains != nil || e.In != nil) {
		return errors.New("a key that is not set has no value to compare")
	}
	return e.Require("key")
}

func (e *KeyExpectation) wantsValue() bool { return e.Set == nil || *e.Set }

// watchKey looks at a key at its time. Until then, it counts as an event that is yet to happen.
func (w *World) watchKey(e *KeyExpectation) {
	if e.At != nil {
		w.schedule(e.At.Duration(), func() {
			if err := e.inspect(w.history.latest); err != nil {
				w.history.failures = append(w.history.failures, err.Error())
			}
		})
	}
}

func (e *KeyExpectation) inspect(tree *bt.Tree) error {
	entry, err := e.find(tree)
	if err != nil {
		return err
	}
	text, wanted := entry.Text(), ""
	number := numberIn(text)
	switch {
	case !e.wantsValue() && entry.IsSet():
		wanted = "have no value"
	case !e.wantsValue():
	case !entry.IsSet():
		wanted = "have a value"
	case e.Equals != nil && text != *e.Equals && !(math.Abs(number-numberIn(*e.Equals)) <= numberTolerance):
		wanted = fmt.Sprintf("be %q", *e.Equals)
	case !e.In.Holds(number):
		wanted = fmt.Sprint("be ", e.In)
	case slices.ContainsFunc(e.Contains, func(part string) bool { return !mentions(text, part) }):
		wanted = fmt.Sprintf("contain %q", e.Contains)
	}
	if wanted == "" {
		return nil
	}
	when, got := "the end", "it had none"
	if e.At != nil {
		when = seconds(e.At.Duration())
	}
	if entry.IsSet() {
		got = fmt.Sprintf("it was %.300q", text)
	}
	return e.Errorf("key", "expected the key %q to %s at %s, but %s", e.Key, wanted, when, got)
}

// numberIn takes true for 1 and false for 0, as scripts do, and any other text for NaN.
func numberIn(text string) float64 {
	if number, isBool := map[string]float64{"true": 1, "false": 0}[text]; isBool {
		return number
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return number
}

func (e *KeyExpectation) find(tree *bt.Tree) (*bt.Entry, error) {
	if tree == nil {
		return nil, e.Errorf("key", "no tree had run, so there is no key %q", e.Key)
	}
	board := tree.Blackboard()
	if e.Subtree != "" {
		i := slices.IndexFunc(tree.Subtrees(), func(s *bt.Subtree) bool { return s.ID == e.Subtree })
		if i < 0 {
			return nil, e.Errorf("subtree", "the tree %s has no subtree %q", tree.ID(), e.Subtree)
		}
		board = tree.Subtrees()[i].Blackboard
	}
	if entry, exists := board.Lookup(e.Key); exists {
		return entry, nil
	}
	var known []string
	for _, entry := range board.Entries() {
		known = append(known, entry.Key())
	}
	return nil, e.Errorf("key", "the tree %s has no key %q%s", tree.ID(), e.Key, suggest.Hint(e.Key, known))
}
