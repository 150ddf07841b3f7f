package params

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"btnav/internal/suggest"
	"btnav/internal/userfile"
	"btnav/internal/yamlfile"
)

const everyNode = "/**"

// Sources gathers parameter files and assignments, for any number of nodes. The zero value is
// empty, a copy is independent, and an Add that fails adds nothing.
type Sources struct {
	sections []string // node names or patterns, in the order met
	entries  []entry
	strays   []stray
}

type entry struct {
	section, name string
	value         *Value
}

// stray is a value that stands outside any ros__parameters.
type stray struct {
	path, file string
	line       int
}

// errStray is a fault that is reported even though nobody declares the name.
var errStray = errors.New("is not under " + marker + ", so it would be ignored")

// AddFile reads a parameter file.
func (s *Sources) AddFile(path string) error {
	data, err := userfile.Read(path, maxFileSize)
	if err != nil {
		return err
	}
	return s.AddYAML(path, data)
}

// AddYAML takes the content of a parameter file; name is for messages.
func (s *Sources) AddYAML(name string, data []byte) error {
	if len(data) > maxFileSize {
		return fmt.Errorf("%s: larger than the limit of %d MiB", name, maxFileSize>>20)
	}
	// Parsing takes 200 bytes an item, so count the separators first.
	if bytes.Count(data, []byte(","))+bytes.Count(data, []byte("\n")) > maxItems {
		return fmt.Errorf("%s: more than the limit of %d items", name, maxItems)
	}
	r := reader{file: name}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); r.err == nil; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return yamlfile.SyntaxError(name, data, err)
		}
		if root := document.Content[0]; root.Kind == yaml.MappingNode {
			r.readNodes("", root, 0)
		} else if !isEmpty(root) {
			return notParameters(name, root.Line)
		}
	}
	if r.err == nil && len(r.sections) == 0 && len(r.strays) > 0 {
		return notParameters(name, r.strays[0].line)
	}
	return s.take(&r)
}

// AddMapping takes plain `name: value` pairs, for every node.
func (s *Sources) AddMapping(name string, mapping *yaml.Node) error {
	if mapping == nil || mapping.IsZero() {
		return nil
	}
	if mapping.Kind == yaml.DocumentNode {
		mapping = mapping.Content[0]
	}
	r := reader{file: name}
	if mapping = r.enter(mapping, 0); mapping != nil && !isEmpty(mapping) {
		if mapping.Kind != yaml.MappingNode {
			return fmt.Errorf("%s:%d: parameters are written as name: value", name, mapping.Line)
		}
		r.readParameters(everyNode, "", mapping, 0)
	}
	return s.take(&r)
}

// AddSections takes a mapping that is laid out as a parameter file is.
func (s *Sources) AddSections(name string, mapping *yaml.Node) error {
	r := reader{file: name}
	r.readNodes("", mapping, 0)
	return s.take(&r)
}

// AddAssignment takes `[node:]name:=value`, as after -p.
func (s *Sources) AddAssignment(assignment string) error {
	name, text, ok := strings.Cut(assignment, ":=")
	section := everyNode
	if node, rest, prefixed := strings.Cut(name, ":"); prefixed {
		section, name = node, rest
	}
	if !ok || name == "" || section == "" {
		return fmt.Errorf("%q is not a parameter assignment: write name:=value", assignment)
	}
	var document yaml.Node
	err := yaml.Unmarshal([]byte(text), &document)
	if err == nil && document.IsZero() {
		return fmt.Errorf("parameter %s has no value; for empty text write \"%s:=''\"", name, name)
	}
	if err != nil || document.Content[0].Kind == yaml.MappingNode {
		return fmt.Errorf("parameter %s: %q is no YAML value or list; put text in quotes", name, text)
	}
	r := reader{file: "command line"}
	value := r.readValue(document.Content[0])
	if value.fault != nil {
		return fmt.Errorf("parameter %s %w", name, value.fault)
	}
	value.File = r.file
	r.sections, r.entries = []string{section}, []entry{{section, name, &value}}
	return s.take(&r)
}

func (s *Sources) take(r *reader) error {
	if r.err == nil {
		s.sections = slices.Concat(s.sections, r.sections)
		s.entries = slices.Concat(s.entries, r.entries)
		s.strays = slices.Concat(s.strays, r.strays)
	}
	return r.err
}

// For returns the parameters of the node with this full name. As in rcl, sections apply in the
// order of their first appearance, and a more specific name has no priority.
func (s Sources) For(fullName string) map[string]Value {
	node := segments(fullName)
	rank := map[string]int{}
	for i, section := range slices.Backward(s.sections) {
		if matches(segments(section), node) {
			rank[section] = i + 1
		}
	}
	values, ranks := map[string]Value{}, map[string]int{}
	for _, e := range s.entries {
		if r := rank[e.section]; r > 0 && r >= ranks[e.name] {
			values[e.name], ranks[e.name] = *e.value, r
		}
	}
	for _, stray := range slices.Backward(s.strays) {
		if key, ok := stray.keyUnder(node); ok {
			values[key] = Value{File: stray.file, Line: stray.line, fault: errStray}
		}
	}
	return values
}

// keyUnder returns the key that stands where the node's ros__parameters should.
func (s stray) keyUnder(node []string) (string, bool) {
	path := segments(s.path)
	for i := 1; i < min(len(path), maxNesting); i++ {
		if !matches(path[:i], node) {
			continue
		}
		// Under a wildcard, a key is another node's name unless it is a slip for the marker.
		if _, slip := suggest.Nearest(path[i], []string{marker}); slip || !strings.HasPrefix(path[i-1], "*") {
			return path[i], true
		}
	}
	return "", false
}

func segments(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '/' })
}

// matches compares a name with a pattern in which * is one segment and ** any number.
func matches(pattern, name []string) bool {
	p, n, afterStars, swallowed := 0, 0, -1, 0
	for n < len(name) {
		switch {
		case p < len(pattern) && pattern[p] == "**":
			p++
			afterStars, swallowed = p, n
		case p < len(pattern) && (pattern[p] == "*" || pattern[p] == name[n]):
			p, n = p+1, n+1
		case afterStars >= 0:
			swallowed++
			p, n = afterStars, swallowed
		default:
			return false
		}
	}
	return !slices.ContainsFunc(pattern[p:], func(segment string) bool { return segment != "**" })
}

func notParameters(file string, line int) error {
	return fmt.Errorf("%s:%d: not a parameter file: it needs a node's name, then %s (two underscores), then the parameters", file, line, marker)
}
