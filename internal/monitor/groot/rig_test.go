package groot_test

import (
	"context"
	"fmt"
	"net"
	"regexp"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/stretchr/testify/require"

	"btnav/internal/monitor/groot"
	"btnav/internal/testrig/robottest"
)

const smallTree = "testdata/tree.xml"

// rig is a monitored robot and one client.
type rig struct {
	*robottest.Robot
	t      *testing.T
	port   int
	client zmq4.Socket
}

func loopback(port int) string { return fmt.Sprintf("127.0.0.1:%d", port) }

// freePorts returns the first of two ports in a row that were free a moment ago.
func freePorts(t *testing.T) int {
	for {
		first, err := net.Listen("tcp", loopback(0))
		require.NoError(t, err)
		port := first.Addr().(*net.TCPAddr).Port
		second, err := net.Listen("tcp", loopback(port+1))
		require.NoError(t, first.Close())
		if err == nil {
			require.NoError(t, second.Close())
			return port
		}
	}
}

func monitoring(port int) []string {
	return []string{"navigate_to_pose.enable_groot_monitoring:=true", fmt.Sprintf("navigate_to_pose.groot_server_port:=%d", port)}
}

func start(t *testing.T, assignments ...string) *rig {
	r := &rig{t: t, port: freePorts(t)}
	r.Robot = robottest.Start(t, groot.Attach, append(assignments, monitoring(r.port)...)...)
	r.client = r.dial(zmq4.NewReq, r.port)
	return r
}

func (r *rig) dial(create func(context.Context, ...zmq4.Option) zmq4.Socket, port int) zmq4.Socket {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	socket := create(ctx)
	require.NoError(r.t, socket.Dial("tcp://"+loopback(port)))
	r.t.Cleanup(func() {
		_ = socket.Close()
		cancel()
	})
	return socket
}

// serveDuring lets the navigator answer requests, with virtual time standing still.
func (r *rig) serveDuring(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for poll := time.Tick(time.Millisecond); ; r.Run(0) {
		select {
		case <-done:
			return
		case <-poll:
		}
	}
}

func (r *rig) exchange(frames ...string) []string {
	var reply zmq4.Msg
	var err error
	r.serveDuring(func() {
		if err = r.client.SendMulti(zmq4.NewMsgFromString(frames)); err == nil {
			reply, err = r.client.Recv()
		}
	})
	require.NoError(r.t, err)
	var texts []string
	for _, frame := range reply.Frames {
		texts = append(texts, string(frame))
	}
	return texts
}

func header(kind byte) string { return "\x02" + string(kind) + "1234" }

// ask returns the payload of a request that must succeed.
func (r *rig) ask(kind byte, arguments ...string) string {
	r.t.Helper()
	reply := r.exchange(append([]string{header(kind)}, arguments...)...)
	require.Len(r.t, reply[0], 22, reply)
	require.Equal(r.t, header(kind), reply[0][:6])
	return append(reply, "")[1]
}

// uid finds a node by its name in the tree that is served.
// uid is that of the last node of a name.
func (r *rig) uid(name string) string {
	match := regexp.MustCompile(`(?s).*name="` + name + `" _uid="(\d+)"`).FindStringSubmatch(r.ask('T'))
	require.NotNil(r.t, match, name)
	return match[1]
}
