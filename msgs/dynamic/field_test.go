package dynamic_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/msgs/dynamic"
)

func sample(t testing.TB) *dynamic.Message {
	prefix := install(t, map[string]string{"p/msg/Sample.msg": `
		uint8 SLOW=1
		uint8 FAST=2
		uint8 mode
		bool on
		int8 small
		uint64 big
		float32 ratio
		string<=5 word
		int16[2] pair
		uint8[<=2] modes
		builtin_interfaces/Duration wait
		geometry_msgs/Pose pose
		nav_msgs/Path path
		geometry_msgs/PoseStamped[<=1] first`})
	message, err := dynamic.NewResolver(msgs.Jazzy, prefix).Message("p/Sample")
	require.NoError(t, err)
	return message
}

func TestSetFromText(t *testing.T) {
	message := sample(t)
	value := message.New()
	for _, c := range []struct{ path, text, want string }{
		{"mode", "FAST", "2"},
		{"mode", " 010 ", "10"},
		{"mode", "0x1F", "31"},
		{"mode", "+3.0", "3"},
		{"on", "True", "true"},
		{"small", "-128", "-128"},
		{"big", "18446744073709551615", "18446744073709551615"},
		{"ratio", "1e-1", "0.1"},
		{"ratio", "-.inf", "-Inf"},
		{"word", " {a: ", " {a: "},
		{"pair", "[1, -2]", "[1, -2]"},
		{"pair[-1]", "7", "7"},
		{"modes", "[SLOW, FAST]", "[1, 2]"},
		{"modes", "", "[]"},
		{"wait", "-1.25", "{sec: -2, nanosec: 750000000}"},
		{"wait", "0.9999999999", "{sec: 1, nanosec: 0}"},
		{"wait", "{sec: 3}", "{sec: 3, nanosec: 0}"},
		{"pose", "{position: {x: 1}}", "{position: {x: 1, y: 0, z: 0}, orientation: {x: 0, y: 0, z: 0, w: 1}}"},
		{"pose.position", "y: 2\nz: 3", "{x: 0, y: 2, z: 3}"},
	} {
		require.NoError(t, field(t, message, c.path).Set(&value, c.text), c)
		assert.Equal(t, c.want, text(t, message, &value, c.path), c)
	}
}

func TestBadTextSaysWhyAndChangesNothing(t *testing.T) {
	message := sample(t)
	for _, c := range []struct{ path, text, want string }{
		{"mode", "FASTT", `field mode: "FASTT" is not a number or a constant; did you mean "FAST"?`},
		{"mode", "-1", "-1 is out of range for uint8"},
		{"mode", "", `"" is not a number`},
		{"small", "128", "128 is out of range for int8"},
		{"small", "1.5", "1.5 is not a whole number"},
		{"big", "1e20", "out of range for uint64"},
		{"ratio", "1e39", "out of range for float32"},
		{"ratio", "1,5", `"1,5" is not a number`},
		{"wait", "nan", "NaN is out of range"},
		{"on", "2", `"2" is neither true nor false`},
		{"word", "toolong", "longer than the 5 bytes"},
		{"pair", "[1]", "needs exactly 2 elements, not 1"},
		{"pair", "1;2", "int16[2] needs a value such as [1, ...]"},
		{"modes", "[1, 2, 3]", "holds at most 2 elements, not 3"},
		{"modes", "[&a 1, *a]", "element 1: YAML aliases are not supported"},
		{"pose", "{position: {x: 1}, orientaton: {}}", `has no field "orientaton"; did you mean "orientation"?`},
		{"pose", "{position: {x:1}}", `position: "x:1" needs a space after its colon`},
		{"pose", "{position: {x: 1, x: 2}}", "position: x is given twice"},
		{"pose", "{position: {x: 1}", "needs YAML such as {position: ...}"},
		{"pose", strings.Repeat(" ", 5<<20), "longer than the limit of 4 MiB"},
		{"path.poses[-1].header", "{}", "too short for [-1]"},
		{"path.poses[999999999].header", "{}", "more than the limit of 16 MiB"},
	} {
		value := message.New()
		assert.ErrorContains(t, field(t, message, c.path).Set(&value, c.text), c.want)
		assert.Equal(t, defaults(t, message), text(t, message, &value, ""), c.want)
	}
}

func TestBadPaths(t *testing.T) {
	message := sample(t)
	for path, want := range map[string]string{
		"pose.posision.x":   `field pose.posision.x: geometry_msgs/msg/Pose has no field "posision"; did you mean "position"?`,
		"pose.x":            "it has position, orientation",
		"path.poses.header": "pick an element first",
		"pose[0]":           "pose is a geometry_msgs/msg/Pose, not a list",
		"pair[2]":           "pair holds at most 2 elements",
		"ratio.x":           `float32 has no field "x"`,
		"pose..x":           "expected a field such as name or name[0]",
	} {
		_, err := message.Field(path)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnIndexPastTheEnd(t *testing.T) {
	message := sample(t)
	var value dynamic.Value
	x := field(t, message, "path.poses[2].pose.position.x")
	_, ok := x.Number(&value)
	assert.False(t, ok, "reads nothing")

	require.NoError(t, x.SetNumber(&value, 4))
	length, _ := field(t, message, "path.poses").Len(&value)
	assert.Equal(t, 3, length)
	assert.Equal(t, "4", text(t, message, &value, "path.poses[-1].pose.position.x"))
	assert.Equal(t, "1", text(t, message, &value, "path.poses[1].pose.orientation.w"), "new elements hold their defaults")

	clone := value.Clone()
	require.NoError(t, field(t, message, "path.poses").Set(&value, "[]"))
	require.NoError(t, field(t, message, "path.poses[3].header.frame_id").Set(&value, "map"))
	assert.Equal(t, "0", text(t, message, &value, x.Path()), "a dropped element does not come back")
	assert.Equal(t, "4", text(t, message, &clone, x.Path()))
}

func TestTestingAFieldOfEachMessageAllocatesNothing(t *testing.T) {
	message, err := dynamic.NewResolver(msgs.Humble).Message("sensor_msgs/BatteryState")
	require.NoError(t, err)
	data := msgs.BatteryStateMsg.Marshal(msgs.Humble, &msgs.BatteryState{
		Header: msgs.Header{Stamp: msgs.Time(1500 * time.Millisecond)}, Percentage: 0.2, Present: true, CellVoltage: []float32{3, 4}, Location: "rear",
	})
	percentage, present, stamp := field(t, message, "percentage"), field(t, message, "present"), field(t, message, "header.stamp")
	var value dynamic.Value
	var d msgs.Decoder
	var level, seconds float64
	var isPresent bool
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		d.Reset(data, msgs.Humble)
		message.Type.Decode(&d, &value)
		level, _ = percentage.Number(&value)
		seconds, _ = stamp.Number(&value)
		isPresent, _ = present.Bool(&value)
	}))
	threshold, err := percentage.ParseNumber("0.2")
	require.NoError(t, err)
	assert.Equal(t, threshold, level)
	assert.Equal(t, 1.5, seconds)
	assert.True(t, isPresent)
	assert.Equal(t, []dynamic.Kind{dynamic.KindFloat, dynamic.KindBool, dynamic.KindTime}, []dynamic.Kind{percentage.Kind(), present.Kind(), stamp.Kind()})
	_, ok := field(t, message, "location").Number(&value)
	assert.False(t, ok)
}

func TestGeneratedStructsGoInAndOut(t *testing.T) {
	message := sample(t)
	var value dynamic.Value
	path := msgs.Path{Poses: []msgs.PoseStamped{{Pose: msgs.Pose2D(1, 2, 0)}, {Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(3, 4, 1)}}}
	whole, err := dynamic.Bind(field(t, message, "path"), msgs.PathMsg)
	require.NoError(t, err)
	require.NoError(t, whole.Set(&value, &path))
	assert.Equal(t, "map", text(t, message, &value, "path.poses[1].header.frame_id"))

	list, err := dynamic.Bind(field(t, message, "path.poses"), dynamic.ListOf(msgs.PoseStampedMsg))
	require.NoError(t, err)
	var poses []msgs.PoseStamped
	require.NoError(t, list.Get(&value, &poses))
	assert.Equal(t, path.Poses, poses)

	bounded, err := dynamic.Bind(field(t, message, "first"), dynamic.ListOf(msgs.PoseStampedMsg))
	require.NoError(t, err)
	assert.EqualError(t, bounded.Set(&value, &poses), "field first: holds at most 1 elements, not 2")

	_, err = dynamic.Bind(field(t, message, "pose"), msgs.PoseStampedMsg)
	assert.EqualError(t, err, "field pose: its type is geometry_msgs/msg/Pose, not geometry_msgs/msg/PoseStamped")
}

func FuzzSet(f *testing.F) {
	message := sample(f)
	f.Add("", "{mode: FAST, wait: 1.5, pair: [1, 2], path: {poses: [{header: {frame_id: map}}]}}")
	f.Add("path.poses[1].pose", "{position: {x: .nan}}")
	f.Add("modes[1]", "0x10")
	f.Fuzz(func(t *testing.T, path, input string) {
		var value, decoded dynamic.Value
		if target, err := message.Field(path); err != nil || target.Set(&value, input) != nil {
			return
		}
		data := message.Type.Marshal(msgs.Jazzy, &value)
		require.NoError(t, message.Type.Unmarshal(msgs.Jazzy, data, &decoded))
		require.Equal(t, text(t, message, &value, path), text(t, message, &decoded, path))
	})
}
