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
	// takesViapoints, which none of Nav2's own planners does.
	takesViapoints bool
}

// plainPlanner plans when the parameter file names none, with the tolerance of Nav2's samples.
var plainPlanner = plannerPlugin{tolerance: grid.Tolerance{Metres: 0.5}, takesViapoints: true}

func readPlanner(file *section, id, class string) plannerPlugin {
	tolerance := func(otherwise float64) float64 { return declare(file, id+".tolerance", otherwise) }
	switch {
	case strings.HasSuffix(class, "NavfnPlanner"):
		return plannerPlugin{tolerance: grid.Tolerance{Metres: tolerance(0.5), Square: true}}
	case strings.HasSuffix(class, "SmacPlanner2D"):
		return plannerPlugin{tolerance: grid.Tolerance{Metres: tolerance(0.125)}, namesBlockedStart: true}
	case strings.Contains(class, "SmacPlanner"):
		return plannerPlugin{tolerance: grid.Tolerance{Metres: tolerance(0.25)}, namesBlockedStart: true}
	case strings.HasSuffix(class, "ThetaStarPlanner"):
		return plannerPlugin{}
	case file.mentions(id + ".tolerance"):
		return plannerPlugin{tolerance: grid.Tolerance{Metres: tolerance(0)}, takesViapoints: true}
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
	// partial lets a plan through poses end at the last one that it reaches.
	partial bool
	scratch []grid.Point
}

func (s *Sim) addPlanner() {
	p, file := &s.planner, s.section("planner_server")
	p.plugins.first, p.shape = plainPlanner, readShape(s.section("global_costmap/global_costmap"))
	toPose := habits{unknownError: msgs.ComputePathToPoseUnknown, computes: true}
	p.partial = s.distro() >= msgs.Lyrical && declare(file, "allow_partial_planning", false)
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

// declareDistroMarks adds the parameters that serve only to let a client tell the server's distro.
func declareDistroMarks(file *section, distro msgs.Distro) {
	if distro >= msgs.Jazzy {
		declare(file, "costmap_update_timeout", costmapPatience.Seconds())
	}
	if distro == msgs.Jazzy {
		declare(file, "action_server_result_timeout", 10.0)
	}
}

func (s *Sim) planToPose(goal *msgs.ComputePathToPoseGoal) cycle[msgs.ComputePathToPoseResult, msgs.ComputePathToPoseFeedback] {
	plugin, stops := s.planner.plugins.get(goal.PlannerID), []msgs.PoseStamped{goal.Goal}
	if plugin.takesViapoints {
		stops = append(goal.Viapoints, goal.Goal)
	}
	return func(elapsed time.Duration, result *msgs.ComputePathToPoseResult, _ *msgs.ComputePathToPoseFeedback) error {
		return s.plan(&result.Path, plugin, goal.UseStart, goal.Start, stops, elapsed)
	}
}

func (s *Sim) planThroughPoses(goal *msgs.ComputePathThroughPosesGoal) cycle[msgs.ComputePathThroughPosesResult, msgs.ComputePathThroughPosesFeedback] {
	return func(elapsed time.Duration, result *msgs.ComputePathThroughPosesResult, _ *msgs.ComputePathThroughPosesFeedback) error {
		result.LastReachedIndex = msgs.ComputePathThroughPosesAllGoals
		if len(goal.Goals.Goals) == 0 {
			return fail(msgs.ComputePathThroughPosesNoViapointsGiven, "no poses were given")
		}
		path, reached, err := s.planLegs(s.planner.plugins.get(goal.PlannerID), goal.UseStart, goal.Start, goal.Goals.Goals, elapsed)
		reason, failed := errors.AsType[failure](err)
		if !failed {
			result.Path = path
			return err
		}
		result.LastReachedIndex = int16(reached - 1)
		if s.planner.partial && reached > 0 && reason.code != msgs.ComputePathToPoseTFError {
			result.Path, result.ErrorMsg = path, reason.text
			return nil
		}
		return failure{reason.code + throughPosesCodes, reason.text}
	}
}

func (s *Sim) plan(path *msgs.Path, plugin plannerPlugin, useStart bool, start msgs.PoseStamped, stops []msgs.PoseStamped, elapsed time.Duration) error {
	whole, _, err := s.planLegs(plugin, useStart, start, stops, elapsed)
	if err == nil {
		*path = whole
	}
	return err
}

// planLegs returns the path through as many of the stops as it reached, also with an error.
func (s *Sim) planLegs(plugin plannerPlugin, useStart bool, start msgs.PoseStamped, stops []msgs.PoseStamped, elapsed time.Duration) (path msgs.Path, reached int, err error) {
	from, err := s.startOfPlan(useStart, start, elapsed)
	if err != nil {
		return path, 0, err
	}
	points := s.planner.scratch[:0]
	for ; reached < len(stops); reached++ {
		to, known := s.onMap(stops[reached])
		if !known {
			err = fail(msgs.ComputePathToPoseTFError, "the goal's frame %q is unknown", stops[reached].Header.FrameID)
			break
		}
		// Each leg begins with the point that the last one ended on.
		longer, blocked := s.costmap.PlanNear(points[:max(len(points)-1, 0)], from.Point, to.Point, plugin.tolerance)
		if blocked != nil {
			err = fail(plugin.codeOf(blocked), "%v: from %v to %v", blocked, from, to)
			break
		}
		points, from = longer, grid.Pose{Point: longer[len(longer)-1], Yaw: to.Yaw}
	}
	if s.planner.scratch = points; reached > 0 {
		path = s.pathAlong(points, from.Yaw)
	}
	return path, reached, err
}

func (s *Sim) startOfPlan(useStart bool, start msgs.PoseStamped, elapsed time.Duration) (grid.Pose, error) {
	from, known := s.latestPose()
	s.planner.costmapBlank = s.planner.costmapBlank && !known
	switch {
	case s.planner.costmapBlank && (s.distro() == msgs.Humble || elapsed < costmapPatience):
		return from, errBusy
	case s.planner.costmapBlank:
		return from, fail(msgs.ComputePathToPoseTimeout, "the costmap was not updated in time")
	case useStart:
		from, known = s.onMap(start)
	}
	if !known {
		return from, fail(msgs.ComputePathToPoseTFError, "the start pose is not known in the frame %s", s.config.Frames.Global)
	}
	return from, nil
}
