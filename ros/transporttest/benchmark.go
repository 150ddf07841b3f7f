package transporttest

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
)

// RunBenchmarks times a network transport's round trip between two nodes, each asleep until its
// input comes, with a path of 0, 400 and 20,000 poses as the request.
func RunBenchmarks(b *testing.B, distro msgs.Distro, dial ros.Dialer) {
	node := func(name string) *ros.Node {
		n, err := ros.NewNode(dial, ros.Config{Identity: ros.Identity{Name: name, Distro: distro}})
		require.NoError(b, err)
		b.Cleanup(func() { require.NoError(b, n.Close()) })
		return n
	}
	server, caller, name := node("server"), node("caller"), Service().Name
	_, err := ros.Serve(server, msgs.IsPathValidSrv, name, func(_ *msgs.IsPathValidRequest, reply func(*msgs.IsPathValidResponse)) {
		reply(&msgs.IsPathValidResponse{IsValid: true})
	})
	require.NoError(b, err)
	client, err := ros.NewClient(caller, msgs.IsPathValidSrv, name)
	require.NoError(b, err)

	var serving sync.WaitGroup
	ctx, stop := context.WithCancel(b.Context())
	defer serving.Wait()
	defer stop()
	serving.Go(func() { server.Spin(ctx) })
	poll := caller.NewTimer(func() {}).Every(quiet)
	require.True(b, caller.SpinUntil(patience, func() bool { return client.Ready() == nil }))
	poll.Stop()

	for _, poses := range []int{0, 400, 20_000} {
		b.Run(fmt.Sprint(poses, " poses"), func(b *testing.B) {
			request := msgs.IsPathValidRequest{Path: msgs.Path{Poses: make([]msgs.PoseStamped, poses)}}
			for i := range request.Path.Poses {
				request.Path.Poses[i].Header.FrameID = "map"
			}
			for b.Loop() {
				valid := false
				_, err := client.Call(&request, func(r *msgs.IsPathValidResponse, err error) { valid = err == nil && r.IsValid })
				require.NoError(b, err)
				require.True(b, caller.SpinUntil(patience, func() bool { return valid }))
			}
		})
	}
}
