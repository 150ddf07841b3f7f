package dynamic

import (
	"fmt"

	"btnav/msgs/internal/schema"
)

// Field is one place in the values of a Message. It is safe for concurrent use.
//
// The getters return false if the field is not of a kind that they read, or if an index in its path
// is past the end of a list. The setters lengthen such a list instead, unless the index is negative.
type Field struct {
	path      string
	message   *Message
	steps     []step
	layout    *layout
	constants map[string]string // of the message that declares the field
}

// Kind tells which of a Field's methods apply.
type Kind uint8

// The kinds.
const (
	KindBool    Kind = iota
	KindInteger      // of any width
	KindFloat
	KindTime // Time or Duration: a message, but also a number of seconds
	KindText
	KindList
	KindMessage
)

// Kind returns the kind of the field.
func (f *Field) Kind() Kind {
	switch l := f.layout; {
	case l.isList():
		return KindList
	case l.isTime():
		return KindTime
	case l.isMessage():
		return KindMessage
	case l.kind == schema.String:
		return KindText
	case l.kind == schema.Bool:
		return KindBool
	case l.isFloat():
		return KindFloat
	}
	return KindInteger
}

// Path returns the path that the field was compiled from.
func (f *Field) Path() string { return f.path }

// TypeName returns the field's type: "float64", "string[]" or "geometry_msgs/msg/Pose".
func (f *Field) TypeName() string { return f.layout.name }

// Bounded reports whether the field, or each of its elements, has a fixed or a greatest length.
func (f *Field) Bounded() bool {
	return f.layout.limit > 0 || f.layout.isList() && f.layout.element.limit > 0
}

// FieldNames returns the names of the message's own fields, in order.
func (m *Message) FieldNames() []string { return m.layout.memberNames() }

// Number reads a number, a bool as 0 or 1, or a time in seconds.
func (f *Field) Number(message *Value) (float64, bool) {
	v, ok := f.locate(message)
	if !ok || !f.layout.isNumeric() {
		return 0, false
	}
	return f.layout.number(v), true
}

// Bool reads a bool, or whether a number is other than 0.
func (f *Field) Bool(message *Value) (value, ok bool) {
	x, ok := f.Number(message)
	return x != 0, ok
}

// Text reads any field in the form that Set takes. It allocates, except for a string.
func (f *Field) Text(message *Value) (string, bool) {
	v, ok := f.locate(message)
	switch {
	case !ok:
		return "", false
	case f.layout.kind == schema.String:
		return v.texts[0], true
	}
	return string(f.layout.appendYAML(nil, v)), true
}

// Len reads the length of a list.
func (f *Field) Len(message *Value) (int, bool) {
	v, ok := f.locate(message)
	if !ok || !f.layout.isList() {
		return 0, false
	}
	_, count := f.layout.elements(v)
	return count, true
}

// Set replaces the field's value. A string takes the text as it is. A number may be the name of a
// constant of its message, and a time a number of seconds. A message or a list takes YAML, such as
// "{position: {x: 1}}" or "[a, b]", and whatever that leaves out returns to its default.
func (f *Field) Set(message *Value, text string) error {
	v, err := f.reach(message)
	if err == nil {
		err = f.layout.parse(v, text, f.constants)
	}
	return f.wrap(err)
}

// SetNumber sets a number, a bool from 0 or 1, or a time from seconds. A value that does not fit is an error.
func (f *Field) SetNumber(message *Value, x float64) error {
	if !f.layout.isNumeric() {
		return f.wrap(fmt.Errorf("%s is not a number", f.layout.name))
	}
	bits, err := f.layout.numberBits(x)
	if err != nil {
		return f.wrap(err)
	}
	v, err := f.reach(message)
	if err == nil {
		f.layout.setBits(v, bits)
	}
	return f.wrap(err)
}

// ParseNumber returns what Number would read after Set with this text, so that a comparison
// with a constant's name, or of 0.1 with a float32, comes out as its author meant.
func (f *Field) ParseNumber(text string) (float64, error) {
	if !f.layout.isNumeric() {
		return 0, f.wrap(fmt.Errorf("%s is not a number", f.layout.name))
	}
	v := Value{bytes: make([]byte, 8)}
	err := f.layout.parseScalar(v, text, f.constants)
	return f.layout.number(v), f.wrap(err)
}

func (f *Field) wrap(err error) error {
	if err == nil || f.path == "" {
		return err
	}
	return fmt.Errorf("field %.120s: %w", f.path, err)
}
