package dynamic

import (
	"fmt"
	"slices"
	"strings"

	"btnav/msgs"
	"btnav/msgs/internal/schema"
)

const (
	maxNesting   = 32
	maxLeastSize = 1 << 20 // of a message with every string and sequence empty
)

// layout says how one type lies in a Value: a primitive, a message, an array or a sequence.
type layout struct {
	name    string
	kind    schema.Kind // Nested for anything but a primitive
	shape   schema.Shape
	limit   int     // an array's length, or the bound of a sequence or a string
	element *layout // of an array or a sequence
	size    extent
	least   int // bytes on the wire
	nesting int

	// Of a message:
	members   []member
	constants map[string]string
	initial   Value
}

type member struct {
	name   string
	layout *layout
	offset extent
}

func (l *layout) isList() bool    { return l.element != nil }
func (l *layout) isMessage() bool { return l.kind == schema.Nested && !l.isList() }

// isTime reports whether the type is Time or Duration, which also count as a number of seconds.
func (l *layout) isTime() bool {
	return l.size == extent{bytes: 8} && (l.name == msgs.TimeMsg.Name || l.name == msgs.DurationMsg.Name)
}

// compile lays a message out. Outer lists the messages being compiled around it.
func (r *Resolver) compile(message *schema.Message, file string, outer []string) (*layout, error) {
	l := &layout{name: message.Name, constants: map[string]string{}}
	for _, constant := range message.Constants {
		if constant.Kind.IsNumber() {
			l.constants[constant.Name] = constant.Value
		}
	}
	fields := slices.DeleteFunc(slices.Clone(message.Fields), func(field schema.Field) bool {
		return !msgs.Distros(field.Distros).Has(r.distro.Layout())
	})
	names := map[string]bool{}
	for _, field := range fields {
		inner, err := r.compileField(field, append(outer, message.Name))
		switch {
		case err != nil:
		case names[field.Name]:
			err = fmt.Errorf("%s has two fields of this name", l.name)
		case l.least+inner.least > maxLeastSize:
			err = fmt.Errorf("%s takes more than the limit of %d MiB even when empty", l.name, maxLeastSize>>20)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %s: %w", file, field.Line, field.Name, err)
		}
		names[field.Name] = true
		l.members = append(l.members, member{field.Name, inner, l.size})
		l.size, l.least, l.nesting = l.size.plus(inner.size), l.least+inner.least, max(l.nesting, inner.nesting)
	}
	l.least, l.nesting = max(l.least, 1), l.nesting+1
	l.initial = allocate(l.size)
	for i, field := range fields {
		if err := l.members[i].setDefault(l.initial, field.Default); err != nil {
			return nil, fmt.Errorf("%s:%d: default of %s: %w", file, field.Line, field.Name, err)
		}
	}
	return l, nil
}

func (r *Resolver) compileField(field schema.Field, outer []string) (*layout, error) {
	element, err := r.compileElement(field, outer)
	if err != nil || field.Shape == schema.Single {
		return element, err
	}
	list := &layout{name: element.name + "[]", shape: field.Shape, limit: field.Len, element: element, size: extent{lists: 1},
		least: field.LeastSize(element.least), nesting: element.nesting}
	if field.Shape == schema.Array {
		list.name, list.size = fmt.Sprintf("%s[%d]", element.name, field.Len), element.size.times(field.Len)
	}
	return list, nil
}

func (r *Resolver) compileElement(field schema.Field, outer []string) (*layout, error) {
	l := &layout{name: field.Kind.String(), kind: field.Kind, limit: field.StringBound, least: field.Kind.Size()}
	switch field.Kind {
	case schema.Nested:
		return r.compileNested(field.Type, outer)
	case schema.WString:
		return nil, fmt.Errorf("%s is not supported, because middlewares encode it differently", l.name)
	case schema.String:
		l.size.texts = 1
	default:
		l.size.bytes = l.least
	}
	return l, nil
}

func (r *Resolver) compileNested(fullName string, outer []string) (*layout, error) {
	if slices.Contains(outer, fullName) {
		return nil, fmt.Errorf("%s contains itself", fullName)
	}
	l := r.layouts[fullName]
	if len(outer) >= maxNesting || l != nil && len(outer)+l.nesting > maxNesting {
		return nil, fmt.Errorf("messages are nested deeper than the limit of %d", maxNesting)
	}
	if l != nil {
		return l, nil
	}
	message, file, err := r.findMessage(fullName)
	if err != nil {
		return nil, err
	}
	if l, err = r.compile(message, file, outer); err == nil {
		r.layouts[fullName] = l
	}
	return l, err
}

// findMessage finds anything that travels as a message: pkg/msg/A, pkg/srv/B_Request, pkg/action/C_SendGoal_Request.
func (r *Resolver) findMessage(fullName string) (message *schema.Message, file string, err error) {
	name, err := parseTypeName(fullName, "msg")
	if err != nil {
		return nil, "", err
	}
	whole := name
	if name.category != "msg" {
		whole.name, _, _ = strings.Cut(name.name, "_")
	}
	in, err := r.find(whole)
	if err != nil {
		return nil, "", err
	}
	for _, message := range slices.Concat(in.Parts, in.Envelopes()) {
		if message.Name == name.String() {
			return message, in.File, nil
		}
	}
	return nil, "", fmt.Errorf("%s is not a message, nor a part of %s", name, nouns[name.category])
}
