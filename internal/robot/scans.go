package robot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
	"btnav/internal/scanmatch/rosinput"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/tf"
)

const (
	// scanPeriod is the least time between two scans that are looked at.
	scanPeriod = 90 * time.Millisecond
	// freshScan is how long a scan waits for its odometry, and how long it counts as new.
	freshScan = 500 * time.Millisecond
	// shortestSearch gives a search a length in virtual time too.
	shortestSearch = 100 * time.Millisecond
	// inputsWithin is how long after the first transform the map and a scan should have come.
	inputsWithin = 5 * time.Second
	// Scans that score under poorFit for poorFitFor get a warning.
	poorFit, poorFitFor = 0.3, 30 * time.Second
)

// scans compares the localizer's laser scans with the map.
type scans struct {
	subscription *ros.Subscription
	message      msgs.LaserScan
	waiting      bool // for the odometry of message
	receivedAt   time.Duration
	mount        *tf.Chain
	mountFrame   string
	unusable     error

	floor    *scanmatch.Map // nil while the witness is off
	witness  scanmatch.Witness
	scan     scanmatch.Scan
	stamp    msgs.Time
	report   scanmatch.Report
	judgedAt time.Duration
	judged   bool
	cancel   context.CancelFunc // of the search that is under way

	expectedAt, fittedAt    time.Duration
	told, warned, announced bool
}

func (r *Robot) openScans() {
	s := &r.Localization.scans
	ros.Into(&r.endpoints, &s.subscription)(ros.Subscribe(r.node, msgs.LaserScanMsg, r.ScanTopic, ros.QoS{Depth: 1, BestEffort: true}, ros.Stream,
		func(message *msgs.LaserScan) {
			// The swap hands the subscription the old value to decode into next.
			s.message, *message = *message, s.message
			s.waiting, s.receivedAt = true, r.Localization.now
		}))
}

// use starts afresh if the map is another.
func (s *scans) use(floor *scanmatch.Map, on bool) {
	if !on {
		floor = nil
	}
	if floor == s.floor {
		return
	}
	if s.cancel != nil {
		s.cancel()
	}
	s.witness.SetMap(floor)
	s.floor, s.report, s.fittedAt, s.warned = floor, scanmatch.Report{}, s.judgedAt, false
}

func (l *Localization) watchScans(localized bool) {
	s := &l.scans
	if l.tellIfOff(); s.floor == nil || !l.hasLocalizer() {
		return
	}
	if s.waiting {
		l.judgeScan(localized)
	}
	if !s.waiting && l.now-s.receivedAt >= scanPeriod {
		if s.subscription.Drain(); s.waiting {
			l.judgeScan(localized)
		}
	}
}

func (l *Localization) judgeScan(localized bool) {
	s, header := &l.scans, &l.scans.message.Header
	odometry, err := l.odometry.At(header.Stamp)
	if s.waiting = errors.Is(err, tf.ErrTooNew) && l.now-s.receivedAt < freshScan; err != nil {
		s.unusable = errNoOdometry
		return
	}
	if s.mount == nil || s.mountFrame != header.FrameID {
		s.mount, s.mountFrame = l.Between(l.robot.BaseFrame, header.FrameID), header.FrameID
	}
	mount, _, mounted := s.mount.Latest()
	if !mounted {
		s.unusable = errNoMount
		return
	}
	ranges := s.scan.Ranges
	if s.scan, s.unusable = rosinput.Scan(&s.message, mount, odometry); s.unusable != nil {
		return
	}
	s.message.Ranges = ranges // the scan keeps its own
	before := s.report.State
	s.report = s.witness.Observe(scanmatch.Observation{
		At: l.now, Scan: s.scan, Believed: l.belief.correction.Compose(s.scan.Odom), Localized: localized && l.belief.known,
	})
	if s.report.State == scanmatch.Searching && before == scanmatch.Agrees {
		l.doubt("the scans have stopped fitting the map, which is being searched")
	}
	if !s.judged || s.report.Fit.Score >= poorFit || !l.Healthy() {
		s.fittedAt = l.now
	}
	s.stamp, s.judgedAt, s.judged = header.Stamp, l.now, true
	l.tellFindings()
	l.search()
}

var (
	errNoOdometry = errors.New("there is no odometry for the scans' stamps")
	errNoMount    = errors.New("no transform says where the scanner is on the robot")
)

// onlyLookAlikes reports whether several places fit, but none well. On any floor, some corner does.
func (s *scans) onlyLookAlikes() bool {
	const goodFit = 0.75
	return len(s.report.Candidates) > 1 && s.report.Candidates[0].Score < goodFit
}

func (l *Localization) search() {
	s, node := &l.scans, l.robot.node
	if s.cancel != nil {
		return
	}
	search := s.witness.TakeSearch()
	if search == nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	due := node.Steady() + shortestSearch
	s.cancel = cancel
	node.Background(func() { search.Run(ctx) }, func() {
		node.NewTimer(func() {
			cancel()
			s.cancel = nil
			s.witness.Finish(search)
		}).After(due - node.Steady())
	})
}

func (l *Localization) tellFindings() {
	s, log := &l.scans, l.robot.node.Log
	if l.now-s.fittedAt > poorFitFor && !s.warned {
		s.warned = true
		log.Warn("The scans do not fit the map at the robot's pose, nor clearly anywhere else; the map may be out of date")
	}
	if s.report.Found && !s.announced && s.report.State == scanmatch.Misplaced {
		s.announced = true
		log.Info("The robot seems to be at " + describePose(s.report.Candidates[0].Pose))
	}
}

func (l *Localization) tellIfOff() {
	s := &l.scans
	if s.told || !l.robot.CheckScans || l.now-s.expectedAt < inputsWithin {
		return
	}
	var why string
	switch s.told = true; {
	case s.judged:
		return
	case !l.hasLocalizer():
		why = fmt.Sprintf("no localizer publishes %s -> %s", l.robot.GlobalFrame, l.robot.LocalFrame)
	case l.maps.unusable != nil:
		why = l.maps.unusable.Error()
	case s.floor == nil:
		why = "no map has come on " + l.maps.subscription.Name()
	case s.unusable != nil:
		why = s.unusable.Error()
	default:
		why = "no laser scan has come on " + s.subscription.Name()
	}
	l.robot.node.Log.Info("The pose is not being checked against the map: " + why)
}

// Scan is the last scan that was compared with the map, if that was a moment ago. It is valid
// until the next tick.
func (l *Localization) Scan() (*scanmatch.Scan, bool) {
	s := &l.scans
	return &s.scan, s.floor != nil && s.judged && s.unusable == nil && l.now-s.judgedAt <= freshScan
}

// Candidates are the poses where a lost robot may be by its scans, best first.
func (l *Localization) Candidates() (poses []grid.Pose) {
	report := &l.scans.report
	since := report.Odom.Inverse().Compose(l.belief.odometry)
	for _, candidate := range report.Candidates {
		poses = append(poses, candidate.Pose.Compose(since))
	}
	return poses
}

// Found reports whether the first candidate is the only one, and a fresh scan bears it out.
func (l *Localization) Found() bool {
	_, fresh := l.Scan()
	return fresh && l.scans.report.Found
}

// Searching reports whether a search of the map is under way, or about to be.
func (l *Localization) Searching() bool {
	s := &l.scans
	return s.cancel != nil || s.report.State == scanmatch.Searching || s.report.State == scanmatch.Misplaced && len(s.report.Candidates) == 0
}
