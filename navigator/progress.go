package navigator

import (
	"math"
	"time"

	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

const (
	// searchWindow is how far along the path, in metres, the robot is looked for beyond its last
	// place. It keeps a path that crosses itself from being cut short.
	searchWindow = 2.0
	// Below these, Nav2 gives no estimate of the time left.
	leastSpeed    = 0.01
	leastDistance = 0.1
	// speedPeriod is how often that estimate takes in odometry, which is cheaper in batches.
	speedPeriod = 100 * time.Millisecond
)

// progress works out the feedback. It measures each path once, and then only moves along it.
type progress struct {
	feedback msgs.NavigateThroughPosesFeedback
	due      time.Duration // the next is sent no sooner
	path     *msgs.Path
	lengths  []float64 // from the start to each pose
	nearest  int
	speed    float64
	speedDue time.Duration
}

// Path is the path on the running tree's blackboard, or nil. It is never written to again.
func (nav *Navigator) Path() *msgs.Path {
	if nav.running == nil {
		return nil
	}
	path, _ := nav.running.tree.keys.path.Get()
	return path
}

// measure fills in the feedback, unless the robot's pose is unknown.
func (p *progress) measure(nav *Navigator, r *run) bool {
	transform, stamp, ok := nav.env.Localization.Chain().Current()
	if !ok {
		return false
	}
	keys, pose := &r.tree.keys, transform.Pose()
	path, _ := keys.path.Get()
	recoveries, _ := keys.recoveries.Get()
	tracking, _ := keys.tracking.Get()
	goals, _ := keys.goals.Get()
	statuses, _ := keys.statuses.Get()
	distance := pose.Position.DistanceXY(r.goal.end().Position)
	if len(paths.Poses(path)) > 0 && nav.host.Course.Serves(keys.path.Entry().Origin()) {
		distance = max(distance, p.remaining(path, pose.Position))
	} else if len(goals.Goals) > 0 && r.goal.Action == throughPosesAction {
		distance = max(distance, pose.Position.DistanceXY(goals.Goals[0].Pose.Position)+paths.Length(goals.Goals))
	}
	p.feedback = msgs.NavigateThroughPosesFeedback{
		CurrentPose:            msgs.PoseStamped{Header: msgs.Header{Stamp: stamp, FrameID: nav.env.GlobalFrame}, Pose: pose},
		NavigationTime:         nav.env.Localization.Now() - r.startedAt,
		NumberOfRecoveries:     int16(min(recoveries, math.MaxInt16)),
		DistanceRemaining:      float32(distance),
		PositionTrackingError:  tracking.PositionTrackingError,
		HeadingTrackingError:   tracking.HeadingTrackingError,
		NumberOfPosesRemaining: int16(min(len(goals.Goals), math.MaxInt16)),
		WaypointStatuses:       statuses,
	}
	if now := nav.loop.tickedAt; now >= p.speedDue {
		p.speed, p.speedDue = nav.env.Odometry.Speed(), now+speedPeriod
	}
	if p.speed > leastSpeed && distance > leastDistance {
		p.feedback.EstimatedTimeRemaining = kit.Seconds(distance / p.speed)
	}
	return true
}

func (p *progress) remaining(path *msgs.Path, robot msgs.Point) float64 {
	window := searchWindow
	if path != p.path {
		p.follow(path)
		if robot.DistanceXY(path.Poses[0].Pose.Position) > searchWindow {
			window = math.Inf(1) // a path that was not planned from here
		}
	}
	best := math.Inf(1)
	for i := p.nearest; i < len(path.Poses) && (i <= p.nearest+1 || p.lengths[i]-p.lengths[p.nearest] <= window); i++ {
		at := &path.Poses[i].Pose.Position
		if squared := (at.X-robot.X)*(at.X-robot.X) + (at.Y-robot.Y)*(at.Y-robot.Y); squared < best {
			best, p.nearest = squared, i
		}
	}
	return p.lengths[len(p.lengths)-1] - p.lengths[p.nearest]
}

func (p *progress) follow(path *msgs.Path) {
	p.path, p.nearest, p.lengths = path, 0, append(p.lengths[:0], 0)
	for i := 1; i < len(path.Poses); i++ {
		p.lengths = append(p.lengths, p.lengths[i-1]+path.Poses[i].Pose.Position.DistanceXY(path.Poses[i-1].Pose.Position))
	}
}
