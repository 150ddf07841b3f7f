package transporttest

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/ros"
)

const cycloneOnLoopback = `<CycloneDDS><Domain Id="any">
  <General><Interfaces><NetworkInterface name="lo" multicast="false"/></Interfaces><AllowMulticast>false</AllowMulticast></General>
  <Discovery><ExternalDomainId>%d</ExternalDomainId><ParticipantIndex>auto</ParticipantIndex>
    <MaxAutoParticipantIndex>40</MaxAutoParticipantIndex><Peers><Peer Address="127.0.0.1"/></Peers></Discovery>
</Domain></CycloneDDS>`

// Fast DDS gives each new participant of a process a higher port, hence the wide range.
const fastDDSOnLoopback = `<dds xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
<library_settings><intraprocess_delivery>%s</intraprocess_delivery></library_settings><profiles>
  <transport_descriptors><transport_descriptor>
    <transport_id>lo</transport_id><type>UDPv4</type><receiveBufferSize>4194304</receiveBufferSize>
    <interfaceWhiteList><address>127.0.0.1</address></interfaceWhiteList><maxInitialPeersRange>100</maxInitialPeersRange>
  </transport_descriptor></transport_descriptors>
  <participant profile_name="loopback" is_default_profile="true"><rtps>
    <userTransports><transport_id>lo</transport_id></userTransports><useBuiltinTransports>false</useBuiltinTransports>
    <builtin>
      <metatrafficUnicastLocatorList><locator><udpv4><address>127.0.0.1</address></udpv4></locator></metatrafficUnicastLocatorList>
      <initialPeersList><locator><udpv4><address>127.0.0.1</address></udpv4></locator></initialPeersList>
    </builtin>
  </rtps></participant>
</profiles></dds>`

// Loopback confines Cyclone DDS, Fast DDS and Zenoh, in this test and the processes that it starts, to
// 127.0.0.1 without multicast, and to a domain that other tests are unlikely to be using.
func Loopback(t testing.TB) {
	require.NoError(t, Confine(t.TempDir(), t.Setenv))
	startZenohRouter(t)
}

// Confine is Loopback outside a test, for DDS only. It leaves a file in the directory.
func Confine(directory string, setenv func(name, value string)) error {
	return confine(directory, setenv, "OFF")
}

// LoopbackForContainers is Loopback, but nodes of one process reach each other directly, as they
// do by default. A container full of Nav2's servers needs that.
func LoopbackForContainers(t testing.TB) {
	require.NoError(t, confine(t.TempDir(), t.Setenv, "FULL"))
	startZenohRouter(t)
}

func confine(directory string, setenv func(name, value string), intraprocessDelivery string) error {
	// Domains above 101 have their ports among the ephemeral ones.
	domain := 50 + os.Getpid()%50
	profile := filepath.Join(directory, "fastdds.xml")
	setenv("ROS_DOMAIN_ID", strconv.Itoa(domain))
	setenv("CYCLONEDDS_URI", fmt.Sprintf(cycloneOnLoopback, domain))
	setenv("FASTRTPS_DEFAULT_PROFILES_FILE", profile)
	setenv("FASTDDS_DEFAULT_PROFILES_FILE", profile)
	setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", "SYSTEM_DEFAULT")
	for _, name := range []string{"ROS_LOCALHOST_ONLY", "ROS_STATIC_PEERS", "ROS_DISCOVERY_SERVER"} {
		setenv(name, "")
	}
	return os.WriteFile(profile, fmt.Appendf(nil, fastDDSOnLoopback, intraprocessDelivery), 0o600)
}

var cycloneInstances int

// OverPackets makes nodes on Cyclone DDS talk through sockets even within one process, by giving
// each an instance of Cyclone of its own. On the wire they stay in the domain that Loopback chose.
func OverPackets(t testing.TB, dial ros.Dialer) ros.Dialer {
	return func(identity ros.Identity) (ros.Transport, error) {
		defer t.Setenv("ROS_DOMAIN_ID", os.Getenv("ROS_DOMAIN_ID"))
		cycloneInstances++
		t.Setenv("ROS_DOMAIN_ID", strconv.Itoa(1+cycloneInstances%40))
		return dial(identity)
	}
}
