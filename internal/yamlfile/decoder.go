package yamlfile

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v3"

	"btnav/internal/suggest"
)

// mostValues bounds what aliases can expand to.
const mostValues = 1_000_000

type decoder struct {
	file   string
	values int
}

func (d *decoder) errorf(node *yaml.Node, format string, args ...any) error {
	return located(d.file, node.Line, fmt.Errorf(format, args...))
}

func (d *decoder) decodeRoot(root *yaml.Node, target any) error {
	if err := d.measure(root, 0); err != nil {
		return err
	}
	return d.decode(root, reflect.ValueOf(target).Elem(), "the file")
}

// measure refuses aliases that contain themselves or multiply, so that nothing later need care.
func (d *decoder) measure(node *yaml.Node, depth int) error {
	const deepest = 32
	if d.values++; d.values > mostValues || depth > deepest {
		return d.errorf(node, "more than %d values, or nested more than %d deep", mostValues, deepest)
	}
	for _, child := range Resolve(node).Content {
		if err := d.measure(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// Resolve follows an alias.
func Resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (d *decoder) decode(node *yaml.Node, target reflect.Value, name string) error {
	node = Resolve(node)
	if err := d.fill(node, target, name); err != nil {
		return err
	}
	if checker, ok := target.Addr().Interface().(Checker); ok {
		if err := checker.Check(); err != nil {
			return located(d.file, node.Line, err)
		}
	}
	return nil
}

func (d *decoder) fill(node *yaml.Node, target reflect.Value, name string) error {
	switch custom := target.Addr().Interface().(type) {
	case *yaml.Node:
		*custom = *node
		return nil
	case yaml.Unmarshaler:
		if err := custom.UnmarshalYAML(node); err != nil {
			return d.errorf(node, "%s %w", name, err)
		}
		return nil
	}
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return d.decode(node, target.Elem(), name)
	case reflect.Struct:
		return d.fillStruct(node, target, name)
	case reflect.Slice:
		return d.fillSlice(node, target, name)
	default:
		return d.fillScalar(node, target, name)
	}
}

func (d *decoder) fillScalar(node *yaml.Node, target reflect.Value, name string) error {
	if target.Kind() != reflect.String {
		node = unquoted(node)
	}
	err := node.Decode(target.Addr().Interface())
	wanted := "text"
	fits := err == nil && node.Kind == yaml.ScalarNode && !isNull(node)
	switch {
	case target.CanFloat():
		wanted = "a number"
		fits = fits && !math.IsNaN(target.Float()) && !math.IsInf(target.Float(), 0)
	case target.CanInt() || target.CanUint():
		wanted = "a whole number in range"
		fits = fits && node.ShortTag() == "!!int"
	case target.Kind() == reflect.Bool:
		wanted = "true or false"
	}
	if !fits {
		return d.errorf(node, "%s must be %s, not %s", name, wanted, Describe(node))
	}
	return nil
}

func (d *decoder) fillSlice(node *yaml.Node, target reflect.Value, name string) error {
	items := node.Content
	if node.Kind == yaml.ScalarNode && target.Type().Elem().Kind() == reflect.String {
		items = []*yaml.Node{node} // one name needs no brackets
	} else if node.Kind != yaml.SequenceNode {
		return d.errorf(node, "%s must be a list, not %s", name, Describe(node))
	}
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		if err := d.decode(item, target.Index(i), "an item of "+name); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) fillStruct(node *yaml.Node, target reflect.Value, name string) error {
	if node.Kind != yaml.MappingNode {
		return d.errorf(node, "%s must be a mapping of keys to values, not %s", name, Describe(node))
	}
	fields := map[string][]int{}
	for _, field := range reflect.VisibleFields(target.Type()) {
		if tag := field.Tag.Get("yaml"); tag != "" {
			fields[tag] = field.Index
		}
	}
	_, lenient := target.Addr().Interface().(Lenient)
	place := Place{file: d.file, line: node.Line}
	for pair := range slices.Chunk(node.Content, 2) {
		k, value := key{pair[0].Value, pair[0].Line}, pair[1]
		index, known := fields[k.name]
		switch {
		case !known && lenient, known && isNull(value):
		case !known:
			return d.errorf(pair[0], "unknown key %q%s", k.name, Choices(k.name, slices.Sorted(maps.Keys(fields))))
		case place.Has(k.name):
			return d.errorf(pair[0], "the key %q was already given on line %d", k.name, place.lineOf(k.name))
		default:
			place.keys = append(place.keys, k)
			if err := d.decode(value, target.FieldByIndex(index), k.name); err != nil {
				return err
			}
		}
	}
	if placed, ok := target.Addr().Interface().(interface{ place() *Place }); ok {
		*placed.place() = place
	}
	return nil
}

// unquoted lets "0.05" be a number where one is wanted, as map_server does.
func unquoted(node *yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: node.Kind, Value: node.Value, Content: node.Content, Line: node.Line}
}

// Numbers reads a list of numbers, .nan and .inf included. It returns nil for anything else.
func Numbers(node *yaml.Node) []float64 {
	if node.Kind != yaml.SequenceNode {
		return nil
	}
	numbers := make([]float64, len(node.Content))
	for i, item := range node.Content {
		if item = unquoted(Resolve(item)); isNull(item) || item.Decode(&numbers[i]) != nil {
			return nil
		}
	}
	return numbers
}

// Choices ends a message about an unknown name with the nearest known one, or else with all.
func Choices(name string, known []string) string {
	if hint := suggest.Hint(name, known); hint != "" {
		return hint
	}
	return fmt.Sprintf("; the choices are %q", known)
}

// OneOf refuses a word that is not among the known ones.
func OneOf[T ~string](what string, word T, known ...T) error {
	if slices.Contains(known, word) {
		return nil
	}
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	return fmt.Errorf("unknown %s %q%s", what, word, Choices(string(word), names))
}

// Describe names a value for an error message.
func Describe(node *yaml.Node) string {
	switch node.Kind {
	case yaml.SequenceNode:
		return fmt.Sprintf("a list of %d", len(node.Content))
	case yaml.MappingNode:
		return "a mapping"
	default:
		return fmt.Sprintf("%.40q", node.Value)
	}
}
