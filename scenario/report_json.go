package scenario

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"time"

	"btnav/internal/grid"
	"btnav/sim"
)

// instant is a time in JSON: seconds, or null for the end of what is still running.
type instant time.Duration

func (t instant) MarshalJSON() ([]byte, error) {
	if time.Duration(t) == forever {
		return []byte("null"), nil
	}
	return json.Marshal(thousandths(time.Duration(t).Seconds()))
}

type goalJSON struct {
	At         instant     `json:"at"`
	EndedAt    instant     `json:"ended_at"`
	Result     sim.Outcome `json:"result"`
	ErrorCode  uint16      `json:"error_code"`
	Error      string      `json:"error"`
	Recoveries int         `json:"recoveries"`
}

type callJSON struct {
	At        instant     `json:"at"`
	Server    string      `json:"server"`
	EndedAt   instant     `json:"ended_at"`
	Outcome   sim.Outcome `json:"outcome"`
	EndedBy   sim.Ending  `json:"ended_by,omitempty"`
	ErrorCode uint16      `json:"error_code,omitempty"`
	Error     string      `json:"error,omitempty"`
	Request   sim.Fields  `json:"request"`
}

type initialPoseJSON struct {
	At   instant    `json:"at"`
	Pose [3]float64 `json:"pose"`
}

// trackPeriod is the time between two poses of the track in JSON.
const trackPeriod = 500 * time.Millisecond

func poseJSON(p grid.Pose) [3]float64 {
	return [3]float64{thousandths(p.X), thousandths(p.Y), thousandths(p.Yaw)}
}

// MarshalJSON returns what WriteJSON writes.
func (r *Report) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	err := r.WriteJSON(&text)
	return text.Bytes(), err
}

// WriteJSON writes the report of docs/scenarios.md as one line. The calls of a long run can take
// hundreds of megabytes, so they go out one by one.
func (r *Report) WriteJSON(out io.Writer) error {
	summary, err := json.Marshal(r.summary())
	if err != nil {
		return err
	}
	w := bufio.NewWriter(out)
	_, _ = w.Write(bytes.TrimSuffix(summary, []byte("}")))
	_, _ = w.WriteString(`,"calls":[`)
	for i, c := range r.Calls {
		text, err := json.Marshal(callJSON{instant(c.At), c.Server, instant(endOf(c.Outcome, c.EndedAt)), c.Outcome, c.EndedBy, c.ErrorCode, c.Error, c.Request})
		if err != nil {
			return err
		}
		if i > 0 {
			_, _ = w.WriteString(",")
		}
		_, _ = w.Write(text)
	}
	_, _ = w.WriteString("]}\n")
	return w.Flush() // reports the first error of all those writes
}

type summaryJSON struct {
	Scenario     string            `json:"scenario"`
	Passed       bool              `json:"passed"`
	Failures     []string          `json:"failures,omitempty"`
	Seconds      instant           `json:"seconds"`
	FinalPose    [3]float64        `json:"final_pose"`
	Goals        []goalJSON        `json:"goals"`
	Track        [][4]float64      `json:"track"`
	InitialPoses []initialPoseJSON `json:"initial_poses"`
}

func (r *Report) summary() summaryJSON {
	s := summaryJSON{r.Scenario, r.Passed(), r.Failures, instant(r.Length), poseJSON(r.FinalPose), []goalJSON{}, [][4]float64{}, []initialPoseJSON{}}
	for _, g := range r.Goals {
		s.Goals = append(s.Goals, goalJSON{instant(g.At), instant(endOf(g.Result, g.EndedAt)), g.Result, g.ErrorCode, g.Error, g.Recoveries})
	}
	for _, p := range r.Track {
		if pose := poseJSON(p.Pose); p.At%trackPeriod == 0 {
			s.Track = append(s.Track, [4]float64{p.At.Seconds(), pose[0], pose[1], pose[2]})
		}
	}
	for _, p := range r.InitialPoses {
		s.InitialPoses = append(s.InitialPoses, initialPoseJSON{instant(p.At), poseJSON(p.Pose)})
	}
	return s
}
