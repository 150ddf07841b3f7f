package msgs

import "strconv"

// The error codes that all Nav2 actions share. Those of one action start with its name.
const (
	ErrorNone            uint16 = 0
	ErrorGoalRejected    uint16 = 1
	ErrorSendGoalFailure uint16 = 2
)

// ErrorName returns a short phrase for a Nav2 error code, or "error N" for one that Nav2 does not define.
// Docking and FollowObject share 901 to 904; this gives docking's meaning, and Action.ErrorName the action's own.
func ErrorName(code uint16) string {
	for _, entry := range errorNames {
		for _, known := range entry.codes {
			if known == code {
				return entry.phrase
			}
		}
	}
	return "error " + strconv.Itoa(int(code))
}

// ErrorName returns a short phrase for an error code in this action's result.
func (a Action[G, R, F]) ErrorName(code uint16) string {
	if a.Name == FollowObjectAction.Name {
		switch code {
		case FollowObjectTFError:
			return ErrorName(FollowPathTFError)
		case FollowObjectFailedToDetectObject:
			return "object not detected"
		case FollowObjectFailedToControl:
			return ErrorName(FollowPathNoValidControl)
		case FollowObjectTimeout:
			return ErrorName(FollowPathTimeout)
		}
	}
	return ErrorName(code)
}

var errorNames = []struct {
	phrase string
	codes  []uint16
}{
	{"no error", []uint16{ErrorNone}},
	{"goal rejected", []uint16{ErrorGoalRejected}},
	{"goal could not be sent", []uint16{ErrorSendGoalFailure}},
	{"unknown error", []uint16{FollowPathUnknown, ComputePathToPoseUnknown, ComputePathThroughPosesUnknown,
		ComputeRouteUnknown, SmoothPathUnknown, FollowWaypointsUnknown, SpinUnknown, BackUpUnknown, DriveOnHeadingUnknown,
		AssistedTeleopUnknown, WaitUnknown, DockRobotUnknown, NavigateToPoseUnknown, NavigateThroughPosesUnknown}},
	{"transform unavailable", []uint16{FollowPathTFError, ComputePathToPoseTFError, ComputePathThroughPosesTFError,
		ComputeRouteTFError, SpinTFError, BackUpTFError, DriveOnHeadingTFError, AssistedTeleopTFError,
		NavigateToPoseTFError, NavigateThroughPosesTFError}},
	{"timed out", []uint16{FollowPathTimeout, ComputePathToPoseTimeout, ComputePathThroughPosesTimeout,
		ComputeRouteTimeout, SmoothPathTimeout, SpinTimeout, BackUpTimeout, DriveOnHeadingTimeout, AssistedTeleopTimeout,
		WaitTimeout, DockRobotTimeout, NavigateToPoseTimeout, NavigateThroughPosesTimeout}},
	{"invalid controller", []uint16{FollowPathInvalidController}},
	{"invalid path", []uint16{FollowPathInvalidPath, SmoothPathInvalidPath}},
	{"patience exceeded", []uint16{FollowPathPatienceExceeded}},
	{"failed to make progress", []uint16{FollowPathFailedToMakeProgress}},
	{"no valid control", []uint16{FollowPathNoValidControl, DockRobotFailedToControl}},
	{"controller timed out", []uint16{FollowPathControllerTimedOut}},
	{"invalid planner", []uint16{ComputePathToPoseInvalidPlanner, ComputePathThroughPosesInvalidPlanner}},
	{"start outside the map", []uint16{ComputePathToPoseStartOutsideMap, ComputePathThroughPosesStartOutsideMap}},
	{"goal outside the map", []uint16{ComputePathToPoseGoalOutsideMap, ComputePathThroughPosesGoalOutsideMap}},
	{"start occupied", []uint16{ComputePathToPoseStartOccupied, ComputePathThroughPosesStartOccupied}},
	{"goal occupied", []uint16{ComputePathToPoseGoalOccupied, ComputePathThroughPosesGoalOccupied}},
	{"no valid path", []uint16{ComputePathToPoseNoValidPath, ComputePathThroughPosesNoValidPath}},
	{"no poses given", []uint16{ComputePathThroughPosesNoViapointsGiven, FollowWaypointsNoValidWaypoints}},
	{"no valid route graph", []uint16{ComputeRouteNoValidGraph}},
	{"start or goal not on the route graph", []uint16{ComputeRouteIndeterminantNodesOnGraph}},
	{"no valid route", []uint16{ComputeRouteNoValidRoute}},
	{"route operation failed", []uint16{ComputeAndTrackRouteOperationFailed}},
	{"invalid use of an edge scorer", []uint16{ComputeRouteInvalidEdgeScorerUse}},
	{"invalid smoother", []uint16{SmoothPathInvalidSmoother}},
	{"smoothed path in collision", []uint16{SmoothPathSmoothedPathInCollision}},
	{"failed to smooth the path", []uint16{SmoothPathFailedToSmoothPath}},
	{"waypoint task failed", []uint16{FollowWaypointsTaskExecutorFailed}},
	{"stopped at a missed waypoint", []uint16{FollowWaypointsStopOnMissedWaypoint}},
	{"collision ahead", []uint16{SpinCollisionAhead, BackUpCollisionAhead, DriveOnHeadingCollisionAhead}},
	{"invalid input", []uint16{BackUpInvalidInput, DriveOnHeadingInvalidInput}},
	{"dock not in the database", []uint16{DockRobotDockNotInDB}},
	{"invalid dock", []uint16{DockRobotDockNotValid}},
	{"failed to reach the staging pose", []uint16{DockRobotFailedToStage}},
	{"dock not detected", []uint16{DockRobotFailedToDetectDock}},
	{"failed to charge", []uint16{DockRobotFailedToCharge}},
	{"failed to load the behavior tree", []uint16{NavigateToPoseFailedToLoadBehaviorTree, NavigateThroughPosesFailedToLoadBehaviorTree}},
}
