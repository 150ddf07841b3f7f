package dynamic_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/msgs/dynamic"
)

// install writes files such as "pkg/msg/A.msg" into a new prefix.
func install(t testing.TB, files map[string]string) string {
	prefix := t.TempDir()
	for name, text := range files {
		path := filepath.Join(prefix, "share", name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return prefix
}

func field(t testing.TB, message *dynamic.Message, path string) *dynamic.Field {
	f, err := message.Field(path)
	require.NoError(t, err)
	return f
}

func text(t testing.TB, message *dynamic.Message, value *dynamic.Value, path string) string {
	text, ok := field(t, message, path).Text(value)
	require.True(t, ok, path)
	return text
}

func defaults(t testing.TB, message *dynamic.Message) string {
	return text(t, message, &dynamic.Value{}, "")
}

const lift = `# Raises the fork.
float32 height 0.1   # metres
string<=9 label "it's \"up\""
int16[3] pattern [1, -2, 3]
Step[<=2] steps
string[] tags ['a', "b, c"]
---
uint8 JAMMED = 7
string NOTE=a=b
bool done True
---
geometry_msgs/Quaternion tilt
`

func TestAnInstalledActionWithItsDefaults(t *testing.T) {
	saved := map[string]string{
		"plain":   lift,
		"Windows": "\ufeff" + strings.ReplaceAll(lift, "\n", "\r\n"),
		"old Mac": strings.ReplaceAll(lift, "\n", "\r"),
		"untidy":  strings.TrimSpace(strings.NewReplacer("\n", " \t\n\n  ", "float32 ", "float32\t").Replace(lift)),
	}
	for name, content := range saved {
		t.Run(name, func(t *testing.T) {
			prefix := install(t, map[string]string{"fork/action/Lift.action": content, "fork/msg/Step.msg": "char code"})
			t.Setenv("AMENT_PREFIX_PATH", t.TempDir()+"::"+prefix)
			action, err := dynamic.FromEnvironment(msgs.Jazzy).Action("fork/Lift")
			require.NoError(t, err)
			assert.Equal(t, "fork/action/Lift", action.Type.Name)
			assert.Equal(t, `{height: 0.1, label: "it's \"up\"", pattern: [1, -2, 3], steps: [], tags: ["a", "b, c"]}`, defaults(t, action.Goal))
			assert.Equal(t, "{done: true}", defaults(t, action.Result))
			assert.Equal(t, "{tilt: {x: 0, y: 0, z: 0, w: 1}}", defaults(t, action.Feedback))
		})
	}
}

func TestAnOverlayHidesTheUnderlayAndTheBuiltInType(t *testing.T) {
	overlay := install(t, map[string]string{"std_srvs/srv/Trigger.srv": "int8 over\n---"})
	underlay := install(t, map[string]string{"std_srvs/srv/Trigger.srv": "int8 under\n---"})
	service, err := dynamic.NewResolver(msgs.Jazzy, overlay, underlay).Service("std_srvs::srv::Trigger")
	require.NoError(t, err)
	assert.Equal(t, []string{"over"}, service.Request.FieldNames())
}

func TestATypeThatCannotBeUsedSaysWhy(t *testing.T) {
	files := map[string]string{
		"p/msg/Syntax.msg":  "bool a\nfloat64[x] b",
		"p/msg/Typo.msg":    "\n\ngeometry_msgs/PoseStampd pose",
		"p/msg/Loop.msg":    "Loop[] children",
		"p/msg/Twice.msg":   "bool a\nbool a",
		"p/msg/Default.msg": "uint8 a 256",
		"p/msg/Parts.msg":   "bool a\n---\nbool b",
		"p/msg/Wide.msg":    "wstring a",
		"p/msg/Bound.msg":   "int8<=3 a",
		"p/msg/Huge.msg":    "std_msgs/Empty[999999999] a",
		"p/msg/Only.idl":    "",
		"p/msg/Deep40.msg":  "",
	}
	for i := range 40 {
		files[fmt.Sprintf("p/msg/Deep%d.msg", i)] = fmt.Sprintf("Deep%d[] a\nDeep%[1]d[] b", i+1)
	}
	resolver := dynamic.NewResolver(msgs.Humble, install(t, files))
	_, err := resolver.Message("p/Deep9")
	require.NoError(t, err, "32 levels are allowed")
	for name, want := range map[string]string{
		"p/Syntax":                 `Syntax.msg:2: expected a field such as "float64[] name", found "float64[x] b"`,
		"p/Typo":                   `Typo.msg:3: pose: unknown type geometry_msgs/msg/PoseStampd: it is neither built in nor under AMENT_PREFIX_PATH; did you mean "PoseStamped"?`,
		"p/Loop":                   "Loop.msg:1: children: p/msg/Loop contains itself",
		"p/Twice":                  "Twice.msg:2: a: p/msg/Twice has two fields of this name",
		"p/Default":                "Default.msg:1: default of a: 256 is out of range for uint8",
		"p/Parts":                  `Parts.msg:2: p/msg/Parts must have exactly 0 "---" line(s)`,
		"p/Wide":                   "wstring is not supported",
		"p/Bound":                  "only a string can have a bound",
		"p/Huge":                   "more than the limit of 1 MiB",
		"p/Only":                   "only as an .idl file",
		"p/Deep8":                  "deeper than the limit of 32",
		"p/Deep0":                  "deeper than the limit of 32",
		"p/Sintax":                 `did you mean "Syntax"?`,
		"q/Thing":                  "source the workspace that installs it",
		"../p/msg/Loop":            "is not a type name: write package/msg/Name",
		"std_srvs/srv/Trigger":     "is a service, but a message is needed here",
		"nav2_msgs/WaypointStatus": "does not exist in humble, only in kilted, lyrical",
	} {
		_, err := resolver.Message(name)
		assert.ErrorContains(t, err, want, name)
	}
}

// The expected values are those that Jazzy's rosidl computes.
func TestHash(t *testing.T) {
	t.Setenv("AMENT_PREFIX_PATH", "")
	for name, want := range map[string]string{
		"std_msgs/msg/String":                        "df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18",
		"std_msgs/msg/Header":                        "f49fb3ae2cf070f793645ff749683ac6b06203e41c891e17701b1cb597ce6a01",
		"rcl_interfaces/msg/ParameterEvent":          "043e627780fcad87a22d225bc2a037361dba713fca6a6b9f4b869a5aa0393204",
		"std_srvs/srv/Trigger_Request":               "d010825374ce8918e72bfd826c82603e60f45419e932ea976f807b74a863a199",
		"rmw_dds_common/msg/ParticipantEntitiesInfo": "91a0593bacdcc50ea9bdcf849a938b128412cc1ea821245c663bcd26f83c295e",
		"rcl_interfaces/msg/ParameterDescriptor":     "52175dbfda6c51153101d33d2a9da05743f66f02d5ab2ca9ec4709b46b73d704",
		"nav2_msgs/action/Spin_SendGoal_Request":     "22d757c59646d234fac03c3603d9c81508c069a5c6f555adbf1a53de11fbea5d",
		"nav2_msgs/action/Spin_SendGoal_Response":    "437152e9292a37e023b93be76e80eddd232dec1559019a17cb37c6eff186e99a",
		"nav2_msgs/action/Spin_GetResult_Request":    "38ad335938aff37fe49919e8ad376b12ad3aac2ccc505b9e40025097c6ee1e47",
		"nav2_msgs/action/Spin_GetResult_Response":   "5f68b672144ed58bedd7690a840a58caf387f689f27f8e7b091641fd45cf4cef",
		"nav2_msgs/action/Spin_FeedbackMessage":      "65172773a4a518f36640b41d18d588319e665e7ba04a29237e7f92ba275e8388",
	} {
		hash, err := dynamic.Hash(name, msgs.Jazzy)
		require.NoError(t, err)
		assert.Equal(t, "RIHS01_"+want, hash, name)
	}
	_, err := dynamic.Hash("std_srvs/srv/Trigger", msgs.Jazzy)
	assert.EqualError(t, err, "std_srvs/srv/Trigger is not a message, nor a part of a service")
}
