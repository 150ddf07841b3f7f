package sim

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"btnav/msgs"
	"btnav/msgs/dynamic"
)

// Fields is a message under its ROS field names, ready for JSON, with each path shortened
// to its number of poses and its end. Numbers are float64. Calls share parts, so it is read-only.
type Fields = map[string]any

func shortPath(poses int, end []any) Fields {
	if poses == 0 {
		return Fields{"poses": 0.0, "end": nil}
	}
	return Fields{"poses": float64(poses), "end": end}
}

// FieldsOf describes a message of a type that is known only at run time.
func FieldsOf(kind *dynamic.Message, message *dynamic.Value) Fields {
	whole, _ := kind.Field("") // every message has it
	text, _ := whole.Text(message)
	var parsed any
	_ = yaml.Unmarshal([]byte(text), &parsed) // Text writes YAML
	fields, _ := normalized(parsed).(Fields)
	return fields
}

func normalized(value any) any {
	switch v := value.(type) {
	case Fields:
		for name, field := range v {
			v[name] = normalized(field)
		}
		if poses, isList := v["poses"].([]any); isList && len(v) == 2 && v["header"] != nil {
			if len(poses) == 0 {
				return shortPath(0, nil)
			}
			last, _ := poses[len(poses)-1].(Fields)
			pose, _ := last["pose"].(Fields)
			if end, isPath := pose["position"].(Fields); isPath {
				return shortPath(len(poses), []any{end["x"], end["y"]})
			}
		}
	case []any:
		for i, item := range v {
			v[i] = normalized(item)
		}
	case int:
		return float64(v)
	case uint64:
		return float64(v)
	case float64:
		return number(v)
	}
	return value
}

// describer makes the Fields of generated messages. A tree sends the same long list of poses many
// times a second, so each pose is described once, and each list once in a row.
type describer struct {
	distro    msgs.Distro
	poses     map[msgs.PoseStamped]any
	lastPoses []msgs.PoseStamped
	lastList  []any
}

const mostPosesRemembered = 10_000

func (d *describer) describe(value reflect.Value) any {
	switch v := value.Addr().Interface().(type) {
	case *msgs.Path:
		var end msgs.Point
		if len(v.Poses) > 0 {
			end = v.Poses[len(v.Poses)-1].Pose.Position
		}
		return shortPath(len(v.Poses), []any{number(end.X), number(end.Y)})
	case *msgs.Goals:
		if d.distro < msgs.Kilted {
			return d.describe(reflect.ValueOf(&v.Goals).Elem())
		}
	case *msgs.PoseStamped:
		if d.poses == nil || len(d.poses) > mostPosesRemembered {
			d.poses = map[msgs.PoseStamped]any{}
		}
		described, known := d.poses[*v]
		if !known {
			described = d.describeParts(value)
			d.poses[*v] = described
		}
		return described
	case *[]msgs.PoseStamped:
		if len(*v) == 0 {
			break
		}
		if !slices.Equal(*v, d.lastPoses) {
			d.lastPoses = slices.Clone(*v)
			d.lastList, _ = d.describeParts(value).([]any)
		}
		return d.lastList
	case *msgs.Time, *msgs.Duration:
		return Fields{"sec": float64(value.Int() / 1e9), "nanosec": float64(value.Int() % 1e9)}
	}
	return d.describeParts(value)
}

func (d *describer) describeParts(value reflect.Value) any {
	switch {
	case value.Kind() == reflect.Struct:
		fields := make(Fields, value.NumField())
		for i := range value.NumField() {
			fields[value.Type().Field(i).Tag.Get("json")] = d.describe(value.Field(i))
		}
		return fields
	case value.Kind() == reflect.Slice:
		items := make([]any, value.Len())
		for i := range items {
			items[i] = d.describe(value.Index(i))
		}
		return items
	case value.CanFloat():
		return number(value.Float())
	case value.CanInt():
		return float64(value.Int())
	case value.CanUint():
		return float64(value.Uint())
	default:
		return value.Interface()
	}
}

// number rounds away the noise of a float32, and spells out what JSON has no number for.
func number(value float64) any {
	rounded := math.Round(value*1e6) / 1e6
	if math.IsNaN(rounded) || math.IsInf(rounded, 0) {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return rounded
}
