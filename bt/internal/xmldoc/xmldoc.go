// Package xmldoc reads the XML of a tree file into elements that know their line. It accepts what
// BehaviorTree.CPP's parser accepts beyond the standard: a bare < or & in an attribute, and any
// text in a comment.
package xmldoc

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"

	"github.com/beevik/etree"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on one document.
const (
	MaxDepth          = 260 // 256 levels of nodes, and the elements around them
	MaxElements       = 100_000
	MaxAttributes     = 300_000
	MaxAttributesEach = 1000 // of one element
)

// Element is an XML element without its text and comments.
type Element struct {
	Tag      string
	Line     int
	Attrs    []etree.Attr
	Children []*Element
}

// Lookup returns an attribute's value and whether it is present.
func (e *Element) Lookup(name string) (string, bool) {
	for i := range e.Attrs {
		if a := &e.Attrs[i]; a.Key == name && a.Space == "" {
			return a.Value, true
		}
	}
	return "", false
}

// Attr returns an attribute's value, or "".
func (e *Element) Attr(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// Error is a fault in a document.
type Error struct {
	Line int
	Msg  string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Msg) }

// Parse returns the <root> element of a tree file. The error for any other file quotes none of it.
func Parse(data []byte) (*Element, *Error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(declaredEncoding(data)), data)
	if err != nil || !bytes.Contains(text, []byte("<BehaviorTree")) && !bytes.Contains(text, []byte("<include")) &&
		!bytes.Contains(text, []byte("<TreeNodesModel")) {
		return nil, &Error{1, "not a behavior tree: it has no <BehaviorTree> element"}
	}
	s := scanner{rest: text, line: 1, out: make([]byte, 0, len(text))}
	if fault := s.scan(); fault != nil {
		return nil, fault
	}
	doc := etree.NewDocument()
	doc.ReadSettings.PreserveDuplicateAttrs = true
	if err := doc.ReadFromBytes(s.out); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, &Error{syntax.Line, "bad XML: " + syntax.Msg}
		}
		return nil, &Error{1, "bad XML"}
	}
	c := converter{lines: s.lines, elements: make([]Element, len(s.lines)), seen: map[xml.Name]int{}}
	return c.convert(doc.Root())
}

// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
var declaration = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([^"'uU][^"']*)`)

func declaredEncoding(data []byte) transform.Transformer {
	if match := declaration.FindSubmatch(data[:min(len(data), 128)]); match != nil {
		if encoding, err := htmlindex.Get(string(match[1])); err == nil {
			return encoding.NewDecoder()
		}
	}
	return unicode.UTF8.NewDecoder()
}

// converter pairs etree's elements, in document order, with the lines that the scanner noted.
type converter struct {
	lines    []int
	elements []Element
	count    int
	seen     map[xml.Name]int // the last element that had each attribute
}

func (c *converter) convert(from *etree.Element) (*Element, *Error) {
	e := &c.elements[c.count]
	*e = Element{Tag: from.FullTag(), Line: c.lines[c.count], Attrs: from.Attr}
	c.count++
	for i := 0; len(from.Attr) > 1 && i < len(from.Attr); i++ {
		name := xml.Name{Space: from.Attr[i].Space, Local: from.Attr[i].Key}
		if c.seen[name] == c.count {
			return nil, &Error{e.Line, fmt.Sprintf("<%s> has the attribute %q twice", e.Tag, name.Local)}
		}
		c.seen[name] = c.count
	}
	e.Children = make([]*Element, 0, len(from.Child))
	for _, token := range from.Child {
		if child, ok := token.(*etree.Element); ok {
			converted, fault := c.convert(child)
			if fault != nil {
				return nil, fault
			}
			e.Children = append(e.Children, converted)
		}
	}
	return e, nil
}
