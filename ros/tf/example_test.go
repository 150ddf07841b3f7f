package tf_test

import (
	"fmt"
	"time"

	"btnav/msgs"
	"btnav/ros/tf"
)

// A chain is made once, and then follows the buffer. On a network, Listen fills the buffer.
func ExampleBuffer_Chain() {
	buffer := tf.NewBuffer()
	robot := buffer.Chain("map", "base_link")
	link := func(parent, child string, x float64) {
		header := msgs.Header{Stamp: msgs.Time(time.Second), FrameID: parent}
		buffer.Set(msgs.TransformStamped{Header: header, ChildFrameID: child, Transform: msgs.Pose2D(x, 0, 0).Transform()}, false, 0)
	}
	link("map", "odom", 10)
	link("odom", "base_link", 2)

	pose, _, ok := robot.Latest()
	fmt.Println(pose.Translation.X, ok)
	const limit = time.Second
	fmt.Println(robot.Stale(limit/2, limit), robot.Stale(2*limit, limit))
	// Output:
	// 12 true
	// false true
}
