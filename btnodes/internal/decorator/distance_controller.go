package decorator

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
)

func init() {
	addAs(throttling, "DistanceController", "Runs its child again once the robot is some distance from where it last succeeded, and is RUNNING in between. "+
		"Unlike Nav2's, it halts a running child that it leaves behind.",
		func() *distanceController { return &distanceController{} })
}

type distanceController struct{ part.Odometer }

func (d *distanceController) Tick(n *bt.Node) bt.Status {
	n.WakeIn(0) // transforms wake nobody
	if n.Fresh() {
		d.Mark()
	}
	far, known := d.Travelled()
	if !known {
		n.ResetChildren()
		return d.FailForPose(n)
	}
	status := tickIf(n, far)
	if status == bt.Success {
		d.Mark()
	}
	return status
}
