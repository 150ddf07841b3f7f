package dynamic

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"btnav/internal/suggest"
	"btnav/msgs/internal/schema"
)

const (
	maxTextSize  = 4 << 20
	maxListsSize = 16 << 20 // what one text or one index may add to a message, counted as on the wire
)

var errListsTooLarge = fmt.Errorf("the lists would take more than the limit of %d MiB", maxListsSize>>20)

// setDefault gives a member of a new message the default that its definition states, or else its type's.
func (m member) setDefault(message Value, text string) error {
	v := message.at(m.offset)
	m.layout.reset(v)
	if text == "" {
		return nil
	}
	if quote := text[:1]; m.layout.kind == schema.String && len(text) > 1 && strings.Contains(`"'`, quote) && strings.HasSuffix(text, quote) {
		text = strings.ReplaceAll(text[1:len(text)-1], `\`+quote, quote)
	}
	return m.layout.parse(v, text, nil)
}

// parse sets v from text: a string as it is, and a message or a list as YAML.
// A number may be given as the name of one of the constants. After an error v is unchanged.
func (l *layout) parse(v Value, text string, constants map[string]string) error {
	if l.kind != schema.Nested {
		return l.parseScalar(v, text, constants)
	}
	if len(text) > maxTextSize {
		return fmt.Errorf("the text is longer than the limit of %d MiB", maxTextSize>>20)
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return fmt.Errorf("%s needs YAML such as %s: %w", l.name, l.example(), err)
	}
	fresh := allocate(l.size)
	l.reset(fresh)
	if len(document.Content) > 0 {
		reader := yamlReader{room: maxListsSize}
		if err := reader.read(l, fresh, document.Content[0], constants); err != nil {
			return err
		}
	}
	v.overwrite(fresh)
	return nil
}

func (l *layout) parseScalar(v Value, text string, constants map[string]string) error {
	if l.kind == schema.String {
		if l.limit > 0 && len(text) > l.limit {
			return fmt.Errorf("%.40q is longer than the %d bytes that the field holds", text, l.limit)
		}
		v.texts[0] = text
		return nil
	}
	text = strings.TrimSpace(text)
	if value, ok := constants[text]; ok {
		text = value
	}
	bits, err := l.parseBits(text)
	if errors.Is(err, errNotANumber) && len(constants) > 0 {
		return fmt.Errorf("%w or a constant%s", err, suggest.Hint(text, slices.Collect(maps.Keys(constants))))
	}
	if err == nil {
		l.setBits(v, bits)
	}
	return err
}

func (l *layout) example() string {
	switch {
	case l.isList():
		return "[" + l.element.example() + ", ...]"
	case len(l.members) > 0:
		return "{" + l.members[0].name + ": ...}"
	case l.isMessage():
		return "{}"
	case l.kind == schema.String:
		return "text"
	case l.kind == schema.Bool:
		return "true"
	}
	return "1"
}

// yamlReader fills values that hold their defaults. It follows the type, which bounds its depth.
type yamlReader struct{ room int }

func (r *yamlReader) read(l *layout, v Value, node *yaml.Node, constants map[string]string) error {
	switch {
	case node.Kind == yaml.AliasNode:
		return errors.New("YAML aliases are not supported")
	case node.Kind == yaml.ScalarNode && (l.kind != schema.Nested || l.isTime()):
		return l.parseScalar(v, node.Value, constants)
	case node.Kind == yaml.SequenceNode && l.isList():
		return r.readList(l, v, node.Content, constants)
	case node.Kind == yaml.MappingNode && l.isMessage():
		return r.readMessage(l, v, node.Content)
	}
	return fmt.Errorf("%s needs a value such as %s", l.name, l.example())
}

func (r *yamlReader) readList(l *layout, v Value, items []*yaml.Node, constants map[string]string) error {
	if err := l.checkCount(len(items)); err != nil {
		return err
	}
	if l.shape == schema.Sequence {
		if r.room -= len(items) * l.element.least; r.room < 0 {
			return errListsTooLarge
		}
		l.setCount(v, 0)
		l.extend(v, len(items))
	}
	elements, _ := l.elements(v)
	for i, item := range items {
		if err := r.read(l.element, l.element.nth(elements, i), item, constants); err != nil {
			return fmt.Errorf("element %d: %w", i, err)
		}
	}
	return nil
}

func (l *layout) checkCount(count int) error {
	switch {
	case l.shape == schema.Array && count != l.limit:
		return fmt.Errorf("needs exactly %d elements, not %d", l.limit, count)
	case l.limit > 0 && count > l.limit:
		return fmt.Errorf("holds at most %d elements, not %d", l.limit, count)
	}
	return nil
}

func (r *yamlReader) readMessage(l *layout, v Value, pairs []*yaml.Node) error {
	given := map[string]bool{}
	for pair := range slices.Chunk(pairs, 2) {
		name := pair[0].Value
		if strings.Contains(name, ":") {
			return fmt.Errorf("%.40q needs a space after its colon", name)
		}
		m, err := l.member(name)
		if err != nil {
			return err
		}
		if given[name] {
			return fmt.Errorf("%s is given twice", name)
		}
		given[name] = true
		if err := r.read(m.layout, v.at(m.offset), pair[1], l.constants); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// appendYAML writes v on one line, in the form that parse reads.
func (l *layout) appendYAML(out []byte, v Value) []byte {
	switch {
	case l.isList():
		out = append(out, '[')
		elements, count := l.elements(v)
		for i := range count {
			out = l.element.appendYAML(appendComma(out, i), l.element.nth(elements, i))
		}
		return append(out, ']')
	case l.isMessage():
		out = append(out, '{')
		for i, m := range l.members {
			out = append(append(appendComma(out, i), m.name...), ": "...)
			out = m.layout.appendYAML(out, v.at(m.offset))
		}
		return append(out, '}')
	case l.kind == schema.String:
		return strconv.AppendQuote(out, v.texts[0])
	}
	return l.appendPrimitive(out, v)
}

func appendComma(out []byte, index int) []byte {
	if index == 0 {
		return out
	}
	return append(out, ", "...)
}
