package decorator

import (
	"errors"
	"time"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
)

func init() {
	addAs(throttling, "SpeedController", "Runs its child at a rate that rises with the robot's speed, and at once for a changed goal. It is RUNNING in between.",
		func() *speedController { return &speedController{} })
}

type speedController struct {
	kit.Base
	part.GoalWatch
	MinRate  bt.In[float64] `port:"min_rate" default:"0.1" help:"Runs a second at min_speed"`
	MaxRate  bt.In[float64] `port:"max_rate" default:"1.0" help:"Runs a second at max_speed"`
	MinSpeed bt.In[float64] `port:"min_speed" default:"0.0" help:"Metres a second"`
	MaxSpeed bt.In[float64] `port:"max_speed" default:"0.5" help:"Metres a second"`
	Filter   bt.In[float64] `port:"filter_duration" help:"From early Humble; accepted and unused: the parameter of that name applies"`

	dueAt time.Duration
}

func (s *speedController) Init(*bt.Node) error {
	if !(s.MinRate.Or(1) > 0 && s.MaxRate.Or(1) > 0) {
		return errors.New("the ports min_rate and max_rate must be above 0")
	}
	return nil
}

func (s *speedController) Tick(n *bt.Node) bt.Status {
	// Asked at every tick, which keeps the subscription open through a long period.
	speed := s.Env.Odometry.Speed()
	n.WakeIn(0)
	rate := s.MaxRate.Or(1)
	if !s.GoalChanged() && !n.Fresh() {
		if n.Now() < s.dueAt {
			return tickIf(n, false)
		}
		rate = s.rateAt(speed)
	}
	s.dueAt = n.Now() + kit.Seconds(1/rate)
	return tickIf(n, true)
}

func (s *speedController) rateAt(speed float64) float64 {
	slow, fast, least, most := s.MinSpeed.Or(0), s.MaxSpeed.Or(0.5), s.MinRate.Or(0.1), s.MaxRate.Or(1)
	switch {
	case !(speed < fast):
		return most
	case speed <= slow:
		return least
	}
	return least + (most-least)*(speed-slow)/(fast-slow)
}
