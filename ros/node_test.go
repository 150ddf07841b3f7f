package ros_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

const ms = time.Millisecond

// must unwraps a constructor's results.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newNode(bus *membus.Bus, name string) *ros.Node {
	return must(ros.NewNode(bus.Dial, ros.Config{Identity: ros.Identity{Name: name, Distro: msgs.Jazzy}}))
}

func TestResolve(t *testing.T) {
	node := must(ros.NewNode(membus.New().Dial, ros.Config{
		Identity: ros.Identity{Name: "nav", Namespace: "/robot1"},
		Remaps: []ros.Remap{
			{From: "/tf", To: "tf"},
			{From: "a", To: "b"}, {From: "b", To: "c"}, {From: "a", To: "shadowed"},
			{Kind: ros.ServiceName, From: "reset", To: "~/reset"},
		},
	}))
	for name, want := range map[string]string{
		"odom": "/robot1/odom", "/odom": "/odom", "~": "/robot1/nav", "~/state": "/robot1/nav/state",
		"{node}/x": "/robot1/nav/x", "{ns}/x": "/robot1/x", "_hidden": "/robot1/_hidden",
		"/tf": "/robot1/tf", "a": "/robot1/b", "/robot1/a": "/robot1/b", "reset": "/robot1/reset",
	} {
		assert.Equal(t, want, must(node.Resolve(name, ros.TopicName)), name)
	}
	assert.Equal(t, "/robot1/nav/reset", must(node.Resolve("reset", ros.ServiceName)))
	for _, name := range []string{"", "/", "a//b", "a/", "2d", "a b", "~x", "é", "{other}", strings.Repeat("a", 250)} {
		_, err := node.Resolve(name, ros.TopicName)
		assert.ErrorContains(t, err, "ROS name", name)
	}
}

func TestBadIdentityOrRemapIsNamed(t *testing.T) {
	for want, config := range map[string]ros.Config{
		`"a/b" is not a node name`:    {Identity: ros.Identity{Name: "a/b"}},
		`"" is not a node name`:       {},
		`"robot1" is not a namespace`: {Identity: ros.Identity{Name: "nav", Namespace: "robot1"}},
		"remap a:=b c":                {Identity: ros.Identity{Name: "nav"}, Remaps: []ros.Remap{{From: "a", To: "b c"}}},
	} {
		_, err := ros.NewNode(membus.New().Dial, config)
		assert.ErrorContains(t, err, want)
	}
}

func TestTimers(t *testing.T) {
	bus := membus.New()
	node := newNode(bus, "clockwork")
	var story []string
	timer := func(name string) *ros.Timer {
		return node.NewTimer(func() { story = append(story, name+" "+node.Steady().String()) })
	}
	bus.Run(30 * ms)
	beat := timer("beat").Every(100 * ms)
	once := timer("once").After(70 * ms)
	timer("stopped").After(10 * ms).Stop()
	timer("moved").After(10 * ms).After(120 * ms)
	bus.Run(200 * ms)
	assert.Equal(t, []string{"beat 100ms", "once 100ms", "moved 150ms", "beat 200ms"}, story)
	assert.True(t, beat.Armed())
	assert.False(t, once.Armed())

	story = nil
	bus.Freeze("/clockwork")
	bus.Run(time.Second)
	bus.Thaw("/clockwork")
	bus.Run(100 * ms)
	assert.Equal(t, []string{"beat 1.23s", "beat 1.3s"}, story, "missed beats are dropped")
}

func TestTimerThatRearmsItselfStarvesNoInput(t *testing.T) {
	bus := membus.New()
	node, heard := newNode(bus, "busy"), false
	var timer *ros.Timer
	timer = node.NewTimer(func() { timer.After(0) }).After(0)
	must(ros.Subscribe(node, msgs.ClockMsg, "stop", ros.DefaultQoS, ros.Prompt, func(*msgs.Clock) { heard = true }))
	must(ros.NewPublisher(node, msgs.ClockMsg, "stop", ros.DefaultQoS)).Publish(&msgs.Clock{})
	assert.True(t, node.SpinUntil(2*ms, func() bool { return heard }))
}

func TestBackgroundWorkAndSpin(t *testing.T) {
	bus := membus.New()
	node := newNode(bus, "worker")
	ctx, stop := context.WithCancel(t.Context())
	var story []string
	node.Background(func() { story = append(story, "work") }, func() {
		story = append(story, "done")
		stop()
	})
	assert.Equal(t, []string{"work"}, story)
	node.Spin(ctx)
	assert.Equal(t, []string{"work", "done"}, story)
}

func TestSimTime(t *testing.T) {
	bus := membus.New()
	node := newNode(bus, "follower")
	clock := must(ros.NewPublisher(newNode(bus, "gazebo"), msgs.ClockMsg, "/clock", ros.SensorQoS))
	set := func(now time.Duration) {
		clock.Publish(&msgs.Clock{Clock: msgs.Time(now)})
		bus.Run(time.Second)
		node.Step()
	}
	bus.Run(time.Second)
	require.NoError(t, node.UseSimTime(true))
	assert.Zero(t, node.Now(), "no clock has been heard yet")

	for _, step := range []struct {
		why            string
		clock, elapsed time.Duration
	}{
		{"the first message is no passing of time", 500 * time.Second, time.Second},
		{"a fast simulation", 505 * time.Second, 6 * time.Second},
		{"a pause", 505 * time.Second, 6 * time.Second},
		{"a restart", 2 * time.Second, 6 * time.Second},
		{"and on from there", 3 * time.Second, 7 * time.Second},
	} {
		set(step.clock)
		assert.Equal(t, msgs.Time(step.clock), node.Now(), step.why)
		assert.Equal(t, step.elapsed, node.Elapsed(), step.why)
	}
	assert.Equal(t, 6*time.Second, node.Steady())

	require.NoError(t, node.UseSimTime(false))
	set(time.Hour)
	assert.Equal(t, 8*time.Second, node.Elapsed())
	assert.Equal(t, node.SystemTime(), node.Now())
}

func TestServiceRepliesLateAndForgottenCallsStaySilent(t *testing.T) {
	bus := membus.New()
	client := must(ros.NewClient(newNode(bus, "client"), msgs.SetBoolSrv, "switch"))
	assert.ErrorIs(t, client.Ready(), ros.ErrNoServer)
	node := newNode(bus, "server")
	server := must(ros.Serve(node, msgs.SetBoolSrv, "/switch", func(request *msgs.SetBoolRequest, reply func(*msgs.SetBoolResponse)) {
		node.NewTimer(func() { reply(&msgs.SetBoolResponse{Success: request.Data}) }).After(time.Second)
	}))
	require.NoError(t, client.Ready())

	var answers []bool
	keep := func(response *msgs.SetBoolResponse, err error) {
		require.NoError(t, err)
		answers = append(answers, response.Success)
	}
	must(client.Call(&msgs.SetBoolRequest{Data: true}, keep))
	client.Forget(must(client.Call(&msgs.SetBoolRequest{Data: true}, keep)))
	must(client.Call(&msgs.SetBoolRequest{Data: false}, keep))
	client.Forget(ros.CallID{})
	bus.Run(2 * time.Second)
	assert.Equal(t, []bool{true, false}, answers)

	server.Close()
	assert.ErrorIs(t, client.Ready(), ros.ErrNoServer)
}

func TestAnotherDistrosLayoutIsAnErrorAndWarnsSeldom(t *testing.T) {
	bus := membus.New()
	var log bytes.Buffer
	node := must(ros.NewNode(bus.Dial, ros.Config{Identity: ros.Identity{Name: "nav", Distro: msgs.Jazzy}, Log: slog.New(slog.NewTextHandler(&log, nil))}))
	must(ros.Subscribe(node, msgs.ClockMsg, "time", ros.DefaultQoS, ros.Prompt, func(*msgs.Clock) { t.Error("nonsense was handed over") }))
	client := must(ros.NewClient(node, msgs.TriggerSrv, "go"))

	stranger, short := must(bus.Dial(ros.Identity{Name: "stranger"})), []byte{0, 1, 0, 0, 1}
	writer := must(stranger.NewWriter(ros.Endpoint{Name: "/time", Type: msgs.ClockMsg.Name, QoS: ros.DefaultQoS}))
	must(stranger.NewResponder(ros.Endpoint{Name: "/go", Type: msgs.TriggerSrv.Name}, func(_ []byte, reply func([]byte) error) { require.NoError(t, reply(short)) }))
	var callErr error
	must(client.Call(&msgs.TriggerRequest{}, func(_ *msgs.TriggerResponse, err error) { callErr = err }))
	for range 600 {
		require.NoError(t, writer.Write(short))
		bus.Run(10 * ms)
		stranger.Dispatch()
	}
	assert.ErrorContains(t, callErr, "does the sender run another distro?")
	assert.Equal(t, 2, strings.Count(log.String(), "/time: not a rosgraph_msgs/msg/Clock of ROS jazzy"))
}

func TestGroupClosesWhatItOpenedWhenOneFails(t *testing.T) {
	node := newNode(membus.New(), "nav")
	subscription := must(ros.Subscribe(node, msgs.ClockMsg, "time", ros.DefaultQoS, ros.Stream, func(*msgs.Clock) {}))
	var group ros.Group
	var publisher *ros.Publisher[msgs.Clock]
	ros.Into(&group, &publisher)(ros.NewPublisher(node, msgs.ClockMsg, "time", ros.DefaultQoS))
	require.NoError(t, group.Check())
	assert.True(t, subscription.Matched())
	group.Add(ros.NewPublisher(node, msgs.ClockMsg, "bad name", ros.DefaultQoS))
	group.Add(nil, errors.New("a later error"))
	assert.ErrorContains(t, group.Check(), "bad name")
	assert.False(t, subscription.Matched())
}
