package bt

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"btnav/bt/internal/literal"
)

// Port is one port of a loaded node: what the XML or its default says, and the entry it names.
type Port struct {
	*PortModel
	Attr    string // the attribute as written, which may be an alias; "" if there is none
	Raw     string // that attribute's value
	Literal string // the text that the port holds, if it names no entry
	Key     string // the key that it names, as written, or ""
	Entry   *Entry // the entry of that key, or nil

	read Origin // of the value that the node last got
}

// Given reports whether the XML has the attribute and it is not empty.
func (p *Port) Given() bool { return p.Raw != "" }

// Text returns the literal, or the entry's value as text.
func (p *Port) Text() (string, bool) {
	if p.Entry != nil {
		p.read = p.Entry.origin
		return p.Entry.Text(), p.Entry.set
	}
	return p.Literal, p.Literal != "" || p.Attr != ""
}

// keyOf returns the key in {key} or ${key}. Both = and {=} mean the key named like the port.
func keyOf(text, port string) (string, bool) {
	text = strings.TrimSpace(text)
	if text == "=" {
		return port, true
	}
	text = strings.TrimPrefix(text, "$")
	if len(text) < 3 || text[0] != '{' || text[len(text)-1] != '}' {
		return "", false
	}
	key := text[1 : len(text)-1]
	if key == "=" {
		return port, true
	}
	return key, true
}

// Field is an *In, *Out or *InOut of any type.
type Field interface {
	bind(n *Node, p *Port) error
	declaration() (reflect.Type, Direction)
}

// Bind connects a field to a port that was not declared by a tag. Call it from Init, on a field
// that stays where it is. If the node has no such port, the field reads as absent.
func Bind(n *Node, port string, field Field) error {
	p := n.Port(port)
	if p == nil {
		return nil
	}
	if err := field.bind(n, p); err != nil {
		return fmt.Errorf("port %q: %w", port, err)
	}
	return nil
}

// binding is what the three kinds of port field share.
type binding[T any] struct {
	access[T]
	port *Port
}

// Given reports whether the XML has the attribute and it is not empty.
func (b *binding[T]) Given() bool { return b.port != nil && b.port.Given() }

// Name returns the port's name.
func (b *binding[T]) Name() string {
	if b.port == nil {
		return ""
	}
	return b.port.Name
}

// Key returns the key that the port names, or "".
func (b *binding[T]) Key() string {
	if b.port == nil {
		return ""
	}
	return b.port.Key
}

// Version counts the changes to the port's entry. It is 0 for a literal.
func (b *binding[T]) Version() uint64 {
	if b.entry == nil {
		return 0
	}
	return b.entry.version
}

func (b *binding[T]) bindAs(direction Direction, n *Node, p *Port) error {
	b.port = p
	switch {
	case p.Entry != nil:
		return b.attach(p.Entry, direction != Input)
	case direction == Output:
		if p.Given() {
			n.Warn("port %q: nothing is written to %.40q; an output needs braces, as in {key}", p.Attr, p.Raw)
		}
		return nil
	case p.Literal == "":
		b.valid = (p.Attr != "" || p.HasDefault) && isString(reflect.TypeFor[T]())
		return nil
	}
	err := b.parse(n, p)
	if err != nil && p.Given() && n.format == 3 {
		// Version 3 loads such a tree, and the node's read fails.
		n.Warn("port %q: %v; it is ignored", p.Attr, err)
		p.resolve(n, p.Default)
		p.Raw = ""
		return b.bindAs(direction, n, p)
	}
	return err
}

func (b *binding[T]) parse(n *Node, p *Port) error {
	types, own := n.board.types, b.ownValue()
	err := types.parse(p.Literal, own)
	if errors.Is(err, literal.ErrTrailing) {
		text, _ := types.format(own)
		n.Warn("port %q: %.40q is read as %.40s; the rest is ignored", p.Name, p.Literal, text)
	} else if err != nil {
		return fmt.Errorf("%.40q is no %s: %w", p.Literal, types.name(own.Type()), err)
	}
	b.valid = true
	return nil
}

func (b *binding[T]) read() (T, bool) {
	if b.entry != nil {
		b.port.read = b.entry.origin
	}
	return b.get()
}

func (b *binding[T]) or(fallback T) T {
	if value, ok := b.read(); ok {
		return value
	}
	return fallback
}

func (b *binding[T]) unset() {
	if b.entry != nil {
		b.entry.Unset()
	}
}

// resolve makes the port mean text: a key or a literal.
func (p *Port) resolve(n *Node, text string) {
	key, isKey := keyOf(text, p.Name)
	if isKey && key == p.Name && p.Attr != "" {
		key, _ = keyOf(text, p.Attr)
	}
	if !isKey && text != "" && p.Direction == Output && n.format == 3 {
		key, isKey = text, true // version 3 writes to a bare name too
	}
	if p.Literal = text; isKey {
		p.Literal, p.Key, p.Entry = "", key, n.board.Entry(key)
		p.Entry.exists = true
	}
}

// In is a port that a node reads. Declare it as an exported field with the tags port (its name,
// then any aliases, joined by commas), and optionally default, help and required:"true".
type In[T any] struct{ binding[T] }

// Get returns the value, and false if there is none or it does not convert to T.
func (p *In[T]) Get() (T, bool) { return p.read() }

// Or returns the value, or fallback if there is none.
func (p *In[T]) Or(fallback T) T { return p.or(fallback) }

func (p *In[T]) bind(n *Node, port *Port) error { return p.bindAs(Input, n, port) }

func (*In[T]) declaration() (reflect.Type, Direction) { return reflect.TypeFor[T](), Input }

// Out is a port that a node writes. It is declared like In.
type Out[T any] struct{ binding[T] }

// Get returns what the port's entry holds.
func (p *Out[T]) Get() (T, bool) { return p.get() }

// Set writes the value, if the port names an entry.
func (p *Out[T]) Set(value T) { p.put(value) }

// Current is Get, unless the node's inputs now have another Origin than the value: even an equal
// one must then be written again.
func (p *Out[T]) Current() (T, bool) {
	value, ok := p.get()
	return value, ok && p.entry.origin == p.entry.board.tree.currentOrigin()
}

// Unset empties the port's entry.
func (p *Out[T]) Unset() { p.unset() }

func (p *Out[T]) bind(n *Node, port *Port) error { return p.bindAs(Output, n, port) }

func (*Out[T]) declaration() (reflect.Type, Direction) { return reflect.TypeFor[T](), Output }

// InOut is a port that a node reads and writes. It is declared like In.
type InOut[T any] struct{ binding[T] }

// Get returns the value, and false if there is none or it does not convert to T.
func (p *InOut[T]) Get() (T, bool) { return p.read() }

// Or returns the value, or fallback if there is none.
func (p *InOut[T]) Or(fallback T) T { return p.or(fallback) }

// Set writes the value, if the port names an entry.
func (p *InOut[T]) Set(value T) { p.put(value) }

// Unset empties the port's entry.
func (p *InOut[T]) Unset() { p.unset() }

func (p *InOut[T]) bind(n *Node, port *Port) error { return p.bindAs(InputOutput, n, port) }

func (*InOut[T]) declaration() (reflect.Type, Direction) { return reflect.TypeFor[T](), InputOutput }
