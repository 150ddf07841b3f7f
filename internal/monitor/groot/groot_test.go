package groot_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/lifecycle"
	"btnav/internal/monitor/groot"
	"btnav/internal/testrig/robottest"
)

func TestLibzmqReadsTheTreeItsStatusesAndBlackboards(t *testing.T) {
	const python = "/usr/bin/python3"
	if err := exec.Command(python, "-c", "import zmq, msgpack").Run(); err != nil {
		t.Skip("needs the Debian packages python3-zmq and python3-msgpack")
	}
	r := start(t)
	r.Navigate(smallTree)
	r.Run(time.Second)

	var output []byte
	var err error
	r.serveDuring(func() {
		output, err = exec.Command(python, "testdata/client.py", strconv.Itoa(r.port)).CombinedOutput()
	})
	require.NoError(t, err, string(output))
	var got struct {
		Statuses    []string
		Blackboards map[string]map[string]any
	}
	require.NoError(t, json.Unmarshal(output, &got))
	assert.Equal(t, []string{"steps=1", "count=2", "Try=2", "rest=1", "never=0", "either=12", "no=13", "yes=12"}, got.Statuses)
	assert.Subset(t, got.Blackboards["Main"], map[string]any{
		"laps": 3.0, "speed": 0.5, "label": "dock", "survival_motion": true,
		"goal": map[string]any{"__type": "geometry_msgs::msg::PoseStamped", "value": "(6.00, 2.50, yaw 0.00) in map"},
	})
	assert.Equal(t, map[string]any{"inner": 1.0}, got.Blackboards["try"])
	assert.Equal(t, got.Blackboards["Main"], got.Blackboards["ROOT"])
}

func TestTheIDChangesWithTheTree(t *testing.T) {
	r := start(t)
	before := r.exchange(header('T'))
	assert.Contains(t, before[1], `<BehaviorTree ID="NavigateToPose"`, "served before any goal")
	r.Navigate("")
	r.Run(time.Second)
	assert.Equal(t, before, r.exchange(header('T')))

	r = start(t)
	before = r.exchange(header('T'))
	r.Navigate(smallTree)
	r.Run(time.Second)
	after := r.exchange(header('T'))
	assert.NotEqual(t, before[0], after[0])
	assert.Contains(t, after[1], `<BehaviorTree ID="Main"`)
}

func TestRecordingGivesEachTransitionOnce(t *testing.T) {
	r := start(t, "default_nav_to_pose_bt_xml:="+smallTree)
	assert.Regexp(t, `^\d{16}$`, r.ask('r', "start"))
	r.Run(time.Second)
	goal := r.Navigate("")
	r.Run(time.Second)
	first := []byte(r.ask('t'))[:9]
	assert.InDelta(t, 1e6, binary.LittleEndian.Uint64(first)<<16>>16, 1e4, "microseconds")
	assert.Equal(t, []byte{1, 0, 1}, first[6:], "the root runs")
	assert.Empty(t, r.ask('t'))
	r.ask('r', "stop")
	r.Await(goal.Done)
	assert.Empty(t, r.ask('t'))

	r = start(t)
	r.ask('r', "start")
	r.Await(r.Navigate("").Done)
	assert.Len(t, r.ask('t'), 9*1000, "only the newest are kept")
}

func TestBadRequestsAreRefused(t *testing.T) {
	r := start(t)
	for want, request := range map[string][]string{
		"wrong request header":     {"T"},
		"Request not recognized":   {header('?')},
		"must be 2 parts message":  {header('B')},
		"invalid character":        {header('I'), "{"},
		"Node ID not found":        {header('R'), `{"uid": 1, "position": 0}`},
		"groot_allow_hooks turns ": {header('I'), hookJSON("1", 0, 0, "SKIPPED")},
	} {
		reply := r.exchange(request...)
		assert.Equal(t, "error", reply[0])
		assert.Contains(t, reply[1], want)
	}
	assert.Equal(t, "[]", r.ask('D'))
}

func TestAFaultyClientLosesOnlyItsOwnConnection(t *testing.T) {
	r := start(t)
	greeting := "\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL" + strings.Repeat("\x00", 48)
	ready := "\x04\x19\x05READY\x0bSocket-Type\x00\x00\x00\x03REQ"
	connect := func(port int, data string) net.Conn {
		conn, err := net.Dial("tcp", loopback(port))
		require.NoError(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		_, err = io.WriteString(conn, data)
		require.NoError(t, err)
		return conn
	}
	hangsUp := func(conn net.Conn, story string) {
		require.NoError(t, conn.SetDeadline(time.Now().Add(4*time.Second)))
		_, err := io.Copy(io.Discard, conn)
		assert.NotErrorIs(t, err, os.ErrDeadlineExceeded, story)
	}
	connect(r.port, greeting[:10]) // stalls in its handshake
	for story, data := range map[string]string{
		"a browser":            "GET / HTTP/1.1\r\nHost: localhost\r\nUser-Agent: " + strings.Repeat("x", 64),
		"a truncated property": greeting + "\x04\x08\x05READY\x01a",
		"a frame of 1 TiB":     greeting + ready + "\x02\x00\x00\x01\x00\x00\x00\x00\x00",
		"endless frames":       greeting + ready + strings.Repeat("\x01\x00", 17),
	} {
		hangsUp(connect(r.port, data), story)
	}
	for range 8 {
		connect(r.port+1, "")
	}
	hangsUp(connect(r.port+1, ""), "a ninth client")
	assert.NotEmpty(t, r.ask('S'))
}

func requireFree(t *testing.T, port int) {
	t.Helper()
	listener, err := net.Listen("tcp", loopback(port))
	require.NoError(t, err)
	require.NoError(t, listener.Close())
}

func TestPortsAreHeldOnlyWhileMonitoring(t *testing.T) {
	port := freePorts(t)
	robottest.Start(t, groot.Attach, monitoring(port)[1])
	requireFree(t, port)

	r := start(t)
	assert.Contains(t, r.Log.String(), loopback(r.port)+", from this machine only")
	r.Nav.Lifecycle.Trigger(lifecycle.Deactivate, func(error) { r.Nav.Lifecycle.Trigger(lifecycle.Cleanup, nil) })
	requireFree(t, r.port)
	requireFree(t, r.port+1)
}

func TestAnUnusablePortOrAddressDoesNotStopNavigation(t *testing.T) {
	port := freePorts(t)
	taken, err := net.Listen("tcp", loopback(port+1))
	require.NoError(t, err)
	defer taken.Close()
	for want, assignments := range map[string][]string{
		fmt.Sprintf("%d: bind: address already in use", port+1): monitoring(port),
		"not between 1 and 65534":                               monitoring(65535),
		"is not an IP address":                                  append(monitoring(port), "groot_address:=robot"),
	} {
		robot := robottest.Start(t, groot.Attach, assignments...)
		assert.Contains(t, robot.Log.String(), want)
		requireFree(t, port)
		robot.Navigate("")
		robot.Await(robot.Moving)
	}
}
