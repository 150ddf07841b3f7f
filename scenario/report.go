package scenario

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"btnav/internal/grid"
	"btnav/sim"
)

// Report is what happened in a run. Its times are the scenario's.
type Report struct {
	Scenario string
	// Failures has a sentence for each expectation that did not hold, and for a timeout.
	Failures  []string
	Length    time.Duration
	FinalPose grid.Pose
	Goals     []Goal
	Calls     []sim.Call
	Log       []LogLine
	Nodes     []NodeVisit
	// Track is the true pose, ten times a second; InitialPoses are those that the navigator published.
	Track, InitialPoses []TimedPose

	motion []span
}

// Passed reports whether the run ended in time and as expected.
func (r *Report) Passed() bool { return len(r.Failures) == 0 }

// Report judges the run so far.
func (w *World) Report() *Report {
	h := &w.history
	r := &Report{
		Scenario: w.scenario.Name, Length: w.Now(), FinalPose: w.Sim.Pose(),
		Goals: values(w.client.goals), Calls: values(h.calls), Nodes: values(h.nodes),
		Log: slices.Clone(h.log), motion: slices.Clone(h.motion),
		Track: slices.Clone(h.track), InitialPoses: slices.Clone(h.initialPoses),
	}
	for i := range r.Calls {
		call := &r.Calls[i]
		call.At, call.EndedAt, call.DroveAt = call.At-warmUp, call.EndedAt-warmUp, call.DroveAt-warmUp
	}
	if !w.Quiet() {
		r.Failures = append(r.Failures, fmt.Sprintf("timed out after %s, with %d goals active and %d events to come",
			seconds(r.Length), len(w.client.active), w.pending))
	}
	r.checkMotions()
	w.scenario.Expect.judge(r)
	return r
}

func values[T any](pointers []*T) []T {
	list := make([]T, len(pointers))
	for i, pointer := range pointers {
		list[i] = *pointer
	}
	return list
}

// endOf is forever for what is still running.
func endOf(outcome sim.Outcome, endedAt time.Duration) time.Duration {
	if outcome == sim.Running {
		return forever
	}
	return endedAt
}

func thousandths(value float64) float64 { return math.Round(value*1000) / 1000 }

func seconds(d time.Duration) string { return fmt.Sprintf("%v s", thousandths(d.Seconds())) }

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

// MarshalJSON writes the report of docs/scenarios.md.
func (r *Report) MarshalJSON() ([]byte, error) {
	goals, calls := make([]goalJSON, len(r.Goals)), make([]callJSON, len(r.Calls))
	for i, g := range r.Goals {
		goals[i] = goalJSON{instant(g.At), instant(endOf(g.Result, g.EndedAt)), g.Result, g.ErrorCode, g.Error, g.Recoveries}
	}
	for i, c := range r.Calls {
		calls[i] = callJSON{instant(c.At), c.Server, instant(endOf(c.Outcome, c.EndedAt)), c.Outcome, c.EndedBy, c.ErrorCode, c.Error, c.Request}
	}
	track, initialPoses := [][4]float64{}, make([]initialPoseJSON, len(r.InitialPoses))
	for _, p := range r.Track {
		if pose := poseJSON(p.Pose); p.At%trackPeriod == 0 {
			track = append(track, [4]float64{p.At.Seconds(), pose[0], pose[1], pose[2]})
		}
	}
	for i, p := range r.InitialPoses {
		initialPoses[i] = initialPoseJSON{instant(p.At), poseJSON(p.Pose)}
	}
	return json.Marshal(struct {
		Scenario     string            `json:"scenario"`
		Passed       bool              `json:"passed"`
		Failures     []string          `json:"failures,omitempty"`
		Seconds      instant           `json:"seconds"`
		FinalPose    [3]float64        `json:"final_pose"`
		Goals        []goalJSON        `json:"goals"`
		Calls        []callJSON        `json:"calls"`
		Track        [][4]float64      `json:"track"`
		InitialPoses []initialPoseJSON `json:"initial_poses"`
	}{r.Scenario, r.Passed(), r.Failures, instant(r.Length), poseJSON(r.FinalPose), goals, calls, track, initialPoses})
}
