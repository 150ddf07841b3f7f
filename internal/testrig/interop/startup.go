//go:build linux

package interop

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"btnav/msgs"
)

func (s *suite) otherDistro() string {
	if s.distro == msgs.Humble {
		return msgs.Jazzy.String()
	}
	return msgs.Humble.String()
}

// serversOfAnotherDistro needs the dds build, the only one that can be told to speak any distro.
func (r *robot) serversOfAnotherDistro() {
	s := r.suite
	if s.Tag == "" {
		r.t.Skip("this build refuses another distro before it starts")
	}
	stranger := start(r.t, s.program, "run", "--autostart", "--distro", s.otherDistro(), "--ros-args", "-r", "__node:=stranger")
	r.untilLogged(stranger, "ERROR.*looks like Nav2 for "+s.distro.String()+".*--distro "+s.distro.String())
}

func (s *suite) startUpChecks(t *testing.T) {
	t.Run("Ros2Run", func(t *testing.T) {
		navigator := start(t, "ros2", "run", "btnav", "navigator")
		assert.Equal(t, "unconfigured", s.join(t, "/").state())
		navigator.stop()
		assert.NoError(t, navigator.err)
	})
	t.Run("WrongDistro", func(t *testing.T) {
		if s.Tag != "" {
			t.Skip("this build speaks any distro")
		}
		output, err := s.join(t, "/").run(s.program, "run", "--autostart", "--distro", s.otherDistro())
		assert.Error(t, err)
		assert.Regexp(t, s.distro.String()+".*"+s.otherDistro()+".*leave out --distro", output)
	})
	t.Run("MissingInterfacePackage", func(t *testing.T) {
		tree := writeFile(t, "tree.xml", `<root BTCPP_format="4"><BehaviorTree ID="T">
			<CallService service_name="gripper" type="absent_msgs/srv/Grip"/></BehaviorTree></root>`)
		navigator := start(t, s.program, "run", "--autostart", "--ros-args", "-p", "default_nav_to_pose_bt_xml:="+tree)
		s.join(t, "/").untilLogged(navigator, `ERROR.*tree.xml:2.*absent_msgs.*source`)
	})
	t.Run("MissingServer", func(t *testing.T) {
		navigator := start(t, s.program, "run", "--autostart")
		s.join(t, "/").untilLogged(navigator, `Nobody serves .*/follow_path.*ROS_DOMAIN_ID`)
	})
}
