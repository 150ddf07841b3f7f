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

// body is the truth about the robot. It follows commands at once, and walls stop it.
type body struct {
	pose                 grid.Pose
	command, actual      Velocity
	movedAt, commandedAt time.Duration
}

// Pose is where the robot truly is.
func (s *Sim) Pose() grid.Pose { return s.body.pose }

// Velocity is how the robot truly moves.
func (s *Sim) Velocity() Velocity { return s.body.actual }

// move brings the body up to the present.
func (s *Sim) move() {
	b, now := &s.body, s.node.Steady()
	seconds := (min(now, b.commandedAt+commandLifetime) - b.movedAt).Seconds()
	b.movedAt, b.actual = now, b.command
	if b.command == (Velocity{}) || seconds <= 0 {
		return
	}
	halfway := grid.Pose{Point: b.pose.Point, Yaw: b.pose.Yaw + b.command.Turn*seconds/2}
	if distance := b.command.Speed * seconds; s.floor.CanDrive(halfway, distance) {
		b.pose.Point = halfway.Ahead(distance)
	} else {
		b.actual.Speed = 0
	}
	b.pose.Yaw = grid.Wrap(b.pose.Yaw + b.command.Turn*seconds)
}

func (s *Sim) command(v Velocity) {
	s.move()
	if math.IsNaN(v.Speed) || math.IsNaN(v.Turn) {
		v = Velocity{}
	}
	wasMoving, moving := s.body.command != Velocity{}, v != Velocity{}
	s.body.command = Velocity{within(v.Speed, topSpeed), within(v.Turn, topTurnRate)}
	s.body.commandedAt = s.node.Steady()
	if moving != wasMoving && s.config.OnMotion != nil {
		s.config.OnMotion(moving)
	}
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
