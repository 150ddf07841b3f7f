//go:build linux

package interop

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
)

func (s *suite) launchFiles(t *testing.T) {
	t.Run("Composed", s.composedInANamespace)
	t.Run("InstalledParameters", s.installedParameters)
	t.Run("Stock", s.wayBack)
	t.Run("Alone", s.navigatorAlone)
	t.Run("Mistakes", s.launchMistakes)
}

func (p *probe) parameter(name string) msgs.ParameterValue {
	return call(p, msgs.GetParametersSrv, "bt_navigator/get_parameters", msgs.GetParametersRequest{Names: []string{name}}).Values[0]
}

func (s *suite) composedInANamespace(t *testing.T) {
	r := s.localizedRobot(t, "/robot1", depot(t, "depot"), "namespace:=robot1", "use_namespace:=true", "use_sim_time:=true", "params_file:="+s.withTwoOfEachPlugin(t))
	assert.Regexp(t, ourProcess, r.stack.output())
	assert.Contains(t, r.stack.output(), "Loaded node '/robot1/controller_server'")
	assert.NotContains(t, r.stack.output(), "Loaded node '/robot1/bt_navigator'")
	assert.True(t, r.parameter("use_sim_time").BoolValue)
	assert.Equal(t, "Brisk", r.parameter("default_controller_id").StringValue, "it sees the other servers' sections")
	r.drives(0.8)
}

func (s *suite) installedParameters(t *testing.T) {
	r := s.localizedRobot(t, "/", depot(t, "depot"))
	assert.NotRegexp(t, `\[(WARN|ERROR)\].*\[bt_navigator\]: .*parameter`, r.stack.output())
	r.drives(0.8)
}

func (s *suite) wayBack(t *testing.T) {
	share(t, "nav2_bt_navigator")
	p := s.join(t, "/")
	stack := s.launch(t, "navigation_launch.py", "navigator:=stock", "autostart:=false")
	p.untilLogged(stack, `\[bt_navigator-\d+\]: process started`)
	assert.Equal(t, "unconfigured", p.state())
	assert.NotRegexp(t, ourProcess, stack.output())
}

func (s *suite) navigatorAlone(t *testing.T) {
	p := s.join(t, "/robot2")
	parameters := writeFile(t, "params.yaml", "bt_navigator:\n  ros__parameters:\n    goal_reached_tol: 0.1\n    use_sim_time: false\n")
	alone := s.launch(t, "navigator_launch.py", "namespace:=robot2", "params_file:="+parameters, "use_sim_time:=true")
	assert.Equal(t, 0.1, p.parameter("goal_reached_tol").DoubleValue)
	assert.True(t, p.parameter("use_sim_time").BoolValue)

	for _, transition := range []string{"configure", "activate", "deactivate", "cleanup", "shutdown"} {
		require.Contains(t, p.ask("lifecycle set /robot2/bt_navigator "+transition), "Transitioning successful")
	}
	assert.Equal(t, "finalized", p.state())
	alone.stop()

	p.untilLogged(s.launch(t, "navigator_launch.py", "autostart_node:=true"), "navigate_to_pose runs the built-in")
}

func (s *suite) launchMistakes(t *testing.T) {
	p := s.join(t, "/")
	typo := s.launch(t, "navigation_launch.py", "navigator:=stok")
	p.untilLogged(typo, "navigator:=stok is not btnav, stock or the path of a program")
	assert.NotContains(t, typo.output(), "process started")

	output, err := p.run("ros2", "launch", writeFile(t, "own_launch.py",
		"import btnav_swap, launch\ndef generate_launch_description(): return btnav_swap.with_btnav(launch.LaunchDescription())\n"))
	assert.Error(t, err)
	assert.Contains(t, output, "found no node of nav2_bt_navigator to replace")
}
