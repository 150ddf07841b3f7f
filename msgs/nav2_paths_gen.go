// Code generated from internal/schema/builtin by go generate. DO NOT EDIT.

package msgs

// ComputePathToPoseAction describes nav2_msgs/action/ComputePathToPose.
var ComputePathToPoseAction = Action[ComputePathToPoseGoal, ComputePathToPoseResult, ComputePathToPoseFeedback]{
	Name:     "nav2_msgs/action/ComputePathToPose",
	Distros:  AllDistros,
	Goal:     Type[ComputePathToPoseGoal]{Name: "nav2_msgs/action/ComputePathToPose_Goal", Distros: AllDistros, Encode: encodeComputePathToPoseGoal, Decode: decodeComputePathToPoseGoal},
	Result:   Type[ComputePathToPoseResult]{Name: "nav2_msgs/action/ComputePathToPose_Result", Distros: AllDistros, Encode: encodeComputePathToPoseResult, Decode: decodeComputePathToPoseResult},
	Feedback: Type[ComputePathToPoseFeedback]{Name: "nav2_msgs/action/ComputePathToPose_Feedback", Distros: AllDistros, Encode: encodeComputePathToPoseFeedback, Decode: decodeComputePathToPoseFeedback},
}

// ComputePathToPoseGoal is nav2_msgs/action/ComputePathToPose_Goal.
type ComputePathToPoseGoal struct {
	Goal      PoseStamped   `json:"goal"`
	Start     PoseStamped   `json:"start"`
	Viapoints []PoseStamped `json:"viapoints"` // Lyrical
	PlannerID string        `json:"planner_id"`
	UseStart  bool          `json:"use_start"`
}

func encodeComputePathToPoseGoal(e *Encoder, v *ComputePathToPoseGoal) {
	encodePoseStamped(e, &v.Goal)
	encodePoseStamped(e, &v.Start)
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Uint32(uint32(len(v.Viapoints)))
		for i := range v.Viapoints {
			encodePoseStamped(e, &v.Viapoints[i])
		}
	}
	e.String(v.PlannerID)
	e.Bool(v.UseStart)
}

func decodeComputePathToPoseGoal(d *Decoder, v *ComputePathToPoseGoal) {
	decodePoseStamped(d, &v.Goal)
	decodePoseStamped(d, &v.Start)
	if Distros(1 << Lyrical).Has(d.distro) {
		v.Viapoints = resize(v.Viapoints, d.Count(68))
		for i := range v.Viapoints {
			decodePoseStamped(d, &v.Viapoints[i])
		}
	} else {
		setZero(&v.Viapoints)
	}
	d.StringInto(&v.PlannerID)
	v.UseStart = d.Bool()
}

// Constants of nav2_msgs/action/ComputePathToPose_Result.
const (
	ComputePathToPoseUnknown         uint16 = 200
	ComputePathToPoseInvalidPlanner  uint16 = 201
	ComputePathToPoseTFError         uint16 = 202
	ComputePathToPoseStartOutsideMap uint16 = 203
	ComputePathToPoseGoalOutsideMap  uint16 = 204
	ComputePathToPoseStartOccupied   uint16 = 205
	ComputePathToPoseGoalOccupied    uint16 = 206
	ComputePathToPoseTimeout         uint16 = 207
	ComputePathToPoseNoValidPath     uint16 = 208
)

// ComputePathToPoseResult is nav2_msgs/action/ComputePathToPose_Result.
type ComputePathToPoseResult struct {
	Path         Path     `json:"path"`
	PlanningTime Duration `json:"planning_time"`
	ErrorCode    uint16   `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg     string   `json:"error_msg"`  // Jazzy, Kilted, Lyrical
}

func encodeComputePathToPoseResult(e *Encoder, v *ComputePathToPoseResult) {
	encodePath(e, &v.Path)
	encodeDuration(e, &v.PlanningTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeComputePathToPoseResult(d *Decoder, v *ComputePathToPoseResult) {
	decodePath(d, &v.Path)
	decodeDuration(d, &v.PlanningTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// ComputePathToPoseFeedback is nav2_msgs/action/ComputePathToPose_Feedback.
type ComputePathToPoseFeedback struct {
}

func encodeComputePathToPoseFeedback(e *Encoder, v *ComputePathToPoseFeedback) {
	e.Uint8(0)
}

func decodeComputePathToPoseFeedback(d *Decoder, v *ComputePathToPoseFeedback) {
	d.Uint8()
}

// ComputePathThroughPosesAction describes nav2_msgs/action/ComputePathThroughPoses.
var ComputePathThroughPosesAction = Action[ComputePathThroughPosesGoal, ComputePathThroughPosesResult, ComputePathThroughPosesFeedback]{
	Name:     "nav2_msgs/action/ComputePathThroughPoses",
	Distros:  AllDistros,
	Goal:     Type[ComputePathThroughPosesGoal]{Name: "nav2_msgs/action/ComputePathThroughPoses_Goal", Distros: AllDistros, Encode: encodeComputePathThroughPosesGoal, Decode: decodeComputePathThroughPosesGoal},
	Result:   Type[ComputePathThroughPosesResult]{Name: "nav2_msgs/action/ComputePathThroughPoses_Result", Distros: AllDistros, Encode: encodeComputePathThroughPosesResult, Decode: decodeComputePathThroughPosesResult},
	Feedback: Type[ComputePathThroughPosesFeedback]{Name: "nav2_msgs/action/ComputePathThroughPoses_Feedback", Distros: AllDistros, Encode: encodeComputePathThroughPosesFeedback, Decode: decodeComputePathThroughPosesFeedback},
}

// ComputePathThroughPosesGoal is nav2_msgs/action/ComputePathThroughPoses_Goal.
type ComputePathThroughPosesGoal struct {
	Goals     Goals       `json:"goals"` // Kilted, Lyrical; elsewhere only Goals.Goals
	Start     PoseStamped `json:"start"`
	PlannerID string      `json:"planner_id"`
	UseStart  bool        `json:"use_start"`
}

func encodeComputePathThroughPosesGoal(e *Encoder, v *ComputePathThroughPosesGoal) {
	if Distros(1<<Humble | 1<<Jazzy).Has(e.distro) {
		e.Uint32(uint32(len(v.Goals.Goals)))
		for i := range v.Goals.Goals {
			encodePoseStamped(e, &v.Goals.Goals[i])
		}
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		encodeGoals(e, &v.Goals)
	}
	encodePoseStamped(e, &v.Start)
	e.String(v.PlannerID)
	e.Bool(v.UseStart)
}

func decodeComputePathThroughPosesGoal(d *Decoder, v *ComputePathThroughPosesGoal) {
	if Distros(1<<Humble | 1<<Jazzy).Has(d.distro) {
		v.Goals.Goals = resize(v.Goals.Goals, d.Count(68))
		for i := range v.Goals.Goals {
			decodePoseStamped(d, &v.Goals.Goals[i])
		}
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		decodeGoals(d, &v.Goals)
	} else {
		v.Goals = Goals{Goals: v.Goals.Goals}
	}
	decodePoseStamped(d, &v.Start)
	d.StringInto(&v.PlannerID)
	v.UseStart = d.Bool()
}

// Constants of nav2_msgs/action/ComputePathThroughPoses_Result.
const (
	ComputePathThroughPosesUnknown          uint16 = 300
	ComputePathThroughPosesInvalidPlanner   uint16 = 301
	ComputePathThroughPosesTFError          uint16 = 302
	ComputePathThroughPosesStartOutsideMap  uint16 = 303
	ComputePathThroughPosesGoalOutsideMap   uint16 = 304
	ComputePathThroughPosesStartOccupied    uint16 = 305
	ComputePathThroughPosesGoalOccupied     uint16 = 306
	ComputePathThroughPosesTimeout          uint16 = 307
	ComputePathThroughPosesNoValidPath      uint16 = 308
	ComputePathThroughPosesNoViapointsGiven uint16 = 309
	ComputePathThroughPosesAllGoals         int16  = -1
)

// ComputePathThroughPosesResult is nav2_msgs/action/ComputePathThroughPoses_Result.
type ComputePathThroughPosesResult struct {
	Path             Path     `json:"path"`
	LastReachedIndex int16    `json:"last_reached_index"` // Lyrical
	PlanningTime     Duration `json:"planning_time"`
	ErrorCode        uint16   `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg         string   `json:"error_msg"`  // Jazzy, Kilted, Lyrical
}

func encodeComputePathThroughPosesResult(e *Encoder, v *ComputePathThroughPosesResult) {
	encodePath(e, &v.Path)
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Int16(v.LastReachedIndex)
	}
	encodeDuration(e, &v.PlanningTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeComputePathThroughPosesResult(d *Decoder, v *ComputePathThroughPosesResult) {
	decodePath(d, &v.Path)
	if Distros(1 << Lyrical).Has(d.distro) {
		v.LastReachedIndex = d.Int16()
	} else {
		setZero(&v.LastReachedIndex)
	}
	decodeDuration(d, &v.PlanningTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// ComputePathThroughPosesFeedback is nav2_msgs/action/ComputePathThroughPoses_Feedback.
type ComputePathThroughPosesFeedback struct {
}

func encodeComputePathThroughPosesFeedback(e *Encoder, v *ComputePathThroughPosesFeedback) {
	e.Uint8(0)
}

func decodeComputePathThroughPosesFeedback(d *Decoder, v *ComputePathThroughPosesFeedback) {
	d.Uint8()
}

// SmoothPathAction describes nav2_msgs/action/SmoothPath.
var SmoothPathAction = Action[SmoothPathGoal, SmoothPathResult, SmoothPathFeedback]{
	Name:     "nav2_msgs/action/SmoothPath",
	Distros:  AllDistros,
	Goal:     Type[SmoothPathGoal]{Name: "nav2_msgs/action/SmoothPath_Goal", Distros: AllDistros, Encode: encodeSmoothPathGoal, Decode: decodeSmoothPathGoal},
	Result:   Type[SmoothPathResult]{Name: "nav2_msgs/action/SmoothPath_Result", Distros: AllDistros, Encode: encodeSmoothPathResult, Decode: decodeSmoothPathResult},
	Feedback: Type[SmoothPathFeedback]{Name: "nav2_msgs/action/SmoothPath_Feedback", Distros: AllDistros, Encode: encodeSmoothPathFeedback, Decode: decodeSmoothPathFeedback},
}

// SmoothPathGoal is nav2_msgs/action/SmoothPath_Goal.
type SmoothPathGoal struct {
	Path                 Path     `json:"path"`
	SmootherID           string   `json:"smoother_id"`
	MaxSmoothingDuration Duration `json:"max_smoothing_duration"`
	CheckForCollisions   bool     `json:"check_for_collisions"`
}

func encodeSmoothPathGoal(e *Encoder, v *SmoothPathGoal) {
	encodePath(e, &v.Path)
	e.String(v.SmootherID)
	encodeDuration(e, &v.MaxSmoothingDuration)
	e.Bool(v.CheckForCollisions)
}

func decodeSmoothPathGoal(d *Decoder, v *SmoothPathGoal) {
	decodePath(d, &v.Path)
	d.StringInto(&v.SmootherID)
	decodeDuration(d, &v.MaxSmoothingDuration)
	v.CheckForCollisions = d.Bool()
}

// Constants of nav2_msgs/action/SmoothPath_Result.
const (
	SmoothPathUnknown                 uint16 = 500
	SmoothPathInvalidSmoother         uint16 = 501
	SmoothPathTimeout                 uint16 = 502
	SmoothPathSmoothedPathInCollision uint16 = 503
	SmoothPathFailedToSmoothPath      uint16 = 504
	SmoothPathInvalidPath             uint16 = 505
)

// SmoothPathResult is nav2_msgs/action/SmoothPath_Result.
type SmoothPathResult struct {
	Path              Path     `json:"path"`
	SmoothingDuration Duration `json:"smoothing_duration"`
	WasCompleted      bool     `json:"was_completed"`
	ErrorCode         uint16   `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg          string   `json:"error_msg"`  // Jazzy, Kilted, Lyrical
}

func encodeSmoothPathResult(e *Encoder, v *SmoothPathResult) {
	encodePath(e, &v.Path)
	encodeDuration(e, &v.SmoothingDuration)
	e.Bool(v.WasCompleted)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeSmoothPathResult(d *Decoder, v *SmoothPathResult) {
	decodePath(d, &v.Path)
	decodeDuration(d, &v.SmoothingDuration)
	v.WasCompleted = d.Bool()
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// SmoothPathFeedback is nav2_msgs/action/SmoothPath_Feedback.
type SmoothPathFeedback struct {
}

func encodeSmoothPathFeedback(e *Encoder, v *SmoothPathFeedback) {
	e.Uint8(0)
}

func decodeSmoothPathFeedback(d *Decoder, v *SmoothPathFeedback) {
	d.Uint8()
}

// TrackingFeedbackMsg describes nav2_msgs/msg/TrackingFeedback.
var TrackingFeedbackMsg = Type[TrackingFeedback]{Name: "nav2_msgs/msg/TrackingFeedback", Distros: 1 << Lyrical, Encode: encodeTrackingFeedback, Decode: decodeTrackingFeedback}

// TrackingFeedback is nav2_msgs/msg/TrackingFeedback.
type TrackingFeedback struct {
	Header                Header      `json:"header"`
	PositionTrackingError float32     `json:"position_tracking_error"`
	HeadingTrackingError  float32     `json:"heading_tracking_error"`
	CurrentPathIndex      uint32      `json:"current_path_index"`
	RobotPose             PoseStamped `json:"robot_pose"`
	DistanceToGoal        float32     `json:"distance_to_goal"`
	Speed                 float32     `json:"speed"`
	RemainingPathLength   float32     `json:"remaining_path_length"`
}

func encodeTrackingFeedback(e *Encoder, v *TrackingFeedback) {
	encodeHeader(e, &v.Header)
	e.Float32(v.PositionTrackingError)
	e.Float32(v.HeadingTrackingError)
	e.Uint32(v.CurrentPathIndex)
	encodePoseStamped(e, &v.RobotPose)
	e.Float32(v.DistanceToGoal)
	e.Float32(v.Speed)
	e.Float32(v.RemainingPathLength)
}

func decodeTrackingFeedback(d *Decoder, v *TrackingFeedback) {
	decodeHeader(d, &v.Header)
	v.PositionTrackingError = d.Float32()
	v.HeadingTrackingError = d.Float32()
	v.CurrentPathIndex = d.Uint32()
	decodePoseStamped(d, &v.RobotPose)
	v.DistanceToGoal = d.Float32()
	v.Speed = d.Float32()
	v.RemainingPathLength = d.Float32()
}

// FollowPathAction describes nav2_msgs/action/FollowPath.
var FollowPathAction = Action[FollowPathGoal, FollowPathResult, FollowPathFeedback]{
	Name:     "nav2_msgs/action/FollowPath",
	Distros:  AllDistros,
	Goal:     Type[FollowPathGoal]{Name: "nav2_msgs/action/FollowPath_Goal", Distros: AllDistros, Encode: encodeFollowPathGoal, Decode: decodeFollowPathGoal},
	Result:   Type[FollowPathResult]{Name: "nav2_msgs/action/FollowPath_Result", Distros: AllDistros, Encode: encodeFollowPathResult, Decode: decodeFollowPathResult},
	Feedback: Type[FollowPathFeedback]{Name: "nav2_msgs/action/FollowPath_Feedback", Distros: AllDistros, Encode: encodeFollowPathFeedback, Decode: decodeFollowPathFeedback},
}

// FollowPathGoal is nav2_msgs/action/FollowPath_Goal.
type FollowPathGoal struct {
	Path              Path   `json:"path"`
	ControllerID      string `json:"controller_id"`
	GoalCheckerID     string `json:"goal_checker_id"`
	ProgressCheckerID string `json:"progress_checker_id"` // Jazzy, Kilted, Lyrical
	PathHandlerID     string `json:"path_handler_id"`     // Lyrical
}

func encodeFollowPathGoal(e *Encoder, v *FollowPathGoal) {
	encodePath(e, &v.Path)
	e.String(v.ControllerID)
	e.String(v.GoalCheckerID)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.String(v.ProgressCheckerID)
	}
	if Distros(1 << Lyrical).Has(e.distro) {
		e.String(v.PathHandlerID)
	}
}

func decodeFollowPathGoal(d *Decoder, v *FollowPathGoal) {
	decodePath(d, &v.Path)
	d.StringInto(&v.ControllerID)
	d.StringInto(&v.GoalCheckerID)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		d.StringInto(&v.ProgressCheckerID)
	} else {
		setZero(&v.ProgressCheckerID)
	}
	if Distros(1 << Lyrical).Has(d.distro) {
		d.StringInto(&v.PathHandlerID)
	} else {
		setZero(&v.PathHandlerID)
	}
}

// Constants of nav2_msgs/action/FollowPath_Result.
const (
	FollowPathUnknown              uint16 = 100
	FollowPathInvalidController    uint16 = 101
	FollowPathTFError              uint16 = 102
	FollowPathInvalidPath          uint16 = 103
	FollowPathPatienceExceeded     uint16 = 104
	FollowPathFailedToMakeProgress uint16 = 105
	FollowPathNoValidControl       uint16 = 106
	FollowPathControllerTimedOut   uint16 = 107
	FollowPathTimeout              uint16 = 108
)

// FollowPathResult is nav2_msgs/action/FollowPath_Result.
type FollowPathResult struct {
	ErrorCode uint16 `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg  string `json:"error_msg"`  // Jazzy, Kilted, Lyrical
}

func encodeFollowPathResult(e *Encoder, v *FollowPathResult) {
	e.Uint8(0)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeFollowPathResult(d *Decoder, v *FollowPathResult) {
	d.Uint8()
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// FollowPathFeedback is nav2_msgs/action/FollowPath_Feedback.
type FollowPathFeedback struct {
	DistanceToGoal   float32          `json:"distance_to_goal"`  // Humble, Jazzy, Kilted
	Speed            float32          `json:"speed"`             // Humble, Jazzy, Kilted
	TrackingFeedback TrackingFeedback `json:"tracking_feedback"` // Lyrical
}

func encodeFollowPathFeedback(e *Encoder, v *FollowPathFeedback) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(e.distro) {
		e.Float32(v.DistanceToGoal)
		e.Float32(v.Speed)
	}
	if Distros(1 << Lyrical).Has(e.distro) {
		encodeTrackingFeedback(e, &v.TrackingFeedback)
	}
}

func decodeFollowPathFeedback(d *Decoder, v *FollowPathFeedback) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(d.distro) {
		v.DistanceToGoal = d.Float32()
		v.Speed = d.Float32()
	} else {
		setZero(&v.DistanceToGoal)
		setZero(&v.Speed)
	}
	if Distros(1 << Lyrical).Has(d.distro) {
		decodeTrackingFeedback(d, &v.TrackingFeedback)
	} else {
		setZero(&v.TrackingFeedback)
	}
}

// IsPathValidSrv describes nav2_msgs/srv/IsPathValid.
var IsPathValidSrv = Service[IsPathValidRequest, IsPathValidResponse]{
	Name:     "nav2_msgs/srv/IsPathValid",
	Distros:  AllDistros,
	Request:  Type[IsPathValidRequest]{Name: "nav2_msgs/srv/IsPathValid_Request", Distros: AllDistros, Encode: encodeIsPathValidRequest, Decode: decodeIsPathValidRequest},
	Response: Type[IsPathValidResponse]{Name: "nav2_msgs/srv/IsPathValid_Response", Distros: AllDistros, Encode: encodeIsPathValidResponse, Decode: decodeIsPathValidResponse},
}

// IsPathValidRequest is nav2_msgs/srv/IsPathValid_Request.
type IsPathValidRequest struct {
	Path                      Path    `json:"path"`
	MaxCost                   uint8   `json:"max_cost"`                     // Kilted, Lyrical
	ConsiderUnknownAsObstacle bool    `json:"consider_unknown_as_obstacle"` // Kilted, Lyrical
	LayerName                 string  `json:"layer_name"`                   // Lyrical
	Footprint                 string  `json:"footprint"`                    // Lyrical
	StopAtFirstCollision      bool    `json:"stop_at_first_collision"`      // Lyrical
	MaxLookaheadDistance      float64 `json:"max_lookahead_distance"`       // Lyrical
}

func encodeIsPathValidRequest(e *Encoder, v *IsPathValidRequest) {
	encodePath(e, &v.Path)
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint8(v.MaxCost)
		e.Bool(v.ConsiderUnknownAsObstacle)
	}
	if Distros(1 << Lyrical).Has(e.distro) {
		e.String(v.LayerName)
		e.String(v.Footprint)
		e.Bool(v.StopAtFirstCollision)
		e.Float64(v.MaxLookaheadDistance)
	}
}

func decodeIsPathValidRequest(d *Decoder, v *IsPathValidRequest) {
	decodePath(d, &v.Path)
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.MaxCost = d.Uint8()
		v.ConsiderUnknownAsObstacle = d.Bool()
	} else {
		setZero(&v.MaxCost)
		setZero(&v.ConsiderUnknownAsObstacle)
	}
	if Distros(1 << Lyrical).Has(d.distro) {
		d.StringInto(&v.LayerName)
		d.StringInto(&v.Footprint)
		v.StopAtFirstCollision = d.Bool()
		v.MaxLookaheadDistance = d.Float64()
	} else {
		setZero(&v.LayerName)
		setZero(&v.Footprint)
		setZero(&v.StopAtFirstCollision)
		setZero(&v.MaxLookaheadDistance)
	}
}

// IsPathValidResponse is nav2_msgs/srv/IsPathValid_Response.
type IsPathValidResponse struct {
	Success            bool    `json:"success"` // Lyrical
	IsValid            bool    `json:"is_valid"`
	InvalidPoseIndices []int32 `json:"invalid_pose_indices"`
}

func encodeIsPathValidResponse(e *Encoder, v *IsPathValidResponse) {
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Bool(v.Success)
	}
	e.Bool(v.IsValid)
	e.Uint32(uint32(len(v.InvalidPoseIndices)))
	for i := range v.InvalidPoseIndices {
		e.Int32(v.InvalidPoseIndices[i])
	}
}

func decodeIsPathValidResponse(d *Decoder, v *IsPathValidResponse) {
	if Distros(1 << Lyrical).Has(d.distro) {
		v.Success = d.Bool()
	} else {
		setZero(&v.Success)
	}
	v.IsValid = d.Bool()
	v.InvalidPoseIndices = resize(v.InvalidPoseIndices, d.Count(4))
	for i := range v.InvalidPoseIndices {
		v.InvalidPoseIndices[i] = d.Int32()
	}
}

// RouteNodeMsg describes nav2_msgs/msg/RouteNode.
var RouteNodeMsg = Type[RouteNode]{Name: "nav2_msgs/msg/RouteNode", Distros: AllDistros, Encode: encodeRouteNode, Decode: decodeRouteNode}

// RouteNode is nav2_msgs/msg/RouteNode.
type RouteNode struct {
	NodeID   uint16 `json:"nodeid"`
	Position Point  `json:"position"`
}

func encodeRouteNode(e *Encoder, v *RouteNode) {
	e.Uint16(v.NodeID)
	encodePoint(e, &v.Position)
}

func decodeRouteNode(d *Decoder, v *RouteNode) {
	v.NodeID = d.Uint16()
	decodePoint(d, &v.Position)
}

// RouteEdgeMsg describes nav2_msgs/msg/RouteEdge.
var RouteEdgeMsg = Type[RouteEdge]{Name: "nav2_msgs/msg/RouteEdge", Distros: AllDistros, Encode: encodeRouteEdge, Decode: decodeRouteEdge}

// RouteEdge is nav2_msgs/msg/RouteEdge.
type RouteEdge struct {
	EdgeID uint16 `json:"edgeid"`
	Start  Point  `json:"start"`
	End    Point  `json:"end"`
}

func encodeRouteEdge(e *Encoder, v *RouteEdge) {
	e.Uint16(v.EdgeID)
	encodePoint(e, &v.Start)
	encodePoint(e, &v.End)
}

func decodeRouteEdge(d *Decoder, v *RouteEdge) {
	v.EdgeID = d.Uint16()
	decodePoint(d, &v.Start)
	decodePoint(d, &v.End)
}

// RouteMsg describes nav2_msgs/msg/Route.
var RouteMsg = Type[Route]{Name: "nav2_msgs/msg/Route", Distros: AllDistros, Encode: encodeRoute, Decode: decodeRoute}

// Route is nav2_msgs/msg/Route.
type Route struct {
	Header    Header      `json:"header"`
	RouteCost float32     `json:"route_cost"`
	Nodes     []RouteNode `json:"nodes"`
	Edges     []RouteEdge `json:"edges"`
}

func encodeRoute(e *Encoder, v *Route) {
	encodeHeader(e, &v.Header)
	e.Float32(v.RouteCost)
	e.Uint32(uint32(len(v.Nodes)))
	for i := range v.Nodes {
		encodeRouteNode(e, &v.Nodes[i])
	}
	e.Uint32(uint32(len(v.Edges)))
	for i := range v.Edges {
		encodeRouteEdge(e, &v.Edges[i])
	}
}

func decodeRoute(d *Decoder, v *Route) {
	decodeHeader(d, &v.Header)
	v.RouteCost = d.Float32()
	v.Nodes = resize(v.Nodes, d.Count(26))
	for i := range v.Nodes {
		decodeRouteNode(d, &v.Nodes[i])
	}
	v.Edges = resize(v.Edges, d.Count(50))
	for i := range v.Edges {
		decodeRouteEdge(d, &v.Edges[i])
	}
}

// ComputeRouteAction describes nav2_msgs/action/ComputeRoute.
var ComputeRouteAction = Action[ComputeRouteGoal, ComputeRouteResult, ComputeRouteFeedback]{
	Name:     "nav2_msgs/action/ComputeRoute",
	Distros:  AllDistros,
	Goal:     Type[ComputeRouteGoal]{Name: "nav2_msgs/action/ComputeRoute_Goal", Distros: AllDistros, Encode: encodeComputeRouteGoal, Decode: decodeComputeRouteGoal},
	Result:   Type[ComputeRouteResult]{Name: "nav2_msgs/action/ComputeRoute_Result", Distros: AllDistros, Encode: encodeComputeRouteResult, Decode: decodeComputeRouteResult},
	Feedback: Type[ComputeRouteFeedback]{Name: "nav2_msgs/action/ComputeRoute_Feedback", Distros: AllDistros, Encode: encodeComputeRouteFeedback, Decode: decodeComputeRouteFeedback},
}

// ComputeRouteGoal is nav2_msgs/action/ComputeRoute_Goal.
type ComputeRouteGoal struct {
	StartID  uint16      `json:"start_id"`
	Start    PoseStamped `json:"start"`
	GoalID   uint16      `json:"goal_id"`
	Goal     PoseStamped `json:"goal"`
	UseStart bool        `json:"use_start"`
	UsePoses bool        `json:"use_poses"`
}

func encodeComputeRouteGoal(e *Encoder, v *ComputeRouteGoal) {
	e.Uint16(v.StartID)
	encodePoseStamped(e, &v.Start)
	e.Uint16(v.GoalID)
	encodePoseStamped(e, &v.Goal)
	e.Bool(v.UseStart)
	e.Bool(v.UsePoses)
}

func decodeComputeRouteGoal(d *Decoder, v *ComputeRouteGoal) {
	v.StartID = d.Uint16()
	decodePoseStamped(d, &v.Start)
	v.GoalID = d.Uint16()
	decodePoseStamped(d, &v.Goal)
	v.UseStart = d.Bool()
	v.UsePoses = d.Bool()
}

// Constants of nav2_msgs/action/ComputeRoute_Result.
const (
	ComputeRouteUnknown                   uint16 = 400
	ComputeRouteTFError                   uint16 = 401
	ComputeRouteNoValidGraph              uint16 = 402
	ComputeRouteIndeterminantNodesOnGraph uint16 = 403
	ComputeRouteTimeout                   uint16 = 404
	ComputeRouteNoValidRoute              uint16 = 405
	ComputeRouteInvalidEdgeScorerUse      uint16 = 407
)

// ComputeRouteResult is nav2_msgs/action/ComputeRoute_Result.
type ComputeRouteResult struct {
	PlanningTime Duration `json:"planning_time"`
	Path         Path     `json:"path"`
	Route        Route    `json:"route"`
	ErrorCode    uint16   `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg     string   `json:"error_msg"`  // Kilted, Lyrical
}

func encodeComputeRouteResult(e *Encoder, v *ComputeRouteResult) {
	encodeDuration(e, &v.PlanningTime)
	encodePath(e, &v.Path)
	encodeRoute(e, &v.Route)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.String(v.ErrorMsg)
	}
}

func decodeComputeRouteResult(d *Decoder, v *ComputeRouteResult) {
	decodeDuration(d, &v.PlanningTime)
	decodePath(d, &v.Path)
	decodeRoute(d, &v.Route)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
	} else {
		setZero(&v.ErrorCode)
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorMsg)
	}
}

// ComputeRouteFeedback is nav2_msgs/action/ComputeRoute_Feedback.
type ComputeRouteFeedback struct {
}

func encodeComputeRouteFeedback(e *Encoder, v *ComputeRouteFeedback) {
	e.Uint8(0)
}

func decodeComputeRouteFeedback(d *Decoder, v *ComputeRouteFeedback) {
	d.Uint8()
}

// ComputeAndTrackRouteAction describes nav2_msgs/action/ComputeAndTrackRoute.
var ComputeAndTrackRouteAction = Action[ComputeAndTrackRouteGoal, ComputeAndTrackRouteResult, ComputeAndTrackRouteFeedback]{
	Name:     "nav2_msgs/action/ComputeAndTrackRoute",
	Distros:  AllDistros,
	Goal:     Type[ComputeAndTrackRouteGoal]{Name: "nav2_msgs/action/ComputeAndTrackRoute_Goal", Distros: AllDistros, Encode: encodeComputeAndTrackRouteGoal, Decode: decodeComputeAndTrackRouteGoal},
	Result:   Type[ComputeAndTrackRouteResult]{Name: "nav2_msgs/action/ComputeAndTrackRoute_Result", Distros: AllDistros, Encode: encodeComputeAndTrackRouteResult, Decode: decodeComputeAndTrackRouteResult},
	Feedback: Type[ComputeAndTrackRouteFeedback]{Name: "nav2_msgs/action/ComputeAndTrackRoute_Feedback", Distros: AllDistros, Encode: encodeComputeAndTrackRouteFeedback, Decode: decodeComputeAndTrackRouteFeedback},
}

// ComputeAndTrackRouteGoal is nav2_msgs/action/ComputeAndTrackRoute_Goal.
type ComputeAndTrackRouteGoal struct {
	StartID  uint16      `json:"start_id"`
	Start    PoseStamped `json:"start"`
	GoalID   uint16      `json:"goal_id"`
	Goal     PoseStamped `json:"goal"`
	UseStart bool        `json:"use_start"`
	UsePoses bool        `json:"use_poses"`
}

func encodeComputeAndTrackRouteGoal(e *Encoder, v *ComputeAndTrackRouteGoal) {
	e.Uint16(v.StartID)
	encodePoseStamped(e, &v.Start)
	e.Uint16(v.GoalID)
	encodePoseStamped(e, &v.Goal)
	e.Bool(v.UseStart)
	e.Bool(v.UsePoses)
}

func decodeComputeAndTrackRouteGoal(d *Decoder, v *ComputeAndTrackRouteGoal) {
	v.StartID = d.Uint16()
	decodePoseStamped(d, &v.Start)
	v.GoalID = d.Uint16()
	decodePoseStamped(d, &v.Goal)
	v.UseStart = d.Bool()
	v.UsePoses = d.Bool()
}

// Constants of nav2_msgs/action/ComputeAndTrackRoute_Result.
const (
	ComputeAndTrackRouteUnknown                   uint16 = 400
	ComputeAndTrackRouteTFError                   uint16 = 401
	ComputeAndTrackRouteNoValidGraph              uint16 = 402
	ComputeAndTrackRouteIndeterminantNodesOnGraph uint16 = 403
	ComputeAndTrackRouteTimeout                   uint16 = 404
	ComputeAndTrackRouteNoValidRoute              uint16 = 405
	ComputeAndTrackRouteOperationFailed           uint16 = 406
	ComputeAndTrackRouteInvalidEdgeScorerUse      uint16 = 407
)

// ComputeAndTrackRouteResult is nav2_msgs/action/ComputeAndTrackRoute_Result.
type ComputeAndTrackRouteResult struct {
	ExecutionDuration Duration `json:"execution_duration"`
	ErrorCode         uint16   `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg          string   `json:"error_msg"`  // Kilted, Lyrical
}

func encodeComputeAndTrackRouteResult(e *Encoder, v *ComputeAndTrackRouteResult) {
	encodeDuration(e, &v.ExecutionDuration)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.String(v.ErrorMsg)
	}
}

func decodeComputeAndTrackRouteResult(d *Decoder, v *ComputeAndTrackRouteResult) {
	decodeDuration(d, &v.ExecutionDuration)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
	} else {
		setZero(&v.ErrorCode)
	}
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorMsg)
	}
}

// ComputeAndTrackRouteFeedback is nav2_msgs/action/ComputeAndTrackRoute_Feedback.
type ComputeAndTrackRouteFeedback struct {
	LastNodeID          uint16   `json:"last_node_id"`
	NextNodeID          uint16   `json:"next_node_id"`
	CurrentEdgeID       uint16   `json:"current_edge_id"`
	Route               Route    `json:"route"`
	Path                Path     `json:"path"`
	OperationsTriggered []string `json:"operations_triggered"`
	Rerouted            bool     `json:"rerouted"`
}

func encodeComputeAndTrackRouteFeedback(e *Encoder, v *ComputeAndTrackRouteFeedback) {
	e.Uint16(v.LastNodeID)
	e.Uint16(v.NextNodeID)
	e.Uint16(v.CurrentEdgeID)
	encodeRoute(e, &v.Route)
	encodePath(e, &v.Path)
	e.Uint32(uint32(len(v.OperationsTriggered)))
	for i := range v.OperationsTriggered {
		e.String(v.OperationsTriggered[i])
	}
	e.Bool(v.Rerouted)
}

func decodeComputeAndTrackRouteFeedback(d *Decoder, v *ComputeAndTrackRouteFeedback) {
	v.LastNodeID = d.Uint16()
	v.NextNodeID = d.Uint16()
	v.CurrentEdgeID = d.Uint16()
	decodeRoute(d, &v.Route)
	decodePath(d, &v.Path)
	v.OperationsTriggered = resize(v.OperationsTriggered, d.Count(4))
	for i := range v.OperationsTriggered {
		d.StringInto(&v.OperationsTriggered[i])
	}
	v.Rerouted = d.Bool()
}
