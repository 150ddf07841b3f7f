package cli

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

// The fields of nav2_msgs/action/Spin.
const (
	spinOfHumble = "float32 target_yaw\nbuiltin_interfaces/Duration time_allowance\n---\n" +
		"builtin_interfaces/Duration total_elapsed_time\n---\nfloat32 angular_distance_traveled\n"
	spinSinceKilted = "float32 target_yaw\nbuiltin_interfaces/Duration time_allowance\nbool disable_collision_checks\n---\n" +
		"builtin_interfaces/Duration total_elapsed_time\nuint16 error_code\nstring error_msg\n---\nfloat32 angular_distance_traveled\n"
)

// sourceNav2 stands in for an install whose nav2_msgs has only this action; an empty text is no install.
func sourceNav2(t *testing.T, rosDistro, spin string) {
	prefix := t.TempDir()
	t.Setenv("ROS_DISTRO", rosDistro)
	t.Setenv("AMENT_PREFIX_PATH", prefix)
	if actions := filepath.Join(prefix, "share/nav2_msgs/action"); spin != "" {
		require.NoError(t, os.MkdirAll(actions, 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(actions, "Spin.action"), []byte(spin), 0o600))
	}
}

// identityOfRun returns what `run` would join the network as, and what it says.
func identityOfRun(t *testing.T, flags ...string) (identity ros.Identity, stderr string) {
	app := New(func(asked ros.Identity) (ros.Transport, error) {
		identity = asked
		return nil, errors.New("no network")
	})
	var said bytes.Buffer
	app.Stderr = &said
	assert.Equal(t, exitUsage, app.Run(t.Context(), append([]string{"run"}, flags...)))
	return identity, said.String()
}

func TestTheDistrosOfROSAndOfNav2AreFoundApart(t *testing.T) {
	for name, c := range map[string]struct {
		rosDistro, spin string
		flags           []string
		core, nav2      msgs.Distro
	}{
		"no install":             {"kilted", "", nil, msgs.Kilted, msgs.Kilted},
		"rolling":                {"rolling", "", nil, msgs.Lyrical, msgs.Lyrical},
		"the distro's own Nav2":  {"kilted", spinSinceKilted, nil, msgs.Kilted, msgs.Kilted},
		"a newer Nav2":           {"jazzy", spinSinceKilted, nil, msgs.Jazzy, msgs.Lyrical},
		"only an install":        {"", spinOfHumble, nil, msgs.Humble, msgs.Humble},
		"another distro's robot": {"humble", spinOfHumble, []string{"--distro", "jazzy"}, msgs.Jazzy, msgs.Jazzy},
		"a Nav2 that is named":   {"humble", spinOfHumble, []string{"--nav2", "kilted"}, msgs.Humble, msgs.Kilted},
	} {
		t.Run(name, func(t *testing.T) {
			sourceNav2(t, c.rosDistro, c.spin)
			identity, _ := identityOfRun(t, c.flags...)
			assert.Equal(t, c.core, identity.Core())
			assert.Equal(t, c.nav2, identity.Distro)
		})
	}
}

func TestTheNetworkIsNotJoinedOnAGuess(t *testing.T) {
	for spin, want := range map[string]string{"": "which ROS distro does the robot run?", "float32\n": "name its distro with --nav2"} {
		sourceNav2(t, "", spin)
		identity, stderr := identityOfRun(t)
		assert.Zero(t, identity)
		assert.Contains(t, stderr, want)
	}
}

func TestATypeOfNoDistroIsNamedInTheLog(t *testing.T) {
	sourceNav2(t, "humble", "bool gently\n"+spinOfHumble)
	var log bytes.Buffer
	app := New(membus.New().Dial)
	app.Stderr, app.distro = &log, "humble"
	node, err := app.joinNetwork("listener")
	require.NoError(t, err)
	require.NoError(t, node.Close())
	assert.Contains(t, log.String(), "nearest to that of humble, but these types differ and may be misread: nav2_msgs/action/Spin.")
}
