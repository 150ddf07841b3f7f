// Command gonodes is the navigator with three nodes of its own. Built with -tags dds it joins a
// Cyclone DDS network.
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
}
