package rclgo

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/transporttest"
)

// On its way a request becomes a C struct, goes through the middleware's own codec, and becomes
// bytes again. This one has every plain size, lists of each, and lists within lists.
func TestRequestsSurviveConversion(t *testing.T) {
	kind := msgs.SetParametersSrv
	request := msgs.SetParametersRequest{Parameters: []msgs.Parameter{
		{Name: "a"},
		{Name: "odd", Value: msgs.ParameterValue{
			Type: 7, BoolValue: true, IntegerValue: -1 << 40, DoubleValue: 0.25, StringValue: "né",
			ByteArrayValue: []byte{1, 2, 3}, BoolArrayValue: []bool{true, false, true, true, false},
			IntegerArrayValue: []int64{1, -2}, DoubleArrayValue: []float64{1.5}, StringArrayValue: []string{"", "x", "four"},
		}},
		{Value: msgs.ParameterValue{DoubleArrayValue: make([]float64, 1000)}},
	}}
	var encoder msgs.Encoder
	encoder.Reset(distro)
	kind.Request.Encode(&encoder, &request)
	sent := encoder.Bytes()

	n, dial, service := transporttest.NewNetwork(t, distro), connect(t), transporttest.Service()
	service.Type = kind.Name
	var received [][]byte
	_, err := n.Join(dial).NewResponder(service, func(request []byte, _ func([]byte) error) { received = append(received, bytes.Clone(request)) })
	require.NoError(t, err)
	client := n.Client(n.Join(dial), service).AwaitServer()

	// Sent as a default value instead, a broken cancel request would cancel every goal.
	for length := range len(sent) - 3 {
		_, err = client.Call(sent[:length])
		require.ErrorContains(t, err, "does not fit the installed rcl_interfaces/srv/SetParameters_Request")
	}
	_, err = client.Call(sent)
	require.NoError(t, err)
	n.Until("the request arrives", func() bool { return len(received) > 0 })
	assert.Equal(t, [][]byte{sent}, received)
}

func TestActionWithFixedArraysAndEmptyMessages(t *testing.T) {
	dial := connect(t)
	node, err := ros.NewNode(dial, ros.Config{Identity: ros.Identity{Name: "follower", Distro: distro}})
	require.NoError(t, err)
	defer func() { assert.NoError(t, node.Close()) }()
	type served = ros.ServerGoal[msgs.FollowPathGoal, msgs.FollowPathResult, msgs.FollowPathFeedback]
	var received msgs.FollowPathGoal
	_, err = ros.NewActionServer(node, msgs.FollowPathAction, "follow", ros.ActionHandler[msgs.FollowPathGoal, msgs.FollowPathResult, msgs.FollowPathFeedback]{
		Start:  func(goal *served) { received = *goal.Request },
		Cancel: func(goal *served) { goal.Finish(ros.GoalCanceled, msgs.FollowPathResult{}) },
	})
	if err != nil {
		t.Skip("needs nav2_msgs: ", err)
	}
	client, err := ros.NewActionClient(node, msgs.FollowPathAction, "follow")
	require.NoError(t, err)
	node.NewTimer(func() {}).Every(time.Millisecond)
	require.True(t, node.SpinUntil(time.Minute, func() bool { return client.Ready() == nil }))

	request := msgs.FollowPathGoal{ControllerID: "careful", Path: msgs.Path{Poses: make([]msgs.PoseStamped, 3)}}
	request.Path.Poses[1].Header.FrameID, request.Path.Poses[2].Pose.Position.Y = "map", 2.5
	goal := client.Send(&request, ros.GoalOptions{})
	goal.Cancel()
	require.True(t, node.SpinUntil(time.Minute, goal.Settled))
	assert.Equal(t, ros.GoalCanceled, goal.Status)
	assert.Equal(t, request, received)
}
