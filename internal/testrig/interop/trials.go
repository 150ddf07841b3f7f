//go:build linux

package interop

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/transporttest"
)

// trialsVariable asks for the trials, and gives the number of each kind of fault.
const trialsVariable = "BTNAV_TRIALS"

// The navigators that are compared.
const (
	btnav = "btnav"
	stock = "stock"
	// stockReinitializing has a recovery that scatters AMCL's particles and spins.
	stockReinitializing = "reinitializing"
)

// Trials compares the navigator in the package main with Nav2's own by what the robot truly does. docs/trials.md has
// the method. Figures are logged, and a comparison is asserted if all its sides were run.
func Trials(t *testing.T, dial ros.Dialer, main string) {
	if os.Getenv(trialsVariable) == "" {
		t.Skipf("the trials take hours of real time; set %s=20 to run them", trialsVariable)
	}
	count, err := strconv.Atoi(os.Getenv(trialsVariable))
	require.NoError(t, err, trialsVariable)
	require.Positive(t, count, trialsVariable)
	if Sourced(t) != msgs.Humble {
		t.Skip("the trials start Humble's set of servers")
	}
	transporttest.Loopback(t)
	t.Setenv("ROS_HOME", t.TempDir())
	s := &suite{Build: Build{Dial: dial}, distro: msgs.Humble, program: filepath.Join(t.TempDir(), "navigator")}
	mustRun(t, exec.Command("go", "build", "-buildvcs=false", "-o", s.program, main))

	t.Run("Goals", s.goalTrials)
	t.Run("CPU", s.cpuTrials)
	t.Run("Lost", func(t *testing.T) { s.lostTrials(t, count) })
	t.Run("Healthy", func(t *testing.T) { s.healthyTrials(t, count) })
	t.Run("Mapping", func(t *testing.T) { s.mappingTrial(t, count) })
}
