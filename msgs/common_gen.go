// Code generated from internal/schema/builtin by go generate. DO NOT EDIT.

package msgs

// TimeMsg describes builtin_interfaces/msg/Time.
var TimeMsg = Type[Time]{Name: "builtin_interfaces/msg/Time", Distros: AllDistros, Encode: encodeTime, Decode: decodeTime}

// DurationMsg describes builtin_interfaces/msg/Duration.
var DurationMsg = Type[Duration]{Name: "builtin_interfaces/msg/Duration", Distros: AllDistros, Encode: encodeDuration, Decode: decodeDuration}

// UUIDMsg describes unique_identifier_msgs/msg/UUID.
var UUIDMsg = Type[UUID]{Name: "unique_identifier_msgs/msg/UUID", Distros: AllDistros, Encode: encodeUUID, Decode: decodeUUID}

// HeaderMsg describes std_msgs/msg/Header.
var HeaderMsg = Type[Header]{Name: "std_msgs/msg/Header", Distros: AllDistros, Encode: encodeHeader, Decode: decodeHeader}

// Header is std_msgs/msg/Header.
type Header struct {
	Stamp   Time   `json:"stamp"`
	FrameID string `json:"frame_id"`
}

func encodeHeader(e *Encoder, v *Header) {
	encodeTime(e, &v.Stamp)
	e.String(v.FrameID)
}

func decodeHeader(d *Decoder, v *Header) {
	decodeTime(d, &v.Stamp)
	d.StringInto(&v.FrameID)
}

// EmptyMsg describes std_msgs/msg/Empty.
var EmptyMsg = Type[Empty]{Name: "std_msgs/msg/Empty", Distros: AllDistros, Encode: encodeEmpty, Decode: decodeEmpty}

// Empty is std_msgs/msg/Empty.
type Empty struct {
}

func encodeEmpty(e *Encoder, v *Empty) {
	e.Uint8(0)
}

func decodeEmpty(d *Decoder, v *Empty) {
	d.Uint8()
}

// StringMsg describes std_msgs/msg/String.
var StringMsg = Type[String]{Name: "std_msgs/msg/String", Distros: AllDistros, Encode: encodeString, Decode: decodeString}

// String is std_msgs/msg/String.
type String struct {
	Data string `json:"data"`
}

func encodeString(e *Encoder, v *String) {
	e.String(v.Data)
}

func decodeString(d *Decoder, v *String) {
	d.StringInto(&v.Data)
}

// BoolMsg describes std_msgs/msg/Bool.
var BoolMsg = Type[Bool]{Name: "std_msgs/msg/Bool", Distros: AllDistros, Encode: encodeBool, Decode: decodeBool}

// Bool is std_msgs/msg/Bool.
type Bool struct {
	Data bool `json:"data"`
}

func encodeBool(e *Encoder, v *Bool) {
	e.Bool(v.Data)
}

func decodeBool(d *Decoder, v *Bool) {
	v.Data = d.Bool()
}

// Int32Msg describes std_msgs/msg/Int32.
var Int32Msg = Type[Int32]{Name: "std_msgs/msg/Int32", Distros: AllDistros, Encode: encodeInt32, Decode: decodeInt32}

// Int32 is std_msgs/msg/Int32.
type Int32 struct {
	Data int32 `json:"data"`
}

func encodeInt32(e *Encoder, v *Int32) {
	e.Int32(v.Data)
}

func decodeInt32(d *Decoder, v *Int32) {
	v.Data = d.Int32()
}

// Float32Msg describes std_msgs/msg/Float32.
var Float32Msg = Type[Float32]{Name: "std_msgs/msg/Float32", Distros: AllDistros, Encode: encodeFloat32, Decode: decodeFloat32}

// Float32 is std_msgs/msg/Float32.
type Float32 struct {
	Data float32 `json:"data"`
}

func encodeFloat32(e *Encoder, v *Float32) {
	e.Float32(v.Data)
}

func decodeFloat32(d *Decoder, v *Float32) {
	v.Data = d.Float32()
}

// Float64Msg describes std_msgs/msg/Float64.
var Float64Msg = Type[Float64]{Name: "std_msgs/msg/Float64", Distros: AllDistros, Encode: encodeFloat64, Decode: decodeFloat64}

// Float64 is std_msgs/msg/Float64.
type Float64 struct {
	Data float64 `json:"data"`
}

func encodeFloat64(e *Encoder, v *Float64) {
	e.Float64(v.Data)
}

func decodeFloat64(d *Decoder, v *Float64) {
	v.Data = d.Float64()
}

// EmptySrv describes std_srvs/srv/Empty.
var EmptySrv = Service[EmptyRequest, EmptyResponse]{
	Name:     "std_srvs/srv/Empty",
	Distros:  AllDistros,
	Request:  Type[EmptyRequest]{Name: "std_srvs/srv/Empty_Request", Distros: AllDistros, Encode: encodeEmptyRequest, Decode: decodeEmptyRequest},
	Response: Type[EmptyResponse]{Name: "std_srvs/srv/Empty_Response", Distros: AllDistros, Encode: encodeEmptyResponse, Decode: decodeEmptyResponse},
}

// EmptyRequest is std_srvs/srv/Empty_Request.
type EmptyRequest struct {
}

func encodeEmptyRequest(e *Encoder, v *EmptyRequest) {
	e.Uint8(0)
}

func decodeEmptyRequest(d *Decoder, v *EmptyRequest) {
	d.Uint8()
}

// EmptyResponse is std_srvs/srv/Empty_Response.
type EmptyResponse struct {
}

func encodeEmptyResponse(e *Encoder, v *EmptyResponse) {
	e.Uint8(0)
}

func decodeEmptyResponse(d *Decoder, v *EmptyResponse) {
	d.Uint8()
}

// TriggerSrv describes std_srvs/srv/Trigger.
var TriggerSrv = Service[TriggerRequest, TriggerResponse]{
	Name:     "std_srvs/srv/Trigger",
	Distros:  AllDistros,
	Request:  Type[TriggerRequest]{Name: "std_srvs/srv/Trigger_Request", Distros: AllDistros, Encode: encodeTriggerRequest, Decode: decodeTriggerRequest},
	Response: Type[TriggerResponse]{Name: "std_srvs/srv/Trigger_Response", Distros: AllDistros, Encode: encodeTriggerResponse, Decode: decodeTriggerResponse},
}

// TriggerRequest is std_srvs/srv/Trigger_Request.
type TriggerRequest struct {
}

func encodeTriggerRequest(e *Encoder, v *TriggerRequest) {
	e.Uint8(0)
}

func decodeTriggerRequest(d *Decoder, v *TriggerRequest) {
	d.Uint8()
}

// TriggerResponse is std_srvs/srv/Trigger_Response.
type TriggerResponse struct {
	Success bool   `json:"success"`
	Message string `json:"message"`
}

func encodeTriggerResponse(e *Encoder, v *TriggerResponse) {
	e.Bool(v.Success)
	e.String(v.Message)
}

func decodeTriggerResponse(d *Decoder, v *TriggerResponse) {
	v.Success = d.Bool()
	d.StringInto(&v.Message)
}

// SetBoolSrv describes std_srvs/srv/SetBool.
var SetBoolSrv = Service[SetBoolRequest, SetBoolResponse]{
	Name:     "std_srvs/srv/SetBool",
	Distros:  AllDistros,
	Request:  Type[SetBoolRequest]{Name: "std_srvs/srv/SetBool_Request", Distros: AllDistros, Encode: encodeSetBoolRequest, Decode: decodeSetBoolRequest},
	Response: Type[SetBoolResponse]{Name: "std_srvs/srv/SetBool_Response", Distros: AllDistros, Encode: encodeSetBoolResponse, Decode: decodeSetBoolResponse},
}

// SetBoolRequest is std_srvs/srv/SetBool_Request.
type SetBoolRequest struct {
	Data bool `json:"data"`
}

func encodeSetBoolRequest(e *Encoder, v *SetBoolRequest) {
	e.Bool(v.Data)
}

func decodeSetBoolRequest(d *Decoder, v *SetBoolRequest) {
	v.Data = d.Bool()
}

// SetBoolResponse is std_srvs/srv/SetBool_Response.
type SetBoolResponse struct {
	Success bool   `json:"success"`
	Message string `json:"message"`
}

func encodeSetBoolResponse(e *Encoder, v *SetBoolResponse) {
	e.Bool(v.Success)
	e.String(v.Message)
}

func decodeSetBoolResponse(d *Decoder, v *SetBoolResponse) {
	v.Success = d.Bool()
	d.StringInto(&v.Message)
}

// PointMsg describes geometry_msgs/msg/Point.
var PointMsg = Type[Point]{Name: "geometry_msgs/msg/Point", Distros: AllDistros, Encode: encodePoint, Decode: decodePoint}

// Point is geometry_msgs/msg/Point.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

func encodePoint(e *Encoder, v *Point) {
	b := (*[24]byte)(e.extend(8, 24))
	putFloat64(b[0:], v.X)
	putFloat64(b[8:], v.Y)
	putFloat64(b[16:], v.Z)
}

func decodePoint(d *Decoder, v *Point) {
	b := (*[24]byte)(d.words(8, 24))
	v.X = getFloat64(b[0:])
	v.Y = getFloat64(b[8:])
	v.Z = getFloat64(b[16:])
}

// Vector3Msg describes geometry_msgs/msg/Vector3.
var Vector3Msg = Type[Vector3]{Name: "geometry_msgs/msg/Vector3", Distros: AllDistros, Encode: encodeVector3, Decode: decodeVector3}

// Vector3 is geometry_msgs/msg/Vector3.
type Vector3 struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

func encodeVector3(e *Encoder, v *Vector3) {
	b := (*[24]byte)(e.extend(8, 24))
	putFloat64(b[0:], v.X)
	putFloat64(b[8:], v.Y)
	putFloat64(b[16:], v.Z)
}

func decodeVector3(d *Decoder, v *Vector3) {
	b := (*[24]byte)(d.words(8, 24))
	v.X = getFloat64(b[0:])
	v.Y = getFloat64(b[8:])
	v.Z = getFloat64(b[16:])
}

// QuaternionMsg describes geometry_msgs/msg/Quaternion.
var QuaternionMsg = Type[Quaternion]{Name: "geometry_msgs/msg/Quaternion", Distros: AllDistros, Encode: encodeQuaternion, Decode: decodeQuaternion}

// Quaternion is geometry_msgs/msg/Quaternion.
type Quaternion struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
	W float64 `json:"w"`
}

func encodeQuaternion(e *Encoder, v *Quaternion) {
	b := (*[32]byte)(e.extend(8, 32))
	putFloat64(b[0:], v.X)
	putFloat64(b[8:], v.Y)
	putFloat64(b[16:], v.Z)
	putFloat64(b[24:], v.W)
}

func decodeQuaternion(d *Decoder, v *Quaternion) {
	b := (*[32]byte)(d.words(8, 32))
	v.X = getFloat64(b[0:])
	v.Y = getFloat64(b[8:])
	v.Z = getFloat64(b[16:])
	v.W = getFloat64(b[24:])
}

// PoseMsg describes geometry_msgs/msg/Pose.
var PoseMsg = Type[Pose]{Name: "geometry_msgs/msg/Pose", Distros: AllDistros, Encode: encodePose, Decode: decodePose}

// Pose is geometry_msgs/msg/Pose.
type Pose struct {
	Position    Point      `json:"position"`
	Orientation Quaternion `json:"orientation"`
}

func encodePose(e *Encoder, v *Pose) {
	b := (*[56]byte)(e.extend(8, 56))
	putFloat64(b[0:], v.Position.X)
	putFloat64(b[8:], v.Position.Y)
	putFloat64(b[16:], v.Position.Z)
	putFloat64(b[24:], v.Orientation.X)
	putFloat64(b[32:], v.Orientation.Y)
	putFloat64(b[40:], v.Orientation.Z)
	putFloat64(b[48:], v.Orientation.W)
}

func decodePose(d *Decoder, v *Pose) {
	b := (*[56]byte)(d.words(8, 56))
	v.Position.X = getFloat64(b[0:])
	v.Position.Y = getFloat64(b[8:])
	v.Position.Z = getFloat64(b[16:])
	v.Orientation.X = getFloat64(b[24:])
	v.Orientation.Y = getFloat64(b[32:])
	v.Orientation.Z = getFloat64(b[40:])
	v.Orientation.W = getFloat64(b[48:])
}

// PoseStampedMsg describes geometry_msgs/msg/PoseStamped.
var PoseStampedMsg = Type[PoseStamped]{Name: "geometry_msgs/msg/PoseStamped", Distros: AllDistros, Encode: encodePoseStamped, Decode: decodePoseStamped}

// PoseStamped is geometry_msgs/msg/PoseStamped.
type PoseStamped struct {
	Header Header `json:"header"`
	Pose   Pose   `json:"pose"`
}

func encodePoseStamped(e *Encoder, v *PoseStamped) {
	encodeHeader(e, &v.Header)
	encodePose(e, &v.Pose)
}

func decodePoseStamped(d *Decoder, v *PoseStamped) {
	decodeHeader(d, &v.Header)
	decodePose(d, &v.Pose)
}

// PoseWithCovarianceMsg describes geometry_msgs/msg/PoseWithCovariance.
var PoseWithCovarianceMsg = Type[PoseWithCovariance]{Name: "geometry_msgs/msg/PoseWithCovariance", Distros: AllDistros, Encode: encodePoseWithCovariance, Decode: decodePoseWithCovariance}

// PoseWithCovariance is geometry_msgs/msg/PoseWithCovariance.
type PoseWithCovariance struct {
	Pose       Pose        `json:"pose"`
	Covariance [36]float64 `json:"covariance"`
}

func encodePoseWithCovariance(e *Encoder, v *PoseWithCovariance) {
	encodePose(e, &v.Pose)
	for i := range v.Covariance {
		e.Float64(v.Covariance[i])
	}
}

func decodePoseWithCovariance(d *Decoder, v *PoseWithCovariance) {
	decodePose(d, &v.Pose)
	for i := range v.Covariance {
		v.Covariance[i] = d.Float64()
	}
}

// PoseWithCovarianceStampedMsg describes geometry_msgs/msg/PoseWithCovarianceStamped.
var PoseWithCovarianceStampedMsg = Type[PoseWithCovarianceStamped]{Name: "geometry_msgs/msg/PoseWithCovarianceStamped", Distros: AllDistros, Encode: encodePoseWithCovarianceStamped, Decode: decodePoseWithCovarianceStamped}

// PoseWithCovarianceStamped is geometry_msgs/msg/PoseWithCovarianceStamped.
type PoseWithCovarianceStamped struct {
	Header Header             `json:"header"`
	Pose   PoseWithCovariance `json:"pose"`
}

func encodePoseWithCovarianceStamped(e *Encoder, v *PoseWithCovarianceStamped) {
	encodeHeader(e, &v.Header)
	encodePoseWithCovariance(e, &v.Pose)
}

func decodePoseWithCovarianceStamped(d *Decoder, v *PoseWithCovarianceStamped) {
	decodeHeader(d, &v.Header)
	decodePoseWithCovariance(d, &v.Pose)
}

// TwistMsg describes geometry_msgs/msg/Twist.
var TwistMsg = Type[Twist]{Name: "geometry_msgs/msg/Twist", Distros: AllDistros, Encode: encodeTwist, Decode: decodeTwist}

// Twist is geometry_msgs/msg/Twist.
type Twist struct {
	Linear  Vector3 `json:"linear"`
	Angular Vector3 `json:"angular"`
}

func encodeTwist(e *Encoder, v *Twist) {
	b := (*[48]byte)(e.extend(8, 48))
	putFloat64(b[0:], v.Linear.X)
	putFloat64(b[8:], v.Linear.Y)
	putFloat64(b[16:], v.Linear.Z)
	putFloat64(b[24:], v.Angular.X)
	putFloat64(b[32:], v.Angular.Y)
	putFloat64(b[40:], v.Angular.Z)
}

func decodeTwist(d *Decoder, v *Twist) {
	b := (*[48]byte)(d.words(8, 48))
	v.Linear.X = getFloat64(b[0:])
	v.Linear.Y = getFloat64(b[8:])
	v.Linear.Z = getFloat64(b[16:])
	v.Angular.X = getFloat64(b[24:])
	v.Angular.Y = getFloat64(b[32:])
	v.Angular.Z = getFloat64(b[40:])
}

// TwistStampedMsg describes geometry_msgs/msg/TwistStamped.
var TwistStampedMsg = Type[TwistStamped]{Name: "geometry_msgs/msg/TwistStamped", Distros: AllDistros, Encode: encodeTwistStamped, Decode: decodeTwistStamped}

// TwistStamped is geometry_msgs/msg/TwistStamped.
type TwistStamped struct {
	Header Header `json:"header"`
	Twist  Twist  `json:"twist"`
}

func encodeTwistStamped(e *Encoder, v *TwistStamped) {
	encodeHeader(e, &v.Header)
	encodeTwist(e, &v.Twist)
}

func decodeTwistStamped(d *Decoder, v *TwistStamped) {
	decodeHeader(d, &v.Header)
	decodeTwist(d, &v.Twist)
}

// TwistWithCovarianceMsg describes geometry_msgs/msg/TwistWithCovariance.
var TwistWithCovarianceMsg = Type[TwistWithCovariance]{Name: "geometry_msgs/msg/TwistWithCovariance", Distros: AllDistros, Encode: encodeTwistWithCovariance, Decode: decodeTwistWithCovariance}

// TwistWithCovariance is geometry_msgs/msg/TwistWithCovariance.
type TwistWithCovariance struct {
	Twist      Twist       `json:"twist"`
	Covariance [36]float64 `json:"covariance"`
}

func encodeTwistWithCovariance(e *Encoder, v *TwistWithCovariance) {
	encodeTwist(e, &v.Twist)
	for i := range v.Covariance {
		e.Float64(v.Covariance[i])
	}
}

func decodeTwistWithCovariance(d *Decoder, v *TwistWithCovariance) {
	decodeTwist(d, &v.Twist)
	for i := range v.Covariance {
		v.Covariance[i] = d.Float64()
	}
}

// TransformMsg describes geometry_msgs/msg/Transform.
var TransformMsg = Type[Transform]{Name: "geometry_msgs/msg/Transform", Distros: AllDistros, Encode: encodeTransform, Decode: decodeTransform}

// Transform is geometry_msgs/msg/Transform.
type Transform struct {
	Translation Vector3    `json:"translation"`
	Rotation    Quaternion `json:"rotation"`
}

func encodeTransform(e *Encoder, v *Transform) {
	b := (*[56]byte)(e.extend(8, 56))
	putFloat64(b[0:], v.Translation.X)
	putFloat64(b[8:], v.Translation.Y)
	putFloat64(b[16:], v.Translation.Z)
	putFloat64(b[24:], v.Rotation.X)
	putFloat64(b[32:], v.Rotation.Y)
	putFloat64(b[40:], v.Rotation.Z)
	putFloat64(b[48:], v.Rotation.W)
}

func decodeTransform(d *Decoder, v *Transform) {
	b := (*[56]byte)(d.words(8, 56))
	v.Translation.X = getFloat64(b[0:])
	v.Translation.Y = getFloat64(b[8:])
	v.Translation.Z = getFloat64(b[16:])
	v.Rotation.X = getFloat64(b[24:])
	v.Rotation.Y = getFloat64(b[32:])
	v.Rotation.Z = getFloat64(b[40:])
	v.Rotation.W = getFloat64(b[48:])
}

// TransformStampedMsg describes geometry_msgs/msg/TransformStamped.
var TransformStampedMsg = Type[TransformStamped]{Name: "geometry_msgs/msg/TransformStamped", Distros: AllDistros, Encode: encodeTransformStamped, Decode: decodeTransformStamped}

// TransformStamped is geometry_msgs/msg/TransformStamped.
type TransformStamped struct {
	Header       Header    `json:"header"`
	ChildFrameID string    `json:"child_frame_id"`
	Transform    Transform `json:"transform"`
}

func encodeTransformStamped(e *Encoder, v *TransformStamped) {
	encodeHeader(e, &v.Header)
	e.String(v.ChildFrameID)
	encodeTransform(e, &v.Transform)
}

func decodeTransformStamped(d *Decoder, v *TransformStamped) {
	decodeHeader(d, &v.Header)
	d.StringInto(&v.ChildFrameID)
	decodeTransform(d, &v.Transform)
}

// TFMessageMsg describes tf2_msgs/msg/TFMessage.
var TFMessageMsg = Type[TFMessage]{Name: "tf2_msgs/msg/TFMessage", Distros: AllDistros, Encode: encodeTFMessage, Decode: decodeTFMessage}

// TFMessage is tf2_msgs/msg/TFMessage.
type TFMessage struct {
	Transforms []TransformStamped `json:"transforms"`
}

func encodeTFMessage(e *Encoder, v *TFMessage) {
	e.Uint32(uint32(len(v.Transforms)))
	for i := range v.Transforms {
		encodeTransformStamped(e, &v.Transforms[i])
	}
}

func decodeTFMessage(d *Decoder, v *TFMessage) {
	v.Transforms = resize(v.Transforms, d.Count(72))
	for i := range v.Transforms {
		decodeTransformStamped(d, &v.Transforms[i])
	}
}

// PathMsg describes nav_msgs/msg/Path.
var PathMsg = Type[Path]{Name: "nav_msgs/msg/Path", Distros: AllDistros, Encode: encodePath, Decode: decodePath}

// Path is nav_msgs/msg/Path.
type Path struct {
	Header Header        `json:"header"`
	Poses  []PoseStamped `json:"poses"`
}

func encodePath(e *Encoder, v *Path) {
	encodeHeader(e, &v.Header)
	e.Uint32(uint32(len(v.Poses)))
	for i := range v.Poses {
		encodePoseStamped(e, &v.Poses[i])
	}
}

func decodePath(d *Decoder, v *Path) {
	decodeHeader(d, &v.Header)
	v.Poses = resize(v.Poses, d.Count(68))
	for i := range v.Poses {
		decodePoseStamped(d, &v.Poses[i])
	}
}

// GoalsMsg describes nav_msgs/msg/Goals.
var GoalsMsg = Type[Goals]{Name: "nav_msgs/msg/Goals", Distros: AllDistros, Encode: encodeGoals, Decode: decodeGoals}

// Goals is nav_msgs/msg/Goals.
type Goals struct {
	Header Header        `json:"header"`
	Goals  []PoseStamped `json:"goals"`
}

func encodeGoals(e *Encoder, v *Goals) {
	encodeHeader(e, &v.Header)
	e.Uint32(uint32(len(v.Goals)))
	for i := range v.Goals {
		encodePoseStamped(e, &v.Goals[i])
	}
}

func decodeGoals(d *Decoder, v *Goals) {
	decodeHeader(d, &v.Header)
	v.Goals = resize(v.Goals, d.Count(68))
	for i := range v.Goals {
		decodePoseStamped(d, &v.Goals[i])
	}
}

// OdometryMsg describes nav_msgs/msg/Odometry.
var OdometryMsg = Type[Odometry]{Name: "nav_msgs/msg/Odometry", Distros: AllDistros, Encode: encodeOdometry, Decode: decodeOdometry}

// Odometry is nav_msgs/msg/Odometry.
type Odometry struct {
	Header       Header              `json:"header"`
	ChildFrameID string              `json:"child_frame_id"`
	Pose         PoseWithCovariance  `json:"pose"`
	Twist        TwistWithCovariance `json:"twist"`
}

func encodeOdometry(e *Encoder, v *Odometry) {
	encodeHeader(e, &v.Header)
	e.String(v.ChildFrameID)
	encodePoseWithCovariance(e, &v.Pose)
	encodeTwistWithCovariance(e, &v.Twist)
}

func decodeOdometry(d *Decoder, v *Odometry) {
	decodeHeader(d, &v.Header)
	d.StringInto(&v.ChildFrameID)
	decodePoseWithCovariance(d, &v.Pose)
	decodeTwistWithCovariance(d, &v.Twist)
}

// MapMetaDataMsg describes nav_msgs/msg/MapMetaData.
var MapMetaDataMsg = Type[MapMetaData]{Name: "nav_msgs/msg/MapMetaData", Distros: AllDistros, Encode: encodeMapMetaData, Decode: decodeMapMetaData}

// MapMetaData is nav_msgs/msg/MapMetaData.
type MapMetaData struct {
	MapLoadTime Time    `json:"map_load_time"`
	Resolution  float32 `json:"resolution"`
	Width       uint32  `json:"width"`
	Height      uint32  `json:"height"`
	Origin      Pose    `json:"origin"`
}

func encodeMapMetaData(e *Encoder, v *MapMetaData) {
	encodeTime(e, &v.MapLoadTime)
	e.Float32(v.Resolution)
	e.Uint32(v.Width)
	e.Uint32(v.Height)
	encodePose(e, &v.Origin)
}

func decodeMapMetaData(d *Decoder, v *MapMetaData) {
	decodeTime(d, &v.MapLoadTime)
	v.Resolution = d.Float32()
	v.Width = d.Uint32()
	v.Height = d.Uint32()
	decodePose(d, &v.Origin)
}

// OccupancyGridMsg describes nav_msgs/msg/OccupancyGrid.
var OccupancyGridMsg = Type[OccupancyGrid]{Name: "nav_msgs/msg/OccupancyGrid", Distros: AllDistros, Encode: encodeOccupancyGrid, Decode: decodeOccupancyGrid}

// OccupancyGrid is nav_msgs/msg/OccupancyGrid.
type OccupancyGrid struct {
	Header Header      `json:"header"`
	Info   MapMetaData `json:"info"`
	Data   []int8      `json:"data"`
}

func encodeOccupancyGrid(e *Encoder, v *OccupancyGrid) {
	encodeHeader(e, &v.Header)
	encodeMapMetaData(e, &v.Info)
	e.Uint32(uint32(len(v.Data)))
	for i := range v.Data {
		e.Int8(v.Data[i])
	}
}

func decodeOccupancyGrid(d *Decoder, v *OccupancyGrid) {
	decodeHeader(d, &v.Header)
	decodeMapMetaData(d, &v.Info)
	v.Data = resize(v.Data, d.Count(1))
	for i := range v.Data {
		v.Data[i] = d.Int8()
	}
}

// LaserScanMsg describes sensor_msgs/msg/LaserScan.
var LaserScanMsg = Type[LaserScan]{Name: "sensor_msgs/msg/LaserScan", Distros: AllDistros, Encode: encodeLaserScan, Decode: decodeLaserScan}

// LaserScan is sensor_msgs/msg/LaserScan.
type LaserScan struct {
	Header         Header    `json:"header"`
	AngleMin       float32   `json:"angle_min"`
	AngleMax       float32   `json:"angle_max"`
	AngleIncrement float32   `json:"angle_increment"`
	TimeIncrement  float32   `json:"time_increment"`
	ScanTime       float32   `json:"scan_time"`
	RangeMin       float32   `json:"range_min"`
	RangeMax       float32   `json:"range_max"`
	Ranges         []float32 `json:"ranges"`
	Intensities    []float32 `json:"intensities"`
}

func encodeLaserScan(e *Encoder, v *LaserScan) {
	encodeHeader(e, &v.Header)
	e.Float32(v.AngleMin)
	e.Float32(v.AngleMax)
	e.Float32(v.AngleIncrement)
	e.Float32(v.TimeIncrement)
	e.Float32(v.ScanTime)
	e.Float32(v.RangeMin)
	e.Float32(v.RangeMax)
	e.Uint32(uint32(len(v.Ranges)))
	for i := range v.Ranges {
		e.Float32(v.Ranges[i])
	}
	e.Uint32(uint32(len(v.Intensities)))
	for i := range v.Intensities {
		e.Float32(v.Intensities[i])
	}
}

func decodeLaserScan(d *Decoder, v *LaserScan) {
	decodeHeader(d, &v.Header)
	v.AngleMin = d.Float32()
	v.AngleMax = d.Float32()
	v.AngleIncrement = d.Float32()
	v.TimeIncrement = d.Float32()
	v.ScanTime = d.Float32()
	v.RangeMin = d.Float32()
	v.RangeMax = d.Float32()
	v.Ranges = resize(v.Ranges, d.Count(4))
	for i := range v.Ranges {
		v.Ranges[i] = d.Float32()
	}
	v.Intensities = resize(v.Intensities, d.Count(4))
	for i := range v.Intensities {
		v.Intensities[i] = d.Float32()
	}
}

// PointFieldMsg describes sensor_msgs/msg/PointField.
var PointFieldMsg = Type[PointField]{Name: "sensor_msgs/msg/PointField", Distros: AllDistros, Encode: encodePointField, Decode: decodePointField}

// Constants of sensor_msgs/msg/PointField.
const (
	PointFieldInt8    uint8 = 1
	PointFieldUint8   uint8 = 2
	PointFieldInt16   uint8 = 3
	PointFieldUint16  uint8 = 4
	PointFieldInt32   uint8 = 5
	PointFieldUint32  uint8 = 6
	PointFieldFloat32 uint8 = 7
	PointFieldFloat64 uint8 = 8
)

// PointField is sensor_msgs/msg/PointField.
type PointField struct {
	Name     string `json:"name"`
	Offset   uint32 `json:"offset"`
	Datatype uint8  `json:"datatype"`
	Count    uint32 `json:"count"`
}

func encodePointField(e *Encoder, v *PointField) {
	e.String(v.Name)
	e.Uint32(v.Offset)
	e.Uint8(v.Datatype)
	e.Uint32(v.Count)
}

func decodePointField(d *Decoder, v *PointField) {
	d.StringInto(&v.Name)
	v.Offset = d.Uint32()
	v.Datatype = d.Uint8()
	v.Count = d.Uint32()
}

// PointCloud2Msg describes sensor_msgs/msg/PointCloud2.
var PointCloud2Msg = Type[PointCloud2]{Name: "sensor_msgs/msg/PointCloud2", Distros: AllDistros, Encode: encodePointCloud2, Decode: decodePointCloud2}

// PointCloud2 is sensor_msgs/msg/PointCloud2.
type PointCloud2 struct {
	Header      Header       `json:"header"`
	Height      uint32       `json:"height"`
	Width       uint32       `json:"width"`
	Fields      []PointField `json:"fields"`
	IsBigendian bool         `json:"is_bigendian"`
	PointStep   uint32       `json:"point_step"`
	RowStep     uint32       `json:"row_step"`
	Data        []uint8      `json:"data"`
	IsDense     bool         `json:"is_dense"`
}

func encodePointCloud2(e *Encoder, v *PointCloud2) {
	encodeHeader(e, &v.Header)
	e.Uint32(v.Height)
	e.Uint32(v.Width)
	e.Uint32(uint32(len(v.Fields)))
	for i := range v.Fields {
		encodePointField(e, &v.Fields[i])
	}
	e.Bool(v.IsBigendian)
	e.Uint32(v.PointStep)
	e.Uint32(v.RowStep)
	e.Uint32(uint32(len(v.Data)))
	e.Raw(v.Data)
	e.Bool(v.IsDense)
}

func decodePointCloud2(d *Decoder, v *PointCloud2) {
	decodeHeader(d, &v.Header)
	v.Height = d.Uint32()
	v.Width = d.Uint32()
	v.Fields = resize(v.Fields, d.Count(13))
	for i := range v.Fields {
		decodePointField(d, &v.Fields[i])
	}
	v.IsBigendian = d.Bool()
	v.PointStep = d.Uint32()
	v.RowStep = d.Uint32()
	v.Data = resize(v.Data, d.Count(1))
	copy(v.Data, d.Raw(len(v.Data)))
	v.IsDense = d.Bool()
}

// BatteryStateMsg describes sensor_msgs/msg/BatteryState.
var BatteryStateMsg = Type[BatteryState]{Name: "sensor_msgs/msg/BatteryState", Distros: AllDistros, Encode: encodeBatteryState, Decode: decodeBatteryState}

// Constants of sensor_msgs/msg/BatteryState.
const (
	PowerSupplyStatusUnknown     uint8 = 0
	PowerSupplyStatusCharging    uint8 = 1
	PowerSupplyStatusDischarging uint8 = 2
	PowerSupplyStatusNotCharging uint8 = 3
	PowerSupplyStatusFull        uint8 = 4
)

// BatteryState is sensor_msgs/msg/BatteryState.
type BatteryState struct {
	Header                Header    `json:"header"`
	Voltage               float32   `json:"voltage"`
	Temperature           float32   `json:"temperature"`
	Current               float32   `json:"current"`
	Charge                float32   `json:"charge"`
	Capacity              float32   `json:"capacity"`
	DesignCapacity        float32   `json:"design_capacity"`
	Percentage            float32   `json:"percentage"`
	PowerSupplyStatus     uint8     `json:"power_supply_status"`
	PowerSupplyHealth     uint8     `json:"power_supply_health"`
	PowerSupplyTechnology uint8     `json:"power_supply_technology"`
	Present               bool      `json:"present"`
	CellVoltage           []float32 `json:"cell_voltage"`
	CellTemperature       []float32 `json:"cell_temperature"`
	Location              string    `json:"location"`
	SerialNumber          string    `json:"serial_number"`
}

func encodeBatteryState(e *Encoder, v *BatteryState) {
	encodeHeader(e, &v.Header)
	e.Float32(v.Voltage)
	e.Float32(v.Temperature)
	e.Float32(v.Current)
	e.Float32(v.Charge)
	e.Float32(v.Capacity)
	e.Float32(v.DesignCapacity)
	e.Float32(v.Percentage)
	e.Uint8(v.PowerSupplyStatus)
	e.Uint8(v.PowerSupplyHealth)
	e.Uint8(v.PowerSupplyTechnology)
	e.Bool(v.Present)
	e.Uint32(uint32(len(v.CellVoltage)))
	for i := range v.CellVoltage {
		e.Float32(v.CellVoltage[i])
	}
	e.Uint32(uint32(len(v.CellTemperature)))
	for i := range v.CellTemperature {
		e.Float32(v.CellTemperature[i])
	}
	e.String(v.Location)
	e.String(v.SerialNumber)
}

func decodeBatteryState(d *Decoder, v *BatteryState) {
	decodeHeader(d, &v.Header)
	v.Voltage = d.Float32()
	v.Temperature = d.Float32()
	v.Current = d.Float32()
	v.Charge = d.Float32()
	v.Capacity = d.Float32()
	v.DesignCapacity = d.Float32()
	v.Percentage = d.Float32()
	v.PowerSupplyStatus = d.Uint8()
	v.PowerSupplyHealth = d.Uint8()
	v.PowerSupplyTechnology = d.Uint8()
	v.Present = d.Bool()
	v.CellVoltage = resize(v.CellVoltage, d.Count(4))
	for i := range v.CellVoltage {
		v.CellVoltage[i] = d.Float32()
	}
	v.CellTemperature = resize(v.CellTemperature, d.Count(4))
	for i := range v.CellTemperature {
		v.CellTemperature[i] = d.Float32()
	}
	d.StringInto(&v.Location)
	d.StringInto(&v.SerialNumber)
}

// KeyValueMsg describes diagnostic_msgs/msg/KeyValue.
var KeyValueMsg = Type[KeyValue]{Name: "diagnostic_msgs/msg/KeyValue", Distros: AllDistros, Encode: encodeKeyValue, Decode: decodeKeyValue}

// KeyValue is diagnostic_msgs/msg/KeyValue.
type KeyValue struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

func encodeKeyValue(e *Encoder, v *KeyValue) {
	e.String(v.Key)
	e.String(v.Value)
}

func decodeKeyValue(d *Decoder, v *KeyValue) {
	d.StringInto(&v.Key)
	d.StringInto(&v.Value)
}

// DiagnosticStatusMsg describes diagnostic_msgs/msg/DiagnosticStatus.
var DiagnosticStatusMsg = Type[DiagnosticStatus]{Name: "diagnostic_msgs/msg/DiagnosticStatus", Distros: AllDistros, Encode: encodeDiagnosticStatus, Decode: decodeDiagnosticStatus}

// Constants of diagnostic_msgs/msg/DiagnosticStatus.
const (
	DiagnosticOK    byte = 0
	DiagnosticWarn  byte = 1
	DiagnosticError byte = 2
	DiagnosticStale byte = 3
)

// DiagnosticStatus is diagnostic_msgs/msg/DiagnosticStatus.
type DiagnosticStatus struct {
	Level      byte       `json:"level"`
	Name       string     `json:"name"`
	Message    string     `json:"message"`
	HardwareID string     `json:"hardware_id"`
	Values     []KeyValue `json:"values"`
}

func encodeDiagnosticStatus(e *Encoder, v *DiagnosticStatus) {
	e.Uint8(v.Level)
	e.String(v.Name)
	e.String(v.Message)
	e.String(v.HardwareID)
	e.Uint32(uint32(len(v.Values)))
	for i := range v.Values {
		encodeKeyValue(e, &v.Values[i])
	}
}

func decodeDiagnosticStatus(d *Decoder, v *DiagnosticStatus) {
	v.Level = d.Uint8()
	d.StringInto(&v.Name)
	d.StringInto(&v.Message)
	d.StringInto(&v.HardwareID)
	v.Values = resize(v.Values, d.Count(8))
	for i := range v.Values {
		decodeKeyValue(d, &v.Values[i])
	}
}

// DiagnosticArrayMsg describes diagnostic_msgs/msg/DiagnosticArray.
var DiagnosticArrayMsg = Type[DiagnosticArray]{Name: "diagnostic_msgs/msg/DiagnosticArray", Distros: AllDistros, Encode: encodeDiagnosticArray, Decode: decodeDiagnosticArray}

// DiagnosticArray is diagnostic_msgs/msg/DiagnosticArray.
type DiagnosticArray struct {
	Header Header             `json:"header"`
	Status []DiagnosticStatus `json:"status"`
}

func encodeDiagnosticArray(e *Encoder, v *DiagnosticArray) {
	encodeHeader(e, &v.Header)
	e.Uint32(uint32(len(v.Status)))
	for i := range v.Status {
		encodeDiagnosticStatus(e, &v.Status[i])
	}
}

func decodeDiagnosticArray(d *Decoder, v *DiagnosticArray) {
	decodeHeader(d, &v.Header)
	v.Status = resize(v.Status, d.Count(17))
	for i := range v.Status {
		decodeDiagnosticStatus(d, &v.Status[i])
	}
}

// GazeboEntityMsg describes ros_gz_interfaces/msg/Entity.
var GazeboEntityMsg = Type[GazeboEntity]{Name: "ros_gz_interfaces/msg/Entity", Distros: AllDistros, Encode: encodeGazeboEntity, Decode: decodeGazeboEntity}

// Constants of ros_gz_interfaces/msg/Entity.
const (
	GazeboEntityModel uint8 = 2
)

// GazeboEntity is ros_gz_interfaces/msg/Entity.
type GazeboEntity struct {
	ID   uint64 `json:"id"`
	Name string `json:"name"`
	Type uint8  `json:"type"`
}

func encodeGazeboEntity(e *Encoder, v *GazeboEntity) {
	e.Uint64(v.ID)
	e.String(v.Name)
	e.Uint8(v.Type)
}

func decodeGazeboEntity(d *Decoder, v *GazeboEntity) {
	v.ID = d.Uint64()
	d.StringInto(&v.Name)
	v.Type = d.Uint8()
}

// SetEntityPoseSrv describes ros_gz_interfaces/srv/SetEntityPose.
var SetEntityPoseSrv = Service[SetEntityPoseRequest, SetEntityPoseResponse]{
	Name:     "ros_gz_interfaces/srv/SetEntityPose",
	Distros:  AllDistros,
	Request:  Type[SetEntityPoseRequest]{Name: "ros_gz_interfaces/srv/SetEntityPose_Request", Distros: AllDistros, Encode: encodeSetEntityPoseRequest, Decode: decodeSetEntityPoseRequest},
	Response: Type[SetEntityPoseResponse]{Name: "ros_gz_interfaces/srv/SetEntityPose_Response", Distros: AllDistros, Encode: encodeSetEntityPoseResponse, Decode: decodeSetEntityPoseResponse},
}

// SetEntityPoseRequest is ros_gz_interfaces/srv/SetEntityPose_Request.
type SetEntityPoseRequest struct {
	Entity GazeboEntity `json:"entity"`
	Pose   Pose         `json:"pose"`
}

func encodeSetEntityPoseRequest(e *Encoder, v *SetEntityPoseRequest) {
	encodeGazeboEntity(e, &v.Entity)
	encodePose(e, &v.Pose)
}

func decodeSetEntityPoseRequest(d *Decoder, v *SetEntityPoseRequest) {
	decodeGazeboEntity(d, &v.Entity)
	decodePose(d, &v.Pose)
}

// SetEntityPoseResponse is ros_gz_interfaces/srv/SetEntityPose_Response.
type SetEntityPoseResponse struct {
	Success bool `json:"success"`
}

func encodeSetEntityPoseResponse(e *Encoder, v *SetEntityPoseResponse) {
	e.Bool(v.Success)
}

func decodeSetEntityPoseResponse(d *Decoder, v *SetEntityPoseResponse) {
	v.Success = d.Bool()
}
