package dynamic

import (
	"slices"

	"btnav/msgs/internal/schema"
)

// Value is one message. Use it only with the Message that made it, and that Message's Fields.
// The zero Value stands for the type's defaults. Copies share their contents, as slices do; see Clone.
//
// A message is stored flat, nested messages and arrays included, so that a field is a fixed offset
// and a long path or an image takes about the room that it took on the wire.
type Value struct {
	bytes []byte // numbers and bools, little endian and unaligned
	texts []string
	lists []Value // the sequences, each with its elements end to end
	count int     // of a sequence
}

// extent is a size or an offset in each of the three stores of a Value.
type extent struct{ bytes, texts, lists int }

func (a extent) plus(b extent) extent {
	return extent{a.bytes + b.bytes, a.texts + b.texts, a.lists + b.lists}
}

func (a extent) times(n int) extent { return extent{a.bytes * n, a.texts * n, a.lists * n} }

func allocate(size extent) Value {
	return Value{bytes: make([]byte, size.bytes), texts: make([]string, size.texts), lists: make([]Value, size.lists)}
}

func (v Value) size() extent { return extent{len(v.bytes), len(v.texts), len(v.lists)} }

// at returns a view of v from an offset on.
func (v Value) at(offset extent) Value {
	return Value{bytes: v.bytes[offset.bytes:], texts: v.texts[offset.texts:], lists: v.lists[offset.lists:]}
}

// resize keeps what v holds. What it adds may be left over from earlier use.
func (v *Value) resize(size extent) {
	v.bytes, v.texts, v.lists = resized(v.bytes, size.bytes), resized(v.texts, size.texts), resized(v.lists, size.lists)
}

func resized[T any](s []T, n int) []T { return slices.Grow(s, max(0, n-len(s)))[:n] }

// Clone returns a copy that shares nothing with v.
func (v Value) Clone() Value {
	var clone Value
	clone.CopyFrom(v)
	return clone
}

// CopyFrom makes v equal to source, in the room that v already has if that is enough.
func (v *Value) CopyFrom(source Value) {
	v.resize(source.size())
	v.count = source.count
	v.overwrite(source)
}

// overwrite copies source over the start of a view.
func (v Value) overwrite(source Value) {
	copy(v.bytes, source.bytes)
	copy(v.texts, source.texts)
	for i := range source.lists {
		v.lists[i].CopyFrom(source.lists[i])
	}
}

func (l *layout) readable(v *Value) Value {
	if v.size() != l.size {
		return l.initial
	}
	return *v
}

func (l *layout) writable(v *Value) Value {
	if v.size() != l.size {
		v.CopyFrom(l.initial)
	}
	return *v
}

// elements returns the elements of an array or a sequence, and their number.
func (l *layout) elements(v Value) (Value, int) {
	if l.shape == schema.Array {
		return v, l.limit
	}
	return v.lists[0], v.lists[0].count
}

// nth returns a view of one of the elements, which have this layout.
func (l *layout) nth(elements Value, index int) Value { return elements.at(l.size.times(index)) }

// setCount changes the length of a sequence, leaving new elements for the caller to fill.
func (l *layout) setCount(v Value, count int) {
	v.lists[0].resize(l.element.size.times(count))
	v.lists[0].count = count
}

// extend lengthens a sequence with elements that hold their defaults.
func (l *layout) extend(v Value, count int) {
	_, before := l.elements(v)
	l.setCount(v, count)
	for i := before; i < count; i++ {
		l.element.reset(l.element.nth(v.lists[0], i))
	}
}

// reset restores the type's defaults.
func (l *layout) reset(v Value) {
	switch {
	case l.shape == schema.Sequence:
		l.setCount(v, 0)
	case l.shape == schema.Array:
		for i := range l.limit {
			l.element.reset(l.element.nth(v, i))
		}
	case l.isMessage():
		v.overwrite(l.initial)
	default:
		clear(v.bytes[:l.size.bytes])
		clear(v.texts[:l.size.texts])
	}
}
