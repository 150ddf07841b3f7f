// Code generated from internal/schema/builtin by go generate. DO NOT EDIT.

package msgs

// ClockMsg describes rosgraph_msgs/msg/Clock.
var ClockMsg = Type[Clock]{Name: "rosgraph_msgs/msg/Clock", Distros: AllDistros, Encode: encodeClock, Decode: decodeClock}

// Clock is rosgraph_msgs/msg/Clock.
type Clock struct {
	Clock Time `json:"clock"`
}

func encodeClock(e *Encoder, v *Clock) {
	encodeTime(e, &v.Clock)
}

func decodeClock(d *Decoder, v *Clock) {
	decodeTime(d, &v.Clock)
}

// BondStatusMsg describes bond/msg/Status.
var BondStatusMsg = Type[BondStatus]{Name: "bond/msg/Status", Distros: AllDistros, Encode: encodeBondStatus, Decode: decodeBondStatus}

// BondStatus is bond/msg/Status.
type BondStatus struct {
	Header           Header  `json:"header"`
	ID               string  `json:"id"`
	InstanceID       string  `json:"instance_id"`
	Active           bool    `json:"active"`
	HeartbeatTimeout float32 `json:"heartbeat_timeout"`
	HeartbeatPeriod  float32 `json:"heartbeat_period"`
}

func encodeBondStatus(e *Encoder, v *BondStatus) {
	encodeHeader(e, &v.Header)
	e.String(v.ID)
	e.String(v.InstanceID)
	e.Bool(v.Active)
	e.Float32(v.HeartbeatTimeout)
	e.Float32(v.HeartbeatPeriod)
}

func decodeBondStatus(d *Decoder, v *BondStatus) {
	decodeHeader(d, &v.Header)
	d.StringInto(&v.ID)
	d.StringInto(&v.InstanceID)
	v.Active = d.Bool()
	v.HeartbeatTimeout = d.Float32()
	v.HeartbeatPeriod = d.Float32()
}

// GoalInfoMsg describes action_msgs/msg/GoalInfo.
var GoalInfoMsg = Type[GoalInfo]{Name: "action_msgs/msg/GoalInfo", Distros: AllDistros, Encode: encodeGoalInfo, Decode: decodeGoalInfo}

// GoalInfo is action_msgs/msg/GoalInfo.
type GoalInfo struct {
	GoalID UUID `json:"goal_id"`
	Stamp  Time `json:"stamp"`
}

func encodeGoalInfo(e *Encoder, v *GoalInfo) {
	encodeUUID(e, &v.GoalID)
	encodeTime(e, &v.Stamp)
}

func decodeGoalInfo(d *Decoder, v *GoalInfo) {
	decodeUUID(d, &v.GoalID)
	decodeTime(d, &v.Stamp)
}

// GoalStatusMsg describes action_msgs/msg/GoalStatus.
var GoalStatusMsg = Type[GoalStatus]{Name: "action_msgs/msg/GoalStatus", Distros: AllDistros, Encode: encodeGoalStatus, Decode: decodeGoalStatus}

// Constants of action_msgs/msg/GoalStatus.
const (
	GoalStatusUnknown   int8 = 0
	GoalStatusAccepted  int8 = 1
	GoalStatusExecuting int8 = 2
	GoalStatusCanceling int8 = 3
	GoalStatusSucceeded int8 = 4
	GoalStatusCanceled  int8 = 5
	GoalStatusAborted   int8 = 6
)

// GoalStatus is action_msgs/msg/GoalStatus.
type GoalStatus struct {
	GoalInfo GoalInfo `json:"goal_info"`
	Status   int8     `json:"status"`
}

func encodeGoalStatus(e *Encoder, v *GoalStatus) {
	encodeGoalInfo(e, &v.GoalInfo)
	e.Int8(v.Status)
}

func decodeGoalStatus(d *Decoder, v *GoalStatus) {
	decodeGoalInfo(d, &v.GoalInfo)
	v.Status = d.Int8()
}

// GoalStatusArrayMsg describes action_msgs/msg/GoalStatusArray.
var GoalStatusArrayMsg = Type[GoalStatusArray]{Name: "action_msgs/msg/GoalStatusArray", Distros: AllDistros, Encode: encodeGoalStatusArray, Decode: decodeGoalStatusArray}

// GoalStatusArray is action_msgs/msg/GoalStatusArray.
type GoalStatusArray struct {
	StatusList []GoalStatus `json:"status_list"`
}

func encodeGoalStatusArray(e *Encoder, v *GoalStatusArray) {
	e.Uint32(uint32(len(v.StatusList)))
	for i := range v.StatusList {
		encodeGoalStatus(e, &v.StatusList[i])
	}
}

func decodeGoalStatusArray(d *Decoder, v *GoalStatusArray) {
	v.StatusList = resize(v.StatusList, d.Count(25))
	for i := range v.StatusList {
		decodeGoalStatus(d, &v.StatusList[i])
	}
}

// CancelGoalSrv describes action_msgs/srv/CancelGoal.
var CancelGoalSrv = Service[CancelGoalRequest, CancelGoalResponse]{
	Name:     "action_msgs/srv/CancelGoal",
	Distros:  AllDistros,
	Request:  Type[CancelGoalRequest]{Name: "action_msgs/srv/CancelGoal_Request", Distros: AllDistros, Encode: encodeCancelGoalRequest, Decode: decodeCancelGoalRequest},
	Response: Type[CancelGoalResponse]{Name: "action_msgs/srv/CancelGoal_Response", Distros: AllDistros, Encode: encodeCancelGoalResponse, Decode: decodeCancelGoalResponse},
}

// CancelGoalRequest is action_msgs/srv/CancelGoal_Request.
type CancelGoalRequest struct {
	GoalInfo GoalInfo `json:"goal_info"`
}

func encodeCancelGoalRequest(e *Encoder, v *CancelGoalRequest) {
	encodeGoalInfo(e, &v.GoalInfo)
}

func decodeCancelGoalRequest(d *Decoder, v *CancelGoalRequest) {
	decodeGoalInfo(d, &v.GoalInfo)
}

// Constants of action_msgs/srv/CancelGoal_Response.
const (
	CancelErrorNone           int8 = 0
	CancelErrorRejected       int8 = 1
	CancelErrorUnknownGoalID  int8 = 2
	CancelErrorGoalTerminated int8 = 3
)

// CancelGoalResponse is action_msgs/srv/CancelGoal_Response.
type CancelGoalResponse struct {
	ReturnCode     int8       `json:"return_code"`
	GoalsCanceling []GoalInfo `json:"goals_canceling"`
}

func encodeCancelGoalResponse(e *Encoder, v *CancelGoalResponse) {
	e.Int8(v.ReturnCode)
	e.Uint32(uint32(len(v.GoalsCanceling)))
	for i := range v.GoalsCanceling {
		encodeGoalInfo(e, &v.GoalsCanceling[i])
	}
}

func decodeCancelGoalResponse(d *Decoder, v *CancelGoalResponse) {
	v.ReturnCode = d.Int8()
	v.GoalsCanceling = resize(v.GoalsCanceling, d.Count(24))
	for i := range v.GoalsCanceling {
		decodeGoalInfo(d, &v.GoalsCanceling[i])
	}
}

// StateMsg describes lifecycle_msgs/msg/State.
var StateMsg = Type[State]{Name: "lifecycle_msgs/msg/State", Distros: AllDistros, Encode: encodeState, Decode: decodeState}

// Constants of lifecycle_msgs/msg/State.
const (
	PrimaryStateUnknown            uint8 = 0
	PrimaryStateUnconfigured       uint8 = 1
	PrimaryStateInactive           uint8 = 2
	PrimaryStateActive             uint8 = 3
	PrimaryStateFinalized          uint8 = 4
	TransitionStateConfiguring     uint8 = 10
	TransitionStateCleaningup      uint8 = 11
	TransitionStateShuttingdown    uint8 = 12
	TransitionStateActivating      uint8 = 13
	TransitionStateDeactivating    uint8 = 14
	TransitionStateErrorprocessing uint8 = 15
)

// State is lifecycle_msgs/msg/State.
type State struct {
	ID    uint8  `json:"id"`
	Label string `json:"label"`
}

func encodeState(e *Encoder, v *State) {
	e.Uint8(v.ID)
	e.String(v.Label)
}

func decodeState(d *Decoder, v *State) {
	v.ID = d.Uint8()
	d.StringInto(&v.Label)
}

// TransitionMsg describes lifecycle_msgs/msg/Transition.
var TransitionMsg = Type[Transition]{Name: "lifecycle_msgs/msg/Transition", Distros: AllDistros, Encode: encodeTransition, Decode: decodeTransition}

// Constants of lifecycle_msgs/msg/Transition.
const (
	TransitionCreate               uint8 = 0
	TransitionConfigure            uint8 = 1
	TransitionCleanup              uint8 = 2
	TransitionActivate             uint8 = 3
	TransitionDeactivate           uint8 = 4
	TransitionUnconfiguredShutdown uint8 = 5
	TransitionInactiveShutdown     uint8 = 6
	TransitionActiveShutdown       uint8 = 7
	TransitionDestroy              uint8 = 8
)

// Transition is lifecycle_msgs/msg/Transition.
type Transition struct {
	ID    uint8  `json:"id"`
	Label string `json:"label"`
}

func encodeTransition(e *Encoder, v *Transition) {
	e.Uint8(v.ID)
	e.String(v.Label)
}

func decodeTransition(d *Decoder, v *Transition) {
	v.ID = d.Uint8()
	d.StringInto(&v.Label)
}

// TransitionDescriptionMsg describes lifecycle_msgs/msg/TransitionDescription.
var TransitionDescriptionMsg = Type[TransitionDescription]{Name: "lifecycle_msgs/msg/TransitionDescription", Distros: AllDistros, Encode: encodeTransitionDescription, Decode: decodeTransitionDescription}

// TransitionDescription is lifecycle_msgs/msg/TransitionDescription.
type TransitionDescription struct {
	Transition Transition `json:"transition"`
	StartState State      `json:"start_state"`
	GoalState  State      `json:"goal_state"`
}

func encodeTransitionDescription(e *Encoder, v *TransitionDescription) {
	encodeTransition(e, &v.Transition)
	encodeState(e, &v.StartState)
	encodeState(e, &v.GoalState)
}

func decodeTransitionDescription(d *Decoder, v *TransitionDescription) {
	decodeTransition(d, &v.Transition)
	decodeState(d, &v.StartState)
	decodeState(d, &v.GoalState)
}

// TransitionEventMsg describes lifecycle_msgs/msg/TransitionEvent.
var TransitionEventMsg = Type[TransitionEvent]{Name: "lifecycle_msgs/msg/TransitionEvent", Distros: AllDistros, Encode: encodeTransitionEvent, Decode: decodeTransitionEvent}

// TransitionEvent is lifecycle_msgs/msg/TransitionEvent.
type TransitionEvent struct {
	Timestamp  uint64     `json:"timestamp"` // Humble, Jazzy, Kilted
	Stamp      Time       `json:"stamp"`     // Lyrical
	Transition Transition `json:"transition"`
	StartState State      `json:"start_state"`
	GoalState  State      `json:"goal_state"`
}

func encodeTransitionEvent(e *Encoder, v *TransitionEvent) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(e.distro) {
		e.Uint64(v.Timestamp)
	}
	if Distros(1 << Lyrical).Has(e.distro) {
		encodeTime(e, &v.Stamp)
	}
	encodeTransition(e, &v.Transition)
	encodeState(e, &v.StartState)
	encodeState(e, &v.GoalState)
}

func decodeTransitionEvent(d *Decoder, v *TransitionEvent) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(d.distro) {
		v.Timestamp = d.Uint64()
	} else {
		setZero(&v.Timestamp)
	}
	if Distros(1 << Lyrical).Has(d.distro) {
		decodeTime(d, &v.Stamp)
	} else {
		setZero(&v.Stamp)
	}
	decodeTransition(d, &v.Transition)
	decodeState(d, &v.StartState)
	decodeState(d, &v.GoalState)
}

// ChangeStateSrv describes lifecycle_msgs/srv/ChangeState.
var ChangeStateSrv = Service[ChangeStateRequest, ChangeStateResponse]{
	Name:     "lifecycle_msgs/srv/ChangeState",
	Distros:  AllDistros,
	Request:  Type[ChangeStateRequest]{Name: "lifecycle_msgs/srv/ChangeState_Request", Distros: AllDistros, Encode: encodeChangeStateRequest, Decode: decodeChangeStateRequest},
	Response: Type[ChangeStateResponse]{Name: "lifecycle_msgs/srv/ChangeState_Response", Distros: AllDistros, Encode: encodeChangeStateResponse, Decode: decodeChangeStateResponse},
}

// ChangeStateRequest is lifecycle_msgs/srv/ChangeState_Request.
type ChangeStateRequest struct {
	Transition Transition `json:"transition"`
}

func encodeChangeStateRequest(e *Encoder, v *ChangeStateRequest) {
	encodeTransition(e, &v.Transition)
}

func decodeChangeStateRequest(d *Decoder, v *ChangeStateRequest) {
	decodeTransition(d, &v.Transition)
}

// ChangeStateResponse is lifecycle_msgs/srv/ChangeState_Response.
type ChangeStateResponse struct {
	Success bool `json:"success"`
}

func encodeChangeStateResponse(e *Encoder, v *ChangeStateResponse) {
	e.Bool(v.Success)
}

func decodeChangeStateResponse(d *Decoder, v *ChangeStateResponse) {
	v.Success = d.Bool()
}

// GetStateSrv describes lifecycle_msgs/srv/GetState.
var GetStateSrv = Service[GetStateRequest, GetStateResponse]{
	Name:     "lifecycle_msgs/srv/GetState",
	Distros:  AllDistros,
	Request:  Type[GetStateRequest]{Name: "lifecycle_msgs/srv/GetState_Request", Distros: AllDistros, Encode: encodeGetStateRequest, Decode: decodeGetStateRequest},
	Response: Type[GetStateResponse]{Name: "lifecycle_msgs/srv/GetState_Response", Distros: AllDistros, Encode: encodeGetStateResponse, Decode: decodeGetStateResponse},
}

// GetStateRequest is lifecycle_msgs/srv/GetState_Request.
type GetStateRequest struct {
}

func encodeGetStateRequest(e *Encoder, v *GetStateRequest) {
	e.Uint8(0)
}

func decodeGetStateRequest(d *Decoder, v *GetStateRequest) {
	d.Uint8()
}

// GetStateResponse is lifecycle_msgs/srv/GetState_Response.
type GetStateResponse struct {
	CurrentState State `json:"current_state"`
}

func encodeGetStateResponse(e *Encoder, v *GetStateResponse) {
	encodeState(e, &v.CurrentState)
}

func decodeGetStateResponse(d *Decoder, v *GetStateResponse) {
	decodeState(d, &v.CurrentState)
}

// GetAvailableStatesSrv describes lifecycle_msgs/srv/GetAvailableStates.
var GetAvailableStatesSrv = Service[GetAvailableStatesRequest, GetAvailableStatesResponse]{
	Name:     "lifecycle_msgs/srv/GetAvailableStates",
	Distros:  AllDistros,
	Request:  Type[GetAvailableStatesRequest]{Name: "lifecycle_msgs/srv/GetAvailableStates_Request", Distros: AllDistros, Encode: encodeGetAvailableStatesRequest, Decode: decodeGetAvailableStatesRequest},
	Response: Type[GetAvailableStatesResponse]{Name: "lifecycle_msgs/srv/GetAvailableStates_Response", Distros: AllDistros, Encode: encodeGetAvailableStatesResponse, Decode: decodeGetAvailableStatesResponse},
}

// GetAvailableStatesRequest is lifecycle_msgs/srv/GetAvailableStates_Request.
type GetAvailableStatesRequest struct {
}

func encodeGetAvailableStatesRequest(e *Encoder, v *GetAvailableStatesRequest) {
	e.Uint8(0)
}

func decodeGetAvailableStatesRequest(d *Decoder, v *GetAvailableStatesRequest) {
	d.Uint8()
}

// GetAvailableStatesResponse is lifecycle_msgs/srv/GetAvailableStates_Response.
type GetAvailableStatesResponse struct {
	AvailableStates []State `json:"available_states"`
}

func encodeGetAvailableStatesResponse(e *Encoder, v *GetAvailableStatesResponse) {
	e.Uint32(uint32(len(v.AvailableStates)))
	for i := range v.AvailableStates {
		encodeState(e, &v.AvailableStates[i])
	}
}

func decodeGetAvailableStatesResponse(d *Decoder, v *GetAvailableStatesResponse) {
	v.AvailableStates = resize(v.AvailableStates, d.Count(5))
	for i := range v.AvailableStates {
		decodeState(d, &v.AvailableStates[i])
	}
}

// GetAvailableTransitionsSrv describes lifecycle_msgs/srv/GetAvailableTransitions.
var GetAvailableTransitionsSrv = Service[GetAvailableTransitionsRequest, GetAvailableTransitionsResponse]{
	Name:     "lifecycle_msgs/srv/GetAvailableTransitions",
	Distros:  AllDistros,
	Request:  Type[GetAvailableTransitionsRequest]{Name: "lifecycle_msgs/srv/GetAvailableTransitions_Request", Distros: AllDistros, Encode: encodeGetAvailableTransitionsRequest, Decode: decodeGetAvailableTransitionsRequest},
	Response: Type[GetAvailableTransitionsResponse]{Name: "lifecycle_msgs/srv/GetAvailableTransitions_Response", Distros: AllDistros, Encode: encodeGetAvailableTransitionsResponse, Decode: decodeGetAvailableTransitionsResponse},
}

// GetAvailableTransitionsRequest is lifecycle_msgs/srv/GetAvailableTransitions_Request.
type GetAvailableTransitionsRequest struct {
}

func encodeGetAvailableTransitionsRequest(e *Encoder, v *GetAvailableTransitionsRequest) {
	e.Uint8(0)
}

func decodeGetAvailableTransitionsRequest(d *Decoder, v *GetAvailableTransitionsRequest) {
	d.Uint8()
}

// GetAvailableTransitionsResponse is lifecycle_msgs/srv/GetAvailableTransitions_Response.
type GetAvailableTransitionsResponse struct {
	AvailableTransitions []TransitionDescription `json:"available_transitions"`
}

func encodeGetAvailableTransitionsResponse(e *Encoder, v *GetAvailableTransitionsResponse) {
	e.Uint32(uint32(len(v.AvailableTransitions)))
	for i := range v.AvailableTransitions {
		encodeTransitionDescription(e, &v.AvailableTransitions[i])
	}
}

func decodeGetAvailableTransitionsResponse(d *Decoder, v *GetAvailableTransitionsResponse) {
	v.AvailableTransitions = resize(v.AvailableTransitions, d.Count(15))
	for i := range v.AvailableTransitions {
		decodeTransitionDescription(d, &v.AvailableTransitions[i])
	}
}

// LogMsg describes rcl_interfaces/msg/Log.
var LogMsg = Type[Log]{Name: "rcl_interfaces/msg/Log", Distros: AllDistros, Encode: encodeLog, Decode: decodeLog}

// Constants of rcl_interfaces/msg/Log.
const (
	LogDebug uint8 = 10
	LogInfo  uint8 = 20
	LogWarn  uint8 = 30
	LogError uint8 = 40
	LogFatal uint8 = 50
)

// Log is rcl_interfaces/msg/Log.
type Log struct {
	Stamp    Time   `json:"stamp"`
	Level    uint8  `json:"level"`
	Name     string `json:"name"`
	Msg      string `json:"msg"`
	File     string `json:"file"`
	Function string `json:"function"`
	Line     uint32 `json:"line"`
}

func encodeLog(e *Encoder, v *Log) {
	encodeTime(e, &v.Stamp)
	e.Uint8(v.Level)
	e.String(v.Name)
	e.String(v.Msg)
	e.String(v.File)
	e.String(v.Function)
	e.Uint32(v.Line)
}

func decodeLog(d *Decoder, v *Log) {
	decodeTime(d, &v.Stamp)
	v.Level = d.Uint8()
	d.StringInto(&v.Name)
	d.StringInto(&v.Msg)
	d.StringInto(&v.File)
	d.StringInto(&v.Function)
	v.Line = d.Uint32()
}

// ParameterTypeMsg describes rcl_interfaces/msg/ParameterType.
var ParameterTypeMsg = Type[ParameterType]{Name: "rcl_interfaces/msg/ParameterType", Distros: AllDistros, Encode: encodeParameterType, Decode: decodeParameterType}

// Constants of rcl_interfaces/msg/ParameterType.
const (
	ParameterNotSet       uint8 = 0
	ParameterBool         uint8 = 1
	ParameterInteger      uint8 = 2
	ParameterDouble       uint8 = 3
	ParameterString       uint8 = 4
	ParameterByteArray    uint8 = 5
	ParameterBoolArray    uint8 = 6
	ParameterIntegerArray uint8 = 7
	ParameterDoubleArray  uint8 = 8
	ParameterStringArray  uint8 = 9
)

// ParameterType is rcl_interfaces/msg/ParameterType.
type ParameterType struct {
}

func encodeParameterType(e *Encoder, v *ParameterType) {
	e.Uint8(0)
}

func decodeParameterType(d *Decoder, v *ParameterType) {
	d.Uint8()
}

// ParameterValueMsg describes rcl_interfaces/msg/ParameterValue.
var ParameterValueMsg = Type[ParameterValue]{Name: "rcl_interfaces/msg/ParameterValue", Distros: AllDistros, Encode: encodeParameterValue, Decode: decodeParameterValue}

// ParameterValue is rcl_interfaces/msg/ParameterValue.
type ParameterValue struct {
	Type              uint8     `json:"type"`
	BoolValue         bool      `json:"bool_value"`
	IntegerValue      int64     `json:"integer_value"`
	DoubleValue       float64   `json:"double_value"`
	StringValue       string    `json:"string_value"`
	ByteArrayValue    []byte    `json:"byte_array_value"`
	BoolArrayValue    []bool    `json:"bool_array_value"`
	IntegerArrayValue []int64   `json:"integer_array_value"`
	DoubleArrayValue  []float64 `json:"double_array_value"`
	StringArrayValue  []string  `json:"string_array_value"`
}

func encodeParameterValue(e *Encoder, v *ParameterValue) {
	e.Uint8(v.Type)
	e.Bool(v.BoolValue)
	e.Int64(v.IntegerValue)
	e.Float64(v.DoubleValue)
	e.String(v.StringValue)
	e.Uint32(uint32(len(v.ByteArrayValue)))
	e.Raw(v.ByteArrayValue)
	e.Uint32(uint32(len(v.BoolArrayValue)))
	for i := range v.BoolArrayValue {
		e.Bool(v.BoolArrayValue[i])
	}
	e.Uint32(uint32(len(v.IntegerArrayValue)))
	for i := range v.IntegerArrayValue {
		e.Int64(v.IntegerArrayValue[i])
	}
	e.Uint32(uint32(len(v.DoubleArrayValue)))
	for i := range v.DoubleArrayValue {
		e.Float64(v.DoubleArrayValue[i])
	}
	e.Uint32(uint32(len(v.StringArrayValue)))
	for i := range v.StringArrayValue {
		e.String(v.StringArrayValue[i])
	}
}

func decodeParameterValue(d *Decoder, v *ParameterValue) {
	v.Type = d.Uint8()
	v.BoolValue = d.Bool()
	v.IntegerValue = d.Int64()
	v.DoubleValue = d.Float64()
	d.StringInto(&v.StringValue)
	v.ByteArrayValue = resize(v.ByteArrayValue, d.Count(1))
	copy(v.ByteArrayValue, d.Raw(len(v.ByteArrayValue)))
	v.BoolArrayValue = resize(v.BoolArrayValue, d.Count(1))
	for i := range v.BoolArrayValue {
		v.BoolArrayValue[i] = d.Bool()
	}
	v.IntegerArrayValue = resize(v.IntegerArrayValue, d.Count(8))
	for i := range v.IntegerArrayValue {
		v.IntegerArrayValue[i] = d.Int64()
	}
	v.DoubleArrayValue = resize(v.DoubleArrayValue, d.Count(8))
	for i := range v.DoubleArrayValue {
		v.DoubleArrayValue[i] = d.Float64()
	}
	v.StringArrayValue = resize(v.StringArrayValue, d.Count(4))
	for i := range v.StringArrayValue {
		d.StringInto(&v.StringArrayValue[i])
	}
}

// ParameterMsg describes rcl_interfaces/msg/Parameter.
var ParameterMsg = Type[Parameter]{Name: "rcl_interfaces/msg/Parameter", Distros: AllDistros, Encode: encodeParameter, Decode: decodeParameter}

// Parameter is rcl_interfaces/msg/Parameter.
type Parameter struct {
	Name  string         `json:"name"`
	Value ParameterValue `json:"value"`
}

func encodeParameter(e *Encoder, v *Parameter) {
	e.String(v.Name)
	encodeParameterValue(e, &v.Value)
}

func decodeParameter(d *Decoder, v *Parameter) {
	d.StringInto(&v.Name)
	decodeParameterValue(d, &v.Value)
}

// ParameterEventMsg describes rcl_interfaces/msg/ParameterEvent.
var ParameterEventMsg = Type[ParameterEvent]{Name: "rcl_interfaces/msg/ParameterEvent", Distros: AllDistros, Encode: encodeParameterEvent, Decode: decodeParameterEvent}

// ParameterEvent is rcl_interfaces/msg/ParameterEvent.
type ParameterEvent struct {
	Stamp             Time        `json:"stamp"`
	Node              string      `json:"node"`
	NewParameters     []Parameter `json:"new_parameters"`
	ChangedParameters []Parameter `json:"changed_parameters"`
	DeletedParameters []Parameter `json:"deleted_parameters"`
}

func encodeParameterEvent(e *Encoder, v *ParameterEvent) {
	encodeTime(e, &v.Stamp)
	e.String(v.Node)
	e.Uint32(uint32(len(v.NewParameters)))
	for i := range v.NewParameters {
		encodeParameter(e, &v.NewParameters[i])
	}
	e.Uint32(uint32(len(v.ChangedParameters)))
	for i := range v.ChangedParameters {
		encodeParameter(e, &v.ChangedParameters[i])
	}
	e.Uint32(uint32(len(v.DeletedParameters)))
	for i := range v.DeletedParameters {
		encodeParameter(e, &v.DeletedParameters[i])
	}
}

func decodeParameterEvent(d *Decoder, v *ParameterEvent) {
	decodeTime(d, &v.Stamp)
	d.StringInto(&v.Node)
	v.NewParameters = resize(v.NewParameters, d.Count(46))
	for i := range v.NewParameters {
		decodeParameter(d, &v.NewParameters[i])
	}
	v.ChangedParameters = resize(v.ChangedParameters, d.Count(46))
	for i := range v.ChangedParameters {
		decodeParameter(d, &v.ChangedParameters[i])
	}
	v.DeletedParameters = resize(v.DeletedParameters, d.Count(46))
	for i := range v.DeletedParameters {
		decodeParameter(d, &v.DeletedParameters[i])
	}
}

// FloatingPointRangeMsg describes rcl_interfaces/msg/FloatingPointRange.
var FloatingPointRangeMsg = Type[FloatingPointRange]{Name: "rcl_interfaces/msg/FloatingPointRange", Distros: AllDistros, Encode: encodeFloatingPointRange, Decode: decodeFloatingPointRange}

// FloatingPointRange is rcl_interfaces/msg/FloatingPointRange.
type FloatingPointRange struct {
	FromValue float64 `json:"from_value"`
	ToValue   float64 `json:"to_value"`
	Step      float64 `json:"step"`
}

func encodeFloatingPointRange(e *Encoder, v *FloatingPointRange) {
	b := (*[24]byte)(e.extend(8, 24))
	putFloat64(b[0:], v.FromValue)
	putFloat64(b[8:], v.ToValue)
	putFloat64(b[16:], v.Step)
}

func decodeFloatingPointRange(d *Decoder, v *FloatingPointRange) {
	b := (*[24]byte)(d.words(8, 24))
	v.FromValue = getFloat64(b[0:])
	v.ToValue = getFloat64(b[8:])
	v.Step = getFloat64(b[16:])
}

// IntegerRangeMsg describes rcl_interfaces/msg/IntegerRange.
var IntegerRangeMsg = Type[IntegerRange]{Name: "rcl_interfaces/msg/IntegerRange", Distros: AllDistros, Encode: encodeIntegerRange, Decode: decodeIntegerRange}

// IntegerRange is rcl_interfaces/msg/IntegerRange.
type IntegerRange struct {
	FromValue int64  `json:"from_value"`
	ToValue   int64  `json:"to_value"`
	Step      uint64 `json:"step"`
}

func encodeIntegerRange(e *Encoder, v *IntegerRange) {
	e.Int64(v.FromValue)
	e.Int64(v.ToValue)
	e.Uint64(v.Step)
}

func decodeIntegerRange(d *Decoder, v *IntegerRange) {
	v.FromValue = d.Int64()
	v.ToValue = d.Int64()
	v.Step = d.Uint64()
}

// ParameterDescriptorMsg describes rcl_interfaces/msg/ParameterDescriptor.
var ParameterDescriptorMsg = Type[ParameterDescriptor]{Name: "rcl_interfaces/msg/ParameterDescriptor", Distros: AllDistros, Encode: encodeParameterDescriptor, Decode: decodeParameterDescriptor}

// ParameterDescriptor is rcl_interfaces/msg/ParameterDescriptor.
type ParameterDescriptor struct {
	Name                  string               `json:"name"`
	Type                  uint8                `json:"type"`
	Description           string               `json:"description"`
	AdditionalConstraints string               `json:"additional_constraints"`
	ReadOnly              bool                 `json:"read_only"`
	DynamicTyping         bool                 `json:"dynamic_typing"`
	FloatingPointRange    []FloatingPointRange `json:"floating_point_range"`
	IntegerRange          []IntegerRange       `json:"integer_range"`
}

func encodeParameterDescriptor(e *Encoder, v *ParameterDescriptor) {
	e.String(v.Name)
	e.Uint8(v.Type)
	e.String(v.Description)
	e.String(v.AdditionalConstraints)
	e.Bool(v.ReadOnly)
	e.Bool(v.DynamicTyping)
	e.Uint32(uint32(len(v.FloatingPointRange)))
	for i := range v.FloatingPointRange {
		encodeFloatingPointRange(e, &v.FloatingPointRange[i])
	}
	e.Uint32(uint32(len(v.IntegerRange)))
	for i := range v.IntegerRange {
		encodeIntegerRange(e, &v.IntegerRange[i])
	}
}

func decodeParameterDescriptor(d *Decoder, v *ParameterDescriptor) {
	d.StringInto(&v.Name)
	v.Type = d.Uint8()
	d.StringInto(&v.Description)
	d.StringInto(&v.AdditionalConstraints)
	v.ReadOnly = d.Bool()
	v.DynamicTyping = d.Bool()
	v.FloatingPointRange = resize(v.FloatingPointRange, d.Count(24))
	for i := range v.FloatingPointRange {
		decodeFloatingPointRange(d, &v.FloatingPointRange[i])
	}
	v.IntegerRange = resize(v.IntegerRange, d.Count(24))
	for i := range v.IntegerRange {
		decodeIntegerRange(d, &v.IntegerRange[i])
	}
}

// SetParametersResultMsg describes rcl_interfaces/msg/SetParametersResult.
var SetParametersResultMsg = Type[SetParametersResult]{Name: "rcl_interfaces/msg/SetParametersResult", Distros: AllDistros, Encode: encodeSetParametersResult, Decode: decodeSetParametersResult}

// SetParametersResult is rcl_interfaces/msg/SetParametersResult.
type SetParametersResult struct {
	Successful bool   `json:"successful"`
	Reason     string `json:"reason"`
}

func encodeSetParametersResult(e *Encoder, v *SetParametersResult) {
	e.Bool(v.Successful)
	e.String(v.Reason)
}

func decodeSetParametersResult(d *Decoder, v *SetParametersResult) {
	v.Successful = d.Bool()
	d.StringInto(&v.Reason)
}

// ListParametersResultMsg describes rcl_interfaces/msg/ListParametersResult.
var ListParametersResultMsg = Type[ListParametersResult]{Name: "rcl_interfaces/msg/ListParametersResult", Distros: AllDistros, Encode: encodeListParametersResult, Decode: decodeListParametersResult}

// ListParametersResult is rcl_interfaces/msg/ListParametersResult.
type ListParametersResult struct {
	Names    []string `json:"names"`
	Prefixes []string `json:"prefixes"`
}

func encodeListParametersResult(e *Encoder, v *ListParametersResult) {
	e.Uint32(uint32(len(v.Names)))
	for i := range v.Names {
		e.String(v.Names[i])
	}
	e.Uint32(uint32(len(v.Prefixes)))
	for i := range v.Prefixes {
		e.String(v.Prefixes[i])
	}
}

func decodeListParametersResult(d *Decoder, v *ListParametersResult) {
	v.Names = resize(v.Names, d.Count(4))
	for i := range v.Names {
		d.StringInto(&v.Names[i])
	}
	v.Prefixes = resize(v.Prefixes, d.Count(4))
	for i := range v.Prefixes {
		d.StringInto(&v.Prefixes[i])
	}
}

// GetParametersSrv describes rcl_interfaces/srv/GetParameters.
var GetParametersSrv = Service[GetParametersRequest, GetParametersResponse]{
	Name:     "rcl_interfaces/srv/GetParameters",
	Distros:  AllDistros,
	Request:  Type[GetParametersRequest]{Name: "rcl_interfaces/srv/GetParameters_Request", Distros: AllDistros, Encode: encodeGetParametersRequest, Decode: decodeGetParametersRequest},
	Response: Type[GetParametersResponse]{Name: "rcl_interfaces/srv/GetParameters_Response", Distros: AllDistros, Encode: encodeGetParametersResponse, Decode: decodeGetParametersResponse},
}

// GetParametersRequest is rcl_interfaces/srv/GetParameters_Request.
type GetParametersRequest struct {
	Names []string `json:"names"`
}

func encodeGetParametersRequest(e *Encoder, v *GetParametersRequest) {
	e.Uint32(uint32(len(v.Names)))
	for i := range v.Names {
		e.String(v.Names[i])
	}
}

func decodeGetParametersRequest(d *Decoder, v *GetParametersRequest) {
	v.Names = resize(v.Names, d.Count(4))
	for i := range v.Names {
		d.StringInto(&v.Names[i])
	}
}

// GetParametersResponse is rcl_interfaces/srv/GetParameters_Response.
type GetParametersResponse struct {
	Values []ParameterValue `json:"values"`
}

func encodeGetParametersResponse(e *Encoder, v *GetParametersResponse) {
	e.Uint32(uint32(len(v.Values)))
	for i := range v.Values {
		encodeParameterValue(e, &v.Values[i])
	}
}

func decodeGetParametersResponse(d *Decoder, v *GetParametersResponse) {
	v.Values = resize(v.Values, d.Count(42))
	for i := range v.Values {
		decodeParameterValue(d, &v.Values[i])
	}
}

// GetParameterTypesSrv describes rcl_interfaces/srv/GetParameterTypes.
var GetParameterTypesSrv = Service[GetParameterTypesRequest, GetParameterTypesResponse]{
	Name:     "rcl_interfaces/srv/GetParameterTypes",
	Distros:  AllDistros,
	Request:  Type[GetParameterTypesRequest]{Name: "rcl_interfaces/srv/GetParameterTypes_Request", Distros: AllDistros, Encode: encodeGetParameterTypesRequest, Decode: decodeGetParameterTypesRequest},
	Response: Type[GetParameterTypesResponse]{Name: "rcl_interfaces/srv/GetParameterTypes_Response", Distros: AllDistros, Encode: encodeGetParameterTypesResponse, Decode: decodeGetParameterTypesResponse},
}

// GetParameterTypesRequest is rcl_interfaces/srv/GetParameterTypes_Request.
type GetParameterTypesRequest struct {
	Names []string `json:"names"`
}

func encodeGetParameterTypesRequest(e *Encoder, v *GetParameterTypesRequest) {
	e.Uint32(uint32(len(v.Names)))
	for i := range v.Names {
		e.String(v.Names[i])
	}
}

func decodeGetParameterTypesRequest(d *Decoder, v *GetParameterTypesRequest) {
	v.Names = resize(v.Names, d.Count(4))
	for i := range v.Names {
		d.StringInto(&v.Names[i])
	}
}

// GetParameterTypesResponse is rcl_interfaces/srv/GetParameterTypes_Response.
type GetParameterTypesResponse struct {
	Types []uint8 `json:"types"`
}

func encodeGetParameterTypesResponse(e *Encoder, v *GetParameterTypesResponse) {
	e.Uint32(uint32(len(v.Types)))
	e.Raw(v.Types)
}

func decodeGetParameterTypesResponse(d *Decoder, v *GetParameterTypesResponse) {
	v.Types = resize(v.Types, d.Count(1))
	copy(v.Types, d.Raw(len(v.Types)))
}

// ListParametersSrv describes rcl_interfaces/srv/ListParameters.
var ListParametersSrv = Service[ListParametersRequest, ListParametersResponse]{
	Name:     "rcl_interfaces/srv/ListParameters",
	Distros:  AllDistros,
	Request:  Type[ListParametersRequest]{Name: "rcl_interfaces/srv/ListParameters_Request", Distros: AllDistros, Encode: encodeListParametersRequest, Decode: decodeListParametersRequest},
	Response: Type[ListParametersResponse]{Name: "rcl_interfaces/srv/ListParameters_Response", Distros: AllDistros, Encode: encodeListParametersResponse, Decode: decodeListParametersResponse},
}

// ListParametersRequest is rcl_interfaces/srv/ListParameters_Request.
type ListParametersRequest struct {
	Prefixes []string `json:"prefixes"`
	Depth    uint64   `json:"depth"`
}

func encodeListParametersRequest(e *Encoder, v *ListParametersRequest) {
	e.Uint32(uint32(len(v.Prefixes)))
	for i := range v.Prefixes {
		e.String(v.Prefixes[i])
	}
	e.Uint64(v.Depth)
}

func decodeListParametersRequest(d *Decoder, v *ListParametersRequest) {
	v.Prefixes = resize(v.Prefixes, d.Count(4))
	for i := range v.Prefixes {
		d.StringInto(&v.Prefixes[i])
	}
	v.Depth = d.Uint64()
}

// ListParametersResponse is rcl_interfaces/srv/ListParameters_Response.
type ListParametersResponse struct {
	Result ListParametersResult `json:"result"`
}

func encodeListParametersResponse(e *Encoder, v *ListParametersResponse) {
	encodeListParametersResult(e, &v.Result)
}

func decodeListParametersResponse(d *Decoder, v *ListParametersResponse) {
	decodeListParametersResult(d, &v.Result)
}

// DescribeParametersSrv describes rcl_interfaces/srv/DescribeParameters.
var DescribeParametersSrv = Service[DescribeParametersRequest, DescribeParametersResponse]{
	Name:     "rcl_interfaces/srv/DescribeParameters",
	Distros:  AllDistros,
	Request:  Type[DescribeParametersRequest]{Name: "rcl_interfaces/srv/DescribeParameters_Request", Distros: AllDistros, Encode: encodeDescribeParametersRequest, Decode: decodeDescribeParametersRequest},
	Response: Type[DescribeParametersResponse]{Name: "rcl_interfaces/srv/DescribeParameters_Response", Distros: AllDistros, Encode: encodeDescribeParametersResponse, Decode: decodeDescribeParametersResponse},
}

// DescribeParametersRequest is rcl_interfaces/srv/DescribeParameters_Request.
type DescribeParametersRequest struct {
	Names []string `json:"names"`
}

func encodeDescribeParametersRequest(e *Encoder, v *DescribeParametersRequest) {
	e.Uint32(uint32(len(v.Names)))
	for i := range v.Names {
		e.String(v.Names[i])
	}
}

func decodeDescribeParametersRequest(d *Decoder, v *DescribeParametersRequest) {
	v.Names = resize(v.Names, d.Count(4))
	for i := range v.Names {
		d.StringInto(&v.Names[i])
	}
}

// DescribeParametersResponse is rcl_interfaces/srv/DescribeParameters_Response.
type DescribeParametersResponse struct {
	Descriptors []ParameterDescriptor `json:"descriptors"`
}

func encodeDescribeParametersResponse(e *Encoder, v *DescribeParametersResponse) {
	e.Uint32(uint32(len(v.Descriptors)))
	for i := range v.Descriptors {
		encodeParameterDescriptor(e, &v.Descriptors[i])
	}
}

func decodeDescribeParametersResponse(d *Decoder, v *DescribeParametersResponse) {
	v.Descriptors = resize(v.Descriptors, d.Count(23))
	for i := range v.Descriptors {
		decodeParameterDescriptor(d, &v.Descriptors[i])
	}
}

// SetParametersSrv describes rcl_interfaces/srv/SetParameters.
var SetParametersSrv = Service[SetParametersRequest, SetParametersResponse]{
	Name:     "rcl_interfaces/srv/SetParameters",
	Distros:  AllDistros,
	Request:  Type[SetParametersRequest]{Name: "rcl_interfaces/srv/SetParameters_Request", Distros: AllDistros, Encode: encodeSetParametersRequest, Decode: decodeSetParametersRequest},
	Response: Type[SetParametersResponse]{Name: "rcl_interfaces/srv/SetParameters_Response", Distros: AllDistros, Encode: encodeSetParametersResponse, Decode: decodeSetParametersResponse},
}

// SetParametersRequest is rcl_interfaces/srv/SetParameters_Request.
type SetParametersRequest struct {
	Parameters []Parameter `json:"parameters"`
}

func encodeSetParametersRequest(e *Encoder, v *SetParametersRequest) {
	e.Uint32(uint32(len(v.Parameters)))
	for i := range v.Parameters {
		encodeParameter(e, &v.Parameters[i])
	}
}

func decodeSetParametersRequest(d *Decoder, v *SetParametersRequest) {
	v.Parameters = resize(v.Parameters, d.Count(46))
	for i := range v.Parameters {
		decodeParameter(d, &v.Parameters[i])
	}
}

// SetParametersResponse is rcl_interfaces/srv/SetParameters_Response.
type SetParametersResponse struct {
	Results []SetParametersResult `json:"results"`
}

func encodeSetParametersResponse(e *Encoder, v *SetParametersResponse) {
	e.Uint32(uint32(len(v.Results)))
	for i := range v.Results {
		encodeSetParametersResult(e, &v.Results[i])
	}
}

func decodeSetParametersResponse(d *Decoder, v *SetParametersResponse) {
	v.Results = resize(v.Results, d.Count(5))
	for i := range v.Results {
		decodeSetParametersResult(d, &v.Results[i])
	}
}

// SetParametersAtomicallySrv describes rcl_interfaces/srv/SetParametersAtomically.
var SetParametersAtomicallySrv = Service[SetParametersAtomicallyRequest, SetParametersAtomicallyResponse]{
	Name:     "rcl_interfaces/srv/SetParametersAtomically",
	Distros:  AllDistros,
	Request:  Type[SetParametersAtomicallyRequest]{Name: "rcl_interfaces/srv/SetParametersAtomically_Request", Distros: AllDistros, Encode: encodeSetParametersAtomicallyRequest, Decode: decodeSetParametersAtomicallyRequest},
	Response: Type[SetParametersAtomicallyResponse]{Name: "rcl_interfaces/srv/SetParametersAtomically_Response", Distros: AllDistros, Encode: encodeSetParametersAtomicallyResponse, Decode: decodeSetParametersAtomicallyResponse},
}

// SetParametersAtomicallyRequest is rcl_interfaces/srv/SetParametersAtomically_Request.
type SetParametersAtomicallyRequest struct {
	Parameters []Parameter `json:"parameters"`
}

func encodeSetParametersAtomicallyRequest(e *Encoder, v *SetParametersAtomicallyRequest) {
	e.Uint32(uint32(len(v.Parameters)))
	for i := range v.Parameters {
		encodeParameter(e, &v.Parameters[i])
	}
}

func decodeSetParametersAtomicallyRequest(d *Decoder, v *SetParametersAtomicallyRequest) {
	v.Parameters = resize(v.Parameters, d.Count(46))
	for i := range v.Parameters {
		decodeParameter(d, &v.Parameters[i])
	}
}

// SetParametersAtomicallyResponse is rcl_interfaces/srv/SetParametersAtomically_Response.
type SetParametersAtomicallyResponse struct {
	Result SetParametersResult `json:"result"`
}

func encodeSetParametersAtomicallyResponse(e *Encoder, v *SetParametersAtomicallyResponse) {
	encodeSetParametersResult(e, &v.Result)
}

func decodeSetParametersAtomicallyResponse(d *Decoder, v *SetParametersAtomicallyResponse) {
	decodeSetParametersResult(d, &v.Result)
}

// GidMsg describes rmw_dds_common/msg/Gid.
var GidMsg = Type[Gid]{Name: "rmw_dds_common/msg/Gid", Distros: AllDistros, Encode: encodeGid, Decode: decodeGid}

// NodeEntitiesInfoMsg describes rmw_dds_common/msg/NodeEntitiesInfo.
var NodeEntitiesInfoMsg = Type[NodeEntitiesInfo]{Name: "rmw_dds_common/msg/NodeEntitiesInfo", Distros: AllDistros, Encode: encodeNodeEntitiesInfo, Decode: decodeNodeEntitiesInfo}

// NodeEntitiesInfo is rmw_dds_common/msg/NodeEntitiesInfo.
type NodeEntitiesInfo struct {
	NodeNamespace string `json:"node_namespace"`
	NodeName      string `json:"node_name"`
	ReaderGidSeq  []Gid  `json:"reader_gid_seq"`
	WriterGidSeq  []Gid  `json:"writer_gid_seq"`
}

func encodeNodeEntitiesInfo(e *Encoder, v *NodeEntitiesInfo) {
	e.String(v.NodeNamespace)
	e.String(v.NodeName)
	e.Uint32(uint32(len(v.ReaderGidSeq)))
	for i := range v.ReaderGidSeq {
		encodeGid(e, &v.ReaderGidSeq[i])
	}
	e.Uint32(uint32(len(v.WriterGidSeq)))
	for i := range v.WriterGidSeq {
		encodeGid(e, &v.WriterGidSeq[i])
	}
}

func decodeNodeEntitiesInfo(d *Decoder, v *NodeEntitiesInfo) {
	d.StringInto(&v.NodeNamespace)
	d.StringInto(&v.NodeName)
	v.ReaderGidSeq = resize(v.ReaderGidSeq, d.Count(16))
	for i := range v.ReaderGidSeq {
		decodeGid(d, &v.ReaderGidSeq[i])
	}
	v.WriterGidSeq = resize(v.WriterGidSeq, d.Count(16))
	for i := range v.WriterGidSeq {
		decodeGid(d, &v.WriterGidSeq[i])
	}
}

// ParticipantEntitiesInfoMsg describes rmw_dds_common/msg/ParticipantEntitiesInfo.
var ParticipantEntitiesInfoMsg = Type[ParticipantEntitiesInfo]{Name: "rmw_dds_common/msg/ParticipantEntitiesInfo", Distros: AllDistros, Encode: encodeParticipantEntitiesInfo, Decode: decodeParticipantEntitiesInfo}

// ParticipantEntitiesInfo is rmw_dds_common/msg/ParticipantEntitiesInfo.
type ParticipantEntitiesInfo struct {
	Gid                 Gid                `json:"gid"`
	NodeEntitiesInfoSeq []NodeEntitiesInfo `json:"node_entities_info_seq"`
}

func encodeParticipantEntitiesInfo(e *Encoder, v *ParticipantEntitiesInfo) {
	encodeGid(e, &v.Gid)
	e.Uint32(uint32(len(v.NodeEntitiesInfoSeq)))
	for i := range v.NodeEntitiesInfoSeq {
		encodeNodeEntitiesInfo(e, &v.NodeEntitiesInfoSeq[i])
	}
}

func decodeParticipantEntitiesInfo(d *Decoder, v *ParticipantEntitiesInfo) {
	decodeGid(d, &v.Gid)
	v.NodeEntitiesInfoSeq = resize(v.NodeEntitiesInfoSeq, d.Count(16))
	for i := range v.NodeEntitiesInfoSeq {
		decodeNodeEntitiesInfo(d, &v.NodeEntitiesInfoSeq[i])
	}
}
