package generic

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"btnav/bt"
	"btnav/internal/suggest"
	"btnav/msgs/dynamic"
)

// setting is an attribute of a generic node. Its port has the same name, or the name that a
// declaration gave it, or stands in for a value that the declaration fixed.
type setting struct {
	*bt.Port
	name  string
	node  *bt.Node
	fixed bool
}

func (s *setting) hasValue() bool { return s != nil && (s.Entry != nil || s.Literal != "") }

// settingError lets a declaration blame the line of the setting.
type settingError struct {
	setting *setting
	error
}

func (e settingError) Error() string { return fmt.Sprintf("%.80s: %v", e.setting.Name, e.error) }
func (e settingError) Unwrap() error { return e.error }

func (s *setting) blame(err error) error {
	if err == nil {
		return nil
	}
	return settingError{s, err}
}

// bind ties a typed field to the setting's key or literal.
func (s *setting) bind(field bt.Field) error {
	if s.fixed {
		return errors.New("a fixed value is written in YAML, with the names of the fields")
	}
	return errors.Unwrap(bt.Bind(s.node, s.Name, field))
}

// settings is what every generic node embeds: its attributes, whichever way they were given.
type settings struct {
	form     *form
	declared *declaration // nil for a generic node under its own name
	all      []*setting
}

// Init implements bt.Initializer.
func (s *settings) Init(n *bt.Node) error {
	ports := n.Ports()
	for i := range ports {
		name := ports[i].Name
		if s.declared != nil {
			name = s.declared.meaning(name)
		}
		if name != ignored && (ports[i].Given() || ports[i].HasDefault || !slices.Contains(s.form.kept, ports[i].Name)) {
			s.all = append(s.all, &setting{Port: &ports[i], name: name, node: n})
		}
	}
	if s.declared != nil {
		s.all = append(s.all, s.declared.fixedSettings(n)...)
	}
	for _, each := range s.all {
		if err := s.form.admit(each); err != nil {
			return err
		}
	}
	return nil
}

func (f *form) admit(s *setting) error {
	if err := f.check(s.name); err != nil {
		return err
	}
	if s.Entry != nil && strings.Contains(s.Key, ": ") {
		s.Literal, s.Key, s.Entry = "{"+s.Key+"}", "", nil // a YAML mapping, in braces as a key is
	}
	if !f.writes(s.name) {
		return nil
	}
	if s.Literal != "" {
		return s.blame(fmt.Errorf("an output needs a key in braces, not %.40q", s.Literal))
	}
	if s.Direction != bt.Output {
		s.Direction = bt.Output // an undeclared attribute has a model of its own
	}
	return nil
}

// check refuses a name that is no attribute of this node.
func (f *form) check(name string) error {
	part, path, _ := strings.Cut(name, ".")
	parts, known := slices.Concat(f.inputs, f.outputs), slices.Clone(f.kept)
	for _, option := range f.options {
		known = append(known, option.Name)
	}
	if slices.Contains(parts, part) || slices.Contains(known, name) {
		return nil
	}
	hint := suggest.Hint(name, known)
	if nearest, ok := suggest.Nearest(part, parts); ok && path != "" {
		hint = fmt.Sprintf("; did you mean %.80q?", nearest+"."+path)
	} else if hint == "" {
		hint = fmt.Sprintf("; %s takes %s, and %s.FIELD", f.id, strings.Join(known, ", "), strings.Join(parts, ".FIELD, "))
	}
	return fmt.Errorf("unknown port %.80q%s", name, hint)
}

func (f *form) writes(name string) bool {
	part, _, _ := strings.Cut(name, ".")
	return slices.Contains(f.outputs, part) || name == "error_code_id" || name == "error_msg"
}

// get returns the setting of that name, or nil if it has no value.
func (s *settings) get(name string) *setting {
	for _, each := range s.all {
		if each.name == name && each.hasValue() {
			return each
		}
	}
	return nil
}

// literal reads a setting that is needed at load, and so cannot be a key.
func literal[T any](s *settings, name string, fallback T, parse func(string) (T, error)) (T, error) {
	given := s.get(name)
	switch {
	case given == nil:
		return fallback, nil
	case given.Entry != nil:
		return fallback, given.blame(errors.New("is needed at load, so it cannot be a key"))
	}
	value, err := parse(strings.TrimSpace(given.Literal))
	return value, given.blame(err)
}

func required[T any](s *settings, name string, parse func(string) (T, error)) (value T, err error) {
	if s.get(name) == nil {
		return value, fmt.Errorf("%s is not given", name)
	}
	return literal(s, name, value, parse)
}

func parseName(text string) (string, error) { return text, nil }

func parseBool(text string) (bool, error) {
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, fmt.Errorf("%.40q is neither true nor false", text)
	}
	return value, nil
}

// lend gives one of the shared leaf's own ports the value that a declaration has for it.
func (s *settings) lend(name string, field bt.Field) error {
	given := s.get(name)
	switch {
	case given == nil || given.Port == given.node.Port(name):
		return nil
	case !given.fixed:
		return given.blame(given.bind(field))
	}
	given.node.Port(name).Literal = given.Literal
	return given.blame(errors.Unwrap(bt.Bind(given.node, name, field)))
}

// XML has no brackets in attribute names, so an index is written as one more name.
var indexSegment = regexp.MustCompile(`\.(-?\d+)\b`)

func fieldAt(message *dynamic.Message, path string) (*dynamic.Field, error) {
	return message.Field(indexSegment.ReplaceAllString(path, "[$1]"))
}

// eachField visits the settings that name a field of one part, a whole before what is inside it.
// Those without a value are only checked.
func (s *settings) eachField(part string, message *dynamic.Message, visit func(*setting, *dynamic.Field) error) error {
	byName := slices.SortedStableFunc(slices.Values(s.all), func(a, b *setting) int { return strings.Compare(a.name, b.name) })
	for _, each := range byName {
		head, path, _ := strings.Cut(each.name, ".")
		if head != part {
			continue
		}
		field, err := fieldAt(message, path)
		if err == nil && each.hasValue() {
			err = visit(each, field)
		}
		if err != nil {
			return each.blame(err)
		}
	}
	return nil
}
