package dynamic

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"btnav/msgs/internal/schema"
)

// Plain copies a bool, a number or a string, or a slice of those, into and out of a field of the
// same type. Every value fits, so neither way can fail.
type Plain struct{ field *Field }

// BindPlain checks that a Go type can stand for the field, which must have no bound and no index.
func BindPlain(f *Field, typ reflect.Type) (Plain, error) {
	name := typ.Kind().String() // Go and ROS call their numbers, bools and strings the same
	if typ.Kind() == reflect.Slice {
		name = typ.Elem().Kind().String() + "[]"
	}
	if name != f.TypeName() || f.Bounded() || strings.Contains(f.path, "[") {
		return Plain{}, fmt.Errorf("%s is a %s, which a Go %s cannot stand for", f.path, f.TypeName(), typ)
	}
	return Plain{f}, nil
}

// Set writes the field.
func (p Plain) Set(message *Value, from reflect.Value) {
	v, _ := p.field.reach(message) // only an index can be out of reach
	p.field.layout.setPlain(v, from)
}

// Get reads the field.
func (p Plain) Get(message *Value, into reflect.Value) {
	v, _ := p.field.locate(message)
	p.field.layout.getPlain(v, into)
}

func (l *layout) setPlain(v Value, from reflect.Value) {
	switch {
	case l.isList():
		l.setCount(v, from.Len())
		for i := range from.Len() {
			l.element.setPlain(l.element.nth(v.lists[0], i), from.Index(i))
		}
	case l.kind == schema.String:
		v.texts[0] = from.String()
	case l.kind == schema.Bool && from.Bool():
		l.setBits(v, 1)
	case l.kind == schema.Bool:
		l.setBits(v, 0)
	case l.kind == schema.Float32:
		l.setBits(v, uint64(math.Float32bits(float32(from.Float()))))
	case l.kind == schema.Float64:
		l.setBits(v, math.Float64bits(from.Float()))
	case l.isSigned():
		l.setBits(v, uint64(from.Int()))
	default:
		l.setBits(v, from.Uint())
	}
}

func (l *layout) getPlain(v Value, into reflect.Value) {
	switch {
	case l.isList():
		elements, count := l.elements(v)
		into.Set(reflect.MakeSlice(into.Type(), count, count))
		for i := range count {
			l.element.getPlain(l.element.nth(elements, i), into.Index(i))
		}
	case l.kind == schema.String:
		into.SetString(v.texts[0])
	case l.kind == schema.Bool:
		into.SetBool(l.bits(v) != 0)
	case l.isFloat():
		into.SetFloat(l.number(v))
	case l.isSigned():
		into.SetInt(l.signed(v))
	default:
		into.SetUint(l.bits(v))
	}
}
