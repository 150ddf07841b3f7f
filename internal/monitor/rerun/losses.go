package rerun

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"btnav/internal/grid"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
)

const (
	// stampLead is how far ahead the simulator's localizer stamps its transforms.
	stampLead = time.Second
	// noticing is how long the scans take to contradict a pose.
	noticing = 200 * time.Millisecond
	// longestLeadIn bounds how much of a loss before the first goal is replayed.
	longestLeadIn = 10 * time.Minute
)

// loss is a stretch in which the robot was lost for one kind of reason.
type loss struct {
	span
	ended bool
	// cause is the navigator's reason, and heldStill its reason not to move.
	cause, heldStill string
	verdict          record.Verdict
	initialPoses     int
	// doubtAt is when the pose was last trusted, and trusted that pose. believed is the one that
	// was found wrong, and regained the one at the end.
	doubtAt                     time.Duration
	trusted, believed, regained grid.Pose
	// correction takes a believed pose to the best guess at the true one. It is nil if nothing fitted.
	correction *grid.Pose
	found      bool
}

func planar(pose record.Pose) grid.Pose { return grid.At(pose[0], pose[1], pose[2]) }

func flat(pose grid.Pose) record.Pose { return record.Pose{pose.X, pose.Y, pose.Yaw} }

// openLoss is nil unless the robot is lost.
func (r *reader) openLoss() *loss {
	if n := len(r.losses); n > 0 && !r.losses[n-1].ended {
		return &r.losses[n-1]
	}
	return nil
}

func (r *reader) localize(at time.Duration, state *record.Localization) {
	before, from := &r.player.Localization, at
	if before.Trusted() {
		r.doubtAt = at - state.For
	}
	if !before.Lost {
		from -= state.For
	}
	if l := r.openLoss(); l != nil {
		l.to, l.regained, l.ended = at, planar(state.Believed), !state.Lost || state.Verdict != l.verdict
	}
	if state.Lost && r.openLoss() == nil {
		r.losses = append(r.losses, loss{
			span: span{from, at}, cause: state.Cause + state.Text, verdict: state.Verdict,
			doubtAt: max(r.doubtAt, from-story.NoticedWithin), trusted: planar(r.trusted), believed: planar(state.Believed),
		})
	}
	if l := r.openLoss(); l != nil {
		if l.initialPoses = state.InitialPoses; state.HeldStill {
			l.heldStill = state.Text
		}
	}
}

func (r *reader) guess(guess *record.Guess) {
	if l := r.openLoss(); l != nil && !l.found && len(guess.Candidates) > 0 {
		l.correction, l.found = new(planar(guess.Believed).Onto(planar(guess.Candidates[0]))), guess.Found
	}
}

// duringLoss reports whether a failure may be only a symptom, which the replayed loss causes again.
func (r *run) duringLoss(at time.Duration) bool {
	return slices.ContainsFunc(r.losses, func(l loss) bool { return l.from-story.NoticedWithin <= at && (at <= l.to || !l.ended) })
}

// addLosses comes first, since a loss may begin before the first goal.
func (s *script) addLosses() {
	began, backAt := s.origin, s.origin-longestLeadIn
	begin := func(at time.Duration, do, comment string) {
		at = max(at, backAt)
		s.origin = min(s.origin, at)
		s.event(at, do, comment)
	}
	for _, l := range s.losses {
		if l.ended && l.to <= began || s.goals[0].start == nil && l.from <= began && !l.ended {
			continue
		}
		var end string
		switch topic := s.text("localization_lost_topic"); {
		case l.verdict == record.Reported && topic != "" && strings.Contains(l.cause, topic):
			publish := "publish, topic: " + quoted(s.local(topic)) + ", type: std_msgs/Bool, data: "
			begin(l.from, publish+"true", "")
			end = publish + "false"
		case l.verdict == record.Reported: // by the tree, which will do so again
		case l.verdict == record.Contradicted && l.correction != nil && s.hasMap && !s.openFloor:
			s.addWrongPose(l, l.from <= began, begin)
		default:
			what, at := s.whatStopped(l)
			if l.verdict == record.Contradicted {
				s.omit("a wrong pose that cannot be placed on the map, for which a stopped localizer stands in")
			}
			begin(at, "lose_"+what, "")
			end = "restore_" + what
		}
		if backAt = l.to; end != "" && l.ended {
			s.event(l.to-cycle, end, "")
		} else if end != "" {
			s.outlasting = append(s.outlasting, end)
		}
	}
}

func (s *script) whatStopped(l loss) (what string, at time.Duration) {
	staleness, err := strconv.ParseFloat(s.parameters["transform_staleness"], 64)
	if err != nil || !(staleness >= 0 && staleness < longestLeadIn.Seconds()) {
		staleness = 1
	}
	switch at = l.from - time.Duration(staleness*float64(time.Second)); {
	case strings.HasPrefix(l.heldStill, "odometry"), strings.Contains(l.cause, "transform "+s.text("local_frame")+" -> "):
		return "odometry", at
	case strings.Contains(l.heldStill, "obstacle sensor"):
		return "scan", at - stampLead
	}
	return "localization", at - stampLead
}

// addWrongPose moves whichever of the robot and its believed pose had left the last trusted one.
func (s *script) addWrongPose(l loss, fromTheStart bool, begin func(at time.Duration, do, comment string)) {
	truth, comment := l.correction.Compose(l.believed), ""
	if !l.found {
		comment = "assumed: the best of the places that fitted the scans"
	}
	if fromTheStart {
		s.start = flat(truth)
	}
	// If the recorded navigator corrected the pose, so will the replayed one. Any other correction must be
	// scripted.
	mendedByOthers := l.ended && l.initialPoses == 0
	if fromTheStart || l.trusted.Distance(truth.Point) < l.trusted.Distance(l.believed.Point) || truth.Distance(l.believed.Point) < grid.RobotRadius {
		at, do := l.doubtAt-stampLead-cycle, "mislocalize, offset: "+pose(flat(l.believed.Minus(truth)))
		if mendedByOthers {
			do += ", seconds: " + seconds(max(l.to-l.doubtAt, noticing))
		}
		begin(at, do, comment)
	} else {
		begin(l.doubtAt-noticing, "carry, pose: "+pose(flat(truth)), comment)
		if mendedByOthers {
			s.event(max(l.from, l.to-stampLead), "initial_pose, pose: "+pose(flat(l.regained)), "")
		}
	}
	if !l.ended && l.initialPoses > 1 {
		s.event(l.from, "lose_localization", fmt.Sprintf("stands for a localizer that followed none of %d initial poses", l.initialPoses))
		s.outlasting = append(s.outlasting, "restore_localization")
	}
}
