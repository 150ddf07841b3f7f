//go:build linux

package interop

import (
	"errors"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

const pollPeriod = 20 * time.Millisecond

// probe is the test's own node. It runs only while the test waits.
type probe struct {
	*ros.Node
	t         *testing.T
	endpoints map[string]ros.Closer
	tap       *tap
}

// joining is held since rcl cannot start or end two contexts at once.
var joining sync.Mutex

func (s *suite) join(t *testing.T, namespace string) *probe {
	joining.Lock()
	defer joining.Unlock()
	p := &probe{t: t, endpoints: map[string]ros.Closer{}, tap: &tap{}}
	var err error
	p.Node, err = ros.NewNode(p.tap.around(s.Dial), ros.Config{
		Identity: ros.Identity{Name: "probe", Namespace: namespace, Distro: s.distro},
		Remaps:   []ros.Remap{{From: "/tf", To: "tf"}, {From: "/tf_static", To: "tf_static"}},
	})
	require.NoError(t, err)
	t.Cleanup(func() {
		joining.Lock()
		defer joining.Unlock()
		_ = p.Close() // the verdict is in
	})
	return p
}

func (p *probe) pass(duration time.Duration) { p.SpinUntil(duration, func() bool { return false }) }

func (p *probe) until(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !done(); p.pass(pollPeriod) {
		require.True(p.t, time.Now().Before(deadline), "waited in vain for %s", what)
	}
}

// untilLogged returns the match and its groups.
func (p *probe) untilLogged(by *process, pattern string) (match []string) {
	p.t.Helper()
	expression := regexp.MustCompile(pattern)
	p.until("the log line "+pattern, func() bool {
		p.pass(5 * pollPeriod)
		ended := by.done()
		match = expression.FindStringSubmatch(by.output())
		require.False(p.t, ended && match == nil, "the program ended without saying %s", pattern)
		return match != nil
	})
	return match
}

// run runs a program to its end.
func (p *probe) run(name string, args ...string) (output string, err error) {
	p.t.Helper()
	program := start(p.t, name, args...)
	p.until("the end of "+name, program.done)
	return program.output(), program.err
}

// endpoint opens each name once.
func endpoint[T ros.Closer](p *probe, name string, open func() (T, error)) T {
	if _, opened := p.endpoints[name]; !opened {
		value, err := open()
		require.NoError(p.t, err)
		p.endpoints[name] = value
	}
	return p.endpoints[name].(T)
}

func listen[T any](p *probe, kind msgs.Type[T], topic string, qos ros.QoS, receive func(*T)) {
	endpoint(p, topic, func() (*ros.Subscription, error) { return ros.Subscribe(p.Node, kind, topic, qos, ros.Prompt, receive) })
}

// say publishes latched, so that the text waits for a subscriber that is slow to match.
func (p *probe) say(topic, text string) {
	p.t.Helper()
	publisher := endpoint(p, topic, func() (*ros.Publisher[msgs.String], error) {
		return ros.NewPublisher(p.Node, msgs.StringMsg, topic, ros.LatchedQoS)
	})
	p.until("a subscriber of "+topic, publisher.Matched)
	publisher.Publish(&msgs.String{Data: text})
}

func clientOf[Q, R any](p *probe, kind msgs.Service[Q, R], name string) *ros.Client[Q, R] {
	return endpoint(p, name, func() (*ros.Client[Q, R], error) { return ros.NewClient(p.Node, kind, name) })
}

func call[Q, R any](p *probe, kind msgs.Service[Q, R], name string, request Q) (response *R) {
	p.t.Helper()
	client := clientOf(p, kind, name)
	p.until("the service "+name, func() bool { return client.Ready() == nil })
	_, err := client.Call(&request, func(answer *R, err error) {
		require.NoError(p.t, err)
		response = answer
	})
	require.NoError(p.t, err)
	p.until("an answer from "+name, func() bool { return response != nil })
	return response
}

func send[G, R, F any](p *probe, kind msgs.Action[G, R, F], name string, request G) *ros.ClientGoal[G, R, F] {
	p.t.Helper()
	client := endpoint(p, name, func() (*ros.ActionClient[G, R, F], error) { return ros.NewActionClient(p.Node, kind, name) })
	p.until("the action "+name, func() bool { return client.Ready() == nil })
	return client.Send(&request, ros.GoalOptions{})
}

// finish waits for a goal's result, and brings its feedback up to date.
func finish[G, R, F any](p *probe, name string, goal *ros.ClientGoal[G, R, F]) ros.GoalStatus {
	p.t.Helper()
	require.False(p.t, rejected(p, name, goal), "%s rejected the goal", name)
	return goal.Status
}

// rejected is finish for a faulty goal, which Lyrical's servers reject where older ones abort it.
func rejected[G, R, F any](p *probe, name string, goal *ros.ClientGoal[G, R, F]) bool {
	p.t.Helper()
	p.until("the result of "+name, func() bool {
		p.endpoints[name].(*ros.ActionClient[G, R, F]).DrainFeedback()
		return goal.Done()
	})
	if errors.Is(goal.Err, ros.ErrRejected) {
		return true
	}
	require.NoError(p.t, goal.Err)
	return false
}

const navigateAction = "navigate_to_pose"

type navigation = ros.ClientGoal[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]

func onMap(pose grid.Pose) msgs.PoseStamped {
	return msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(pose.X, pose.Y, pose.Yaw)}
}

func fromMessage(pose *msgs.Pose) grid.Pose {
	return grid.At(pose.Position.X, pose.Position.Y, pose.Orientation.Yaw())
}

func (p *probe) navigate(to grid.Pose, tree string) *navigation {
	p.t.Helper()
	return send(p, msgs.NavigateToPoseAction, navigateAction, msgs.NavigateToPoseGoal{Pose: onMap(to), BehaviorTree: tree})
}

func (p *probe) ends(goal *navigation, status ros.GoalStatus) {
	p.t.Helper()
	require.Equal(p.t, status.String(), finish(p, navigateAction, goal).String())
}

func (p *probe) state() string {
	return call(p, msgs.GetStateSrv, "bt_navigator/get_state", msgs.GetStateRequest{}).CurrentState.Label
}

// untilManageable asks for a transition that does not exist until it is refused. Nav2's navigator
// drops its reply to a client that discovery has not quite found.
func (p *probe) untilManageable() {
	const name = "bt_navigator/change_state"
	client := clientOf(p, msgs.ChangeStateSrv, name)
	answered := false
	p.until("an answer from "+name, func() bool {
		_, err := client.Call(&msgs.ChangeStateRequest{Transition: msgs.Transition{Label: "none"}}, func(*msgs.ChangeStateResponse, error) { answered = true })
		require.NoError(p.t, err)
		return p.SpinUntil(time.Second/2, func() bool { return answered })
	})
}

func (p *probe) transition(id uint8) bool {
	return call(p, msgs.ChangeStateSrv, "bt_navigator/change_state", msgs.ChangeStateRequest{Transition: msgs.Transition{ID: id}}).Success
}
