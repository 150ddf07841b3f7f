package sim

import (
	"errors"
	"strings"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
)

const (
	// costmapPatience is how long a planner after Humble waits for its costmap.
	costmapPatience = time.Second
	// throughPosesCodes turns an error code of ComputePathToPose into ComputePathThroughPoses'.
	throughPosesCodes = msgs.ComputePathThroughPosesUnknown - msgs.ComputePathToPoseUnknown
)

// plannerPlugin is what tells one planner from another here: where a plan may end, and how it fails.
type plannerPlugin struct {
	tolerance         grid.Tolerance
	namesBlockedStart bool
}

// plainPlanner plans when the parameter file names none, with the tolerance of Nav2's samples.
var plainPlanner = plannerPlugin{tolerance: grid.Tolerance{Metres: 0.5}}

func readPlanner(file *section, id, class string) plannerPlugin {
	tolerance := func(otherwise float64) float64 { return declare(file, id+".tolerance", otherwise) }
	switch {
	case strings.HasSuffix(class, "NavfnPlanner"):
		return plannerPlugin{tolerance: grid.Tolerance{Metres: tolerance(0.5), Square: true}}
	case strings.HasSuffix(class, "SmacPlanner2D"):
		return plannerPlugin{grid.Tolerance{Metres: tolerance(0.125)}, true}
	case strings.Contains(class, "SmacPlanner"):
		return plannerPlugin{grid.Tolerance{Metres: tolerance(0.25)}, true}
	case strings.HasSuffix(class, "ThetaStarPlanner"):
		return plannerPlugin{}
	case file.mentions(id + ".tolerance"):
		return plannerPlugin{tolerance: grid.Tolerance{Metres: tolerance(0)}}
	}
	return plainPlanner
}

func (p plannerPlugin) codeOf(err error) uint16 {
	switch {
	case errors.Is(err, grid.ErrStartOffMap):
		return msgs.ComputePathToPoseStartOutsideMap
	case errors.Is(err, grid.ErrGoalOffMap):
		return msgs.ComputePathToPoseGoalOutsideMap
	case errors.Is(err, grid.ErrStartOccupied) && p.namesBlockedStart:
		return msgs.ComputePathToPoseStartOccupied
	case errors.Is(err, grid.ErrGoalOccupied) && p.tolerance.Metres == 0:
		return msgs.ComputePathToPoseGoalOccupied
	}
	return msgs.ComputePathToPoseNoValidPath
}

type planner struct {
	plugins plugins[plannerPlugin]
	shape   shape
	// costmapBlank is a global costmap that was cleared with no pose to fill it again from.
	costmapBlank bool
	scratch      []grid.Point
}

func (s *Sim) addPlanner() {
	p, file := &s.planner, s.section("planner_server")
	p.plugins.first, p.shape = plainPlanner, readShape(s.section("global_costmap/global_costmap"))
	toPose := habits{unknownError: msgs.ComputePathToPoseUnknown, computes: true}
	if file.mentions("planner_plugins", "GridBased.") {
		toPose.parameters, p.plugins = file, loadPlugins(file, "planner", "GridBased", "nav2_navfn_planner::NavfnPlanner", readPlanner)
		declareDistroMarks(file, s.distro())
	}
	addVettingAction(s, "compute_path_to_pose", msgs.ComputePathToPoseAction, toPose, func(goal *msgs.ComputePathToPoseGoal) error {
		return p.plugins.vet(goal.PlannerID, msgs.ComputePathToPoseInvalidPlanner)
	}, s.planToPose)
	throughPoses := habits{unknownError: msgs.ComputePathThroughPosesUnknown, computes: true}
	addVettingAction(s, "compute_path_through_poses", msgs.ComputePathThroughPosesAction, throughPoses, func(goal *msgs.ComputePathThroughPosesGoal) error {
		return p.plugins.vet(goal.PlannerID, msgs.ComputePathThroughPosesInvalidPlanner)
	}, s.planThroughPoses)
	addService(s, "is_path_valid", msgs.IsPathValidSrv, s.isPathValid)
}

// declareDistroMarks adds the parameters by which a client can tell the server's distro.
func declareDistroMarks(file *section, distro msgs.Distro) {
	if distro >= msgs.Jazzy {
		declare(file, "costmap_update_timeout", costmapPatience.Seconds())
	}
	if distro == msgs.Jazzy {
		declare(file, "action_server_result_timeout", 10.0)
	}
	if distro >= msgs.Lyrical {
		declare(file, "allow_partial_planning", false)
	}
}

func (s *Sim) planToPose(goal *msgs.ComputePathToPoseGoal) cycle[msgs.ComputePathToPoseResult, msgs.ComputePathToPoseFeedback] {
	stops := append(goal.Viapoints, goal.Goal)
	return func(elapsed time.Duration, result *msgs.ComputePathToPoseResult, _ *msgs.ComputePathToPoseFeedback) error {
		return s.plan(&result.Path, s.planner.plugins.get(goal.PlannerID), goal.UseStart, goal.Start, stops, elapsed)
	}
}

func (s *Sim) planThroughPoses(goal *msgs.ComputePathThroughPosesGoal) cycle[msgs.ComputePathThroughPosesResult, msgs.ComputePathThroughPosesFeedback] {
	return func(elapsed time.Duration, result *msgs.ComputePathThroughPosesResult, _ *msgs.ComputePathThroughPosesFeedback) error {
		if len(goal.Goals.Goals) == 0 {
			return fail(msgs.ComputePathThroughPosesNoViapointsGiven, "no poses were given")
		}
		result.LastReachedIndex = msgs.ComputePathThroughPosesAllGoals
		err := s.plan(&result.Path, s.planner.plugins.get(goal.PlannerID), goal.UseStart, goal.Start, goal.Goals.Goals, elapsed)
		if reason, ok := errors.AsType[failure](err); ok {
			return failure{reason.code + throughPosesCodes, reason.text}
		}
		return err
	}
}

func (s *Sim) plan(path *msgs.Path, plugin plannerPlugin, useStart bool, start msgs.PoseStamped, stops []msgs.PoseStamped, elapsed time.Duration) error {
	from, known := s.latestPose()
	s.planner.costmapBlank = s.planner.costmapBlank && !known
	switch {
	case s.planner.costmapBlank && (s.distro() == msgs.Humble || elapsed < costmapPatience):
		return errBusy
	case s.planner.costmapBlank:
		return fail(msgs.ComputePathToPoseTimeout, "the costmap was not updated in time")
	case useStart:
		from, known = s.onMap(start)
	}
	if !known {
		return fail(msgs.ComputePathToPoseTFError, "the start pose is not known in the frame %s", s.config.Frames.Global)
	}
	points := s.planner.scratch[:0]
	for _, stop := range stops {
		to, known := s.onMap(stop)
		if !known {
			return fail(msgs.ComputePathToPoseTFError, "the goal's frame %q is unknown", stop.Header.FrameID)
		}
		var err error
		// Each leg begins with the point that the last one ended on.
		if points, err = s.costmap.PlanNear(points[:max(len(points)-1, 0)], from.Point, to.Point, plugin.tolerance); err != nil {
			return fail(plugin.codeOf(err), "%v: from %v to %v", err, from, to)
		}
		from = grid.Pose{Point: points[len(points)-1], Yaw: to.Yaw}
	}
	s.planner.scratch = points
	*path = s.pathAlong(points, from.Yaw)
	return nil
}
