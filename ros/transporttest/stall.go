//go:build unix

package transporttest

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
)

const peerVariable = "TRANSPORTTEST_PEER"

// RunStalledPeer checks a network transport against a process that is stopped in mid-stream.
// It runs the calling test again as that process, so the test must do nothing else.
func RunStalledPeer(t *testing.T, distro msgs.Distro, dial ros.Dialer) {
	n := NewNetwork(t, distro)
	topic, service := Topic(ros.DefaultQoS), Service()
	if names, isPeer := os.LookupEnv(peerVariable); isPeer {
		topic.Name, service.Name, _ = strings.Cut(names, " ")
		node := n.Join(dial)
		listener := n.Listen(node, topic, ros.Prompt)
		n.Serve(node, service, func(_ string, reply func(string)) {
			reply("heard " + strings.Join(listener.Heard[max(0, len(listener.Heard)-1):], ""))
		})
		n.runUntil(3*patience, func() bool { return false })
		return
	}
	Loopback(t)
	peer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	peer.Env = append(os.Environ(), peerVariable+"="+topic.Name+" "+service.Name)
	require.NoError(t, peer.Start())
	t.Cleanup(func() { _ = peer.Wait() }) // the context has killed it

	node := n.Join(dial)
	writer, client := n.Writer(node, topic), n.Client(node, service).AwaitServer()
	n.Until("the peer subscribes", writer.Matched)
	require.NoError(t, peer.Process.Signal(syscall.SIGSTOP))
	for range 200 {
		n.Write(writer, strings.Repeat("x", 10_000))
	}
	n.Write(writer, "the end")
	call := client.Send("there?")
	// A writer that blocked would have been released only by the peer's lease running out.
	assert.True(t, writer.Matched())

	require.NoError(t, peer.Process.Signal(syscall.SIGCONT))
	n.Until("the stalled call is answered", func() bool { return client.Replies[call] != "" })
	n.Until("the last message is heard", func() bool {
		node.Wait(20 * time.Millisecond)
		return client.Ask("and?") == "heard the end"
	})
}
