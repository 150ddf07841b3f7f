package condition

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

// crashDeceleration, in m/s², is harder than a robot brakes.
const crashDeceleration = 10

func init() {
	add("IsStuck", "Succeeds while the last two odometry messages show the robot stopping harder than it can brake. "+
		"Unlike Nav2's, it listens on odom_topic.", func() *isStuck { return &isStuck{} })
}

type isStuck struct{ kit.Base }

func (s *isStuck) Tick(*bt.Node) bt.Status {
	samples := s.Env.Odometry.Samples()
	if len(samples) < 2 {
		return bt.Failure
	}
	before, now := &samples[len(samples)-2], &samples[len(samples)-1]
	interval := now.Stamp.Sub(before.Stamp).Seconds()
	return bt.StatusOf(interval > 0 && before.Twist.Linear.X-now.Twist.Linear.X > crashDeceleration*interval)
}
