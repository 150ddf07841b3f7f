// Package yamlfile decodes YAML that people write into structs, and blames mistakes on a line.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Place, embedded in a struct, learns where the struct and its keys stand in the file.
type Place struct {
	file string
	line int
	keys []key
}

type key struct {
	name string
	line int
}

// Checker is a value that vets itself once it is decoded.
type Checker interface{ Check() error }

// Lenient marks a struct whose format belongs to others, and whose unknown keys are skipped.
type Lenient interface{ SkipsUnknownKeys() }

// Keys lists the keys that were given a value, in the file's order.
func (p Place) Keys() []string {
	names := make([]string, len(p.keys))
	for i, k := range p.keys {
		names[i] = k.name
	}
	return names
}

// Has reports whether the key was given a value.
func (p Place) Has(name string) bool { return p.lineOf(name) > 0 }

// Errorf blames the line of the key, or of the whole mapping if it lacks that key.
func (p Place) Errorf(name, format string, args ...any) error {
	line := p.lineOf(name)
	if line == 0 {
		line = p.line
	}
	return located(p.file, line, fmt.Errorf(format, args...))
}

// Require returns an error for the first of the keys that is missing.
func (p Place) Require(names ...string) error {
	for _, name := range names {
		if !p.Has(name) {
			return p.Errorf(name, "the key %q is missing", name)
		}
	}
	return nil
}

func (p Place) lineOf(name string) int {
	for _, k := range p.keys {
		if k.name == name {
			return k.line
		}
	}
	return 0
}

func (p *Place) place() *Place { return p }

type locatedError struct{ error }

func (e locatedError) Unwrap() error { return e.error }

func located(file string, line int, err error) error {
	if _, done := err.(locatedError); done || file == "" { //nolint:errorlint // a wrapped one names another file
		return err
	}
	return locatedError{fmt.Errorf("%s:%d: %w", file, line, err)}
}

// Decode fills target from the one document in data. file is the name that errors give.
func Decode[T any](file string, data []byte, target *T) error {
	documents := yaml.NewDecoder(bytes.NewReader(data))
	var root *yaml.Node
	for {
		var document yaml.Node
		err := documents.Decode(&document)
		switch {
		case errors.Is(err, io.EOF) && root == nil:
			return located(file, 1, errors.New("the file is empty"))
		case errors.Is(err, io.EOF):
			return (&decoder{file: file}).decodeRoot(root, target)
		case err != nil:
			return SyntaxError(file, data, err)
		case isNull(document.Content[0]):
		case root != nil:
			return located(file, document.Line, errors.New("a second YAML document starts here; a file holds one"))
		default:
			root = document.Content[0]
		}
	}
}

var (
	yamlPrefix = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
	// falseSpace is what looks like a space, outside comments, and is none to YAML.
	falseSpace = regexp.MustCompile(`(?m)^ *\t|^[^#\n]*\x{a0}`)
)

// SyntaxError rewords the parser's complaint about data, and points out spaces that are none.
func SyntaxError(file string, data []byte, err error) error {
	problem := err.Error()
	if found := yamlPrefix.FindStringSubmatch(problem); found != nil {
		file, problem = strings.TrimSuffix(file+":"+found[1], ":"), problem[len(found[0]):]
	}
	if at := falseSpace.FindIndex(data); at != nil {
		problem += fmt.Sprintf(" (line %d has a tab or a no-break space: use plain spaces)", 1+bytes.Count(data[:at[0]], []byte("\n")))
	}
	return fmt.Errorf("%s: not valid YAML: %s", file, problem)
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }
