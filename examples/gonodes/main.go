// Command gonodes is the navigator with nodes of its own. Built by colcon it joins any ROS network,
// and with -tags dds one on Cyclone DDS.
package main

import (
	"btnav/bt"
	"btnav/cli"
	"btnav/ros"
)

var transport ros.Dialer

func main() {
	app := cli.New(transport)
	register(app.Nodes)
	app.Main()
}

func register(nodes *bt.Registry) {
	bt.Register(nodes, bt.Spec{ID: "Signal", Kind: bt.Action, Help: "Holds a key true for a time."}, newSignal)
	bt.Register(nodes, bt.Spec{ID: "IsNear", Kind: bt.Condition, Help: "Succeeds near a pose."}, newIsNear)
	bt.Register(nodes, bt.Spec{ID: "Inspect", Kind: bt.Action, Help: "Has the camera look for defects."}, newInspect)
	bt.Register(nodes, bt.Spec{ID: "IsCameraReady", Kind: bt.Condition, Help: "Succeeds while the camera says that it is ready."}, newIsCameraReady)
	bt.Register(nodes, bt.Spec{ID: "Stopwatch", Kind: bt.Decorator, Help: "Says how long its child took."}, newStopwatch)
}
