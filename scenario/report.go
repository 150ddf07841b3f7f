package scenario

import (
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
	for _, l := range w.listeners {
		l.judge(r)
	}
	r.Failures = append(r.Failures, h.failures...)
	for _, e := range w.scenario.Expect.Blackboard {
		if err := e.inspect(h.latest); err != nil && e.At == nil {
			r.Failures = append(r.Failures, err.Error())
		}
	}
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
