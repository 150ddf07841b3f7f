package params

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"btnav/msgs"
)

// The words that rcl reads as something other than text.
var (
	trueWords     = strings.Fields("y Y yes Yes YES true True TRUE on On ON")
	falseWords    = strings.Fields("n N no No NO false False FALSE off Off OFF")
	specialFloats = map[string]float64{".nan": math.NaN(), ".inf": math.Inf(1), "+.inf": math.Inf(1), "-.inf": math.Inf(-1)}
)

// scalarValue types a YAML scalar by rcl's rules, which are not YAML's.
func scalarValue(node *yaml.Node) Value {
	text := expand(node.Value)
	quoted := node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0
	switch {
	case quoted || node.Style&yaml.TaggedStyle != 0 && node.Tag == "!!str":
		return ValueOf(text)
	case node.Value == "":
		return Value{fault: errNoValue}
	case slices.Contains(trueWords, text):
		return ValueOf(true)
	case slices.Contains(falseWords, text):
		return ValueOf(false)
	case strings.Contains(text, "_"): // a digit separator in Go, but not in C
		return ValueOf(text)
	}
	if integer, err := strconv.ParseInt(text, 0, 64); err == nil {
		return ValueOf(integer)
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return ValueOf(number)
	}
	if number, ok := specialFloats[strings.ToLower(text)]; ok {
		return ValueOf(number)
	}
	return ValueOf(text)
}

// listValue joins scalars of one type; whole numbers may stand among others.
func listValue(items []Value) Value {
	var list Value
	var ok bool
	if list.StringArrayValue, ok = collect(items, Value.Str); ok {
		list.Type = msgs.ParameterStringArray
	} else if list.BoolArrayValue, ok = collect(items, Value.Bool); ok {
		list.Type = msgs.ParameterBoolArray
	} else if list.IntegerArrayValue, ok = collect(items, writtenAsInteger); ok {
		list.Type = msgs.ParameterIntegerArray
	} else if list.DoubleArrayValue, ok = collect(items, Value.Float); ok {
		list.Type = msgs.ParameterDoubleArray
	} else {
		list.fault = errors.New("must be a list of plain values of one type (put text in quotes)")
	}
	return list
}

func writtenAsInteger(v Value) (int64, bool) { return v.IntegerValue, v.Type == msgs.ParameterInteger }

func collect[T any](items []Value, get func(Value) (T, bool)) ([]T, bool) {
	var all []T
	for _, item := range items {
		value, ok := get(item)
		if !ok {
			return nil, false
		}
		all = append(all, value)
	}
	return all, true
}
