package action

import (
	"errors"
	"math"
	"time"

	"btnav/bt"
)

const (
	// stoppingRoom is the metres or radians kept inside the fence, for the robot to stop in.
	stoppingRoom = 0.05
	// shortestMotion is the least that is worth starting.
	shortestMotion = 0.05
	// fencePeriod is under the longest time between two ticks.
	fencePeriod = 40 * time.Millisecond
)

var errFenced = errors.New("the robot is lost, and the motion would leave the floor that is known to be safe")

// fenced keeps a behavior inside the fence of a robot that is lost.
type fenced struct {
	// room is how much of a signed distance or angle fits.
	room      func(whole float64) float64
	direction float64
	checkedAt time.Duration
}

// shorten returns the part of a motion that fits.
func (f *fenced) shorten(whole float64, room func(float64) float64) (float64, error) {
	f.room, f.direction = room, math.Copysign(1, whole)
	wanted := whole + 2*stoppingRoom*f.direction
	fits := room(wanted)
	if fits == wanted {
		return whole, nil
	}
	if fits = math.Abs(fits) - 2*stoppingRoom; fits < shortestMotion {
		return 0, errFenced
	}
	return fits * f.direction, nil
}

type fencedLeaf interface {
	Tick(*bt.Node) bt.Status
	Halt(*bt.Node)
	Object(code uint16, text string) bt.Status
}

// tick ends a motion that has run up to the fence, as one can that began before the loss.
func (f *fenced) tick(n *bt.Node, leaf fencedLeaf) bt.Status {
	status := leaf.Tick(n)
	if status != bt.Running || n.Now()-f.checkedAt < fencePeriod {
		return status
	}
	f.checkedAt = n.Now()
	if ahead := stoppingRoom * f.direction; f.room(ahead) == ahead {
		return status
	}
	leaf.Halt(n)
	return leaf.Object(0, errFenced.Error())
}
