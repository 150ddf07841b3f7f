// Package robot knows where the robot is, how it moves, and whether that can be believed. It keeps
// facts; what to do about them is the tree's business.
package robot

import (
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/tf"
)

// Settings are the parameters that describe the robot.
type Settings struct {
	GlobalFrame, BaseFrame, LocalFrame string
	OdomTopic                          string
	OdomWindow                         time.Duration
	// Staleness is the age at which a transform or a sensor counts as lost; 0 never does.
	Staleness time.Duration
	// FollowLocalizer lets the localizer's own habits raise that for its transform.
	FollowLocalizer    bool
	RequireInitialPose bool
	// CheckScans turns on the comparison of ScanTopic with the map.
	CheckScans bool
	// ScanTopic, LostTopic and FilterInfoTopics are read at Open. LostTopic may be "".
	ScanTopic, LostTopic string
	FilterInfoTopics     []string
	// The robot is its Footprint or, if that is nil, a disc of the Radius.
	Footprint      []grid.Point
	Radius         float64
	SurvivalRadius float64
	// CostmapIsMap says that the global costmap has the bounds of the map.
	CostmapIsMap bool
	// LongestGap is the most time between two calls of Observe that counts as listening; 0 is any.
	LongestGap time.Duration
}

// Robot is for the navigator, which updates it. Nodes get its parts, which they can only read.
type Robot struct {
	Localization Localization
	Odometry     Odometry

	// LastPath, if set, gives the path that was followed last.
	LastPath func() *msgs.Path

	*Settings
	node       *ros.Node
	transforms *tf.Listener // nil while closed
	endpoints  ros.Group
	steady     time.Duration
}

// New returns a closed Robot. Call Configure whenever the settings have changed.
func New(node *ros.Node, settings *Settings) *Robot {
	r := &Robot{Settings: settings, node: node}
	r.Localization.robot, r.Odometry.robot = r, r
	return r
}

// Open starts listening.
func (r *Robot) Open() (err error) {
	if r.transforms, err = tf.Listen(r.node); err != nil {
		return err
	}
	r.Localization = Localization{robot: r, transforms: r.transforms.Buffer, now: r.node.Elapsed()}
	r.endpoints.Add(r.transforms, nil)
	r.openMaps()
	r.openScans()
	r.openInitialPoses()
	r.openReports()
	r.Configure()
	return r.endpoints.Check()
}

// Configure applies the settings.
func (r *Robot) Configure() {
	r.Odometry.close()
	r.Localization.bind()
	r.Localization.scans.use(r.Localization.maps.floor, r.CheckScans)
}

// Close stops listening.
func (r *Robot) Close() {
	r.endpoints.Close()
	r.transforms = nil
	r.Odometry.close()
	r.Localization.sensor.close()
	r.Localization.scans.use(nil, false)
	r.Localization.maps.keepout.close()
}

// Observe takes in what has arrived.
func (r *Robot) Observe() {
	l, now := &r.Localization, r.node.Elapsed()
	r.steady = r.node.Steady()
	if r.transforms == nil {
		l.now = now
		return
	}
	// A stall of this process, or a jump of /clock, must not make transforms and sensors look stale.
	if unheard := now - l.now - r.LongestGap; r.LongestGap > 0 && unheard > 0 {
		r.transforms.Skip(unheard, now)
		l.sensor.advancedAt += unheard
		l.habits.skip(unheard)
	}
	r.transforms.Drain()
	l.update(now)
	r.Odometry.expire()
}

// ExpectMotion is for the start of a goal. A robot that may set off without ever having been
// localized counts as lost from then on, and one that was lost while parked first stands still.
func (r *Robot) ExpectMotion() {
	l := &r.Localization
	if !l.seen && !r.RequireInitialPose {
		l.lose(stopped)
	}
	if !l.asked {
		l.neededAt = l.now
	}
}

// Postpone moves the start of a loss later, for time that should not count, such as a pause.
func (r *Robot) Postpone(by time.Duration) {
	l := &r.Localization
	l.lostAt, l.troubledAt, l.neededAt = min(l.lostAt+by, l.now), min(l.troubledAt+by, l.now), min(l.neededAt+by, l.now)
}
