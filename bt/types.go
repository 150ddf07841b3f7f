package bt

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"btnav/bt/internal/literal"
	"btnav/bt/internal/script"
)

// typeTable knows how each Go type is named, read from text and written as text.
type typeTable struct {
	named map[reflect.Type]namedType
	enums map[string]int64
}

type namedType struct {
	name   string
	parse  func(text string, into reflect.Value) error
	format func(reflect.Value) string
}

// RegisterType names T in messages and models, and gives it literals and a text form.
// Either function may be nil.
func RegisterType[T any](reg *Registry, name string, parse func(string) (T, error), format func(T) string) {
	named := namedType{name: name}
	if parse != nil {
		named.parse = func(text string, into reflect.Value) error {
			value, err := parse(text)
			return keep(func(v T) { *into.Addr().Interface().(*T) = v }, value, err)
		}
	}
	if format != nil {
		named.format = func(v reflect.Value) string { return format(*v.Addr().Interface().(*T)) }
	}
	reg.types.named[reflect.TypeFor[T]()] = named
}

// builtinNames are the C++ spellings that Groot2 and Nav2's documentation use.
var builtinNames = map[reflect.Kind]string{reflect.Float64: "double", reflect.Float32: "float"}

func (t *typeTable) name(typ reflect.Type) string {
	if named, ok := t.named[typ]; ok {
		return named.name
	}
	if typ.Kind() == reflect.Slice {
		return "vector<" + t.name(typ.Elem()) + ">"
	}
	if name, ok := builtinNames[typ.Kind()]; ok {
		return name
	}
	return typ.String()
}

// isScalar reports whether a script can hold the type: a bool, a number or a string.
func isScalar(typ reflect.Type) bool {
	return reflect.Bool <= typ.Kind() && typ.Kind() <= reflect.Float64 || isString(typ)
}

func isString(typ reflect.Type) bool { return typ.Kind() == reflect.String }

// parse reads text into an addressable value, which it leaves alone unless the error is usable.
func (t *typeTable) parse(text string, into reflect.Value) error {
	if document, ok := strings.CutPrefix(text, "json:"); ok && !isString(into.Type()) {
		parsed := reflect.New(into.Type())
		err := json.Unmarshal([]byte(document), parsed.Interface())
		return keep(into.Set, parsed.Elem(), err)
	}
	if named := t.named[into.Type()]; named.parse != nil {
		return named.parse(text, into)
	}
	if value, ok := t.enums[text]; ok && (into.CanInt() || into.CanUint()) {
		return t.store(script.Int(value), into)
	}
	switch {
	case into.Kind() == reflect.String:
		return keep(into.SetString, text, nil)
	case into.Kind() == reflect.Bool:
		value, err := literal.Bool(text)
		return keep(into.SetBool, value, err)
	case into.CanInt():
		value, err := literal.Int(text, into.Type().Bits())
		return keep(into.SetInt, value, err)
	case into.CanUint():
		value, err := literal.Uint(text, into.Type().Bits())
		return keep(into.SetUint, value, err)
	case into.CanFloat():
		value, err := literal.Float(text, into.Type().Bits())
		return keep(into.SetFloat, value, err)
	case into.Kind() == reflect.Slice:
		list, err := t.parseList(literal.Split(text), into.Type())
		return keep(into.Set, list, err)
	}
	return errors.New("this type has no literals; name a blackboard entry, as in {key}")
}

func keep[T any](set func(T), value T, err error) error {
	if literal.Usable(err) {
		set(value)
	}
	return err
}

func (t *typeTable) parseList(items []string, typ reflect.Type) (list reflect.Value, trailing error) {
	list = reflect.MakeSlice(typ, len(items), len(items))
	for i, item := range items {
		if err := t.parse(item, list.Index(i)); !literal.Usable(err) {
			return list, fmt.Errorf("item %d: %w", i+1, err)
		} else if err != nil {
			trailing = err
		}
	}
	return list, trailing
}

// format returns the text form of an addressable value, if its type has one.
func (t *typeTable) format(v reflect.Value) (string, bool) {
	if named := t.named[v.Type()]; named.format != nil {
		return named.format(v), true
	}
	switch {
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), true
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), true
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), true
	case v.Kind() == reflect.Slice:
		items := make([]string, v.Len())
		for i := range items {
			var ok bool
			if items[i], ok = t.format(v.Index(i)); !ok {
				return "", false
			}
		}
		return strings.Join(items, ";"), true
	}
	value, ok := scalarOf(v)
	return value.String(), ok
}

func scalarOf(v reflect.Value) (script.Value, bool) {
	switch {
	case v.CanFloat():
		return script.Real(v.Float()), true
	case v.CanInt():
		return script.Int(v.Int()), true
	case v.Kind() == reflect.String:
		return script.Text(v.String()), true
	case v.Kind() == reflect.Bool && v.Bool():
		return script.Int(1), true
	case v.Kind() == reflect.Bool:
		return script.Int(0), true
	case v.CanUint() && v.Uint() > math.MaxInt64:
		return script.Real(float64(v.Uint())), true
	case v.CanUint():
		return script.Int(int64(v.Uint())), true
	}
	return script.Value{}, false
}

var errLossy = errors.New("the value does not fit")

// store converts a scalar into an addressable value, which it leaves alone on an error.
func (t *typeTable) store(v script.Value, into reflect.Value) error {
	whole, isWhole := v.Whole()
	switch {
	case into.Kind() == reflect.String:
		into.SetString(v.String())
	case !v.IsNumber() || !isScalar(into.Type()):
		if err := t.parse(v.String(), into); !literal.Usable(err) {
			return err
		}
	case into.CanFloat() && !into.OverflowFloat(v.Float()):
		into.SetFloat(v.Float())
	case isWhole && into.CanInt() && !into.OverflowInt(whole):
		into.SetInt(whole)
	case isWhole && into.CanUint() && whole >= 0 && !into.OverflowUint(uint64(whole)):
		into.SetUint(uint64(whole))
	case isWhole && into.Kind() == reflect.Bool && (whole == 0 || whole == 1):
		into.SetBool(whole == 1)
	default:
		return errLossy
	}
	return nil
}

// convert copies one addressable value into another of any compatible type.
func (t *typeTable) convert(from, into reflect.Value) error {
	if from.Type() == into.Type() {
		into.Set(from)
		return nil
	}
	if v, ok := scalarOf(from); ok {
		return t.store(v, into)
	}
	if isString(into.Type()) {
		if text, ok := t.format(from); ok {
			into.SetString(text)
			return nil
		}
	}
	return errLossy
}
