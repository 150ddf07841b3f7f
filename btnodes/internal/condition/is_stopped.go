package condition

import (
	"fmt"
	"math"
	"time"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
)

// Lyrical renamed the node and made it an action.
func init() {
	for _, spec := range []bt.Spec{{ID: "IsStopped", Kind: bt.Condition}, {ID: "CheckStopStatus", Kind: bt.Action}} {
		spec.Help = "Fails if the robot moves. Otherwise it is RUNNING, and succeeds once the robot has stood for some time. " +
			"Unlike Nav2's, it does not take silence for standing still: with no odometry it fails after the server time-out."
		part.Add(&Nodes, spec, func() *isStopped { return &isStopped{} })
	}
}

type isStopped struct {
	kit.Base
	Threshold bt.In[float64] `port:"velocity_threshold" default:"0.01" help:"Metres and radians a second that count as standing"`
	Duration  bt.In[uint32]  `port:"duration_stopped" default:"1000" help:"Milliseconds"`

	since time.Duration
}

func (s *isStopped) Tick(n *bt.Node) bt.Status {
	if n.Status() != bt.Running {
		s.since = n.Now()
	}
	n.WakeIn(0) // odometry wakes nobody
	samples, waited := s.Env.Odometry.Samples(), n.Now()-s.since
	if len(samples) == 0 {
		if waited < s.Env.ServerTimeout {
			return bt.Running
		}
		return s.Fail(n, fmt.Errorf("no odometry came on %s within %v", s.Env.OdomTopic, s.Env.ServerTimeout))
	}
	twist := &samples[len(samples)-1].Twist
	if !(max(math.Abs(twist.Linear.X), math.Abs(twist.Linear.Y), math.Abs(twist.Angular.Z)) < s.Threshold.Or(0.01)) {
		return bt.Failure
	}
	if waited < time.Duration(s.Duration.Or(1000))*time.Millisecond {
		return bt.Running
	}
	return bt.Success
}

func (s *isStopped) Explain() kit.Failure { return kit.Failure{Text: "the robot is moving"} }
