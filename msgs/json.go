package msgs

import (
	"bytes"
	"encoding/json"
)

// UnmarshalJSON takes ROS's form, {"sec": 1, "nanosec": 0}, as well as plain nanoseconds.
func (t *Time) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(data, []byte("{")) {
		return json.Unmarshal(data, (*int64)(t))
	}
	var parts struct {
		Sec     int32
		Nanosec uint32
	}
	err := json.Unmarshal(data, &parts)
	*t = Time(int64(parts.Sec)*second + int64(parts.Nanosec))
	return err
}

// UnmarshalJSON also takes a bare list of poses, which is what goals were before Kilted.
func (g *Goals) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("[")) {
		return json.Unmarshal(data, &g.Goals)
	}
	type plain Goals
	return json.Unmarshal(data, (*plain)(g))
}
