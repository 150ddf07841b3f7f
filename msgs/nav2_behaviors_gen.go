// Code generated from internal/schema/builtin by go generate. DO NOT EDIT.

package msgs

// SpinAction describes nav2_msgs/action/Spin.
var SpinAction = Action[SpinGoal, SpinResult, SpinFeedback]{
	Name:     "nav2_msgs/action/Spin",
	Distros:  AllDistros,
	Goal:     Type[SpinGoal]{Name: "nav2_msgs/action/Spin_Goal", Distros: AllDistros, Encode: encodeSpinGoal, Decode: decodeSpinGoal},
	Result:   Type[SpinResult]{Name: "nav2_msgs/action/Spin_Result", Distros: AllDistros, Encode: encodeSpinResult, Decode: decodeSpinResult},
	Feedback: Type[SpinFeedback]{Name: "nav2_msgs/action/Spin_Feedback", Distros: AllDistros, Encode: encodeSpinFeedback, Decode: decodeSpinFeedback},
}

// SpinGoal is nav2_msgs/action/Spin_Goal.
type SpinGoal struct {
	TargetYaw              float32  `json:"target_yaw"`
	TimeAllowance          Duration `json:"time_allowance"`
	DisableCollisionChecks bool     `json:"disable_collision_checks"` // Kilted, Lyrical
}

func encodeSpinGoal(e *Encoder, v *SpinGoal) {
	e.Float32(v.TargetYaw)
	encodeDuration(e, &v.TimeAllowance)
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Bool(v.DisableCollisionChecks)
	}
}

func decodeSpinGoal(d *Decoder, v *SpinGoal) {
	v.TargetYaw = d.Float32()
	decodeDuration(d, &v.TimeAllowance)
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.DisableCollisionChecks = d.Bool()
	} else {
		setZero(&v.DisableCollisionChecks)
	}
}

// Constants of nav2_msgs/action/Spin_Result.
const (
	SpinUnknown        uint16 = 700
	SpinTimeout        uint16 = 701
	SpinTFError        uint16 = 702
	SpinCollisionAhead uint16 = 703
)

// SpinResult is nav2_msgs/action/Spin_Result.
type SpinResult struct {
	TotalElapsedTime Duration `json:"total_elapsed_time"`
	ErrorCode        uint16   `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg         string   `json:"error_msg"`  // Jazzy, Kilted, Lyrical
}

func encodeSpinResult(e *Encoder, v *SpinResult) {
	encodeDuration(e, &v.TotalElapsedTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeSpinResult(d *Decoder, v *SpinResult) {
	decodeDuration(d, &v.TotalElapsedTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// SpinFeedback is nav2_msgs/action/Spin_Feedback.
type SpinFeedback struct {
	AngularDistanceTraveled float32 `json:"angular_distance_traveled"`
}

func encodeSpinFeedback(e *Encoder, v *SpinFeedback) {
	e.Float32(v.AngularDistanceTraveled)
}

func decodeSpinFeedback(d *Decoder, v *SpinFeedback) {
	v.AngularDistanceTraveled = d.Float32()
}

// BackUpAction describes nav2_msgs/action/BackUp.
var BackUpAction = Action[BackUpGoal, BackUpResult, BackUpFeedback]{
	Name:     "nav2_msgs/action/BackUp",
	Distros:  AllDistros,
	Goal:     Type[BackUpGoal]{Name: "nav2_msgs/action/BackUp_Goal", Distros: AllDistros, Encode: encodeBackUpGoal, Decode: decodeBackUpGoal},
	Result:   Type[BackUpResult]{Name: "nav2_msgs/action/BackUp_Result", Distros: AllDistros, Encode: encodeBackUpResult, Decode: decodeBackUpResult},
	Feedback: Type[BackUpFeedback]{Name: "nav2_msgs/action/BackUp_Feedback", Distros: AllDistros, Encode: encodeBackUpFeedback, Decode: decodeBackUpFeedback},
}

// BackUpGoal is nav2_msgs/action/BackUp_Goal.
type BackUpGoal struct {
	Target                 Point    `json:"target"`
	Speed                  float32  `json:"speed"`
	TimeAllowance          Duration `json:"time_allowance"`
	DisableCollisionChecks bool     `json:"disable_collision_checks"` // Kilted, Lyrical
}

func encodeBackUpGoal(e *Encoder, v *BackUpGoal) {
	encodePoint(e, &v.Target)
	e.Float32(v.Speed)
	encodeDuration(e, &v.TimeAllowance)
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Bool(v.DisableCollisionChecks)
	}
}

func decodeBackUpGoal(d *Decoder, v *BackUpGoal) {
	decodePoint(d, &v.Target)
	v.Speed = d.Float32()
	decodeDuration(d, &v.TimeAllowance)
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.DisableCollisionChecks = d.Bool()
	} else {
		setZero(&v.DisableCollisionChecks)
	}
}

// Constants of nav2_msgs/action/BackUp_Result.
const (
	BackUpUnknown        uint16 = 710
	BackUpTimeout        uint16 = 711
	BackUpTFError        uint16 = 712
	BackUpInvalidInput   uint16 = 713
	BackUpCollisionAhead uint16 = 714
)

// BackUpResult is nav2_msgs/action/BackUp_Result.
type BackUpResult struct {
	TotalElapsedTime Duration `json:"total_elapsed_time"`
	ErrorCode        uint16   `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg         string   `json:"error_msg"`  // Jazzy, Kilted, Lyrical
}

func encodeBackUpResult(e *Encoder, v *BackUpResult) {
	encodeDuration(e, &v.TotalElapsedTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeBackUpResult(d *Decoder, v *BackUpResult) {
	decodeDuration(d, &v.TotalElapsedTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// BackUpFeedback is nav2_msgs/action/BackUp_Feedback.
type BackUpFeedback struct {
	DistanceTraveled float32 `json:"distance_traveled"`
}

func encodeBackUpFeedback(e *Encoder, v *BackUpFeedback) {
	e.Float32(v.DistanceTraveled)
}

func decodeBackUpFeedback(d *Decoder, v *BackUpFeedback) {
	v.DistanceTraveled = d.Float32()
}

// DriveOnHeadingAction describes nav2_msgs/action/DriveOnHeading.
var DriveOnHeadingAction = Action[DriveOnHeadingGoal, DriveOnHeadingResult, DriveOnHeadingFeedback]{
	Name:     "nav2_msgs/action/DriveOnHeading",
	Distros:  AllDistros,
	Goal:     Type[DriveOnHeadingGoal]{Name: "nav2_msgs/action/DriveOnHeading_Goal", Distros: AllDistros, Encode: encodeDriveOnHeadingGoal, Decode: decodeDriveOnHeadingGoal},
	Result:   Type[DriveOnHeadingResult]{Name: "nav2_msgs/action/DriveOnHeading_Result", Distros: AllDistros, Encode: encodeDriveOnHeadingResult, Decode: decodeDriveOnHeadingResult},
	Feedback: Type[DriveOnHeadingFeedback]{Name: "nav2_msgs/action/DriveOnHeading_Feedback", Distros: AllDistros, Encode: encodeDriveOnHeadingFeedback, Decode: decodeDriveOnHeadingFeedback},
}

// DriveOnHeadingGoal is nav2_msgs/action/DriveOnHeading_Goal.
type DriveOnHeadingGoal struct {
	Target                 Point    `json:"target"`
	Speed                  float32  `json:"speed"`
	TimeAllowance          Duration `json:"time_allowance"`
	DisableCollisionChecks bool     `json:"disable_collision_checks"` // Kilted, Lyrical
}

func encodeDriveOnHeadingGoal(e *Encoder, v *DriveOnHeadingGoal) {
	encodePoint(e, &v.Target)
	e.Float32(v.Speed)
	encodeDuration(e, &v.TimeAllowance)
	if Distros(1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Bool(v.DisableCollisionChecks)
	}
}

func decodeDriveOnHeadingGoal(d *Decoder, v *DriveOnHeadingGoal) {
	decodePoint(d, &v.Target)
	v.Speed = d.Float32()
	decodeDuration(d, &v.TimeAllowance)
	if Distros(1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.DisableCollisionChecks = d.Bool()
	} else {
		setZero(&v.DisableCollisionChecks)
	}
}

// Constants of nav2_msgs/action/DriveOnHeading_Result.
const (
	DriveOnHeadingUnknown        uint16 = 720
	DriveOnHeadingTimeout        uint16 = 721
	DriveOnHeadingTFError        uint16 = 722
	DriveOnHeadingCollisionAhead uint16 = 723
	DriveOnHeadingInvalidInput   uint16 = 724
)

// DriveOnHeadingResult is nav2_msgs/action/DriveOnHeading_Result.
type DriveOnHeadingResult struct {
	TotalElapsedTime Duration `json:"total_elapsed_time"`
	ErrorCode        uint16   `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg         string   `json:"error_msg"`  // Jazzy, Kilted, Lyrical
}

func encodeDriveOnHeadingResult(e *Encoder, v *DriveOnHeadingResult) {
	encodeDuration(e, &v.TotalElapsedTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeDriveOnHeadingResult(d *Decoder, v *DriveOnHeadingResult) {
	decodeDuration(d, &v.TotalElapsedTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// DriveOnHeadingFeedback is nav2_msgs/action/DriveOnHeading_Feedback.
type DriveOnHeadingFeedback struct {
	DistanceTraveled float32 `json:"distance_traveled"`
}

func encodeDriveOnHeadingFeedback(e *Encoder, v *DriveOnHeadingFeedback) {
	e.Float32(v.DistanceTraveled)
}

func decodeDriveOnHeadingFeedback(d *Decoder, v *DriveOnHeadingFeedback) {
	v.DistanceTraveled = d.Float32()
}

// AssistedTeleopAction describes nav2_msgs/action/AssistedTeleop.
var AssistedTeleopAction = Action[AssistedTeleopGoal, AssistedTeleopResult, AssistedTeleopFeedback]{
	Name:     "nav2_msgs/action/AssistedTeleop",
	Distros:  AllDistros,
	Goal:     Type[AssistedTeleopGoal]{Name: "nav2_msgs/action/AssistedTeleop_Goal", Distros: AllDistros, Encode: encodeAssistedTeleopGoal, Decode: decodeAssistedTeleopGoal},
	Result:   Type[AssistedTeleopResult]{Name: "nav2_msgs/action/AssistedTeleop_Result", Distros: AllDistros, Encode: encodeAssistedTeleopResult, Decode: decodeAssistedTeleopResult},
	Feedback: Type[AssistedTeleopFeedback]{Name: "nav2_msgs/action/AssistedTeleop_Feedback", Distros: AllDistros, Encode: encodeAssistedTeleopFeedback, Decode: decodeAssistedTeleopFeedback},
}

// AssistedTeleopGoal is nav2_msgs/action/AssistedTeleop_Goal.
type AssistedTeleopGoal struct {
	TimeAllowance Duration `json:"time_allowance"`
}

func encodeAssistedTeleopGoal(e *Encoder, v *AssistedTeleopGoal) {
	encodeDuration(e, &v.TimeAllowance)
}

func decodeAssistedTeleopGoal(d *Decoder, v *AssistedTeleopGoal) {
	decodeDuration(d, &v.TimeAllowance)
}

// Constants of nav2_msgs/action/AssistedTeleop_Result.
const (
	AssistedTeleopUnknown uint16 = 730
	AssistedTeleopTimeout uint16 = 731
	AssistedTeleopTFError uint16 = 732
)

// AssistedTeleopResult is nav2_msgs/action/AssistedTeleop_Result.
type AssistedTeleopResult struct {
	TotalElapsedTime Duration `json:"total_elapsed_time"`
	ErrorCode        uint16   `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg         string   `json:"error_msg"`  // Jazzy, Kilted, Lyrical
}

func encodeAssistedTeleopResult(e *Encoder, v *AssistedTeleopResult) {
	encodeDuration(e, &v.TotalElapsedTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeAssistedTeleopResult(d *Decoder, v *AssistedTeleopResult) {
	decodeDuration(d, &v.TotalElapsedTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// AssistedTeleopFeedback is nav2_msgs/action/AssistedTeleop_Feedback.
type AssistedTeleopFeedback struct {
	CurrentTeleopDuration Duration `json:"current_teleop_duration"`
}

func encodeAssistedTeleopFeedback(e *Encoder, v *AssistedTeleopFeedback) {
	encodeDuration(e, &v.CurrentTeleopDuration)
}

func decodeAssistedTeleopFeedback(d *Decoder, v *AssistedTeleopFeedback) {
	decodeDuration(d, &v.CurrentTeleopDuration)
}

// WaitAction describes nav2_msgs/action/Wait.
var WaitAction = Action[WaitGoal, WaitResult, WaitFeedback]{
	Name:     "nav2_msgs/action/Wait",
	Distros:  AllDistros,
	Goal:     Type[WaitGoal]{Name: "nav2_msgs/action/Wait_Goal", Distros: AllDistros, Encode: encodeWaitGoal, Decode: decodeWaitGoal},
	Result:   Type[WaitResult]{Name: "nav2_msgs/action/Wait_Result", Distros: AllDistros, Encode: encodeWaitResult, Decode: decodeWaitResult},
	Feedback: Type[WaitFeedback]{Name: "nav2_msgs/action/Wait_Feedback", Distros: AllDistros, Encode: encodeWaitFeedback, Decode: decodeWaitFeedback},
}

// WaitGoal is nav2_msgs/action/Wait_Goal.
type WaitGoal struct {
	Time Duration `json:"time"`
}

func encodeWaitGoal(e *Encoder, v *WaitGoal) {
	encodeDuration(e, &v.Time)
}

func decodeWaitGoal(d *Decoder, v *WaitGoal) {
	decodeDuration(d, &v.Time)
}

// Constants of nav2_msgs/action/Wait_Result.
const (
	WaitUnknown uint16 = 740
	WaitTimeout uint16 = 741
)

// WaitResult is nav2_msgs/action/Wait_Result.
type WaitResult struct {
	TotalElapsedTime Duration `json:"total_elapsed_time"`
	ErrorCode        uint16   `json:"error_code"` // Jazzy, Kilted, Lyrical
	ErrorMsg         string   `json:"error_msg"`  // Jazzy, Kilted, Lyrical
}

func encodeWaitResult(e *Encoder, v *WaitResult) {
	encodeDuration(e, &v.TotalElapsedTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(e.distro) {
		e.Uint16(v.ErrorCode)
		e.String(v.ErrorMsg)
	}
}

func decodeWaitResult(d *Decoder, v *WaitResult) {
	decodeDuration(d, &v.TotalElapsedTime)
	if Distros(1<<Jazzy | 1<<Kilted | 1<<Lyrical).Has(d.distro) {
		v.ErrorCode = d.Uint16()
		d.StringInto(&v.ErrorMsg)
	} else {
		setZero(&v.ErrorCode)
		setZero(&v.ErrorMsg)
	}
}

// WaitFeedback is nav2_msgs/action/Wait_Feedback.
type WaitFeedback struct {
	TimeLeft Duration `json:"time_left"`
}

func encodeWaitFeedback(e *Encoder, v *WaitFeedback) {
	encodeDuration(e, &v.TimeLeft)
}

func decodeWaitFeedback(d *Decoder, v *WaitFeedback) {
	decodeDuration(d, &v.TimeLeft)
}

// DockRobotAction describes nav2_msgs/action/DockRobot.
var DockRobotAction = Action[DockRobotGoal, DockRobotResult, DockRobotFeedback]{
	Name:     "nav2_msgs/action/DockRobot",
	Distros:  1<<Jazzy | 1<<Kilted | 1<<Lyrical,
	Goal:     Type[DockRobotGoal]{Name: "nav2_msgs/action/DockRobot_Goal", Distros: 1<<Jazzy | 1<<Kilted | 1<<Lyrical, Encode: encodeDockRobotGoal, Decode: decodeDockRobotGoal},
	Result:   Type[DockRobotResult]{Name: "nav2_msgs/action/DockRobot_Result", Distros: 1<<Jazzy | 1<<Kilted | 1<<Lyrical, Encode: encodeDockRobotResult, Decode: decodeDockRobotResult},
	Feedback: Type[DockRobotFeedback]{Name: "nav2_msgs/action/DockRobot_Feedback", Distros: 1<<Jazzy | 1<<Kilted | 1<<Lyrical, Encode: encodeDockRobotFeedback, Decode: decodeDockRobotFeedback},
}

// DockRobotGoal is nav2_msgs/action/DockRobot_Goal.
type DockRobotGoal struct {
	UseDockID             bool        `json:"use_dock_id"`
	DockID                string      `json:"dock_id"`
	DockPose              PoseStamped `json:"dock_pose"`
	DockType              string      `json:"dock_type"`
	MaxStagingTime        float32     `json:"max_staging_time"`
	NavigateToStagingPose bool        `json:"navigate_to_staging_pose"`
}

func encodeDockRobotGoal(e *Encoder, v *DockRobotGoal) {
	e.Bool(v.UseDockID)
	e.String(v.DockID)
	encodePoseStamped(e, &v.DockPose)
	e.String(v.DockType)
	e.Float32(v.MaxStagingTime)
	e.Bool(v.NavigateToStagingPose)
}

func decodeDockRobotGoal(d *Decoder, v *DockRobotGoal) {
	v.UseDockID = d.Bool()
	d.StringInto(&v.DockID)
	decodePoseStamped(d, &v.DockPose)
	d.StringInto(&v.DockType)
	v.MaxStagingTime = d.Float32()
	v.NavigateToStagingPose = d.Bool()
}

// Constants of nav2_msgs/action/DockRobot_Result.
const (
	DockRobotDockNotInDB        uint16 = 901
	DockRobotDockNotValid       uint16 = 902
	DockRobotFailedToStage      uint16 = 903
	DockRobotFailedToDetectDock uint16 = 904
	DockRobotFailedToControl    uint16 = 905
	DockRobotFailedToCharge     uint16 = 906
	DockRobotTimeout            uint16 = 907
	DockRobotUnknown            uint16 = 999
)

// DockRobotResult is nav2_msgs/action/DockRobot_Result.
type DockRobotResult struct {
	Success    bool   `json:"success"`
	ErrorCode  uint16 `json:"error_code"`
	NumRetries uint16 `json:"num_retries"`
	ErrorMsg   string `json:"error_msg"`
}

func encodeDockRobotResult(e *Encoder, v *DockRobotResult) {
	e.Bool(v.Success)
	e.Uint16(v.ErrorCode)
	e.Uint16(v.NumRetries)
	e.String(v.ErrorMsg)
}

func decodeDockRobotResult(d *Decoder, v *DockRobotResult) {
	v.Success = d.Bool()
	v.ErrorCode = d.Uint16()
	v.NumRetries = d.Uint16()
	d.StringInto(&v.ErrorMsg)
}

// Constants of nav2_msgs/action/DockRobot_Feedback.
const (
	DockRobotStateNone              uint16 = 0
	DockRobotStateNavToStagingPose  uint16 = 1
	DockRobotStateInitialPerception uint16 = 2
	DockRobotStateControlling       uint16 = 3
	DockRobotStateWaitForCharge     uint16 = 4
	DockRobotStateRetry             uint16 = 5
)

// DockRobotFeedback is nav2_msgs/action/DockRobot_Feedback.
type DockRobotFeedback struct {
	State       uint16   `json:"state"`
	DockingTime Duration `json:"docking_time"`
	NumRetries  uint16   `json:"num_retries"`
}

func encodeDockRobotFeedback(e *Encoder, v *DockRobotFeedback) {
	e.Uint16(v.State)
	encodeDuration(e, &v.DockingTime)
	e.Uint16(v.NumRetries)
}

func decodeDockRobotFeedback(d *Decoder, v *DockRobotFeedback) {
	v.State = d.Uint16()
	decodeDuration(d, &v.DockingTime)
	v.NumRetries = d.Uint16()
}

// UndockRobotAction describes nav2_msgs/action/UndockRobot.
var UndockRobotAction = Action[UndockRobotGoal, UndockRobotResult, UndockRobotFeedback]{
	Name:     "nav2_msgs/action/UndockRobot",
	Distros:  1<<Jazzy | 1<<Kilted | 1<<Lyrical,
	Goal:     Type[UndockRobotGoal]{Name: "nav2_msgs/action/UndockRobot_Goal", Distros: 1<<Jazzy | 1<<Kilted | 1<<Lyrical, Encode: encodeUndockRobotGoal, Decode: decodeUndockRobotGoal},
	Result:   Type[UndockRobotResult]{Name: "nav2_msgs/action/UndockRobot_Result", Distros: 1<<Jazzy | 1<<Kilted | 1<<Lyrical, Encode: encodeUndockRobotResult, Decode: decodeUndockRobotResult},
	Feedback: Type[UndockRobotFeedback]{Name: "nav2_msgs/action/UndockRobot_Feedback", Distros: 1<<Jazzy | 1<<Kilted | 1<<Lyrical, Encode: encodeUndockRobotFeedback, Decode: decodeUndockRobotFeedback},
}

// UndockRobotGoal is nav2_msgs/action/UndockRobot_Goal.
type UndockRobotGoal struct {
	DockType         string  `json:"dock_type"`
	MaxUndockingTime float32 `json:"max_undocking_time"`
}

func encodeUndockRobotGoal(e *Encoder, v *UndockRobotGoal) {
	e.String(v.DockType)
	e.Float32(v.MaxUndockingTime)
}

func decodeUndockRobotGoal(d *Decoder, v *UndockRobotGoal) {
	d.StringInto(&v.DockType)
	v.MaxUndockingTime = d.Float32()
}

// Constants of nav2_msgs/action/UndockRobot_Result.
const (
	UndockRobotDockNotValid    uint16 = 902
	UndockRobotFailedToControl uint16 = 905
	UndockRobotTimeout         uint16 = 907
	UndockRobotUnknown         uint16 = 999
)

// UndockRobotResult is nav2_msgs/action/UndockRobot_Result.
type UndockRobotResult struct {
	Success   bool   `json:"success"`
	ErrorCode uint16 `json:"error_code"`
	ErrorMsg  string `json:"error_msg"`
}

func encodeUndockRobotResult(e *Encoder, v *UndockRobotResult) {
	e.Bool(v.Success)
	e.Uint16(v.ErrorCode)
	e.String(v.ErrorMsg)
}

func decodeUndockRobotResult(d *Decoder, v *UndockRobotResult) {
	v.Success = d.Bool()
	v.ErrorCode = d.Uint16()
	d.StringInto(&v.ErrorMsg)
}

// UndockRobotFeedback is nav2_msgs/action/UndockRobot_Feedback.
type UndockRobotFeedback struct {
}

func encodeUndockRobotFeedback(e *Encoder, v *UndockRobotFeedback) {
	e.Uint8(0)
}

func decodeUndockRobotFeedback(d *Decoder, v *UndockRobotFeedback) {
	d.Uint8()
}

// FollowObjectAction describes nav2_msgs/action/FollowObject.
var FollowObjectAction = Action[FollowObjectGoal, FollowObjectResult, FollowObjectFeedback]{
	Name:     "nav2_msgs/action/FollowObject",
	Distros:  1<<Jazzy | 1<<Lyrical,
	Goal:     Type[FollowObjectGoal]{Name: "nav2_msgs/action/FollowObject_Goal", Distros: 1<<Jazzy | 1<<Lyrical, Encode: encodeFollowObjectGoal, Decode: decodeFollowObjectGoal},
	Result:   Type[FollowObjectResult]{Name: "nav2_msgs/action/FollowObject_Result", Distros: 1<<Jazzy | 1<<Lyrical, Encode: encodeFollowObjectResult, Decode: decodeFollowObjectResult},
	Feedback: Type[FollowObjectFeedback]{Name: "nav2_msgs/action/FollowObject_Feedback", Distros: 1<<Jazzy | 1<<Lyrical, Encode: encodeFollowObjectFeedback, Decode: decodeFollowObjectFeedback},
}

// FollowObjectGoal is nav2_msgs/action/FollowObject_Goal.
type FollowObjectGoal struct {
	PoseTopic    string   `json:"pose_topic"`
	TrackedFrame string   `json:"tracked_frame"`
	MaxDuration  Duration `json:"max_duration"`
}

func encodeFollowObjectGoal(e *Encoder, v *FollowObjectGoal) {
	e.String(v.PoseTopic)
	e.String(v.TrackedFrame)
	encodeDuration(e, &v.MaxDuration)
}

func decodeFollowObjectGoal(d *Decoder, v *FollowObjectGoal) {
	d.StringInto(&v.PoseTopic)
	d.StringInto(&v.TrackedFrame)
	decodeDuration(d, &v.MaxDuration)
}

// Constants of nav2_msgs/action/FollowObject_Result.
const (
	FollowObjectTFError              uint16 = 901
	FollowObjectFailedToDetectObject uint16 = 902
	FollowObjectFailedToControl      uint16 = 903
	FollowObjectTimeout              uint16 = 904
	FollowObjectUnknown              uint16 = 999
)

// FollowObjectResult is nav2_msgs/action/FollowObject_Result.
type FollowObjectResult struct {
	TotalElapsedTime Duration `json:"total_elapsed_time"`
	ErrorCode        uint16   `json:"error_code"`
	NumRetries       uint16   `json:"num_retries"`
	ErrorMsg         string   `json:"error_msg"`
}

func encodeFollowObjectResult(e *Encoder, v *FollowObjectResult) {
	encodeDuration(e, &v.TotalElapsedTime)
	e.Uint16(v.ErrorCode)
	e.Uint16(v.NumRetries)
	e.String(v.ErrorMsg)
}

func decodeFollowObjectResult(d *Decoder, v *FollowObjectResult) {
	decodeDuration(d, &v.TotalElapsedTime)
	v.ErrorCode = d.Uint16()
	v.NumRetries = d.Uint16()
	d.StringInto(&v.ErrorMsg)
}

// Constants of nav2_msgs/action/FollowObject_Feedback.
const (
	FollowObjectStateNone              uint16 = 0
	FollowObjectStateInitialPerception uint16 = 1
	FollowObjectStateControlling       uint16 = 2
	FollowObjectStateStopping          uint16 = 3
	FollowObjectStateRetry             uint16 = 4
)

// FollowObjectFeedback is nav2_msgs/action/FollowObject_Feedback.
type FollowObjectFeedback struct {
	State         uint16   `json:"state"`
	FollowingTime Duration `json:"following_time"`
	NumRetries    uint16   `json:"num_retries"`
}

func encodeFollowObjectFeedback(e *Encoder, v *FollowObjectFeedback) {
	e.Uint16(v.State)
	encodeDuration(e, &v.FollowingTime)
	e.Uint16(v.NumRetries)
}

func decodeFollowObjectFeedback(d *Decoder, v *FollowObjectFeedback) {
	v.State = d.Uint16()
	decodeDuration(d, &v.FollowingTime)
	v.NumRetries = d.Uint16()
}
