package navigator

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros/params"
)

// keyValue is a blackboard value outside any tree. The zero value is none.
type keyValue msgs.ParameterValue

func valueOf[T params.Scalar](value T) keyValue {
	return keyValue(params.ValueOf(value).ParameterValue)
}

// compact turns a list into the text that a port would take for it, and keeps no memory of a request.
func (v keyValue) compact() keyValue {
	switch v.Type {
	case msgs.ParameterBool:
		return valueOf(v.BoolValue)
	case msgs.ParameterInteger:
		return valueOf(v.IntegerValue)
	case msgs.ParameterDouble:
		return valueOf(v.DoubleValue)
	case msgs.ParameterString:
		return valueOf(v.StringValue)
	case msgs.ParameterStringArray:
		return valueOf(strings.Join(v.StringArrayValue, ";"))
	case msgs.ParameterNotSet:
		return keyValue{}
	}
	numbers := params.Value{ParameterValue: msgs.ParameterValue(v)}.Text()
	return valueOf(strings.ReplaceAll(strings.Trim(numbers, "[]"), ", ", ";"))
}

func (v keyValue) writeTo(entry *bt.Entry) error {
	switch v.Type {
	case msgs.ParameterNotSet:
		entry.Unset()
		return nil
	case msgs.ParameterBool:
		return entry.SetValue(v.BoolValue)
	case msgs.ParameterInteger:
		return entry.SetValue(v.IntegerValue)
	case msgs.ParameterDouble:
		return entry.SetValue(v.DoubleValue)
	}
	return entry.SetText(v.compact().StringValue)
}

// scalarValue is false for an entry that holds anything but a flag, a number or text.
func scalarValue(entry *bt.Entry) (keyValue, bool) {
	content, set := entry.Value()
	switch v := reflect.ValueOf(content); {
	case !set:
		return keyValue{}, true
	case v.Kind() == reflect.Bool:
		return valueOf(v.Bool()), true
	case v.CanInt():
		return valueOf(v.Int()), true
	case v.CanUint() && v.Uint() <= math.MaxInt64:
		return valueOf(int64(v.Uint())), true
	case v.CanFloat():
		return valueOf(v.Float()), true
	case v.Kind() == reflect.String:
		return valueOf(v.String()), true
	}
	return keyValue{}, false
}

// shownValue is for a dispatcher: a pose is x, y and yaw, and anything else that is no scalar is described.
func shownValue(entry *bt.Entry) keyValue {
	if value, ok := scalarValue(entry); ok {
		return value
	}
	content, _ := entry.Value()
	if pose, ok := content.(msgs.PoseStamped); ok {
		at := pose.Pose.Position
		return keyValue{Type: msgs.ParameterDoubleArray, DoubleArrayValue: []float64{at.X, at.Y, pose.Pose.Orientation.Yaw()}}
	}
	return valueOf(entry.Text())
}

// exactValue gives an entry its content back when it is written to it.
func exactValue(entry *bt.Entry) (keyValue, error) {
	if value, ok := scalarValue(entry); ok {
		return value, nil
	}
	content, _ := entry.Value()
	document, err := json.Marshal(content)
	return valueOf("json:" + string(document)), err
}

// MarshalJSON keeps a real number apart from a whole one, since a script's key takes the type of its first value.
func (v keyValue) MarshalJSON() ([]byte, error) {
	text := params.Value{ParameterValue: msgs.ParameterValue(v)}.Text()
	switch {
	case v.Type == msgs.ParameterString, math.IsNaN(0 * v.DoubleValue):
		return json.Marshal(text)
	case v.Type == msgs.ParameterDouble && !strings.ContainsAny(text, ".e"):
		text += ".0"
	}
	return []byte(text), nil
}

func (v *keyValue) UnmarshalJSON(data []byte) error {
	var text string
	if whole, err := strconv.ParseInt(string(data), 10, 64); err == nil {
		*v = valueOf(whole)
	} else if number, err := strconv.ParseFloat(string(data), 64); err == nil {
		*v = valueOf(number)
	} else if flag, err := strconv.ParseBool(string(data)); err == nil {
		*v = valueOf(flag)
	} else if data[0] == '"' && json.Unmarshal(data, &text) == nil {
		*v = valueOf(text)
	} else {
		return fmt.Errorf("a value is true, false, a number or text, not %.40q", data)
	}
	return nil
}
