// Package params reads ROS 2 parameter files and arguments, and serves a node's parameters.
package params

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"btnav/msgs"
)

// Value is a parameter's value and where it was written.
type Value struct {
	msgs.ParameterValue
	File string // empty for a default
	Line int    // zero where there are no lines

	// fault says why the text gave no value. It matters only to a node that needs the value.
	fault error
}

// Scalar is the Go types that a parameter can be declared with.
type Scalar interface {
	bool | int64 | float64 | string | []string
}

// ValueOf wraps a Go value.
func ValueOf[T Scalar](value T) Value {
	var v Value
	switch value := any(value).(type) {
	case bool:
		v.Type, v.BoolValue = msgs.ParameterBool, value
	case int64:
		v.Type, v.IntegerValue = msgs.ParameterInteger, value
	case float64:
		v.Type, v.DoubleValue = msgs.ParameterDouble, value
	case string:
		v.Type, v.StringValue = msgs.ParameterString, value
	case []string:
		v.Type, v.StringArrayValue = msgs.ParameterStringArray, value
	}
	return v
}

// Bool returns the value if it is a bool.
func (v Value) Bool() (bool, bool) { return v.BoolValue, v.Type == msgs.ParameterBool }

// Int returns the value if it is a whole number, however written.
func (v Value) Int() (int64, bool) {
	if f := v.DoubleValue; v.Type == msgs.ParameterDouble && f == math.Trunc(f) && math.Abs(f) < 1<<63 {
		return int64(f), true
	}
	return v.IntegerValue, v.Type == msgs.ParameterInteger
}

// Float returns the value if it is a number.
func (v Value) Float() (float64, bool) {
	if v.Type == msgs.ParameterInteger {
		return float64(v.IntegerValue), true
	}
	return v.DoubleValue, v.Type == msgs.ParameterDouble
}

// Str returns the value if it is a string.
func (v Value) Str() (string, bool) { return v.StringValue, v.Type == msgs.ParameterString }

// Strings returns the value if it is a list of strings, or an empty list.
func (v Value) Strings() ([]string, bool) {
	return v.StringArrayValue, v.Type == msgs.ParameterStringArray
}

// Where is "file:line", or as much of it as is known.
func (v Value) Where() string {
	if v.Line == 0 {
		return v.File
	}
	return v.File + ":" + strconv.Itoa(v.Line)
}

// Text is the value as a person would type it, with no quotes. A list reads [a, b].
func (v Value) Text() string {
	switch v.Type {
	case msgs.ParameterBool:
		return strconv.FormatBool(v.BoolValue)
	case msgs.ParameterInteger:
		return strconv.FormatInt(v.IntegerValue, 10)
	case msgs.ParameterDouble:
		return fmt.Sprint(v.DoubleValue)
	case msgs.ParameterString:
		return v.StringValue
	case msgs.ParameterByteArray:
		return listText(v.ByteArrayValue)
	case msgs.ParameterBoolArray:
		return listText(v.BoolArrayValue)
	case msgs.ParameterIntegerArray:
		return listText(v.IntegerArrayValue)
	case msgs.ParameterDoubleArray:
		return listText(v.DoubleArrayValue)
	case msgs.ParameterStringArray:
		return listText(v.StringArrayValue)
	}
	return ""
}

func listText[T any](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

var typeNames = [...]string{
	"nothing", "true or false", "a whole number", "a number", "text",
	"a list of bytes", "a list of true or false", "a list of whole numbers", "a list of numbers", "a list of text",
}

// errNoValue is the fault of a key with nothing after it, and of a request to unset.
var errNoValue = errors.New("has no value")

// Err says why this is no value at all, in words that continue the parameter's name.
func (v Value) Err() error {
	if v.fault == nil && (v.Type == msgs.ParameterNotSet || int(v.Type) >= len(typeNames)) {
		return errNoValue
	}
	return v.fault
}

// As returns the value as a T, or says what it should have been.
func As[T Scalar](v Value) (value T, err error) {
	if err := v.Err(); err != nil {
		return value, err
	}
	ok := false
	switch into := any(&value).(type) {
	case *bool:
		*into, ok = v.Bool()
	case *int64:
		*into, ok = v.Int()
	case *float64:
		*into, ok = v.Float()
	case *string:
		*into, ok = v.Str()
	case *[]string:
		*into, ok = v.Strings()
	}
	if ok {
		return value, nil
	}
	wanted, got := ValueOf(value).Type, fmt.Sprintf("%.80s", v.Text())
	if v.Type == msgs.ParameterString {
		got = "the text " + strconv.Quote(got)
	} else if wanted == msgs.ParameterString && v.Type < msgs.ParameterString {
		got += " (put it in quotes)"
	}
	return value, fmt.Errorf("must be %s, not %s", typeNames[wanted], got)
}
