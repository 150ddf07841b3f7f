// Package cstruct converts between CDR and the C struct of a message, which is the only form that
// rcl's services take. rmw_serialize and rmw_deserialize could, but they rebuild their description
// of the type on each call and allocate every string, which on a path costs more than sending it.
package cstruct

import "unsafe"

// Layout is a C type, flattened to the few copies that convert it: a stamped pose takes three.
// Numbers are copied as they are, so the machine must be little-endian.
type Layout struct {
	size  int
	steps []step
}

// step is a run of numbers if it has a width, a sequence if it has an element, and else a string.
type step struct {
	offset      int
	width, size int
	element     *Layout
}

// list is how a string or a sequence of rosidl begins.
type list struct {
	data           unsafe.Pointer
	size, capacity int
}

// Field is a member of a struct.
type Field struct {
	Offset int
	Type   *Layout
	// Count is the length of an array, or 1. A Sequence has none.
	Count    int
	Sequence bool
}

// Number is an integer, a float or a bool of so many bytes.
func Number(width int) *Layout {
	return &Layout{size: width, steps: []step{{width: width, size: width}}}
}

// String is a rosidl_runtime_c__String.
func String() *Layout { return &Layout{size: int(unsafe.Sizeof(list{})), steps: []step{{}}} }

// Struct is a message of size bytes.
func Struct(size int, fields []Field) *Layout {
	l := &Layout{size: size}
	for _, field := range fields {
		if field.Sequence {
			l.add(step{offset: field.Offset, element: field.Type})
			continue
		}
		for i := range field.Count {
			for _, s := range field.Type.steps {
				s.offset += field.Offset + i*field.Type.size
				l.add(s)
			}
		}
	}
	return l
}

// add joins numbers of one width that touch: CDR puts no padding between those either.
func (l *Layout) add(next step) {
	if n := len(l.steps); n > 0 {
		if last := &l.steps[n-1]; next.width > 0 && next.width == last.width && next.offset == last.offset+last.size {
			last.size += next.size
			return
		}
	}
	l.steps = append(l.steps, next)
}

// plainWidth is the width of the numbers that fill the type, or 0 if it holds anything else.
func (l *Layout) plainWidth() int {
	if len(l.steps) == 1 && l.steps[0].size == l.size {
		return l.steps[0].width
	}
	return 0
}
