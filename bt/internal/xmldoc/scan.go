package xmldoc

import (
	"bytes"
	"fmt"
	"regexp"
)

// scanner is the pass before etree. It copies only the tags, repairs attribute values, notes
// each element's line and enforces the limits before anything is allocated for them.
type scanner struct {
	rest       []byte
	out        []byte
	line       int
	lines      []int // of each start tag
	open       []openTag
	attributes int
	pending    int
}

type openTag struct {
	name []byte
	line int
}

var newline = []byte{'\n'}

// ignored lists the markup that carries nothing for a tree, by its opening and closing.
var ignored = [...][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"<!", ">"}}

func (s *scanner) fail(format string, args ...any) *Error {
	return &Error{s.line, fmt.Sprintf(format, args...)}
}

// skip drops n bytes. Their line breaks wait in pending, to be put inside the next tag: there they
// keep etree's line numbers true, and cost it no text node.
func (s *scanner) skip(n int) {
	breaks := bytes.Count(s.rest[:n], newline)
	s.line += breaks
	s.pending += breaks
	s.rest = s.rest[n:]
}

func (s *scanner) scan() *Error {
	for {
		start := bytes.IndexByte(s.rest, '<')
		if start < 0 {
			break
		}
		s.skip(start)
		if fault := s.markup(); fault != nil {
			return fault
		}
	}
	if len(s.open) > 0 {
		last := s.open[len(s.open)-1]
		return &Error{last.line, fmt.Sprintf("<%.60s> is never closed", last.name)}
	}
	if len(s.lines) == 0 {
		return &Error{1, "not a behavior tree: it has no <root> element"}
	}
	return nil
}

func (s *scanner) markup() *Error {
	for _, pair := range ignored {
		if bytes.HasPrefix(s.rest, []byte(pair[0])) {
			end := bytes.Index(s.rest[len(pair[0]):], []byte(pair[1]))
			if end < 0 {
				return s.fail("%s is never closed with %s", pair[0], pair[1])
			}
			s.skip(len(pair[0]) + end + len(pair[1]))
			return nil
		}
	}
	closing := bytes.HasPrefix(s.rest, []byte("</"))
	name := bytes.TrimPrefix(s.rest[1:], []byte("/"))
	if end := bytes.IndexAny(name, " \t\r\n/><"); end >= 0 {
		name = name[:end]
	}
	switch {
	case len(s.lines) == 0 && (closing || string(name) != "root"):
		return s.fail("not a behavior tree: its top element must be <root>")
	case len(s.lines) > 0 && len(s.open) == 0:
		return s.fail("there is more markup after </root>")
	case len(name) == 0 || name[0] < 'A':
		return s.fail("a < must be followed by the name of an element")
	case closing:
		return s.endTag(name)
	case len(s.open) >= MaxDepth:
		return s.fail("nested deeper than the limit of %d elements", MaxDepth)
	case len(s.lines) >= MaxElements:
		return s.fail("more elements than the limit of %d", MaxElements)
	}
	s.lines = append(s.lines, s.line)
	s.open = append(s.open, openTag{name, s.line})
	if fault := s.copyTag(name); fault != nil {
		return fault
	}
	if bytes.HasSuffix(s.out, []byte("/>")) {
		s.open = s.open[:len(s.open)-1]
	}
	return nil
}

func (s *scanner) endTag(name []byte) *Error {
	last := s.open[len(s.open)-1]
	if !bytes.Equal(name, last.name) {
		return s.fail("</%.60s> does not close <%.60s> of line %d", name, last.name, last.line)
	}
	s.open = s.open[:len(s.open)-1]
	return s.copyTag(name)
}

var reference = regexp.MustCompile(`^&(lt|gt|amp|quot|apos|#[0-9]+|#x[0-9a-fA-F]+);`)

func (s *scanner) copyTag(name []byte) *Error {
	start, before := s.line, s.attributes
	head := 1 + len(name)
	if bytes.HasPrefix(s.rest, []byte("</")) {
		head++
	}
	s.out = append(s.out, s.rest[:head]...)
	for ; s.pending > 0; s.pending-- {
		s.out = append(s.out, '\n')
	}
	var quote byte
	for i := head; i < len(s.rest); i++ {
		c := s.rest[i]
		s.out = append(s.out, c)
		switch {
		case c == '\n':
			s.line++
		case quote == 0 && c == '>':
			s.rest = s.rest[i+1:]
			return nil
		case quote == 0 && c == '<':
			return &Error{start, fmt.Sprintf("the tag <%.60s lacks a closing > or a quote", name)}
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
			if s.attributes++; s.attributes > MaxAttributes || s.attributes-before > MaxAttributesEach {
				return s.fail("more attributes than the limit of %d, or of %d for one element", MaxAttributes, MaxAttributesEach)
			}
		case c == quote:
			quote = 0
		case c == '<':
			s.out = append(s.out[:len(s.out)-1], "&lt;"...)
		case c == '&' && !reference.Match(s.rest[i:min(i+12, len(s.rest))]):
			s.out = append(s.out, "amp;"...)
		}
	}
	return &Error{start, fmt.Sprintf("the tag <%.60s lacks a closing > or a quote", name)}
}
