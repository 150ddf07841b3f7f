package rclgo

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/transporttest"
)

// These tests run on the middleware that RMW_IMPLEMENTATION names.

var distro, _ = msgs.ParseDistro(builtFor)

func onCyclone() bool { return os.Getenv("RMW_IMPLEMENTATION") == "rmw_cyclonedds_cpp" }

func connect(t testing.TB) ros.Dialer { return confined(t, Dial) }

func confined(t testing.TB, dial ros.Dialer) ros.Dialer {
	transporttest.Loopback(t)
	if onCyclone() {
		return transporttest.OverPackets(t, dial)
	}
	return dial
}

func TestContract(t *testing.T) {
	transporttest.Run(t, distro, func(t *testing.T) ros.Dialer { return connect(t) })
}

func TestContractWithSendsQueuedAsOnZenoh(t *testing.T) {
	queueing := func(identity ros.Identity) (ros.Transport, error) { return dial(identity, true) }
	transporttest.Run(t, distro, func(t *testing.T) ros.Dialer {
		if strings.Contains(t.Name(), "cannot_be_answered") {
			t.Skip("on Zenoh, a reply that waits holds up its service's other clients")
		}
		return confined(t, queueing)
	})
}

func TestStalledPeer(t *testing.T) { transporttest.RunStalledPeer(t, distro, Dial) }

func BenchmarkRoundTrip(b *testing.B) { transporttest.RunBenchmarks(b, distro, connect(b)) }

func TestMissingTypeSaysWhatToInstall(t *testing.T) {
	node := transporttest.NewNetwork(t, distro).Join(connect(t))
	_, err := node.NewWriter(ros.Endpoint{Name: "/a", Type: "absent_msgs/msg/Thing"})
	assert.ErrorContains(t, err, "install or update ros-"+builtFor+"-absent-msgs, or source the workspace")
	_, err = node.NewCaller(ros.Endpoint{Name: "/a", Type: "rcl_interfaces/srv/Absent"}, nil)
	assert.ErrorContains(t, err, "rcl_interfaces/srv/Absent is not installed")
	_, err = node.NewWriter(ros.Endpoint{Name: "/a", Type: "../lib/msg/Thing"})
	assert.ErrorContains(t, err, "is not a type name")
}

func TestAnotherDistroIsRefused(t *testing.T) {
	dial := connect(t)
	other := msgs.Humble
	if distro == other {
		other = msgs.Jazzy
	}
	_, err := dial(ros.Identity{Name: "lost", Namespace: "/", Distro: other})
	assert.ErrorContains(t, err, "built against ROS "+builtFor+", but was asked to speak "+other.String())
	t.Setenv("ROS_DISTRO", other.String())
	_, err = dial(ros.Identity{Name: "lost", Namespace: "/", Distro: distro})
	assert.ErrorContains(t, err, "but ROS_DISTRO is "+other.String())
}

func TestAnotherDistrosNav2IsAccepted(t *testing.T) {
	transport, err := connect(t)(ros.Identity{Name: "mixed", Namespace: "/", Distro: distro%msgs.Lyrical + 1, CoreDistro: distro})
	require.NoError(t, err)
	assert.NoError(t, transport.Close())
}

func TestBadDomainIsAnError(t *testing.T) {
	transporttest.Loopback(t)
	t.Setenv("ROS_DOMAIN_ID", "robot")
	_, err := Dial(ros.Identity{Name: "lost", Namespace: "/", Distro: distro})
	assert.ErrorContains(t, err, "ROS_DOMAIN_ID")
}
