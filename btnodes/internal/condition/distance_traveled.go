package condition

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
)

func init() {
	addAs(bt.Role{Flow: bt.FlowStopwatch}, "DistanceTraveled", "Succeeds each time the robot has got some distance from where it was at the first tick, or the last success.",
		func() *distanceTraveled { return &distanceTraveled{} })
}

type distanceTraveled struct{ part.Odometer }

func (d *distanceTraveled) Tick(n *bt.Node) bt.Status {
	n.WakeIn(0) // transforms wake nobody
	far, _ := d.Travelled()
	if far || n.Fresh() {
		d.Mark()
	}
	return bt.StatusOf(far && !n.Fresh())
}
