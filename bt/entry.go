package bt

import (
	"fmt"
	"reflect"

	"btnav/bt/internal/script"
)

// Entry is one value on a blackboard. The ports that are bound to it decide its type. An entry
// that only scripts and text ports use has none, and holds a number or a string.
type Entry struct {
	set     bool
	origin  Origin
	version uint64
	value   reflect.Value // addressable; invalid while the entry has no type
	loose   script.Value  // the content while it has none
	exists  bool          // a script may assign it with =
	rank    int           // of the port that gave it its type
	key     string
	board   *Blackboard
	users   []rebinder
}

// rebinder is a port or slot that holds a pointer into an entry's storage.
type rebinder interface{ rebind() }

// Key returns the entry's name on the blackboard that owns it.
func (e *Entry) Key() string { return e.key }

// Blackboard returns the blackboard that owns the entry.
func (e *Entry) Blackboard() *Blackboard { return e.board }

// Version counts the changes to the entry: writes, and unsetting it.
func (e *Entry) Version() uint64 { return e.version }

// IsSet reports whether the entry holds a value.
func (e *Entry) IsSet() bool { return e.set }

// TypeName returns the name of the entry's type, or "" if it has none yet.
func (e *Entry) TypeName() string {
	if e.value.IsValid() {
		return e.board.types.name(e.value.Type())
	}
	return [...]string{"", "int", "double", "string"}[e.loose.Kind()]
}

// Text returns the value for display: "" if it is unset, and <type> if its type has no text form.
func (e *Entry) Text() string {
	if !e.set {
		return ""
	}
	if text, ok := e.board.types.format(e.content()); ok {
		return text
	}
	return "<" + e.TypeName() + ">"
}

// Value returns a shallow copy of the content, for code that learns types only at run time.
func (e *Entry) Value() (any, bool) {
	if !e.set {
		return nil, false
	}
	return e.content().Interface(), true
}

// SetValue writes a value of any type that converts to the entry's.
func (e *Entry) SetValue(value any) error {
	if value == nil {
		e.Unset()
		return nil
	}
	return e.write(addressable(value))
}

// SetText writes text, which is parsed if the entry has a type.
func (e *Entry) SetText(text string) error { return e.store(script.Text(text)) }

// Unset empties the entry.
func (e *Entry) Unset() {
	if !e.set {
		return
	}
	e.set, e.loose, e.origin = false, script.Value{}, 0
	e.version++
	if e.value.IsValid() {
		e.value.SetZero()
	}
}

func addressable(value any) reflect.Value {
	v := reflect.New(reflect.TypeOf(value)).Elem()
	v.Set(reflect.ValueOf(value))
	return v
}

func (e *Entry) content() reflect.Value {
	if e.value.IsValid() {
		return e.value
	}
	switch whole, _ := e.loose.Whole(); e.loose.Kind() {
	case script.KindInt:
		return addressable(whole)
	case script.KindReal:
		return addressable(e.loose.Float())
	}
	return addressable(e.loose.String())
}

func (e *Entry) written() {
	e.set, e.exists, e.origin = true, true, e.board.tree.currentOrigin()
	e.version++
}

// readInto converts the content of a set entry.
func (e *Entry) readInto(into reflect.Value) error {
	if e.value.IsValid() {
		return e.board.types.convert(e.value, into)
	}
	return e.board.types.store(e.loose, into)
}

func (e *Entry) scalar() (script.Value, bool) {
	if e.value.IsValid() {
		return scalarOf(e.value)
	}
	return e.loose, true
}

// store writes a scalar. Without a type, the first value decides what later ones must convert to.
func (e *Entry) store(v script.Value) error {
	ok := true
	if e.value.IsValid() {
		ok = e.board.types.store(v, e.value) == nil
	} else if v.Kind() == e.loose.Kind() || e.loose.Kind() == script.KindEmpty {
		e.loose = v
	} else {
		ok = e.storeLoose(v)
	}
	if !ok {
		return fmt.Errorf("{%s} is of type %s and cannot hold %.40q", e.key, e.TypeName(), v.String())
	}
	e.written()
	return nil
}

func (e *Entry) storeLoose(v script.Value) bool {
	v = v.AsNumber()
	whole, isWhole := v.Whole()
	switch {
	case e.loose.Kind() == script.KindReal && v.IsNumber():
		e.loose = script.Real(v.Float())
	case e.loose.Kind() == script.KindInt && isWhole:
		e.loose = script.Int(whole)
	default:
		return false
	}
	return true
}

// write stores an addressable value of any type.
func (e *Entry) write(from reflect.Value) error {
	if v, ok := scalarOf(from); ok {
		return e.store(v)
	}
	if err := e.declare(from.Type(), true); err != nil {
		return err
	}
	e.value.Set(from)
	e.written()
	return nil
}

func (e *Entry) copyFrom(source *Entry) (err error) {
	origin := source.origin
	if source.value.IsValid() {
		err = e.write(source.value)
	} else {
		err = e.store(source.loose)
	}
	if err == nil {
		e.origin = origin
	}
	return err
}

// structuredRank is the rank of every type that is no scalar. Two such types never share an entry.
const structuredRank = 1000

// rankOf orders the types that share an entry; the highest stores the value and the others
// convert. Writers outrank readers and wide numbers narrow ones, so that little can be lost.
func rankOf(typ reflect.Type, writes bool) int {
	if !isScalar(typ) {
		return structuredRank
	}
	rank := 0
	switch zero := reflect.Zero(typ); {
	case zero.CanFloat():
		rank = 100 + typ.Bits()
	case zero.CanInt():
		rank = 3 + typ.Bits()
	case !isString(typ):
		rank = 2 + 8*int(typ.Size())
	}
	if writes {
		rank += 200
	}
	return rank
}

// declare makes the entry usable as typ, changing its storage if typ outranks the present type.
func (e *Entry) declare(typ reflect.Type, writes bool) error {
	e.exists = true
	rank := rankOf(typ, writes)
	if e.value.IsValid() {
		have := e.value.Type()
		if have == typ {
			e.rank = max(e.rank, rank)
			return nil
		}
		if !isString(have) && !isString(typ) && (!isScalar(have) || !isScalar(typ)) {
			return fmt.Errorf("{%s} is used as %s here and as %s elsewhere", e.key, e.board.types.name(typ), e.TypeName())
		}
	}
	if rank <= e.rank {
		return nil
	}
	storage := reflect.New(typ).Elem()
	if e.set {
		if err := e.readInto(storage); err != nil {
			return fmt.Errorf("{%s} holds %.40q, which is no %s: %w", e.key, e.Text(), e.board.types.name(typ), err)
		}
	}
	e.value, e.rank, e.loose = storage, rank, script.Value{}
	for _, user := range e.users {
		user.rebind()
	}
	return nil
}

// variable is an entry as scripts see it.
type variable Entry

func (v *variable) unset() error { return fmt.Errorf("{%s} has no value", v.key) }

func (v *variable) missing() error {
	return fmt.Errorf("{%s} does not exist; create it with := instead of =", v.key)
}

func (v *variable) Load() (script.Value, error) {
	if !v.set {
		return script.Value{}, v.unset()
	}
	value, ok := (*Entry)(v).scalar()
	if !ok {
		return value, notScalarError{(*Entry)(v)}
	}
	return value, nil
}

// notScalarError costs no allocation, as copying a pose in a script makes and drops one.
type notScalarError struct{ entry *Entry }

func (e notScalarError) Error() string {
	return fmt.Sprintf("{%s} is of type %s, which a script can only copy", e.entry.key, e.entry.TypeName())
}

func (v *variable) Store(value script.Value, create bool) error {
	if !create && !v.exists {
		return v.missing()
	}
	return (*Entry)(v).store(value)
}

func (v *variable) Copy(from script.Variable, create bool) error {
	source := from.(*variable)
	if !source.set {
		return source.unset()
	}
	if !create && !v.exists {
		return v.missing()
	}
	return (*Entry)(v).copyFrom((*Entry)(source))
}
