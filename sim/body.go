package sim

import (
	"math"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

const (
	topSpeed    = 0.5 // m/s
	topTurnRate = 2.0 // rad/s
	// commandLifetime is how long the base obeys a command that is not renewed.
	commandLifetime = 500 * time.Millisecond
)

// Velocity is forward speed in m/s and turn rate in rad/s.
type Velocity struct{ Speed, Turn float64 }

// body is the truth about the robot. Walls stop it.
type body struct {
	pose grid.Pose
	// reckoned is where the wheels alone would put it, counting from the start.
	reckoned             grid.Pose
	drift                drift
	driving, turning     acceleration
	command, actual      Velocity
	stalled, moving      bool
	movedAt, commandedAt time.Duration
}

// drift is the errors of odometry: two shares, and a veer in rad/m.
type drift struct{ distance, turn, veer float64 }

// acceleration limits how fast a speed grows and falls. The zero value does not.
type acceleration struct{ up, down float64 }

// approach is the speed after some seconds of trying for another.
func (a acceleration) approach(from, to, seconds float64) float64 {
	limit := a.down
	if from*(to-from) >= 0 {
		limit = a.up
	}
	if math.Abs(to-from) <= limit*seconds {
		return to
	}
	return from + math.Copysign(limit*seconds, to-from)
}

// ableToStop lowers a speed to one from which half the braking is enough to stop in what is left.
func (a acceleration) ableToStop(speed, left float64) float64 {
	if a.down == 0 {
		return speed
	}
	return within(speed, math.Sqrt(a.down*math.Abs(left)))
}

func (s *Sim) placeBody() {
	b := &s.body
	b.pose, b.reckoned = s.config.Start, s.config.Start
	share := func() float64 {
		return math.Copysign(s.config.OdometryDrift*(1+s.random.Float64())/2, s.random.Float64()-0.5)
	}
	b.drift = drift{share(), share(), share()}
	if !s.config.Inertia {
		return
	}
	smoother := s.section("velocity_smoother")
	limit := func(name string, axis int, otherwise float64) float64 {
		if limits := smoother.given[name].DoubleArrayValue; len(limits) == 3 && math.Abs(limits[axis]) > 0 {
			return math.Abs(limits[axis])
		}
		return otherwise
	}
	b.driving = acceleration{limit("max_accel", 0, 2.5), limit("max_decel", 0, 2.5)}
	b.turning = acceleration{limit("max_accel", 2, 3.2), limit("max_decel", 2, 3.2)}
}

// Pose is where the robot truly is.
func (s *Sim) Pose() grid.Pose { return s.body.pose }

// Velocity is how the robot truly moves.
func (s *Sim) Velocity() Velocity { return s.body.actual }

// move brings the body up to the present.
func (s *Sim) move() {
	b, now := &s.body, s.node.Steady()
	seconds, mean := (min(now, b.commandedAt+commandLifetime) - b.movedAt).Seconds(), b.command
	switch was := b.actual; {
	case b.stalled:
		b.actual, mean = Velocity{}, Velocity{}
	case s.config.Inertia:
		seconds = max(now-b.movedAt, 0).Seconds()
		b.actual = Velocity{b.driving.approach(was.Speed, b.command.Speed, seconds), b.turning.approach(was.Turn, b.command.Turn, seconds)}
		mean = Velocity{(was.Speed + b.actual.Speed) / 2, (was.Turn + b.actual.Turn) / 2}
	default:
		b.actual = b.command
	}
	if b.movedAt = now; mean == (Velocity{}) || seconds <= 0 {
		return
	}
	distance, turn := mean.Speed*seconds, mean.Turn*seconds
	if !s.world.CanDrive(grid.Pose{Point: b.pose.Point, Yaw: b.pose.Yaw + turn/2}, distance) {
		distance, b.actual.Speed = 0, 0
	}
	b.pose = alongArc(b.pose, distance, turn)
	b.reckoned = alongArc(b.reckoned, distance*(1+b.drift.distance), turn*(1+b.drift.turn)+distance*b.drift.veer)
}

func alongArc(from grid.Pose, distance, turn float64) grid.Pose {
	return grid.Pose{Point: grid.Pose{Point: from.Point, Yaw: from.Yaw + turn/2}.Ahead(distance), Yaw: grid.Wrap(from.Yaw + turn)}
}

func (s *Sim) command(v Velocity) {
	s.move()
	if math.IsNaN(v.Speed) || math.IsNaN(v.Turn) {
		v = Velocity{}
	}
	s.body.command = Velocity{within(v.Speed, topSpeed), within(v.Turn, topTurnRate)}
	s.body.commandedAt = s.node.Steady()
	s.reportMotion()
}

func (s *Sim) reportMotion() {
	b := &s.body
	moving := b.command != Velocity{} || s.config.Inertia && b.actual != Velocity{}
	if moving != b.moving && s.config.OnMotion != nil {
		s.config.OnMotion(moving)
	}
	b.moving = moving
}

func (s *Sim) stop() { s.command(Velocity{}) }

func (s *Sim) expireCommand() {
	if s.node.Steady()-s.body.commandedAt >= commandLifetime {
		s.stop()
	}
}

func (s *Sim) openCmdVel() {
	obey := func(twist *msgs.Twist) { s.command(Velocity{twist.Linear.X, twist.Angular.Z}) }
	qos := ros.QoS{Depth: 1, BestEffort: true}
	if s.config.StampedCmdVel {
		s.endpoints.Add(ros.Subscribe(s.node, msgs.TwistStampedMsg, "cmd_vel", qos, ros.Prompt, func(m *msgs.TwistStamped) { obey(&m.Twist) }))
	} else {
		s.endpoints.Add(ros.Subscribe(s.node, msgs.TwistMsg, "cmd_vel", qos, ros.Prompt, obey))
	}
}

func within(value, limit float64) float64 { return min(max(value, -limit), limit) }
