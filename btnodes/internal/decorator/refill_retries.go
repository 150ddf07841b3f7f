package decorator

import (
	"fmt"
	"slices"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

const (
	// rememberedPlaces bounds the places of earlier refills; the oldest gives way.
	rememberedPlaces = 1024
	// longestStep is the most metres between two ticks that count as driving and not as a jump
	// of localization.
	longestStep = 0.5
)

func init() {
	addAs(passing, "RefillRetries", "Gives the RecoveryNode or RetryUntilSuccessful below it all its retries back whenever the robot "+
		"has driven onto new ground. Recoveries, jumps of localization and going to and fro do not count.",
		func() *refillRetries { return &refillRetries{} })
}

type refillRetries struct {
	kit.Frames
	Distance bt.In[float64] `port:"distance" default:"2.0" help:"Metres to drive, and to be from the start and from every earlier refill"`

	refill func()
	places []msgs.Point
	last   msgs.Point
	driven float64
}

func (r *refillRetries) Init(n *bt.Node) error {
	if distance := r.Distance.Or(1); !(distance > 0) {
		return fmt.Errorf("port distance is %v; it must be above 0", distance)
	}
	child := n.Child(0)
	if budget, ok := child.Behavior().(part.Retrier); ok {
		r.refill = budget.Refill
	} else if retry, ok := child.Behavior().(bt.Restarter); ok && child.Role().Flow == bt.FlowRetry {
		r.refill = func() { retry.Restart(child) } // its count is all that it remembers
	} else {
		return fmt.Errorf("its child must be a RecoveryNode or a RetryUntilSuccessful, not %s", child.ID())
	}
	r.places = make([]msgs.Point, 0, 16)
	return nil
}

func (r *refillRetries) Tick(n *bt.Node) bt.Status {
	if n.Status() != bt.Running {
		r.places, r.driven = r.places[:0], 0
	}
	n.SetRunning()
	if pose, ok := r.RobotPose(""); ok && r.progressed(pose.Position) {
		r.refill()
	}
	return n.Child(0).Tick()
}

func (r *refillRetries) progressed(here msgs.Point) bool {
	step := here.DistanceXY(r.last)
	r.last = here
	if len(r.places) == 0 {
		r.places = append(r.places, here)
		return false
	}
	if _, onTask := r.Env.Motion(); !onTask || step == 0 || step > longestStep {
		return false
	}
	r.driven += step
	distance := r.Distance.Or(2)
	if r.driven < distance || slices.ContainsFunc(r.places, func(place msgs.Point) bool { return here.DistanceXY(place) < distance }) {
		return false
	}
	if len(r.places) == rememberedPlaces {
		r.places = slices.Delete(r.places, 0, 1)
	}
	r.places, r.driven = append(r.places, here), 0
	return true
}
