package bt

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"btnav/bt/internal/script"
)

// Blackboard holds the entries of the main tree or of one subtree instance.
type Blackboard struct {
	entries map[string]*Entry // its own, and those of outer blackboards that it has resolved
	parent  *Blackboard
	root    *Blackboard
	forward forwarding
	globals []string
	types   *typeTable
	tree    *Tree
}

// forwarding says which keys of a subtree mean the parent's entry without being remapped.
type forwarding uint8

const (
	forwardNone   forwarding = iota
	forwardPublic            // _autoremap: all but the keys that start with _
	forwardAll               // __autoremap
)

func newBlackboard(tree *Tree, globals []string) *Blackboard {
	b := &Blackboard{entries: map[string]*Entry{}, types: tree.registry.types, tree: tree, globals: globals}
	b.root = b
	return b
}

func (b *Blackboard) child(forward forwarding) *Blackboard {
	return &Blackboard{entries: map[string]*Entry{}, parent: b, root: b.root, forward: forward, types: b.types, tree: b.tree}
}

// Entry returns the entry that key means on this blackboard, creating an unset one if needed.
func (b *Blackboard) Entry(key string) *Entry {
	if name, ok := strings.CutPrefix(key, "@"); ok {
		b, key = b.root, name
	}
	e := b.entries[key]
	if e == nil {
		e = b.owner(key).entries[key]
		b.entries[key] = e
	}
	return e
}

// owner returns the nearest blackboard that has an entry for key, after creating it if none has.
func (b *Blackboard) owner(key string) *Blackboard {
	for b.entries[key] == nil {
		switch {
		case b.forward == forwardAll, b.forward == forwardPublic && !strings.HasPrefix(key, "_"):
			b = b.parent
		case b.parent != nil && slices.Contains(b.root.globals, key):
			b = b.root
		default:
			b.local(key)
		}
	}
	return b
}

func (b *Blackboard) local(key string) *Entry {
	e := &Entry{key: key, board: b}
	b.entries[key] = e
	return e
}

// Forwards reports whether keys that are not remapped mean the parent's entries.
func (b *Blackboard) Forwards() bool { return b.forward != forwardNone }

// Lookup returns the entry that key means, if the tree or the program has used that key here.
func (b *Blackboard) Lookup(key string) (*Entry, bool) {
	e, ok := b.entries[key]
	return e, ok
}

// Entries returns the entries that this blackboard owns, set or not, sorted by key.
func (b *Blackboard) Entries() []*Entry {
	entries := make([]*Entry, 0, len(b.entries))
	for _, key := range slices.Sorted(maps.Keys(b.entries)) {
		if e := b.entries[key]; e.board == b {
			entries = append(entries, e)
		}
	}
	return entries
}

// Adopt copies in the set entries of another tree's blackboard. It leaves out any whose value
// does not convert to the type that this tree uses for the key.
func (b *Blackboard) Adopt(old *Blackboard) {
	if old == nil || old == b {
		return
	}
	for key, e := range old.entries {
		if e.set {
			_ = b.Entry(key).copyFrom(e)
		}
	}
}

// Slot is a typed handle on an entry, for the program around a tree.
type Slot[T any] struct{ access *access[T] }

// Key binds a slot to an entry, which it creates if needed. Bind once and keep the slot.
func Key[T any](b *Blackboard, key string) (Slot[T], error) {
	a := new(access[T])
	if err := a.attach(b.Entry(key), true); err != nil {
		return Slot[T]{}, err
	}
	return Slot[T]{a}, nil
}

// Get returns the value, and false if the entry is unset or its value does not convert to T.
func (s Slot[T]) Get() (T, bool) { return s.access.get() }

// Set writes the value. If the entry has another type that cannot hold it, the entry is unset.
func (s Slot[T]) Set(value T) { s.access.put(value) }

// Unset empties the entry.
func (s Slot[T]) Unset() { s.access.entry.Unset() }

// Version counts the changes to the entry.
func (s Slot[T]) Version() uint64 { return s.access.entry.version }

// Entry returns the entry behind the slot.
func (s Slot[T]) Entry() *Entry { return s.access.entry }

// access reads and writes an entry as T: through a pointer when T is the entry's type, and
// otherwise by a conversion whose result is kept until the entry changes.
type access[T any] struct {
	direct    *T
	entry     *Entry
	converted uint64 // the version that own was converted from
	valid     bool
	own       T // a literal, or the converted value
}

func (a *access[T]) attach(e *Entry, writes bool) error {
	if err := e.declare(reflect.TypeFor[T](), writes); err != nil {
		return err
	}
	a.entry, a.converted = e, 0
	e.users = append(e.users, a)
	a.rebind()
	return nil
}

func (a *access[T]) rebind() {
	a.direct = nil
	if v := a.entry.value; v.IsValid() {
		a.direct, _ = v.Addr().Interface().(*T)
	}
}

func (a *access[T]) ownValue() reflect.Value { return reflect.ValueOf(&a.own).Elem() }

func (a *access[T]) get() (T, bool) {
	if a.direct != nil {
		return *a.direct, a.entry.set
	}
	if e := a.entry; e != nil && e.version != a.converted {
		own := a.ownValue()
		a.converted = e.version
		if a.valid = e.set && e.readInto(own) == nil; !a.valid {
			own.SetZero()
		}
	}
	return a.own, a.valid
}

func (a *access[T]) put(value T) {
	switch e := a.entry; {
	case a.direct != nil:
		*a.direct = value
		e.written()
	case e != nil:
		a.own, a.converted = value, 0
		if a.valid = false; e.write(a.ownValue()) != nil {
			e.Unset()
			a.ownValue().SetZero()
		}
	}
}

// scriptEnv resolves the names in a script.
type scriptEnv struct{ board *Blackboard }

func (s scriptEnv) Enum(name string) (int64, bool) {
	value, ok := s.board.types.enums[name]
	return value, ok
}

func (s scriptEnv) Variable(name string) script.Variable { return (*variable)(s.board.Entry(name)) }
