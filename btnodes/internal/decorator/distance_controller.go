package decorator

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	add("DistanceController", "Runs its child again once the robot is some distance from where it last succeeded, and is RUNNING in between.",
		func() *distanceController { return &distanceController{} })
}

type distanceController struct{ kit.Odometer }

func (d *distanceController) Tick(n *bt.Node) bt.Status {
	if n.Fresh() {
		d.Mark()
	}
	far, known := d.Travelled()
	if !known {
		n.ResetChildren()
		return d.FailForPose(n)
	}
	d.Env.Failures.Resolved(n)
	status := tickIf(n, far)
	if status == bt.Success {
		d.Mark()
	}
	return status
}
