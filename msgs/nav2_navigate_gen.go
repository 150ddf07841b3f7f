// Code generated from internal/schema/builtin by go generate. DO NOT EDIT.

package msgs

// BehaviorTreeStatusChangeMsg describes nav2_msgs/msg/BehaviorTreeStatusChange.
var BehaviorTreeStatusChangeMsg = Type[BehaviorTreeStatusChange]{Name: "nav2_msgs/msg/BehaviorTreeStatusChange", Distros: AllDistros, Encode: encodeBehaviorTreeStatusChange, Decode: decodeBehaviorTreeStatusChange}

// BehaviorTreeStatusChange is nav2_msgs/msg/BehaviorTreeStatusChange.
type BehaviorTreeStatusChange struct {
	Timestamp      Time   `json:"timestamp"`
	NodeName       string `json:"node_name"`
	UID            uint16 `json:"uid"` // Jazzy, Kilted, Lyrical
	PreviousStatus string `json:"previous_status"`
	CurrentStatus  string `json:"current_status"`
}

func encodeBehaviorTreeStatusChange(e *Encoder, v *BehaviorTreeStatusChange) {
	encodeTime(e, &v.Timestamp)
	e.String(v.NodeName)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.UID)
	}
	e.String(v.PreviousStatus)
	e.String(v.CurrentStatus)
}

func decodeBehaviorTreeStatusChange(d *Decoder, v *BehaviorTreeStatusChange) {
	decodeTime(d, &v.Timestamp)
	d.StringInto(&v.NodeName)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.UID = d.Uint16()
	} else {
		setZero(&v.UID)
	}
	d.StringInto(&v.PreviousStatus)
	d.StringInto(&v.CurrentStatus)
}

// BehaviorTreeLogMsg describes nav2_msgs/msg/BehaviorTreeLog.
var BehaviorTreeLogMsg = Type[BehaviorTreeLog]{Name: "nav2_msgs/msg/BehaviorTreeLog", Distros: AllDistros, Encode: encodeBehaviorTreeLog, Decode: decodeBehaviorTreeLog}

// BehaviorTreeLog is nav2_msgs/msg/BehaviorTreeLog.
type BehaviorTreeLog struct {
	Timestamp Time                       `json:"timestamp"`
	EventLog  []BehaviorTreeStatusChange `json:"event_log"`
}

func encodeBehaviorTreeLog(e *Encoder, v *BehaviorTreeLog) {
	encodeTime(e, &v.Timestamp)
	e.Uint32(uint32(len(v.EventLog)))
	for i := range v.EventLog {
		encodeBehaviorTreeStatusChange(e, &v.EventLog[i])
	}
}

func decodeBehaviorTreeLog(d *Decoder, v *BehaviorTreeLog) {
	decodeTime(d, &v.Timestamp)
	v.EventLog = resize(v.EventLog, d.Count(20))
	for i := range v.EventLog {
		decodeBehaviorTreeStatusChange(d, &v.EventLog[i])
	}
}

// WaypointStatusMsg describes nav2_msgs/msg/WaypointStatus.
var WaypointStatusMsg = Type[WaypointStatus]{Name: "nav2_msgs/msg/WaypointStatus", Distros: 1<<Kilted | 1<<Lyrical, Encode: encodeWaypointStatus, Decode: decodeWaypointStatus}

// Constants of nav2_msgs/msg/WaypointStatus.
const (
	WaypointPending   uint8 = 0
	WaypointCompleted uint8 = 1
	WaypointSkipped   uint8 = 2
	WaypointFailed    uint8 = 3
)

// WaypointStatus is nav2_msgs/msg/WaypointStatus.
type WaypointStatus struct {
	WaypointStatus uint8       `json:"waypoint_status"`
	WaypointIndex  uint32      `json:"waypoint_index"`
	WaypointPose   PoseStamped `json:"waypoint_pose"`
	ErrorCode      uint16      `json:"error_code"`
	ErrorMsg       string      `json:"error_msg"`
}

func encodeWaypointStatus(e *Encoder, v *WaypointStatus) {
	e.Uint8(v.WaypointStatus)
	e.Uint32(v.WaypointIndex)
	encodePoseStamped(e, &v.WaypointPose)
	e.Uint16(v.ErrorCode)
	e.String(v.ErrorMsg)
}

func decodeWaypointStatus(d *Decoder, v *WaypointStatus) {
	v.WaypointStatus = d.Uint8()
	v.WaypointIndex = d.Uint32()
	decodePoseStamped(d, &v.WaypointPose)
	v.ErrorCode = d.Uint16()
	d.StringInto(&v.ErrorMsg)
}

// MissedWaypointMsg describes nav2_msgs/msg/MissedWaypoint.
var MissedWaypointMsg = Type[MissedWaypoint]{Name: "nav2_msgs/msg/MissedWaypoint", Distros: 1 << Jazzy, Encode: encodeMissedWaypoint, Decode: decodeMissedWaypoint}

// MissedWaypoint is nav2_msgs/msg/MissedWaypoint.
type MissedWaypoint struct {
	Index     uint32      `json:"index"`
	Goal      PoseStamped `json:"goal"`
	ErrorCode uint16      `json:"error_code"`
}

func encodeMissedWaypoint(e *Encoder, v *MissedWaypoint) {
	e.Uint32(v.Index)
	encodePoseStamped(e, &v.Goal)
	e.Uint16(v.ErrorCode)
}

func decodeMissedWaypoint(d *Decoder, v *MissedWaypoint) {
	v.Index = d.Uint32()
	decodePoseStamped(d, &v.Goal)
	v.ErrorCode = d.Uint16()
}

// ManageLifecycleNodesSrv describes nav2_msgs/srv/ManageLifecycleNodes.
var ManageLifecycleNodesSrv = Service[ManageLifecycleNodesRequest, ManageLifecycleNodesResponse]{
	Name:     "nav2_msgs/srv/ManageLifecycleNodes",
	Distros:  AllDistros,
	Request:  Type[ManageLifecycleNodesRequest]{Name: "nav2_msgs/srv/ManageLifecycleNodes_Request", Distros: AllDistros, Encode: encodeManageLifecycleNodesRequest, Decode: decodeManageLifecycleNodesRequest},
	Response: Type[ManageLifecycleNodesResponse]{Name: "nav2_msgs/srv/ManageLifecycleNodes_Response", Distros: AllDistros, Encode: encodeManageLifecycleNodesResponse, Decode: decodeManageLifecycleNodesResponse},
}

// Constants of nav2_msgs/srv/ManageLifecycleNodes_Request.
const (
	ManageStartup   uint8 = 0
	ManagePause     uint8 = 1
	ManageResume    uint8 = 2
	ManageReset     uint8 = 3
	ManageShutdown  uint8 = 4
	ManageConfigure uint8 = 5
	ManageCleanup   uint8 = 6
)

// ManageLifecycleNodesRequest is nav2_msgs/srv/ManageLifecycleNodes_Request.
type ManageLifecycleNodesRequest struct {
	Command uint8 `json:"command"`
}

func encodeManageLifecycleNodesRequest(e *Encoder, v *ManageLifecycleNodesRequest) {
	e.Uint8(v.Command)
}

func decodeManageLifecycleNodesRequest(d *Decoder, v *ManageLifecycleNodesRequest) {
	v.Command = d.Uint8()
}

// ManageLifecycleNodesResponse is nav2_msgs/srv/ManageLifecycleNodes_Response.
type ManageLifecycleNodesResponse struct {
	Success bool `json:"success"`
}

func encodeManageLifecycleNodesResponse(e *Encoder, v *ManageLifecycleNodesResponse) {
	e.Bool(v.Success)
}

func decodeManageLifecycleNodesResponse(d *Decoder, v *ManageLifecycleNodesResponse) {
	v.Success = d.Bool()
}

// NavigateToPoseAction describes nav2_msgs/action/NavigateToPose.
var NavigateToPoseAction = Action[NavigateToPoseGoal, NavigateToPoseResult, NavigateToPoseFeedback]{
	Name:     "nav2_msgs/action/NavigateToPose",
	Distros:  AllDistros,
	Goal:     Type[NavigateToPoseGoal]{Name: "nav2_msgs/action/NavigateToPose_Goal", Distros: AllDistros, Encode: encodeNavigateToPoseGoal, Decode: decodeNavigateToPoseGoal},
	Result:   Type[NavigateToPoseResult]{Name: "nav2_msgs/action/NavigateToPose_Result", Distros: AllDistros, Encode: encodeNavigateToPoseResult, Decode: decodeNavigateToPoseResult},
	Feedback: Type[NavigateToPoseFeedback]{Name: "nav2_msgs/action/NavigateToPose_Feedback", Distros: AllDistros, Encode: encodeNavigateToPoseFeedback, Decode: decodeNavigateToPoseFeedback},
}

// NavigateToPoseGoal is nav2_msgs/action/NavigateToPose_Goal.
type NavigateToPoseGoal struct {
	Pose         PoseStamped `json:"pose"`
	BehaviorTree string      `json:"behavior_tree"`
}

func encodeNavigateToPoseGoal(e *Encoder, v *NavigateToPoseGoal) {
	encodePoseStamped(e, &v.Pose)
	e.String(v.BehaviorTree)
}

func decodeNavigateToPoseGoal(d *Decoder, v *NavigateToPoseGoal) {
	decodePoseStamped(d, &v.Pose)
	d.StringInto(&v.BehaviorTree)
}

// Constants of nav2_msgs/action/NavigateToPose_Result.
const (
	NavigateToPoseUnknown                  uint16 = 9000
	NavigateToPoseFailedToLoadBehaviorTree uint16 = 9001
	NavigateToPoseTFError                  uint16 = 9002
	NavigateToPoseTimeout                  uint16 = 9003
)

// NavigateToPoseResult is nav2_msgs/action/NavigateToPose_Result.
type NavigateToPoseResult struct {
	ErrorCode uint16 `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg  string `json:"error_msg"`  // Jazzy, Kilted, Lyrical
}

func encodeNavigateToPoseResult(e *Encoder, v *NavigateToPoseResult) {
	if Distros(1 << Humble).Has(e.distro) {
		e.Uint8(0)
	}
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeNavigateToPoseResult(d *Decoder, v *NavigateToPoseResult) {
	if Distros(1 << Humble).Has(d.distro) {
		d.Uint8()
	}
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// NavigateToPoseFeedback is nav2_msgs/action/NavigateToPose_Feedback.
type NavigateToPoseFeedback struct {
	CurrentPose            PoseStamped `json:"current_pose"`
	NavigationTime         Duration    `json:"navigation_time"`
	EstimatedTimeRemaining Duration    `json:"estimated_time_remaining"`
	NumberOfRecoveries     int16       `json:"number_of_recoveries"`
	DistanceRemaining      float32     `json:"distance_remaining"`
	PositionTrackingError  float32     `json:"position_tracking_error"` // Lyrical
	HeadingTrackingError   float32     `json:"heading_tracking_error"`  // Lyrical
}

func encodeNavigateToPoseFeedback(e *Encoder, v *NavigateToPoseFeedback) {
	encodePoseStamped(e, &v.CurrentPose)
	encodeDuration(e, &v.NavigationTime)
	encodeDuration(e, &v.EstimatedTimeRemaining)
	e.Int16(v.NumberOfRecoveries)
	e.Float32(v.DistanceRemaining)
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Float32(v.PositionTrackingError)
		e.Float32(v.HeadingTrackingError)
	}
}

func decodeNavigateToPoseFeedback(d *Decoder, v *NavigateToPoseFeedback) {
	decodePoseStamped(d, &v.CurrentPose)
	decodeDuration(d, &v.NavigationTime)
	decodeDuration(d, &v.EstimatedTimeRemaining)
	v.NumberOfRecoveries = d.Int16()
	v.DistanceRemaining = d.Float32()
	if Distros(1 << Lyrical).Has(d.distro) {
		v.PositionTrackingError = d.Float32()
		v.HeadingTrackingError = d.Float32()
	} else {
		setZero(&v.PositionTrackingError)
		setZero(&v.HeadingTrackingError)
	}
}

// NavigateThroughPosesAction describes nav2_msgs/action/NavigateThroughPoses.
var NavigateThroughPosesAction = Action[NavigateThroughPosesGoal, NavigateThroughPosesResult, NavigateThroughPosesFeedback]{
	Name:     "nav2_msgs/action/NavigateThroughPoses",
	Distros:  AllDistros,
	Goal:     Type[NavigateThroughPosesGoal]{Name: "nav2_msgs/action/NavigateThroughPoses_Goal", Distros: AllDistros, Encode: encodeNavigateThroughPosesGoal, Decode: decodeNavigateThroughPosesGoal},
	Result:   Type[NavigateThroughPosesResult]{Name: "nav2_msgs/action/NavigateThroughPoses_Result", Distros: AllDistros, Encode: encodeNavigateThroughPosesResult, Decode: decodeNavigateThroughPosesResult},
	Feedback: Type[NavigateThroughPosesFeedback]{Name: "nav2_msgs/action/NavigateThroughPoses_Feedback", Distros: AllDistros, Encode: encodeNavigateThroughPosesFeedback, Decode: decodeNavigateThroughPosesFeedback},
}

// NavigateThroughPosesGoal is nav2_msgs/action/NavigateThroughPoses_Goal.
type NavigateThroughPosesGoal struct {
	Poses        Goals  `json:"poses"` // Kilted, Lyrical; elsewhere only Poses.Goals
	BehaviorTree string `json:"behavior_tree"`
}

func encodeNavigateThroughPosesGoal(e *Encoder, v *NavigateThroughPosesGoal) {
	if Distros(1<<Humble | 1<<Jazzy).Has(e.distro) {
		e.Uint32(uint32(len(v.Poses.Goals)))
		for i := range v.Poses.Goals {
			encodePoseStamped(e, &v.Poses.Goals[i])
		}
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		encodeGoals(e, &v.Poses)
	}
	e.String(v.BehaviorTree)
}

func decodeNavigateThroughPosesGoal(d *Decoder, v *NavigateThroughPosesGoal) {
	if Distros(1<<Humble | 1<<Jazzy).Has(d.distro) {
		v.Poses.Goals = resize(v.Poses.Goals, d.Count(68))
		for i := range v.Poses.Goals {
			decodePoseStamped(d, &v.Poses.Goals[i])
		}
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		decodeGoals(d, &v.Poses)
	} else {
		v.Poses = Goals{Goals: v.Poses.Goals}
	}
	d.StringInto(&v.BehaviorTree)
}

// Constants of nav2_msgs/action/NavigateThroughPoses_Result.
const (
	NavigateThroughPosesUnknown                  uint16 = 9100
	NavigateThroughPosesFailedToLoadBehaviorTree uint16 = 9101
	NavigateThroughPosesTFError                  uint16 = 9102
	NavigateThroughPosesTimeout                  uint16 = 9103
)

// NavigateThroughPosesResult is nav2_msgs/action/NavigateThroughPoses_Result.
type NavigateThroughPosesResult struct {
	ErrorCode        uint16           `json:"error_code"`        // Jazzy, Kilted, Lyrical
	ErrorMsg         string           `json:"error_msg"`         // Jazzy, Kilted, Lyrical
	WaypointStatuses []WaypointStatus `json:"waypoint_statuses"` // Kilted, Lyrical
}

func encodeNavigateThroughPosesResult(e *Encoder, v *NavigateThroughPosesResult) {
	if Distros(1 << Humble).Has(e.distro) {
		e.Uint8(0)
	}
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint32(uint32(len(v.WaypointStatuses)))
		for i := range v.WaypointStatuses {
			encodeWaypointStatus(e, &v.WaypointStatuses[i])
		}
	}
}

func decodeNavigateThroughPosesResult(d *Decoder, v *NavigateThroughPosesResult) {
	if Distros(1 << Humble).Has(d.distro) {
		d.Uint8()
	}
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.WaypointStatuses = resize(v.WaypointStatuses, d.Count(79))
		for i := range v.WaypointStatuses {
			decodeWaypointStatus(d, &v.WaypointStatuses[i])
		}
	} else {
		setZero(&v.WaypointStatuses)
	}
}

// NavigateThroughPosesFeedback is nav2_msgs/action/NavigateThroughPoses_Feedback.
type NavigateThroughPosesFeedback struct {
	CurrentPose            PoseStamped      `json:"current_pose"`
	NavigationTime         Duration         `json:"navigation_time"`
	EstimatedTimeRemaining Duration         `json:"estimated_time_remaining"`
	NumberOfRecoveries     int16            `json:"number_of_recoveries"`
	DistanceRemaining      float32          `json:"distance_remaining"`
	PositionTrackingError  float32          `json:"position_tracking_error"` // Lyrical
	HeadingTrackingError   float32          `json:"heading_tracking_error"`  // Lyrical
	NumberOfPosesRemaining int16            `json:"number_of_poses_remaining"`
	WaypointStatuses       []WaypointStatus `json:"waypoint_statuses"` // Kilted, Lyrical
}

func encodeNavigateThroughPosesFeedback(e *Encoder, v *NavigateThroughPosesFeedback) {
	encodePoseStamped(e, &v.CurrentPose)
	encodeDuration(e, &v.NavigationTime)
	encodeDuration(e, &v.EstimatedTimeRemaining)
	e.Int16(v.NumberOfRecoveries)
	e.Float32(v.DistanceRemaining)
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Float32(v.PositionTrackingError)
		e.Float32(v.HeadingTrackingError)
	}
	e.Int16(v.NumberOfPosesRemaining)
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint32(uint32(len(v.WaypointStatuses)))
		for i := range v.WaypointStatuses {
			encodeWaypointStatus(e, &v.WaypointStatuses[i])
		}
	}
}

func decodeNavigateThroughPosesFeedback(d *Decoder, v *NavigateThroughPosesFeedback) {
	decodePoseStamped(d, &v.CurrentPose)
	decodeDuration(d, &v.NavigationTime)
	decodeDuration(d, &v.EstimatedTimeRemaining)
	v.NumberOfRecoveries = d.Int16()
	v.DistanceRemaining = d.Float32()
	if Distros(1 << Lyrical).Has(d.distro) {
		v.PositionTrackingError = d.Float32()
		v.HeadingTrackingError = d.Float32()
	} else {
		setZero(&v.PositionTrackingError)
		setZero(&v.HeadingTrackingError)
	}
	v.NumberOfPosesRemaining = d.Int16()
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.WaypointStatuses = resize(v.WaypointStatuses, d.Count(79))
		for i := range v.WaypointStatuses {
			decodeWaypointStatus(d, &v.WaypointStatuses[i])
		}
	} else {
		setZero(&v.WaypointStatuses)
	}
}

// FollowWaypointsAction describes nav2_msgs/action/FollowWaypoints.
var FollowWaypointsAction = Action[FollowWaypointsGoal, FollowWaypointsResult, FollowWaypointsFeedback]{
	Name:     "nav2_msgs/action/FollowWaypoints",
	Distros:  AllDistros,
	Goal:     Type[FollowWaypointsGoal]{Name: "nav2_msgs/action/FollowWaypoints_Goal", Distros: AllDistros, Encode: encodeFollowWaypointsGoal, Decode: decodeFollowWaypointsGoal},
	Result:   Type[FollowWaypointsResult]{Name: "nav2_msgs/action/FollowWaypoints_Result", Distros: AllDistros, Encode: encodeFollowWaypointsResult, Decode: decodeFollowWaypointsResult},
	Feedback: Type[FollowWaypointsFeedback]{Name: "nav2_msgs/action/FollowWaypoints_Feedback", Distros: AllDistros, Encode: encodeFollowWaypointsFeedback, Decode: decodeFollowWaypointsFeedback},
}

// FollowWaypointsGoal is nav2_msgs/action/FollowWaypoints_Goal.
type FollowWaypointsGoal struct {
	NumberOfLoops uint32        `json:"number_of_loops"` // Jazzy, Kilted, Lyrical
	GoalIndex     uint32        `json:"goal_index"`      // Jazzy, Kilted, Lyrical
	Poses         []PoseStamped `json:"poses"`
}

func encodeFollowWaypointsGoal(e *Encoder, v *FollowWaypointsGoal) {
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint32(v.NumberOfLoops)
		e.Uint32(v.GoalIndex)
	}
	e.Uint32(uint32(len(v.Poses)))
	for i := range v.Poses {
		encodePoseStamped(e, &v.Poses[i])
	}
}

func decodeFollowWaypointsGoal(d *Decoder, v *FollowWaypointsGoal) {
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.NumberOfLoops = d.Uint32()
		v.GoalIndex = d.Uint32()
	} else {
		setZero(&v.NumberOfLoops)
		setZero(&v.GoalIndex)
	}
	v.Poses = resize(v.Poses, d.Count(68))
	for i := range v.Poses {
		decodePoseStamped(d, &v.Poses[i])
	}
}

// Constants of nav2_msgs/action/FollowWaypoints_Result.
const (
	FollowWaypointsUnknown              uint16 = 600
	FollowWaypointsTaskExecutorFailed   uint16 = 601
	FollowWaypointsNoValidWaypoints     uint16 = 602
	FollowWaypointsStopOnMissedWaypoint uint16 = 603
)

// FollowWaypointsResult is nav2_msgs/action/FollowWaypoints_Result.
type FollowWaypointsResult struct {
	MissedIndices   []int32          `json:"missed_waypoints_humble"` // Humble
	MissedGoals     []MissedWaypoint `json:"missed_waypoints_jazzy"`  // Jazzy
	MissedWaypoints []WaypointStatus `json:"missed_waypoints"`        // Kilted, Lyrical
	ErrorCode       uint16           `json:"error_code"`              // Jazzy, Kilted, Lyrical
	ErrorMsg        string           `json:"error_msg"`               // Jazzy, Kilted, Lyrical
}

func encodeFollowWaypointsResult(e *Encoder, v *FollowWaypointsResult) {
	if Distros(1 << Humble).Has(e.distro) {
		e.Uint32(uint32(len(v.MissedIndices)))
		for i := range v.MissedIndices {
			e.Int32(v.MissedIndices[i])
		}
	}
	if Distros(1 << Jazzy).Has(e.distro) {
		e.Uint32(uint32(len(v.MissedGoals)))
		for i := range v.MissedGoals {
			encodeMissedWaypoint(e, &v.MissedGoals[i])
		}
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint32(uint32(len(v.MissedWaypoints)))
		for i := range v.MissedWaypoints {
			encodeWaypointStatus(e, &v.MissedWaypoints[i])
		}
	}
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeFollowWaypointsResult(d *Decoder, v *FollowWaypointsResult) {
	if Distros(1 << Humble).Has(d.distro) {
		v.MissedIndices = resize(v.MissedIndices, d.Count(4))
		for i := range v.MissedIndices {
			v.MissedIndices[i] = d.Int32()
		}
	} else {
		setZero(&v.MissedIndices)
	}
	if Distros(1 << Jazzy).Has(d.distro) {
		v.MissedGoals = resize(v.MissedGoals, d.Count(74))
		for i := range v.MissedGoals {
			decodeMissedWaypoint(d, &v.MissedGoals[i])
		}
	} else {
		setZero(&v.MissedGoals)
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.MissedWaypoints = resize(v.MissedWaypoints, d.Count(79))
		for i := range v.MissedWaypoints {
			decodeWaypointStatus(d, &v.MissedWaypoints[i])
		}
	} else {
		setZero(&v.MissedWaypoints)
	}
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// FollowWaypointsFeedback is nav2_msgs/action/FollowWaypoints_Feedback.
type FollowWaypointsFeedback struct {
	CurrentWaypoint uint32 `json:"current_waypoint"`
}

func encodeFollowWaypointsFeedback(e *Encoder, v *FollowWaypointsFeedback) {
	e.Uint32(v.CurrentWaypoint)
}

func decodeFollowWaypointsFeedback(d *Decoder, v *FollowWaypointsFeedback) {
	v.CurrentWaypoint = d.Uint32()
}
