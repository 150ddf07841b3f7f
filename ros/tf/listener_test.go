package tf

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

func shift(parent, child string, stamp msgs.Time, x float64) msgs.TransformStamped {
	return msgs.TransformStamped{Header: msgs.Header{Stamp: stamp, FrameID: parent}, ChildFrameID: child, Transform: msgs.Pose2D(x, 0, 0).Transform()}
}

func TestListenerHearsBothTopics(t *testing.T) {
	bus := membus.New()
	node, err := ros.NewNode(bus.Dial, ros.Config{Identity: ros.Identity{Name: "robot"}})
	require.NoError(t, err)
	static, err := ros.NewPublisher(node, msgs.TFMessageMsg, "/tf_static", ros.LatchedQoS)
	require.NoError(t, err)
	dynamic, err := ros.NewPublisher(node, msgs.TFMessageMsg, "/tf", ros.QoS{Depth: 100})
	require.NoError(t, err)
	static.Publish(&msgs.TFMessage{Transforms: []msgs.TransformStamped{shift("/map", "/odom", 0, 1000)}})

	l, err := Listen(node)
	require.NoError(t, err)
	defer l.Close()
	chain := l.Chain("map", "base")
	bus.Run(time.Second)
	start := node.Now()
	for i := range 250 {
		dynamic.Publish(&msgs.TFMessage{Transforms: []msgs.TransformStamped{shift("odom", "base", node.Now(), float64(i))}})
		bus.Run(time.Millisecond)
	}
	bus.Run(time.Millisecond)
	l.Drain()
	for _, i := range []time.Duration{0, 123, 249} {
		pose, err := chain.At(start.Add(i * time.Millisecond))
		require.NoError(t, err)
		assert.InDelta(t, 1000+float64(i), pose.Translation.X, 1e-6)
	}
	assert.Zero(t, chain.Age(node.Elapsed()))
}

// flood returns a function that delivers one more millisecond of so many frames, each time in
// one message, and asks for the pose.
func flood(frames int) (*Listener, func()) {
	l := &Listener{Buffer: NewBuffer()}
	chain := l.Chain("map", "base")
	message := msgs.TFMessage{Transforms: []msgs.TransformStamped{shift("map", "odom", 0, 1), shift("odom", "base", 0, 1)}}
	for i := range frames - 2 {
		message.Transforms = append(message.Transforms, shift("base", fmt.Sprint("joint_", i), 0, 1))
	}
	var encoder msgs.Encoder
	var decoder msgs.Decoder
	deliver := func() {
		l.now += time.Millisecond
		for i := range message.Transforms {
			message.Transforms[i].Header.Stamp = msgs.Time(l.now)
		}
		encoder.Reset(msgs.Jazzy)
		msgs.TFMessageMsg.Encode(&encoder, &message)
		decoder.Reset(encoder.Bytes(), msgs.Jazzy)
		l.decode(&decoder, false)
		chain.Latest()
	}
	for range 3 * History / time.Millisecond {
		deliver()
	}
	return l, deliver
}

func TestAFloodAllocatesNothingAndStaysBounded(t *testing.T) {
	l, deliver := flood(4)
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 5000 {
			deliver()
		}
	}))
	assert.Less(t, cap(l.frames["base"].store), 2*maxSamples)
	assert.Less(t, cap(l.frames["joint_0"].store), 300)
}

// BenchmarkFlood includes the sender's encoding.
func BenchmarkFlood(b *testing.B) {
	_, deliver := flood(200)
	b.ReportAllocs()
	for b.Loop() {
		deliver()
	}
}
