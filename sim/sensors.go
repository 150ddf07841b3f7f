package sim

import (
	"cmp"
	"math"
	"slices"
	"time"

	"btnav/internal/grid"
	"btnav/internal/yamlfile"
	"btnav/msgs"
	"btnav/ros"
)

// Localizer says how map → odom is stamped.
type Localizer string

// The localizers.
const (
	// AMCL publishes once per scan, 1 s ahead, and stops when it is lost. It is the default.
	AMCL Localizer = "amcl"
	// SlamToolbox publishes at 50 Hz, 0.2 s ahead of the last scan, and repeats that stamp when it is lost.
	SlamToolbox Localizer = "slam_toolbox"
	// NoLocalizer leaves map → odom to another node.
	NoLocalizer Localizer = "none"
)

// Check refuses a name that is no localizer's.
func (l Localizer) Check() error {
	return yamlfile.OneOf("localizer", l, AMCL, SlamToolbox, NoLocalizer)
}

const (
	odometryPeriod = 20 * time.Millisecond
	beatsPerScan   = 5
	scanFrame      = "base_scan"
	scanRays       = 360
	scanRange      = 12.0
	// tfHistory is how long a look-up of the latest pose survives a link that has stopped.
	tfHistory = 10 * time.Second
	// tfTolerance is how far odometry may be ahead of map → odom before the controller gives up.
	tfTolerance = 100 * time.Millisecond
)

// sensors publishes what the robot senses, and remembers it: the servers know nothing else.
type sensors struct {
	tf, tfStatic *ros.Publisher[msgs.TFMessage]
	odom         *ros.Publisher[msgs.Odometry]
	scan         *ros.Publisher[msgs.LaserScan]
	battery      *ros.Publisher[msgs.BatteryState]
	truth        *ros.Publisher[msgs.PoseStamped]
	clock        *ros.Publisher[msgs.Clock]
	beat         *ros.Timer
	beats        int

	lost, odometryLost, scanLost bool
	charge                       float64
	dock                         *grid.Point // where the robot last docked

	// Odometry does not drift, so both poses are kept in the map's frame.
	odomPose, mapPose   grid.Pose
	odomStamp, mapStamp msgs.Time // the newest on each link; 0 before the first
	gapFrom, gapTo      msgs.Time // the stamps on both sides of the last gap in map → odom

	link     msgs.TFMessage
	odometry msgs.Odometry
}

func (s *Sim) openSensors() {
	n, group, sn := s.node, &s.endpoints, &s.sensors
	sn.lost, sn.charge = s.config.Unlocalized, 1
	ros.Into(group, &sn.tf)(ros.NewPublisher(n, msgs.TFMessageMsg, "/tf", ros.QoS{Depth: 100}))
	ros.Into(group, &sn.tfStatic)(ros.NewPublisher(n, msgs.TFMessageMsg, "/tf_static", ros.LatchedQoS))
	ros.Into(group, &sn.odom)(ros.NewPublisher(n, msgs.OdometryMsg, cmp.Or(s.config.OdomTopic, "odom"), ros.DefaultQoS))
	ros.Into(group, &sn.scan)(ros.NewPublisher(n, msgs.LaserScanMsg, cmp.Or(s.config.ScanTopic, "scan"), ros.DefaultQoS))
	ros.Into(group, &sn.battery)(ros.NewPublisher(n, msgs.BatteryStateMsg, "battery_status", ros.DefaultQoS))
	ros.Into(group, &sn.truth)(ros.NewPublisher(n, msgs.PoseStampedMsg, "sim/true_pose", ros.DefaultQoS))
	if s.config.Clock {
		ros.Into(group, &sn.clock)(ros.NewPublisher(n, msgs.ClockMsg, "/clock", ros.DefaultQoS))
	}
}

func (s *Sim) startSensors() {
	var fixed msgs.TFMessage
	for _, frame := range s.framesOnBase() {
		fixed.Transforms = append(fixed.Transforms,
			msgs.TransformStamped{Header: s.header(s.config.Frames.Base), ChildFrameID: frame, Transform: msgs.IdentityTransform()})
	}
	s.sensors.tfStatic.Publish(&fixed)
	s.sensors.beat = s.node.NewTimer(s.sense).Every(odometryPeriod)
	s.sense()
}

// framesOnBase are the other frames that Nav2's sample files expect; all lie at the robot's centre.
func (s *Sim) framesOnBase() []string {
	return slices.DeleteFunc([]string{"base_link", "base_footprint", scanFrame}, func(frame string) bool { return frame == s.config.Frames.Base })
}

// Stamp is the stamp of the newest odometry, at which a pose in any frame can be converted.
func (s *Sim) Stamp() msgs.Time { return s.sensors.odomStamp }

// Localized reports whether the localizer is keeping map → odom up to date.
func (s *Sim) Localized() bool { return !s.sensors.lost && !s.sensors.scanLost }

func (s *Sim) sense() {
	sn := &s.sensors
	s.move()
	s.expireCommand()
	header := s.header(s.config.Frames.Global)
	now := header.Stamp
	if sn.clock != nil {
		sn.clock.Publish(&msgs.Clock{Clock: now})
	}
	scanDue := sn.beats%beatsPerScan == 0
	sn.beats++
	s.localize(now, scanDue)
	if !sn.odometryLost {
		s.publishOdometry(now)
	}
	if sn.odomStamp <= sn.mapStamp {
		sn.mapPose = sn.odomPose
	}
	if !scanDue {
		return
	}
	if !sn.scanLost && sn.scan.Matched() {
		s.publishScan(now)
	}
	if s.charging() {
		sn.charge = min(1, sn.charge+chargeRate*(beatsPerScan*odometryPeriod).Seconds())
	}
	if sn.battery.Matched() {
		s.publishBattery()
	}
	if sn.truth.Matched() {
		sn.truth.Publish(&msgs.PoseStamped{Header: header, Pose: toMessage(s.body.pose)})
	}
}

func (s *Sim) localize(now msgs.Time, scanDue bool) {
	sn, kind := &s.sensors, s.config.Localizer
	fixed, previous := scanDue && s.Localized(), sn.mapStamp
	switch {
	case fixed && kind == SlamToolbox:
		sn.mapStamp = now.Add(200 * time.Millisecond)
	case fixed:
		sn.mapStamp = now.Add(time.Second)
	}
	if previous != 0 && sn.mapStamp.Sub(previous) > time.Second {
		sn.gapFrom, sn.gapTo = previous, sn.mapStamp
	} else if sn.mapStamp < previous {
		sn.gapFrom, sn.gapTo = 0, 0 // the clock was set back
	}
	if kind != NoLocalizer && (fixed || kind == SlamToolbox && sn.mapStamp != 0) {
		s.publishLink(msgs.Header{Stamp: sn.mapStamp, FrameID: s.config.Frames.Global}, s.config.Frames.Local, toMessage(s.config.Start))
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
	sn.odomPose, sn.odomStamp = s.body.pose, now
	m.Header, m.ChildFrameID = msgs.Header{Stamp: now, FrameID: s.config.Frames.Local}, s.config.Frames.Base
	m.Pose.Pose = toMessage(s.config.Start.Inverse().Compose(s.body.pose))
	m.Twist.Twist.Linear.X, m.Twist.Twist.Angular.Z = s.body.actual.Speed, s.body.actual.Turn
	s.publishLink(m.Header, m.ChildFrameID, m.Pose.Pose)
	sn.odom.Publish(m)
}

func (s *Sim) publishScan(now msgs.Time) {
	const step = 2 * math.Pi / scanRays
	var ranges [scanRays]float32
	for i := range ranges {
		ray := s.body.pose
		ray.Yaw += -math.Pi + float64(i)*step
		ranges[i] = float32(s.floor.Range(ray, scanRange))
	}
	s.sensors.scan.Publish(&msgs.LaserScan{
		Header:   msgs.Header{Stamp: now, FrameID: scanFrame},
		AngleMin: -math.Pi, AngleMax: math.Pi - step, AngleIncrement: step,
		ScanTime: float32((beatsPerScan * odometryPeriod).Seconds()),
		RangeMin: 0.05, RangeMax: scanRange, Ranges: ranges[:],
	})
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

// latestPose is what a server's look-up of map → base at time zero gives: when one link stops,
// a frozen pose and no error, until the other link's history has moved past it. After a long
// gap there is none either, until odometry has come to the first stamp beyond the gap.
func (s *Sim) latestPose() (grid.Pose, bool) {
	sn := &s.sensors
	inForgottenGap := sn.odomStamp < sn.gapTo && sn.mapStamp.Sub(sn.gapFrom) > tfHistory
	return sn.mapPose, sn.mapStamp != 0 && !inForgottenGap && sn.odomStamp.Sub(sn.mapStamp).Abs() <= tfHistory
}

// localizedNow reports whether map → odom can be looked up at odometry's newest stamp.
func (s *Sim) localizedNow() bool {
	_, known := s.latestPose()
	return known && s.sensors.odomStamp.Sub(s.sensors.mapStamp) <= tfTolerance
}

// origin is where a frame lies on the map.
func (s *Sim) origin(frame string) (grid.Pose, bool) {
	switch frames := s.config.Frames; frame {
	case frames.Global:
		return grid.Pose{}, true
	case frames.Local:
		return s.config.Start, true
	default:
		return s.sensors.odomPose, frame == frames.Base || slices.Contains(s.framesOnBase(), frame)
	}
}
