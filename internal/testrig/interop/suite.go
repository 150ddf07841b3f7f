//go:build linux

package interop

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/transporttest"
)

// The middlewares that transporttest.Loopback can confine.
const (
	Cyclone = "rmw_cyclonedds_cpp"
	fastDDS = "rmw_fastrtps_cpp"
)

// Build says which build of the navigator is tested.
type Build struct {
	// Dial is the build's transport, on which the tests too join the network.
	Dial ros.Dialer
	// Tag builds cmd/navigator with that tag; empty means the ament package's program.
	Tag string
}

// suite is what all cases share.
type suite struct {
	Build
	distro  msgs.Distro
	program string
}

// Run runs every case. It skips unless a ROS 2 install with Nav2 is sourced.
func Run(t *testing.T, build Build) {
	s := &suite{Build: build, distro: Sourced(t)}
	share(t, "nav2_bringup")
	transporttest.LoopbackForContainers(t)
	t.Setenv("ROS_HOME", t.TempDir())
	t.Setenv("RCUTILS_COLORIZED_OUTPUT", "0")
	t.Setenv("PYTHONUNBUFFERED", "1")
	s.install(t)

	t.Run("StartUp", s.startUpChecks)
	t.Run("Stack", s.sharedStack)
	t.Run("Selectors", s.twoOfEachPlugin)
	t.Run("Doorway", s.doorway)
	t.Run("KeepOut", s.keepOut)
	t.Run("Launch", s.launchFiles)
	t.Run("LikeStock", s.likeStock)
	t.Run("Plugins", s.plugins)
}

// Sourced returns the distro of the sourced install, or skips the test.
func Sourced(t *testing.T) msgs.Distro {
	if os.Getenv("AMENT_PREFIX_PATH") == "" || os.Getenv("ROS_DISTRO") == "" {
		t.Skip("no ROS 2 install is sourced")
	}
	if middleware := cmp.Or(os.Getenv("RMW_IMPLEMENTATION"), fastDDS); !slices.Contains([]string{Cyclone, fastDDS, transporttest.Zenoh}, middleware) {
		t.Skipf("these tests cannot keep %s on loopback", middleware)
	}
	distro, err := msgs.ParseDistro(os.Getenv("ROS_DISTRO"))
	require.NoError(t, err)
	return distro
}

// install builds the ament package as a user would, and sources it.
func (s *suite) install(t *testing.T) {
	source := strings.TrimSpace(mustRun(t, exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "btnav")))
	workspace := t.TempDir()
	mustRun(t, in(workspace, exec.Command("colcon", "build", "--paths", source)))
	environment := mustRun(t, in(workspace, exec.Command("bash", "-c", "source install/local_setup.bash && env -0")))
	for variable := range strings.SplitSeq(environment, "\x00") {
		if name, value, _ := strings.Cut(variable, "="); name == "AMENT_PREFIX_PATH" || name == "PYTHONPATH" {
			t.Setenv(name, value)
		}
	}
	s.program = executable(t, "btnav", "navigator")
	if s.Tag != "" {
		s.program = filepath.Join(workspace, "navigator")
		mustRun(t, in(source, exec.Command("go", "build", "-buildvcs=false", "-tags", s.Tag, "-o", s.program, "./cmd/navigator")))
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// prefixOf is "" for a package that is not installed.
func prefixOf(name string) string {
	prefixes := filepath.SplitList(os.Getenv("AMENT_PREFIX_PATH"))
	if i := slices.IndexFunc(prefixes, func(prefix string) bool {
		return exists(filepath.Join(prefix, "share/ament_index/resource_index/packages", name))
	}); i >= 0 {
		return prefixes[i]
	}
	return ""
}

// share returns a path in a package's share folder, or skips the test if the package is absent.
func share(t *testing.T, name string, path ...string) string {
	if prefixOf(name) == "" {
		t.Skipf("the package %s is not installed", name)
	}
	return filepath.Join(prefixOf(name), "share", name, filepath.Join(path...))
}

func executable(t *testing.T, name, program string) string {
	return share(t, name, "../../lib", name, program)
}

func writeFile(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}
