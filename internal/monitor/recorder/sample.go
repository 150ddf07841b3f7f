package recorder

import (
	"math"
	"time"

	"btnav/bt"
	"btnav/internal/monitor/record"
	"btnav/msgs"
)

const (
	samplePeriod = 200 * time.Millisecond
	// boardPeriod is for the path and the blackboard, which cost more.
	boardPeriod = time.Second

	mostValueBytes = 200
	mostTextBytes  = 2000
	mostRetriers   = 8
	mostPoints     = 500
	// pathTolerance is how far, in metres, the outline of a path may stray from it.
	pathTolerance = 0.02
)

func planar(pose msgs.Pose) record.Pose {
	return record.Pose{pose.Position.X, pose.Position.Y, pose.Orientation.Yaw()}
}

func (r *Recorder) sampleAll(now time.Duration) {
	r.sampleBoard(now, false)
	r.sampleRobot(now)
}

func (r *Recorder) sampleRobot(now time.Duration) {
	r.sampledAt = now
	localization, s := r.env.Localization, &r.sample
	*s = record.Sample{TransformAge: record.Absent, SurvivalLeft: r.window, Retries: s.Retries[:0]}
	if chain := localization.Chain(); chain != nil {
		if transform, _, ok := chain.Latest(); ok {
			s.TransformAge, s.Pose = max(0, chain.Age(localization.Now())), planar(transform.Pose())
		}
	}
	if spent, troubled := localization.TroubledFor(); troubled && r.window != record.Absent {
		s.SurvivalLeft = max(0, r.window-spent)
	}
	if r.tree != nil {
		for _, retrier := range r.tree.retriers {
			if retrier.node.Status() == bt.Running && len(s.Retries) < mostRetriers {
				s.Retries = append(s.Retries, record.Retries{UID: retrier.node.UID(), Left: retrier.left()})
			}
		}
	}
	r.write(now, s)
	r.sampleGuess(now)
	r.sampleScan(now)
}

// sampleBoard records the path and the entries that have changed, or all of them.
func (r *Recorder) sampleBoard(now time.Duration, all bool) {
	r.boardAt = now
	if r.tree == nil {
		return
	}
	r.tree.survey()
	if all, r.restate = all || r.restate, false; all {
		r.window = r.tree.survivalWindow()
		r.write(now, &r.tree.clients)
	}
	r.noteSelections(now, all)
	if path := r.followedPath(); path != r.path || all {
		r.path, r.outline.Points = path, r.outline.Points[:0]
		if path != nil {
			r.outline.Points = outline(r.outline.Points, path.Poses)
		}
		r.write(now, &r.outline)
	}
	for i := range r.tree.entries {
		if entry := &r.tree.entries[i]; entry.Version() != entry.version || all && entry.IsSet() {
			entry.version = entry.Version()
			r.value = record.Value{Key: entry.key, Type: entry.TypeName(), Text: record.Shorten(entry.Text(), mostValueBytes), Set: entry.IsSet()}
			r.write(now, &r.value)
		}
	}
}

// followedPath is the path that the robot was last told to follow, on whichever blackboard.
func (r *Recorder) followedPath() *msgs.Path {
	if len(r.open) == 0 {
		return nil
	}
	for _, follower := range r.tree.followers {
		if follower.node.Status() == bt.Running {
			r.tree.followed = follower.path
		}
	}
	if r.tree.followed == nil {
		return r.nav.Path()
	}
	value, _ := r.tree.followed.Value()
	path, _ := value.(*msgs.Path)
	return path
}

func (r *Recorder) noteSelections(now time.Duration, all bool) {
	for i := range r.tree.selectors {
		if s := &r.tree.selectors[i]; all || s.selected.Version() != s.version {
			s.version = s.selected.Version()
			if id := s.selected.Text(); all || id != s.id {
				s.id = id
				r.write(now, s.selection())
			}
		}
	}
}

// outline keeps the poses at which a path leaves a straight corridor, widening that until they
// are few enough.
func outline(points []record.Point, poses []msgs.PoseStamped) []record.Point {
	if len(poses) == 0 {
		return points
	}
	at := func(i int) record.Point { return record.Point{poses[i].Pose.Position.X, poses[i].Pose.Position.Y} }
	for tolerance := pathTolerance; ; tolerance *= 4 {
		points = append(points[:0], at(0))
		var dx, dy, reach float64 // the corridor's direction, and how far along it the path has come
		for i := 1; i < len(poses) && len(points) < mostPoints; i++ {
			from, to := points[len(points)-1], at(i)
			x, y := to[0]-from[0], to[1]-from[1]
			along := x*dx + y*dy
			switch {
			case reach == 0:
				if length := math.Sqrt(x*x + y*y); length > tolerance {
					dx, dy, reach = x/length, y/length, length
				}
			case math.Abs(x*dy-y*dx) > tolerance || along < reach-tolerance:
				points, reach = append(points, at(i-1)), 0
				i--
			default:
				reach = max(reach, along)
			}
		}
		if len(points) < mostPoints {
			return append(points, at(len(poses)-1))
		}
	}
}
