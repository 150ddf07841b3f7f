package condition

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

func init() {
	add("DistanceTraveled", "Succeeds each time the robot has got some distance from where it was at the first tick, or the last success.",
		func() *distanceTraveled { return &distanceTraveled{} })
}

type distanceTraveled struct{ kit.Odometer }

func (d *distanceTraveled) Tick(n *bt.Node) bt.Status {
	far, _ := d.Travelled()
	if far || n.Fresh() {
		d.Mark()
	}
	return bt.StatusOf(far && !n.Fresh())
}
