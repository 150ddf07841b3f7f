package generic

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"btnav/bt"
	"btnav/msgs/dynamic"
)

// relation is a comparison that an attribute asks for.
type relation struct {
	name, words string
	// orders are the results of comparing the field with the operand that pass.
	orders []int
}

var relations = []relation{
	{"equals", "equal to", []int{0}}, {"not_equals", "other than", []int{-1, 1}},
	{"above", "above", []int{1}}, {"below", "below", []int{-1}},
	{"at_least", "at least", []int{0, 1}}, {"at_most", "at most", []int{-1, 0}},
}

func (r relation) ordered() bool { return r.name != "equals" && r.name != "not_equals" }

// testOptions are the attributes of a success test.
func testOptions(options ...bt.PortModel) []bt.PortModel {
	options = append(options, bt.PortModel{Name: "field", Type: "string",
		Help: "The field to test; alone, it must be true, not 0 or not empty. A list counts as its length. " +
			"Every comparison that is given must hold, and NaN or a missing element passes none"})
	for _, r := range relations {
		options = append(options, bt.PortModel{Name: r.name, Help: "The field must be " + r.words + " this"})
	}
	return options
}

// comparison is a relation with its operand: a literal, or else a key.
type comparison struct {
	relation
	given   *setting
	number  float64
	numbers bt.In[float64]
	texts   bt.In[string]
}

// verdict reads an incoming message: it writes the outputs, and tests one field.
type verdict struct {
	outputs
	field       *dynamic.Field // nil passes any message
	comparisons []*comparison
	// reason and code are where servers usually say what went wrong.
	reason, code *dynamic.Field
}

func (v *verdict) compile(s *settings, part string, message *dynamic.Message, usual *dynamic.Field) (err error) {
	*v = verdict{
		reason: cmp.Or(fieldOfKind(message, "error_msg", dynamic.KindText), fieldOfKind(message, "message", dynamic.KindText)),
		code:   fieldOfKind(message, "error_code", dynamic.KindInteger),
	}
	if v.field, err = literal(s, "field", usual, func(path string) (*dynamic.Field, error) { return testable(message, path) }); err != nil {
		return err
	}
	for _, r := range relations {
		if given := s.get(r.name); given != nil {
			c := &comparison{relation: r, given: given}
			if err := c.compile(v.field); err != nil {
				return given.blame(err)
			}
			v.comparisons = append(v.comparisons, c)
		}
	}
	return v.outputs.compile(s, part, message)
}

func fieldOfKind(message *dynamic.Message, name string, kind dynamic.Kind) *dynamic.Field {
	if field, err := message.Field(name); err == nil && field.Kind() == kind {
		return field
	}
	return nil
}

// successField is what a reply is judged by when the tree names no field.
func successField(message *dynamic.Message) *dynamic.Field {
	return fieldOfKind(message, "success", dynamic.KindBool)
}

func testable(message *dynamic.Message, path string) (*dynamic.Field, error) {
	field, err := fieldAt(message, path)
	if err == nil && field.Kind() == dynamic.KindMessage {
		err = fmt.Errorf("%s is a whole %s; name one of its fields", path, field.TypeName())
	}
	return field, err
}

func (c *comparison) compile(field *dynamic.Field) (err error) {
	switch {
	case field == nil:
		return errors.New("has nothing to compare; give field too")
	case field.Kind() == dynamic.KindText && c.ordered():
		return fmt.Errorf("%s is text, which takes only equals and not_equals", field.Path())
	case field.Kind() == dynamic.KindText && c.given.Entry != nil:
		return c.given.bind(&c.texts)
	case field.Kind() == dynamic.KindText:
		return nil
	case c.given.Entry != nil:
		return c.given.bind(&c.numbers)
	case field.Kind() == dynamic.KindList:
		c.number, err = parseNumber(c.given.Literal)
		return err
	}
	c.number, err = field.ParseNumber(c.given.Literal)
	return err
}

// passes allocates nothing. A value that is missing or NaN passes no test.
func (v *verdict) passes(message *dynamic.Value) bool {
	if v.field == nil {
		return true
	}
	if v.field.Kind() == dynamic.KindText {
		text, ok := v.field.Text(message)
		for _, c := range v.comparisons {
			ok = ok && c.holdsForText(text)
		}
		return ok && (text != "" || v.comparisons != nil)
	}
	number, ok := v.number(message)
	for _, c := range v.comparisons {
		ok = ok && c.holdsForNumber(number, v.field)
	}
	return ok && !math.IsNaN(number) && (number != 0 || v.comparisons != nil)
}

func (v *verdict) number(message *dynamic.Value) (float64, bool) {
	if length, ok := v.field.Len(message); ok {
		return float64(length), true
	}
	return v.field.Number(message)
}

func (c *comparison) holdsForText(text string) bool {
	operand, ok := c.given.Literal, true
	if c.given.Entry != nil {
		operand, ok = c.texts.Get()
	}
	return ok && slices.Contains(c.orders, cmp.Compare(text, operand))
}

func (c *comparison) holdsForNumber(number float64, field *dynamic.Field) bool {
	operand, ok := c.number, true
	if c.given.Entry != nil {
		if operand, ok = c.numbers.Get(); field.TypeName() == "float32" {
			operand = float64(float32(operand))
		}
	}
	return ok && !math.IsNaN(operand) && slices.Contains(c.orders, cmp.Compare(number, operand))
}

// objection says why a message did not pass.
func (v *verdict) objection(message *dynamic.Value) string {
	value, ok := v.field.Text(message)
	if length, isList := v.field.Len(message); isList {
		value = fmt.Sprintf("%d long", length)
	} else if !ok {
		value = "missing"
	} else if v.field.Kind() == dynamic.KindText {
		value = fmt.Sprintf("%.80q", value)
	}
	text, joint := v.field.Path()+" is "+value, ", but must be "
	for _, c := range v.comparisons {
		operand, ok := c.given.Text()
		if !ok {
			operand = "{" + c.given.Key + "}, which has no value"
		}
		text, joint = text+joint+c.words+" "+operand, " and "
	}
	if _, reason := v.diagnose(message); reason != "" {
		text += ": " + reason
	}
	return text
}

func (v *verdict) diagnose(message *dynamic.Value) (code uint16, reason string) {
	if v.code != nil {
		if number, _ := v.code.Number(message); number > 0 && number <= math.MaxUint16 {
			code = uint16(number)
		}
	}
	if v.reason != nil {
		reason, _ = v.reason.Text(message)
	}
	return code, reason
}

func parseNumber(text string) (float64, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(number >= 0) {
		return 0, fmt.Errorf("%.40q is not a number of 0 or more", text)
	}
	return number, nil
}
