package kit

import (
	"cmp"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros/tf"
)

// Link remembers the transform chain between two frames, so that a tick need not look it up.
type Link struct {
	parent, child string
	chain         *tf.Chain
}

// Chain returns the chain from parent to child.
func (l *Link) Chain(env *Env, parent, child string) *tf.Chain {
	if l.chain == nil || parent != l.parent || child != l.child {
		*l = Link{parent: parent, child: child, chain: env.Localization.Between(parent, child)}
	}
	return l.chain
}

// Frames gives a node that embeds it Nav2's two frame ports, and the robot's pose.
type Frames struct {
	Base
	GlobalFrame bt.In[string] `port:"global_frame" help:"Frame of poses that name none; default: the parameter"`
	BaseFrame   bt.In[string] `port:"robot_base_frame" help:"The robot's frame; default: the parameter"`

	link Link
}

// Frame is the given frame, or the global one for "".
func (f *Frames) Frame(frame string) string {
	return cmp.Or(frame, f.GlobalFrame.Or(""), f.Env.GlobalFrame)
}

// RobotPose is where the robot is in a frame, or in the global one for "". A pose that has gone
// stale is no pose.
func (f *Frames) RobotPose(frame string) (msgs.Pose, bool) {
	pose, ok := f.Locate(frame, "")
	return pose.Pose, ok
}

// Locate is RobotPose with a header, and for another base frame unless that is "".
func (f *Frames) Locate(frame, base string) (msgs.PoseStamped, bool) {
	frame = f.Frame(frame)
	chain := f.link.Chain(f.Env, frame, cmp.Or(base, f.BaseFrame.Or(""), f.Env.BaseFrame))
	transform, stamp, ok := chain.Current()
	return msgs.PoseStamped{Header: msgs.Header{Stamp: stamp, FrameID: frame}, Pose: transform.Pose()}, ok && !f.Env.Localization.Stale(chain)
}

// FailForPose says that a node fails for want of the pose that it has just asked for.
func (f *Frames) FailForPose(n *bt.Node) bt.Status {
	text := "the robot's pose is unknown: there is no fresh transform " + f.link.parent + " -> " + f.link.child
	return f.Report(Failure{Node: n, Code: msgs.NavigateToPoseTFError, Text: text})
}

// Explain implements Explainer for a node that failed for want of a pose.
func (f *Frames) Explain() Failure {
	if f.link.chain == nil || !f.Env.Localization.Stale(f.link.chain) {
		return Failure{}
	}
	return Failure{Code: msgs.NavigateToPoseTFError, Text: "the robot's pose is unknown: " + f.Env.Localization.Explain(f.link.chain)}
}
