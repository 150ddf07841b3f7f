package browser_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/cli"
	"btnav/internal/monitor"
	"btnav/internal/monitor/web"
	"btnav/internal/testrig/robottest"
	"btnav/navigator"
)

// command is one that serves the web view.
type command struct {
	address string
	// interrupt is Ctrl-C, and returns the exit status.
	interrupt func() int

	lock   sync.Mutex
	output []byte
}

func (c *command) Write(text []byte) (int, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.output = append(c.output, text...)
	return len(text), nil
}

// awaitOutput returns the first text that matches a pattern.
func (c *command) awaitOutput(t *testing.T, pattern string) (found string) {
	t.Helper()
	require.Eventually(t, func() bool {
		c.lock.Lock()
		defer c.lock.Unlock()
		found = string(regexp.MustCompile(pattern).Find(c.output))
		return found != ""
	}, patience, 10*time.Millisecond, "the command never printed %s", pattern)
	return found
}

// start runs a command until the test ends.
func start(t *testing.T, args ...string) *command {
	t.Helper()
	c, app, status := &command{}, cli.New(nil), make(chan int, 1)
	app.Stdout, app.Stderr = c, t.Output()
	ctx, cancel := context.WithCancel(t.Context())
	go func() { status <- app.Run(ctx, append(args, "--address", "0")) }()
	c.interrupt = sync.OnceValue(func() int {
		cancel()
		return <-status
	})
	t.Cleanup(func() { c.interrupt() })
	c.address = c.awaitOutput(t, `http://[\d.:]+`)
	return c
}

// robot is a navigator whose time passes only in act, so that a slow browser misses nothing.
type robot struct {
	*robottest.Robot
	*monitor.Monitor
	lock sync.Mutex
}

func newRobot(t *testing.T, assignments ...string) *robot {
	r := &robot{}
	r.Robot = robottest.Start(t, func(nav *navigator.Navigator) {
		var err error
		r.Monitor, err = monitor.Attach(nav, monitor.Options{Offline: true})
		require.NoError(t, err)
	}, assignments...)
	return r
}

func (r *robot) act(do func()) {
	r.lock.Lock()
	defer r.lock.Unlock()
	do()
}

// serve shows the robot as `navigator run` does, until the test ends.
func (r *robot) serve(t *testing.T, address string) *web.Server {
	server, err := web.Serve(address, r.Live(), nil)
	require.NoError(t, err)
	var answering sync.WaitGroup
	answering.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(10 * time.Millisecond) {
			r.act(func() { r.Run(time.Microsecond) })
		}
	})
	t.Cleanup(answering.Wait)
	t.Cleanup(server.Close)
	return server
}

func write(t *testing.T, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, content, 0o644))
	return path
}

// treeFile takes the main tree's content, and any other <BehaviorTree> elements.
func treeFile(t *testing.T, body string, others ...string) string {
	xml := `<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">` + body + `</BehaviorTree>`
	for _, other := range others {
		xml += other
	}
	return write(t, "tree.xml", []byte(xml+`</root>`))
}

const (
	plan   = `<ComputePathToPose goal="{goal}" path="{path}"/>`
	follow = `<FollowPath path="{path}"/>`
	drive  = `<Sequence>` + plan + follow + `</Sequence>`
)
