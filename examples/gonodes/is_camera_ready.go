package main

import (
	"errors"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs/dynamic"
)

const cameraStatusType = "inspection_msgs/msg/CameraStatus"

// isCameraReady subscribes to a type that package msgs lacks.
type isCameraReady struct {
	Topic bt.In[string] `port:"topic" default:"camera_status" help:"Where the camera reports"`

	topic  string
	ready  *dynamic.Field
	status *kit.Latest[dynamic.Value]
}

func newIsCameraReady() *isCameraReady { return &isCameraReady{} }

// Attach runs at load, so `navigator check` finds a missing type or field.
func (c *isCameraReady) Attach(env *kit.Env, _ *bt.Node) error {
	if c.Topic.Key() != "" {
		return errors.New("topic cannot be a blackboard key")
	}
	c.topic = c.Topic.Or("")
	kind, err := dynamic.FromEnvironment(env.Node.Distro).Message(cameraStatusType)
	if err != nil {
		return err
	}
	if c.ready, err = kind.Field("ready"); err != nil {
		return err
	}
	c.status, err = kit.ListenTo(env, kind.Type, c.topic)
	return err
}

// heard is false again once the camera has gone, so that its last word does not stand for ever.
func (c *isCameraReady) heard() bool { return c.status.Count > 0 && c.status.Matched() }

func (c *isCameraReady) Tick(*bt.Node) bt.Status {
	ready, _ := c.ready.Bool(c.status.Message)
	return bt.StatusOf(ready && c.heard())
}

// Explain is asked only if this node's failure ends the goal.
func (c *isCameraReady) Explain() kit.Failure {
	if !c.heard() {
		return kit.Failure{Text: "nothing is publishing on " + c.topic}
	}
	return kit.Failure{Text: "the camera is not ready"}
}
