package part

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

// Odometer gives a node that embeds it the distance port, and measures in a straight line from a mark.
type Odometer struct {
	kit.Frames
	Distance bt.In[float64] `port:"distance" default:"1.0" help:"Metres in a straight line"`

	mark   msgs.Point
	marked bool
}

// Mark starts measuring from where the robot is, or from where it is next found.
func (o *Odometer) Mark() {
	robot, ok := o.RobotPose("")
	o.mark, o.marked = robot.Position, ok
}

// Travelled reports whether the robot is that far from the mark, if its pose is known.
func (o *Odometer) Travelled() (far, known bool) {
	if !o.marked {
		o.Mark()
	}
	robot, ok := o.RobotPose("")
	return ok && robot.Position.DistanceXY(o.mark) >= o.Distance.Or(1), ok
}
