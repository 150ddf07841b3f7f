package ros_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The rclgo module builds only beside ROS, so its script is tested from here.
func TestTheFlagsLinkOnAROSWithOneMiddleware(t *testing.T) {
	if _, err := exec.LookPath("cc"); err != nil {
		t.Skip("no C compiler")
	}
	prefix := t.TempDir()
	files := map[string]string{
		"share/rmw_implementation/cmake/rmw_implementation-extras.cmake": "find_package(rmw_implementation_cmake REQUIRED)\n  find_package(\"rmw_only_cpp\" REQUIRED)\n",

		"lib/only.c": "int rmw_init(void) { return 0; }",
		"main.c":     "int rmw_init(void); int main(void) { return rmw_init(); }",
	}
	for _, name := range strings.Fields(`rcl rcl_action rcl_yaml_param_parser rcutils rmw rmw_implementation rmw_only_cpp
		rosidl_runtime_c rosidl_typesupport_c rosidl_typesupport_interface rosidl_typesupport_introspection_c
		action_msgs builtin_interfaces unique_identifier_msgs`) {
		files["share/ament_index/resource_index/packages/"+name] = ""
	}
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(prefix, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(prefix, name), []byte(text), 0o600))
	}
	build := exec.Command("sh", "-ec", `flags=$(rclgo/cgo-flags.sh ldflags); cd "$AMENT_PREFIX_PATH"
		cc -shared -fPIC -o lib/librmw_only_cpp.so lib/only.c
		eval "cc main.c $flags -lrmw_implementation"; ./a.out`)
	build.Env = append(os.Environ(), "AMENT_PREFIX_PATH="+prefix, "ROS_DISTRO=humble")
	output, err := build.CombinedOutput()
	assert.NoError(t, err, "%s", output)
}
