// Code generated from internal/schema/builtin by go generate. DO NOT EDIT.

package msgs

// CostmapFilterInfoMsg describes nav2_msgs/msg/CostmapFilterInfo.
var CostmapFilterInfoMsg = Type[CostmapFilterInfo]{Name: "nav2_msgs/msg/CostmapFilterInfo", Distros: AllDistros, Encode: encodeCostmapFilterInfo, Decode: decodeCostmapFilterInfo}

// CostmapFilterInfo is nav2_msgs/msg/CostmapFilterInfo.
type CostmapFilterInfo struct {
	Header          Header  `json:"header"`
	Type            uint8   `json:"type"`
	FilterMaskTopic string  `json:"filter_mask_topic"`
	Base            float32 `json:"base"`
	Multiplier      float32 `json:"multiplier"`
}

func encodeCostmapFilterInfo(e *Encoder, v *CostmapFilterInfo) {
	encodeHeader(e, &v.Header)
	e.Uint8(v.Type)
	e.String(v.FilterMaskTopic)
	e.Float32(v.Base)
	e.Float32(v.Multiplier)
}

func decodeCostmapFilterInfo(d *Decoder, v *CostmapFilterInfo) {
	decodeHeader(d, &v.Header)
	v.Type = d.Uint8()
	d.StringInto(&v.FilterMaskTopic)
	v.Base = d.Float32()
	v.Multiplier = d.Float32()
}

// ClearEntireCostmapSrv describes nav2_msgs/srv/ClearEntireCostmap.
var ClearEntireCostmapSrv = Service[ClearEntireCostmapRequest, ClearEntireCostmapResponse]{
	Name:     "nav2_msgs/srv/ClearEntireCostmap",
	Distros:  AllDistros,
	Request:  Type[ClearEntireCostmapRequest]{Name: "nav2_msgs/srv/ClearEntireCostmap_Request", Distros: AllDistros, Encode: encodeClearEntireCostmapRequest, Decode: decodeClearEntireCostmapRequest},
	Response: Type[ClearEntireCostmapResponse]{Name: "nav2_msgs/srv/ClearEntireCostmap_Response", Distros: AllDistros, Encode: encodeClearEntireCostmapResponse, Decode: decodeClearEntireCostmapResponse},
}

// ClearEntireCostmapRequest is nav2_msgs/srv/ClearEntireCostmap_Request.
type ClearEntireCostmapRequest struct {
	Plugins []string `json:"plugins"` // Lyrical
}

func encodeClearEntireCostmapRequest(e *Encoder, v *ClearEntireCostmapRequest) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(e.distro) {
		e.Uint8(0)
	}
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Uint32(uint32(len(v.Plugins)))
		for i := range v.Plugins {
			e.String(v.Plugins[i])
		}
	}
}

func decodeClearEntireCostmapRequest(d *Decoder, v *ClearEntireCostmapRequest) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(d.distro) {
		d.Uint8()
	}
	if Distros(1 << Lyrical).Has(d.distro) {
		v.Plugins = resize(v.Plugins, d.Count(4))
		for i := range v.Plugins {
			d.StringInto(&v.Plugins[i])
		}
	} else {
		setZero(&v.Plugins)
	}
}

// ClearEntireCostmapResponse is nav2_msgs/srv/ClearEntireCostmap_Response.
type ClearEntireCostmapResponse struct {
	Success bool `json:"success"` // Lyrical
}

func encodeClearEntireCostmapResponse(e *Encoder, v *ClearEntireCostmapResponse) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(e.distro) {
		e.Uint8(0)
	}
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Bool(v.Success)
	}
}

func decodeClearEntireCostmapResponse(d *Decoder, v *ClearEntireCostmapResponse) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(d.distro) {
		d.Uint8()
	}
	if Distros(1 << Lyrical).Has(d.distro) {
		v.Success = d.Bool()
	} else {
		setZero(&v.Success)
	}
}

// ClearCostmapAroundRobotSrv describes nav2_msgs/srv/ClearCostmapAroundRobot.
var ClearCostmapAroundRobotSrv = Service[ClearCostmapAroundRobotRequest, ClearCostmapAroundRobotResponse]{
	Name:     "nav2_msgs/srv/ClearCostmapAroundRobot",
	Distros:  AllDistros,
	Request:  Type[ClearCostmapAroundRobotRequest]{Name: "nav2_msgs/srv/ClearCostmapAroundRobot_Request", Distros: AllDistros, Encode: encodeClearCostmapAroundRobotRequest, Decode: decodeClearCostmapAroundRobotRequest},
	Response: Type[ClearCostmapAroundRobotResponse]{Name: "nav2_msgs/srv/ClearCostmapAroundRobot_Response", Distros: AllDistros, Encode: encodeClearCostmapAroundRobotResponse, Decode: decodeClearCostmapAroundRobotResponse},
}

// ClearCostmapAroundRobotRequest is nav2_msgs/srv/ClearCostmapAroundRobot_Request.
type ClearCostmapAroundRobotRequest struct {
	ResetDistance float32  `json:"reset_distance"`
	Plugins       []string `json:"plugins"` // Lyrical
}

func encodeClearCostmapAroundRobotRequest(e *Encoder, v *ClearCostmapAroundRobotRequest) {
	e.Float32(v.ResetDistance)
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Uint32(uint32(len(v.Plugins)))
		for i := range v.Plugins {
			e.String(v.Plugins[i])
		}
	}
}

func decodeClearCostmapAroundRobotRequest(d *Decoder, v *ClearCostmapAroundRobotRequest) {
	v.ResetDistance = d.Float32()
	if Distros(1 << Lyrical).Has(d.distro) {
		v.Plugins = resize(v.Plugins, d.Count(4))
		for i := range v.Plugins {
			d.StringInto(&v.Plugins[i])
		}
	} else {
		setZero(&v.Plugins)
	}
}

// ClearCostmapAroundRobotResponse is nav2_msgs/srv/ClearCostmapAroundRobot_Response.
type ClearCostmapAroundRobotResponse struct {
	Success bool `json:"success"` // Lyrical
}

func encodeClearCostmapAroundRobotResponse(e *Encoder, v *ClearCostmapAroundRobotResponse) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(e.distro) {
		e.Uint8(0)
	}
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Bool(v.Success)
	}
}

func decodeClearCostmapAroundRobotResponse(d *Decoder, v *ClearCostmapAroundRobotResponse) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(d.distro) {
		d.Uint8()
	}
	if Distros(1 << Lyrical).Has(d.distro) {
		v.Success = d.Bool()
	} else {
		setZero(&v.Success)
	}
}

// ClearCostmapExceptRegionSrv describes nav2_msgs/srv/ClearCostmapExceptRegion.
var ClearCostmapExceptRegionSrv = Service[ClearCostmapExceptRegionRequest, ClearCostmapExceptRegionResponse]{
	Name:     "nav2_msgs/srv/ClearCostmapExceptRegion",
	Distros:  AllDistros,
	Request:  Type[ClearCostmapExceptRegionRequest]{Name: "nav2_msgs/srv/ClearCostmapExceptRegion_Request", Distros: AllDistros, Encode: encodeClearCostmapExceptRegionRequest, Decode: decodeClearCostmapExceptRegionRequest},
	Response: Type[ClearCostmapExceptRegionResponse]{Name: "nav2_msgs/srv/ClearCostmapExceptRegion_Response", Distros: AllDistros, Encode: encodeClearCostmapExceptRegionResponse, Decode: decodeClearCostmapExceptRegionResponse},
}

// ClearCostmapExceptRegionRequest is nav2_msgs/srv/ClearCostmapExceptRegion_Request.
type ClearCostmapExceptRegionRequest struct {
	ResetDistance float32  `json:"reset_distance"`
	Plugins       []string `json:"plugins"` // Lyrical
}

func encodeClearCostmapExceptRegionRequest(e *Encoder, v *ClearCostmapExceptRegionRequest) {
	e.Float32(v.ResetDistance)
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Uint32(uint32(len(v.Plugins)))
		for i := range v.Plugins {
			e.String(v.Plugins[i])
		}
	}
}

func decodeClearCostmapExceptRegionRequest(d *Decoder, v *ClearCostmapExceptRegionRequest) {
	v.ResetDistance = d.Float32()
	if Distros(1 << Lyrical).Has(d.distro) {
		v.Plugins = resize(v.Plugins, d.Count(4))
		for i := range v.Plugins {
			d.StringInto(&v.Plugins[i])
		}
	} else {
		setZero(&v.Plugins)
	}
}

// ClearCostmapExceptRegionResponse is nav2_msgs/srv/ClearCostmapExceptRegion_Response.
type ClearCostmapExceptRegionResponse struct {
	Success bool `json:"success"` // Lyrical
}

func encodeClearCostmapExceptRegionResponse(e *Encoder, v *ClearCostmapExceptRegionResponse) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(e.distro) {
		e.Uint8(0)
	}
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Bool(v.Success)
	}
}

func decodeClearCostmapExceptRegionResponse(d *Decoder, v *ClearCostmapExceptRegionResponse) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(d.distro) {
		d.Uint8()
	}
	if Distros(1 << Lyrical).Has(d.distro) {
		v.Success = d.Bool()
	} else {
		setZero(&v.Success)
	}
}

// ClearCostmapAroundPoseSrv describes nav2_msgs/srv/ClearCostmapAroundPose.
var ClearCostmapAroundPoseSrv = Service[ClearCostmapAroundPoseRequest, ClearCostmapAroundPoseResponse]{
	Name:     "nav2_msgs/srv/ClearCostmapAroundPose",
	Distros:  1<<Jazzy | 1<<Lyrical,
	Request:  Type[ClearCostmapAroundPoseRequest]{Name: "nav2_msgs/srv/ClearCostmapAroundPose_Request", Distros: 1<<Jazzy | 1<<Lyrical, Encode: encodeClearCostmapAroundPoseRequest, Decode: decodeClearCostmapAroundPoseRequest},
	Response: Type[ClearCostmapAroundPoseResponse]{Name: "nav2_msgs/srv/ClearCostmapAroundPose_Response", Distros: 1<<Jazzy | 1<<Lyrical, Encode: encodeClearCostmapAroundPoseResponse, Decode: decodeClearCostmapAroundPoseResponse},
}

// ClearCostmapAroundPoseRequest is nav2_msgs/srv/ClearCostmapAroundPose_Request.
type ClearCostmapAroundPoseRequest struct {
	Pose          PoseStamped `json:"pose"`
	ResetDistance float64     `json:"reset_distance"`
	Plugins       []string    `json:"plugins"` // Lyrical
}

func encodeClearCostmapAroundPoseRequest(e *Encoder, v *ClearCostmapAroundPoseRequest) {
	encodePoseStamped(e, &v.Pose)
	e.Float64(v.ResetDistance)
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Uint32(uint32(len(v.Plugins)))
		for i := range v.Plugins {
			e.String(v.Plugins[i])
		}
	}
}

func decodeClearCostmapAroundPoseRequest(d *Decoder, v *ClearCostmapAroundPoseRequest) {
	decodePoseStamped(d, &v.Pose)
	v.ResetDistance = d.Float64()
	if Distros(1 << Lyrical).Has(d.distro) {
		v.Plugins = resize(v.Plugins, d.Count(4))
		for i := range v.Plugins {
			d.StringInto(&v.Plugins[i])
		}
	} else {
		setZero(&v.Plugins)
	}
}

// ClearCostmapAroundPoseResponse is nav2_msgs/srv/ClearCostmapAroundPose_Response.
type ClearCostmapAroundPoseResponse struct {
	Success bool `json:"success"` // Lyrical
}

func encodeClearCostmapAroundPoseResponse(e *Encoder, v *ClearCostmapAroundPoseResponse) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(e.distro) {
		e.Uint8(0)
	}
	if Distros(1 << Lyrical).Has(e.distro) {
		e.Bool(v.Success)
	}
}

func decodeClearCostmapAroundPoseResponse(d *Decoder, v *ClearCostmapAroundPoseResponse) {
	if Distros(1<<Humble | 1<<Jazzy | 1<<Kilted).Has(d.distro) {
		d.Uint8()
	}
	if Distros(1 << Lyrical).Has(d.distro) {
		v.Success = d.Bool()
	} else {
		setZero(&v.Success)
	}
}

// GetCostsSrv describes nav2_msgs/srv/GetCosts.
var GetCostsSrv = Service[GetCostsRequest, GetCostsResponse]{
	Name:     "nav2_msgs/srv/GetCosts",
	Distros:  1<<Kilted | 1<<Lyrical,
	Request:  Type[GetCostsRequest]{Name: "nav2_msgs/srv/GetCosts_Request", Distros: 1<<Kilted | 1<<Lyrical, Encode: encodeGetCostsRequest, Decode: decodeGetCostsRequest},
	Response: Type[GetCostsResponse]{Name: "nav2_msgs/srv/GetCosts_Response", Distros: 1<<Kilted | 1<<Lyrical, Encode: encodeGetCostsResponse, Decode: decodeGetCostsResponse},
}

// GetCostsRequest is nav2_msgs/srv/GetCosts_Request.
type GetCostsRequest struct {
	UseFootprint bool          `json:"use_footprint"`
	Poses        []PoseStamped `json:"poses"`
}

func encodeGetCostsRequest(e *Encoder, v *GetCostsRequest) {
	e.Bool(v.UseFootprint)
	e.Uint32(uint32(len(v.Poses)))
	for i := range v.Poses {
		encodePoseStamped(e, &v.Poses[i])
	}
}

func decodeGetCostsRequest(d *Decoder, v *GetCostsRequest) {
	v.UseFootprint = d.Bool()
	v.Poses = resize(v.Poses, d.Count(68))
	for i := range v.Poses {
		decodePoseStamped(d, &v.Poses[i])
	}
}

// GetCostsResponse is nav2_msgs/srv/GetCosts_Response.
type GetCostsResponse struct {
	Costs   []float32 `json:"costs"`
	Success bool      `json:"success"`
}

func encodeGetCostsResponse(e *Encoder, v *GetCostsResponse) {
	e.Uint32(uint32(len(v.Costs)))
	for i := range v.Costs {
		e.Float32(v.Costs[i])
	}
	e.Bool(v.Success)
}

func decodeGetCostsResponse(d *Decoder, v *GetCostsResponse) {
	v.Costs = resize(v.Costs, d.Count(4))
	for i := range v.Costs {
		v.Costs[i] = d.Float32()
	}
	v.Success = d.Bool()
}

// ToggleSrv describes nav2_msgs/srv/Toggle.
var ToggleSrv = Service[ToggleRequest, ToggleResponse]{
	Name:     "nav2_msgs/srv/Toggle",
	Distros:  1<<Jazzy | 1<<Lyrical,
	Request:  Type[ToggleRequest]{Name: "nav2_msgs/srv/Toggle_Request", Distros: 1<<Jazzy | 1<<Lyrical, Encode: encodeToggleRequest, Decode: decodeToggleRequest},
	Response: Type[ToggleResponse]{Name: "nav2_msgs/srv/Toggle_Response", Distros: 1<<Jazzy | 1<<Lyrical, Encode: encodeToggleResponse, Decode: decodeToggleResponse},
}

// ToggleRequest is nav2_msgs/srv/Toggle_Request.
type ToggleRequest struct {
	Enable bool `json:"enable"`
}

func encodeToggleRequest(e *Encoder, v *ToggleRequest) {
	e.Bool(v.Enable)
}

func decodeToggleRequest(d *Decoder, v *ToggleRequest) {
	v.Enable = d.Bool()
}

// ToggleResponse is nav2_msgs/srv/Toggle_Response.
type ToggleResponse struct {
	Success bool   `json:"success"`
	Message string `json:"message"`
}

func encodeToggleResponse(e *Encoder, v *ToggleResponse) {
	e.Bool(v.Success)
	e.String(v.Message)
}

func decodeToggleResponse(d *Decoder, v *ToggleResponse) {
	v.Success = d.Bool()
	d.StringInto(&v.Message)
}

// SpeedLimitMsg describes nav2_msgs/msg/SpeedLimit.
var SpeedLimitMsg = Type[SpeedLimit]{Name: "nav2_msgs/msg/SpeedLimit", Distros: AllDistros, Encode: encodeSpeedLimit, Decode: decodeSpeedLimit}

// SpeedLimit is nav2_msgs/msg/SpeedLimit.
type SpeedLimit struct {
	Header     Header  `json:"header"`
	Percentage bool    `json:"percentage"`
	SpeedLimit float64 `json:"speed_limit"`
}

func encodeSpeedLimit(e *Encoder, v *SpeedLimit) {
	encodeHeader(e, &v.Header)
	e.Bool(v.Percentage)
	e.Float64(v.SpeedLimit)
}

func decodeSpeedLimit(d *Decoder, v *SpeedLimit) {
	decodeHeader(d, &v.Header)
	v.Percentage = d.Bool()
	v.SpeedLimit = d.Float64()
}
