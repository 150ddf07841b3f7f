//go:build dds

package dds

import (
	"os"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/internal/inbox"
	"btnav/ros/transporttest"
)

func overPackets(t *testing.T) ros.Dialer {
	transporttest.Loopback(t)
	return transporttest.OverPackets(t, Dial)
}

func TestContract(t *testing.T) { transporttest.Run(t, msgs.Jazzy, overPackets) }

func TestStalledPeer(t *testing.T) { transporttest.RunStalledPeer(t, msgs.Jazzy, Dial) }

func twoNodes(t *testing.T, distro msgs.Distro) (n *transporttest.Network, a, b *transport) {
	n, dial := transporttest.NewNetwork(t, distro), overPackets(t)
	return n, n.Join(dial).(*transport), n.Join(dial).(*transport)
}

func TestNodesOfOneProcessShareADomain(t *testing.T) {
	transporttest.Loopback(t)
	n, service := transporttest.NewNetwork(t, msgs.Humble), transporttest.Service()
	server, client, passerBy := n.Join(Dial), n.Join(Dial), n.Join(Dial)
	require.NoError(t, passerBy.Close())
	n.Serve(server, service, transporttest.Echo)
	assert.Equal(t, "re: hello", n.Client(client, service).AwaitServer().Ask("hello"))
}

func TestForeignRepliesNeitherWakeUsNorPushOursOut(t *testing.T) {
	n, a, b := twoNodes(t, msgs.Jazzy)
	service := transporttest.Service()
	service.QoS.Depth = 2
	n.Serve(a, service, transporttest.Echo)
	busy := n.Client(a, service).AwaitServer()
	idle := n.Client(b, service).AwaitServer()
	idle.Ask("ready?")
	chatter := func() {
		for range 10 {
			for call := busy.Send("noise"); busy.Replies[call] == ""; {
				a.Dispatch()
			}
		}
	}

	chatter()
	start := time.Now()
	b.Wait(100 * time.Millisecond)
	assert.GreaterOrEqual(t, time.Since(start), 100*time.Millisecond)

	call := idle.Send("mine")
	for sent := time.Now(); time.Since(sent) < 100*time.Millisecond; a.Wait(time.Millisecond) {
		a.Dispatch()
	}
	chatter()
	n.Until("our reply is read", func() bool { return idle.Replies[call] == "re: mine" })
}

func TestReplyIsHeldUntilTheClientsReaderAppears(t *testing.T) {
	n, a, b := twoNodes(t, msgs.Jazzy)
	service := transporttest.Service()
	answered := false
	_, err := a.NewResponder(service, func(request []byte, reply func([]byte) error) {
		answered = assert.NoError(t, reply(request))
	})
	require.NoError(t, err)

	requestSpec, replySpec := b.serviceSpecs(service, "clientid")
	halfClient := b.newEndpoint()
	requests := halfClient.addEntity(requestSpec)
	require.NoError(t, halfClient.finish())
	n.Until("the server is found", requests.matched)
	require.NoError(t, requests.write(header{client: 7, call: 1}, transporttest.Text("abc")))
	n.Until("the server has answered", func() bool { return answered })
	n.Settle()

	var reply []byte
	halfClient.addReader(replySpec, inbox.Source{Endpoint: service, Receive: func(_ unsafe.Pointer, m []byte) { reply = append(reply, m...) }})
	n.Until("the reply arrives", func() bool { return reply != nil })
	assert.Equal(t, transporttest.Text("abc"), reply)
}

func TestGraphListsTheNodesEndpoints(t *testing.T) {
	for _, distro := range []msgs.Distro{msgs.Humble, msgs.Jazzy} {
		t.Run(distro.String(), func(t *testing.T) {
			n, a, b := twoNodes(t, distro)
			kind := msgs.ParticipantEntitiesInfoMsg
			var node msgs.NodeEntitiesInfo
			b.newEndpoint().addReader(
				entitySpec{topic: "ros_discovery_info", typeName: kind.Name, qos: ros.QoS{Depth: 10, Latched: true}},
				inbox.Source{Receive: func(_ unsafe.Pointer, message []byte) {
					var decoder msgs.Decoder
					var info msgs.ParticipantEntitiesInfo
					decoder.Reset(message, distro)
					kind.Decode(&decoder, &info)
					require.NoError(t, decoder.Err())
					if info.Gid == a.gid {
						node = info.NodeEntitiesInfoSeq[0]
					}
				}})
			writer := n.Writer(a, transporttest.Topic(ros.DefaultQoS))
			n.Client(a, transporttest.Service())
			n.Until("all are listed", func() bool { return len(node.WriterGidSeq) == 2 && len(node.ReaderGidSeq) == 1 })
			assert.Equal(t, "/contract", node.NodeNamespace)
			assert.Equal(t, writer.(*topicEnd).entity.gid, node.WriterGidSeq[0])
			require.NoError(t, writer.Close())
			n.Until("the writer is struck off", func() bool { return len(node.WriterGidSeq) == 1 })
		})
	}
}

func TestServerState(t *testing.T) {
	one, other, fast := peers{{id: endpointID("serviceid=1.a;typehash=x;")}}, peers{{id: endpointID("serviceid=2;")}}, peer{fastDDS: true}
	assert.NoError(t, serverState(one, one))
	assert.NoError(t, serverState(peers{{}}, peers{{}}), "a server without ids")
	assert.ErrorIs(t, serverState(one, nil), ros.ErrNoServer)
	assert.ErrorIs(t, serverState(one, other), ros.ErrNoServer, "halves of two servers")
	assert.ErrorContains(t, serverState(append(one, fast), one), "use the rclgo build")
}

func TestDiscoveryFollowsTheEnvironment(t *testing.T) {
	for _, c := range []struct {
		distro                  msgs.Distro
		localhost, reach, hosts string
		has, lacks              string
	}{
		{msgs.Humble, "1", "", "", `address="127.0.0.1"`, "Peer"},
		{msgs.Humble, "", "OFF", "robot", "MaxSampleSize", "Discovery"},
		{msgs.Jazzy, "", "", "robot; 10.0.0.2", `<Peer address="robot"/><Peer address="10.0.0.2"/>`, "AllowMulticast"},
		{msgs.Jazzy, "", "LOCALHOST", "robot", `<Peer address="localhost"/><Peer address="robot"/>`, "Tag"},
		{msgs.Jazzy, "1", "SUBNET", "robot", "<AllowMulticast>false", "robot"},
		{msgs.Kilted, "1", "", `"/><x`, "&#34;/&gt;&lt;x", "AllowMulticast"},
		{msgs.Jazzy, "", "OFF", "robot", "<Tag>ros_discovery_off_", "robot"},
		{msgs.Jazzy, "", "SYSTEM_DEFAULT", "robot", "MaxSampleSize", "Discovery"},
	} {
		t.Setenv("ROS_LOCALHOST_ONLY", c.localhost)
		t.Setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", c.reach)
		t.Setenv("ROS_STATIC_PEERS", c.hosts)
		t.Setenv("CYCLONEDDS_URI", "mine.xml")
		config, err := cycloneConfig(c.distro)
		require.NoError(t, err)
		assert.Contains(t, config, c.has)
		assert.NotContains(t, config, c.lacks)
		assert.Regexp(t, ",mine.xml$", config)
	}
}

// Each range adds its own configuration in front of the one that confines the test.
func TestCycloneAcceptsEachGeneratedConfiguration(t *testing.T) {
	for _, reach := range []string{"SUBNET", "LOCALHOST", "OFF"} {
		t.Run(reach, func(t *testing.T) {
			transporttest.Loopback(t)
			t.Setenv("ROS_AUTOMATIC_DISCOVERY_RANGE", reach)
			transporttest.NewNetwork(t, msgs.Jazzy).Join(Dial)
		})
	}
}

func TestBadEnvironmentIsNamed(t *testing.T) {
	for _, c := range [][2]string{{"ROS_DOMAIN_ID", "robot"}, {"ROS_DOMAIN_ID", "233"}, {"ROS_AUTOMATIC_DISCOVERY_RANGE", "local"}, {"CYCLONEDDS_URI", ",<Nonsense/>"}} {
		transporttest.Loopback(t)
		if c[0] == "CYCLONEDDS_URI" {
			c[1] = os.Getenv(c[0]) + c[1]
		}
		t.Setenv(c[0], c[1])
		_, err := Dial(ros.Identity{Name: "lost", Namespace: "/", Distro: msgs.Jazzy})
		assert.ErrorContains(t, err, c[0])
	}
}

func BenchmarkRoundTrip(b *testing.B) {
	transporttest.Loopback(b)
	transporttest.RunBenchmarks(b, msgs.Jazzy, transporttest.OverPackets(b, Dial))
}
