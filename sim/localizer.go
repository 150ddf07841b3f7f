package sim

import (
	"fmt"
	"math"
	"slices"
	"strings"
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
	// OnMotion publishes once, a second after its start, and then only when the robot or its pose
	// has moved, stamped with the present. The servers take its silence for no change.
	OnMotion Localizer = "on_motion"
	// NoLocalizer leaves map → odom to another node.
	NoLocalizer Localizer = "none"
)

// Check refuses a name that is no localizer's.
func (l Localizer) Check() error {
	return yamlfile.OneOf("localizer", l, AMCL, SlamToolbox, OnMotion, NoLocalizer)
}

const (
	// tfHistory is how long a look-up of the latest pose survives a link that has stopped.
	tfHistory = 10 * time.Second
	// tfTolerance is how far odometry may be ahead of map → odom before the controller gives up.
	tfTolerance = 100 * time.Millisecond
	// onMotionStartUp lets listeners find the localizer before its only transform for a while.
	onMotionStartUp = time.Second
	// An initial pose within this distance and angle of the truth is drawn to it as the robot
	// moves, by 1/e for each settlingTravel in metres or radians.
	basinRadius, basinAngle, settlingTravel = 0.35, 0.2, 0.5
)

// localizer keeps a belief of where the robot is, and publishes it as map → odom.
type localizer struct {
	stopped, waiting bool // waiting is for an initial pose
	beatsPerFix      int
	crashes          int
	// backAt, unless 0, is when one that has crashed is started again.
	backAt time.Duration

	// The belief is the true pose taken through displaced, plus two offsets.
	displaced grid.Pose
	glitch    glitch
	unsettled grid.Pose

	// reckoned and believed are the poses of the newest fix.
	reckoned, believed grid.Pose
	announced          bool
	// fixes is what the servers' TF buffers hold, from the last that odometry has passed.
	fixes          []fix
	stamp          msgs.Time // of the newest; 0 before the first
	gapFrom, gapTo msgs.Time // the stamps on both sides of the last gap
	// correction takes a reckoned pose onto the map, as of the newest odometry.
	correction grid.Pose
	// latest is the believed pose at the newest time that both links can answer for.
	latest grid.Pose
}

type fix struct {
	stamp      msgs.Time
	correction grid.Pose
}

// glitch is an offset that grows from one value to another, and may end.
type glitch struct {
	from, to           grid.Pose
	since, over, lasts time.Duration
}

func (g *glitch) at(now time.Duration) grid.Pose {
	switch age := now - g.since; {
	case g.lasts > 0 && age >= g.lasts:
		return grid.Pose{}
	case age < g.over:
		return g.from.Plus(g.to.Minus(g.from), age.Seconds()/g.over.Seconds())
	}
	return g.to
}

func (s *Sim) openLocalizer() {
	l := &s.localizer
	l.waiting, l.beatsPerFix = s.config.Unlocalized, beatsPerScan
	if period := s.config.LocalizerPeriod.Duration(); period > 0 {
		l.beatsPerFix = max(1, int(period.Round(odometryPeriod)/odometryPeriod))
	}
	if s.config.Localizer != NoLocalizer {
		s.listenForInitialPoses()
	}
}

// listenForInitialPoses subscribes for the localizer's present life.
func (s *Sim) listenForInitialPoses() {
	qos, life := ros.QoS{Depth: 10, BestEffort: true}, s.localizer.crashes // matches every publisher
	s.endpoints.Add(ros.Subscribe(s.node, msgs.PoseWithCovarianceStampedMsg, "initialpose", qos, ros.Prompt, func(m *msgs.PoseWithCovarianceStamped) {
		if life == s.localizer.crashes {
			s.takeInitialPose(m)
		}
	}))
}

// Localized reports whether the localizer is keeping map → odom up to date, rightly or not.
func (s *Sim) Localized() bool { return !s.localizer.stopped && !s.localizer.waiting && !s.lidar.dead }

// BelievedPose is where the transforms put the robot, and so where the servers take it to be.
func (s *Sim) BelievedPose() grid.Pose {
	if s.localizer.correction == (grid.Pose{}) {
		return s.sensors.odomPose
	}
	return s.localizer.correction.Compose(s.sensors.odomPose)
}

// Carry puts the robot down elsewhere. Odometry and the localizer notice nothing.
func (s *Sim) Carry(to grid.Pose) error {
	if err := s.world.Map.CheckStart(to); err != nil {
		return fmt.Errorf("the robot cannot be put down there: %w", err)
	}
	s.move()
	s.localizer.displaced = to.Onto(s.localizer.displaced.Compose(s.body.pose))
	s.body.pose = to
	return nil
}

// Mislocalize adds an offset to the believed pose, reached over some time or at once. It ends
// with an initial pose, or when it has lasted that long; 0 is for ever.
func (s *Sim) Mislocalize(offset grid.Pose, over, lasts time.Duration) {
	g, now := &s.localizer.glitch, s.node.Steady()
	*g = glitch{from: g.at(now), to: offset, since: now, over: over, lasts: lasts}
}

// RestartLocalizer stops map → odom until an initial pose comes.
// The map is sent again, since a lifecycle manager restarts map_server with it.
func (s *Sim) RestartLocalizer() { s.localizer.waiting, s.maps.static.sent = true, false }

// CrashLocalizer is RestartLocalizer after some time. Its old subscription stays and hears nothing,
// as a dead process's does until its lease ends.
func (s *Sim) CrashLocalizer(deadFor time.Duration) {
	l := &s.localizer
	l.waiting, l.crashes, l.backAt = true, l.crashes+1, s.node.Steady()+deadFor
}

// takeInitialPose believes what it is told. Like AMCL, it takes a pose in the global frame only.
func (s *Sim) takeInitialPose(message *msgs.PoseWithCovarianceStamped) {
	l, pose := &s.localizer, fromMessage(message.Pose.Pose)
	if l.stopped || strings.TrimPrefix(message.Header.FrameID, "/") != s.config.Frames.Global || !pose.Finite() {
		return
	}
	s.move()
	truth := s.body.pose
	l.waiting, l.announced, l.reckoned = false, false, s.body.reckoned
	l.displaced, l.glitch, l.unsettled = truth.Onto(pose), glitch{}, grid.Pose{}
	if off := pose.Minus(truth); pose.Distance(truth.Point) <= basinRadius && math.Abs(off.Yaw) <= basinAngle {
		l.displaced, l.unsettled = grid.Pose{}, off
	}
}

func (s *Sim) localize(now msgs.Time, beat int) {
	l, kind := &s.localizer, s.config.Localizer
	if l.backAt > 0 && s.node.Steady() >= l.backAt && kind != NoLocalizer {
		l.backAt = 0
		s.RestartLocalizer()
		s.listenForInitialPoses()
	}
	starting := kind == OnMotion && time.Duration(beat)*odometryPeriod < onMotionStartUp
	due, news := beat%l.beatsPerFix == 0 && s.Localized() && !starting, false
	if due {
		news = s.updateBelief()
		l.add(fix{now.Add(s.stampLead()), l.reckoned.Onto(l.believed)})
	}
	switch kind {
	case NoLocalizer:
		return
	case SlamToolbox:
		due = l.stamp != 0 && !l.waiting
	case OnMotion:
		due = news
	}
	if due {
		newest := l.fixes[len(l.fixes)-1]
		s.publishLink(msgs.Header{Stamp: newest.stamp, FrameID: s.config.Frames.Global}, s.config.Frames.Local, toMessage(newest.correction.Compose(s.config.Start)))
	}
}

func (s *Sim) stampLead() time.Duration {
	switch {
	case s.config.LocalizerPeriod > 0 || s.config.Localizer == OnMotion:
		return 0
	case s.config.Localizer == SlamToolbox:
		return 200 * time.Millisecond
	}
	return time.Second
}

// updateBelief reports whether there is anything new to tell.
func (s *Sim) updateBelief() (news bool) {
	l, reckoned := &s.localizer, s.body.reckoned
	if l.unsettled != (grid.Pose{}) {
		travel := reckoned.Distance(l.reckoned.Point) + math.Abs(reckoned.Minus(l.reckoned).Yaw)
		l.unsettled = grid.Pose{}.Plus(l.unsettled, math.Exp(-travel/settlingTravel))
	}
	believed := l.displaced.Compose(s.body.pose).Plus(l.glitch.at(s.node.Steady()), 1).Plus(l.unsettled, 1)
	news = !l.announced || believed != l.believed || reckoned != l.reckoned
	l.announced, l.believed, l.reckoned = true, believed, reckoned
	return news
}

func (l *localizer) add(f fix) {
	if l.stamp != 0 && f.stamp.Sub(l.stamp) > time.Second {
		l.gapFrom, l.gapTo = l.stamp, f.stamp
	} else if f.stamp < l.stamp {
		l.gapFrom, l.gapTo, l.fixes = 0, 0, nil // the clock was set back
	}
	const most = 1000 // while odometry is lost, none is passed
	if len(l.fixes) == most {
		l.fixes = slices.Delete(l.fixes, 1, 2)
	}
	l.stamp, l.fixes = f.stamp, append(l.fixes, f)
}

// catchUp looks map → odom up at odometry's stamp, so a fix that is stamped ahead counts only then.
func (l *localizer) catchUp(odomStamp msgs.Time, odomPose grid.Pose) {
	for len(l.fixes) > 1 && l.fixes[1].stamp <= odomStamp {
		l.fixes = slices.Delete(l.fixes, 0, 1)
	}
	if len(l.fixes) == 0 {
		return
	}
	before, after := l.fixes[0], l.fixes[min(1, len(l.fixes)-1)]
	if l.correction = before.correction; after.correction != before.correction && odomStamp > before.stamp {
		share := odomStamp.Sub(before.stamp).Seconds() / after.stamp.Sub(before.stamp).Seconds()
		l.correction = before.correction.Plus(after.correction.Minus(before.correction), share)
	}
	if odomStamp <= l.stamp {
		l.latest = l.correction.Compose(odomPose)
	}
}

// latestPose is what a server's look-up of map → base at time zero gives: when one link stops,
// a frozen pose and no error, until the other link's history has moved past it. After a long
// gap there is none either, until odometry has come to the first stamp beyond the gap.
func (s *Sim) latestPose() (grid.Pose, bool) {
	l, odomStamp, history := &s.localizer, s.sensors.odomStamp, tfHistory+s.config.LocalizerPeriod.Duration()
	inForgottenGap := odomStamp < l.gapTo && l.stamp.Sub(l.gapFrom) > history
	return l.latest, l.stamp != 0 && !inForgottenGap && odomStamp.Sub(l.stamp).Abs() <= history
}

// localizedNow reports whether map → odom can be looked up at odometry's newest stamp.
func (s *Sim) localizedNow() bool {
	_, known := s.latestPose()
	return known && s.sensors.odomStamp.Sub(s.localizer.stamp) <= tfTolerance+s.config.LocalizerPeriod.Duration()
}
