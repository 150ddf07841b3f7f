package schema

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// fieldSyntax is ROS's `type[<=bound][[N]|[<=N]|[]] name [default]`.
var fieldSyntax = regexp.MustCompile(
	`^([A-Za-z]\w*(?:/[A-Za-z]\w*){0,2})(?:<=([1-9]\d{0,8}))?(\[(?:(<=)?([1-9]\d{0,8}))?\])?\s+([A-Za-z]\w*)(?:\s+(.*))?$`)

// parseField reads one field. A nested type's name is left as written.
func parseField(text string, line int) (Field, error) {
	match := fieldSyntax.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return Field{}, fmt.Errorf("expected a field such as \"float64[] name\", found %.60q", text)
	}
	typeName, stringBound, brackets, atMost, length := match[1], match[2], match[3], match[4], match[5]
	field := Field{Name: match[6], Kind: kindOf(typeName), Default: match[7], Distros: AllDistros, Line: line}
	if field.Kind == Nested {
		field.Type = typeName
	}
	if stringBound != "" && field.Kind != String && field.Kind != WString {
		return Field{}, fmt.Errorf("field %s: only a string can have a bound on its length", field.Name)
	}
	// The syntax admits only numbers that fit, and a missing one means 0.
	field.StringBound, _ = strconv.Atoi(stringBound)
	field.Len, _ = strconv.Atoi(length)
	switch {
	case length != "" && atMost == "":
		field.Shape = Array
	case brackets != "":
		field.Shape = Sequence
	}
	return field, nil
}

// parts walks through the parts of an interface, which lines of "---" separate.
type parts struct {
	in    *Interface
	index int
}

func (p *parts) current() *Message { return p.in.Parts[p.index] }

func (p *parts) advance() error {
	if p.index++; p.index == len(p.in.Parts) {
		return p.miscounted()
	}
	return nil
}

func (p *parts) finish() error {
	if p.in != nil && p.index != len(p.in.Parts)-1 {
		return p.miscounted()
	}
	return nil
}

func (p *parts) miscounted() error {
	return fmt.Errorf("%s must have exactly %d \"---\" line(s)", p.in.Name, len(p.in.Parts)-1)
}

// LeastSize is the fewest bytes that the field takes, given the same of one element.
func (f Field) LeastSize(element int) int {
	switch f.Shape {
	case Array:
		return f.Len * element
	case Sequence:
		return 4
	}
	return element
}
