package params

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The limits of a parameter file. Aliases count as what they stand for.
const (
	maxFileSize   = 1 << 20
	maxNesting    = 32
	maxNameLength = 1024
	maxItems      = 100_000
	// bytesPerItem makes a long text count as several items.
	bytesPerItem = 64
)

// marker is the key that ends a node's name and starts its parameters.
const marker = "ros__parameters"

// reader flattens the YAML of one source. Only passing a limit is an error here: a fault
// travels with its value, because the section may belong to another node.
type reader struct {
	Sources
	file  string
	items int
	err   error
}

type pair struct{ key, value *yaml.Node }

// enter follows an alias, and returns nil once a limit is passed.
func (r *reader) enter(node *yaml.Node, depth int) *yaml.Node {
	line := node.Line
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	r.items += 1 + len(node.Value)/bytesPerItem
	if r.items > maxItems {
		r.fail(line, "more than the limit of %d items", maxItems)
	} else if depth > maxNesting {
		r.fail(line, "nested deeper than the limit of %d levels", maxNesting)
	}
	if r.err != nil {
		return nil
	}
	return node
}

func (r *reader) fail(line int, format string, limit int) {
	if r.err == nil {
		r.err = fmt.Errorf("%s:%d: %s", r.file, line, fmt.Sprintf(format, limit))
	}
}

// pairs lists a mapping in the order in which it applies: what `<<` brings in comes first.
func (r *reader) pairs(mapping *yaml.Node, depth int) []pair {
	var merged, own []pair
	taken := map[string]bool{}
	var bases []*yaml.Node
	for item := range slices.Chunk(mapping.Content, 2) {
		key, value := r.enter(item[0], depth), r.enter(item[len(item)-1], depth)
		switch {
		case r.err != nil:
			return nil
		case key.Tag != "!!merge":
			own, taken[key.Value] = append(own, pair{key, value}), true
		case value.Kind == yaml.SequenceNode:
			bases = append(bases, value.Content...)
		default:
			bases = append(bases, value)
		}
	}
	for _, base := range bases {
		if base = r.enter(base, depth+1); base == nil || base.Kind != yaml.MappingNode {
			continue
		}
		brought := slices.DeleteFunc(r.pairs(base, depth+1), func(p pair) bool { return taken[p.key.Value] })
		for _, p := range brought {
			merged, taken[p.key.Value] = append(merged, p), true
		}
	}
	return append(merged, own...)
}

func (r *reader) join(prefix, separator string, key *yaml.Node) string {
	if len(prefix)+len(key.Value) > maxNameLength {
		r.fail(key.Line, "a name is longer than the limit of %d bytes", maxNameLength)
		return ""
	}
	if prefix == "" {
		return key.Value
	}
	return strings.TrimSuffix(prefix, separator) + separator + strings.TrimPrefix(key.Value, separator)
}

// readNodes reads the levels above the marker, whose keys make up the name of a node.
func (r *reader) readNodes(name string, mapping *yaml.Node, depth int) {
	for _, p := range r.pairs(mapping, depth) {
		isMapping := p.value.Kind == yaml.MappingNode
		switch {
		case p.key.Value == marker && name != "" && (isMapping || isEmpty(p.value)):
			r.readParameters(name, "", p.value, depth+1)
		case isMapping:
			r.readNodes(r.join(name, "/", p.key), p.value, depth+1)
		case !isEmpty(p.value):
			r.strays = append(r.strays, stray{r.join(name, "/", p.key), r.file, p.key.Line})
		}
	}
}

func (r *reader) readParameters(section, prefix string, mapping *yaml.Node, depth int) {
	if prefix == "" {
		r.sections = append(r.sections, section)
	}
	for _, p := range r.pairs(mapping, depth) {
		name := r.join(prefix, ".", p.key)
		if p.value.Kind == yaml.MappingNode {
			r.readParameters(section, name, p.value, depth+1)
			continue
		}
		value := r.readValue(p.value)
		value.File, value.Line = r.file, p.key.Line
		r.entries = append(r.entries, entry{section, name, &value})
	}
}

func (r *reader) readValue(node *yaml.Node) Value {
	if node.Kind == yaml.ScalarNode {
		return scalarValue(node)
	}
	var items []Value
	for _, item := range node.Content {
		if item = r.enter(item, 0); item == nil {
			break
		}
		items = append(items, scalarValue(item)) // a nested list or mapping has no text, so it is no value
	}
	return listValue(items)
}

func isEmpty(node *yaml.Node) bool { return node.Tag == "!!null" }
