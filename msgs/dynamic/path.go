package dynamic

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"btnav/internal/suggest"
	"btnav/msgs/internal/schema"
)

// step moves to an offset and then, if list is set, into one of the elements there.
type step struct {
	offset extent
	list   *layout
	index  int // from the end if negative
}

var segmentSyntax = regexp.MustCompile(`^(\w+)(?:\[(-?\d{1,9})\])?$`)

// Field compiles a path such as "pose.position.x" or "poses[0].header.frame_id".
// A negative index counts from the end, and the empty path is the whole message.
func (m *Message) Field(path string) (*Field, error) {
	f := &Field{path: strings.TrimSpace(path), message: m, layout: m.layout}
	if f.path == "" {
		return f, nil
	}
	for segment := range strings.SplitSeq(f.path, ".") {
		if err := f.descend(segment); err != nil {
			return nil, f.wrap(err)
		}
	}
	return f, nil
}

func (f *Field) descend(segment string) error {
	match := segmentSyntax.FindStringSubmatch(segment)
	if match == nil {
		return fmt.Errorf("expected a field such as name or name[0], found %.40q", segment)
	}
	m, err := f.layout.member(match[1])
	if err != nil {
		return err
	}
	f.constants, f.layout = f.layout.constants, m.layout
	next := step{offset: m.offset}
	if match[2] != "" {
		next.list = m.layout
		next.index, _ = strconv.Atoi(match[2]) // the syntax admits only numbers that fit
		if !m.layout.isList() {
			return fmt.Errorf("%s is a %s, not a list", m.name, m.layout.name)
		}
		if limit := m.layout.limit; limit > 0 && (next.index >= limit || next.index < -limit) {
			return fmt.Errorf("%s holds at most %d elements", m.name, limit)
		}
		f.layout = m.layout.element
	}
	f.steps = append(f.steps, next)
	return nil
}

func (l *layout) member(name string) (member, error) {
	for _, m := range l.members {
		if m.name == name {
			return m, nil
		}
	}
	advice := ""
	if names := l.memberNames(); len(names) > 0 {
		advice = cmp.Or(suggest.Hint(name, names), "; it has "+strings.Join(names, ", "))
	} else if l.isList() {
		advice = "; pick an element first, as in [0]"
	}
	return member{}, fmt.Errorf("%s has no field %.40q%s", l.name, name, advice)
}

func (l *layout) memberNames() []string {
	names := make([]string, len(l.members))
	for i, m := range l.members {
		names[i] = m.name
	}
	return names
}

// enter returns the element that the step names, or false if the list is too short.
func (s step) enter(v Value) (Value, bool) {
	elements, count := s.list.elements(v)
	index := s.index
	if index < 0 {
		index += count
	}
	if index < 0 || index >= count {
		return Value{}, false
	}
	return s.list.element.nth(elements, index), true
}

// locate returns a view of the field for reading, or false if a list on the way is too short.
func (f *Field) locate(message *Value) (v Value, ok bool) {
	v = f.message.layout.readable(message)
	for _, s := range f.steps {
		if v = v.at(s.offset); s.list != nil {
			if v, ok = s.enter(v); !ok {
				return v, false
			}
		}
	}
	return v, true
}

// reach returns a view of the field for writing, lengthening the lists on the way as needed.
func (f *Field) reach(message *Value) (Value, error) {
	v := f.message.layout.writable(message)
	for _, s := range f.steps {
		if v = v.at(s.offset); s.list == nil {
			continue
		}
		if _, count := s.list.elements(v); s.list.shape == schema.Sequence && s.index >= count {
			if (s.index+1-count)*s.list.element.least > maxListsSize {
				return v, errListsTooLarge
			}
			s.list.extend(v, s.index+1)
		}
		var ok bool
		if v, ok = s.enter(v); !ok {
			return v, fmt.Errorf("the list is too short for [%d]", s.index)
		}
	}
	return v, nil
}
