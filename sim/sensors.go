package sim

import (
	"cmp"
	"slices"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

const (
	odometryPeriod = 20 * time.Millisecond
	beatsPerScan   = 5
	scanPeriod     = beatsPerScan * odometryPeriod
)

// sensors publishes what the robot senses, and remembers it: the servers know nothing else.
type sensors struct {
	tf, tfStatic *ros.Publisher[msgs.TFMessage]
	odom         *ros.Publisher[msgs.Odometry]
	battery      *ros.Publisher[msgs.BatteryState]
	truth        *ros.Publisher[msgs.PoseStamped]
	clock        *ros.Publisher[msgs.Clock]
	beat         *ros.Timer
	beats        int

	odometryLost bool
	charge       float64
	dock         *grid.Point // where the robot last docked

	// odomPose and truePose are the body's two poses as of odomStamp, which is 0 before the first.
	odomPose, truePose grid.Pose
	odomStamp          msgs.Time
	fromStart          grid.Pose // takes a reckoned pose into the frame of odometry

	link     msgs.TFMessage
	odometry msgs.Odometry
}

func (s *Sim) openSensors() {
	n, group, sn := s.node, &s.endpoints, &s.sensors
	sn.charge, sn.fromStart = 1, s.config.Start.Inverse()
	ros.Into(group, &sn.tf)(ros.NewPublisher(n, msgs.TFMessageMsg, "/tf", ros.QoS{Depth: 100}))
	ros.Into(group, &sn.tfStatic)(ros.NewPublisher(n, msgs.TFMessageMsg, "/tf_static", ros.LatchedQoS))
	ros.Into(group, &sn.odom)(ros.NewPublisher(n, msgs.OdometryMsg, cmp.Or(s.config.OdomTopic, "odom"), ros.DefaultQoS))
	ros.Into(group, &sn.battery)(ros.NewPublisher(n, msgs.BatteryStateMsg, "battery_status", ros.DefaultQoS))
	ros.Into(group, &sn.truth)(ros.NewPublisher(n, msgs.PoseStampedMsg, "sim/true_pose", ros.DefaultQoS))
	if s.config.Clock {
		ros.Into(group, &sn.clock)(ros.NewPublisher(n, msgs.ClockMsg, "/clock", ros.DefaultQoS))
	}
	s.openLidar()
	s.openLocalizer()
	s.openMaps()
}

func (s *Sim) startSensors() {
	header := s.header(s.config.Frames.Base)
	fixed := msgs.TFMessage{Transforms: []msgs.TransformStamped{{Header: header, ChildFrameID: scanFrame, Transform: s.lidar.mount()}}}
	for _, frame := range centreFrames {
		if frame != s.config.Frames.Base {
			fixed.Transforms = append(fixed.Transforms, msgs.TransformStamped{Header: header, ChildFrameID: frame, Transform: msgs.IdentityTransform()})
		}
	}
	s.sensors.tfStatic.Publish(&fixed)
	s.sensors.beat = s.node.NewTimer(s.sense).Every(odometryPeriod)
	s.sense()
}

// centreFrames are those that Nav2's sample files expect at the robot's centre.
var centreFrames = []string{"base_link", "base_footprint"}

// Stamp is the stamp of the newest odometry, at which a pose in any frame can be converted.
func (s *Sim) Stamp() msgs.Time { return s.sensors.odomStamp }

func (s *Sim) sense() {
	sn := &s.sensors
	s.move()
	s.expireCommand()
	s.reportMotion()
	header := s.header(s.config.Frames.Global)
	now := header.Stamp
	if sn.clock != nil {
		sn.clock.Publish(&msgs.Clock{Clock: now})
	}
	s.localize(now, sn.beats)
	if !sn.odometryLost {
		s.publishOdometry(now)
	}
	s.localizer.catchUp(sn.odomStamp, sn.odomPose)
	scanDue := sn.beats%beatsPerScan == 0
	if sn.beats++; !scanDue {
		return
	}
	s.publishScan(now)
	s.publishMaps()
	if s.charging() {
		sn.charge = min(1, sn.charge+chargeRate*scanPeriod.Seconds())
	}
	if sn.battery.Matched() {
		s.publishBattery()
	}
	if sn.truth.Matched() {
		sn.truth.Publish(&msgs.PoseStamped{Header: header, Pose: toMessage(s.body.pose)})
	}
	if s.config.OnPose != nil {
		s.config.OnPose(s.body.pose)
	}
}

func (s *Sim) publishLink(parent msgs.Header, child string, pose msgs.Pose) {
	link := &s.sensors.link
	link.Transforms = append(link.Transforms[:0], msgs.TransformStamped{Header: parent, ChildFrameID: child, Transform: pose.Transform()})
	s.sensors.tf.Publish(link)
}

// publishOdometry counts from where the robot started, so that map → odom is not the identity.
func (s *Sim) publishOdometry(now msgs.Time) {
	sn, m := &s.sensors, &s.sensors.odometry
	if sn.odomStamp == 0 || sn.odomPose != s.body.reckoned {
		m.Pose.Pose = toMessage(sn.fromStart.Compose(s.body.reckoned))
	}
	sn.odomPose, sn.truePose, sn.odomStamp = s.body.reckoned, s.body.pose, now
	m.Header, m.ChildFrameID = msgs.Header{Stamp: now, FrameID: s.config.Frames.Local}, s.config.Frames.Base
	m.Twist.Twist.Linear.X, m.Twist.Twist.Angular.Z = s.body.actual.Speed, s.body.actual.Turn
	s.publishLink(m.Header, m.ChildFrameID, m.Pose.Pose)
	if sn.odom.Matched() {
		sn.odom.Publish(m)
	}
}

// publishBattery describes a 24 V pack.
func (s *Sim) publishBattery() {
	charge, status := float32(s.sensors.charge), msgs.PowerSupplyStatusDischarging
	if s.charging() {
		status = msgs.PowerSupplyStatusCharging
	}
	s.sensors.battery.Publish(&msgs.BatteryState{
		Header: s.header(s.config.Frames.Base), Percentage: charge, Voltage: 21 + 4*charge,
		PowerSupplyStatus: status, Present: true,
	})
}

// origin is where a frame lies on the map.
func (s *Sim) origin(frame string) (grid.Pose, bool) {
	switch frames := s.config.Frames; frame {
	case frames.Global:
		return grid.Pose{}, true
	case frames.Local:
		return s.localizer.correction.Compose(s.config.Start), true
	case scanFrame:
		return s.BelievedPose().Compose(s.lidar.Pose), true
	default:
		return s.BelievedPose(), frame == frames.Base || slices.Contains(centreFrames, frame)
	}
}
