package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"btnav/sim"
)

// checkMotions holds every run to two rules: one motion at a time, and none under way when a
// result goes out, unless another goal has taken over.
func (r *Report) checkMotions() {
	var motions []*sim.Call
	for i := range r.Calls {
		if r.Calls[i].Drove {
			motions = append(motions, &r.Calls[i])
		}
	}
	slices.SortStableFunc(motions, func(a, b *sim.Call) int { return cmp.Compare(a.DroveAt, b.DroveAt) })
	for i := 1; i < len(motions); i++ {
		if earlier, later := motions[i-1], motions[i]; later.DroveAt < endOf(earlier.Outcome, earlier.EndedAt) {
			r.Failures = append(r.Failures, fmt.Sprintf("two motions at once: %s began at %s while %s was running",
				later.Server, seconds(later.DroveAt), earlier.Server))
			break
		}
	}
	for i, goal := range r.Goals {
		at := goal.concludedAt
		if goal.Result == sim.Running || goal.Result == sim.Rejected || goal.orphaned || r.goalActiveAt(at) {
			continue
		}
		running := func(m *sim.Call) bool { return m.DroveAt <= at && at < endOf(m.Outcome, m.EndedAt) }
		if m := slices.IndexFunc(motions, running); m >= 0 {
			r.Failures = append(r.Failures, fmt.Sprintf("%s was still running when the result of goal %d went out at %s",
				motions[m].Server, i+1, seconds(at)))
		}
	}
}

func (r *Report) goalActiveAt(at time.Duration) bool {
	return slices.ContainsFunc(r.Goals, func(g Goal) bool { return g.At <= at && at < endOf(g.Result, g.concludedAt) })
}

// uncheckedPath follows each path from the smoother through the validity check to the controller,
// and describes the first that strays.
func (r *Report) uncheckedPath() string {
	givenToSmoother, smoothed, valid := map[uint64]bool{}, map[uint64]bool{}, map[uint64]bool{}
	for _, call := range r.Calls {
		path, fault := call.PathIn, ""
		switch call.Server {
		case "smooth_path":
			if givenToSmoother[path] || smoothed[path] {
				fault = "had been smoothed before"
			}
			givenToSmoother[path], smoothed[call.PathOut] = true, true
		case "is_path_valid":
			valid[path] = valid[path] || call.Outcome == sim.Succeeded
		case "follow_path":
			if !smoothed[path] {
				fault = "had not been smoothed"
			} else if !valid[path] {
				fault = "had not been found valid"
			}
		}
		if fault != "" {
			return fmt.Sprintf("the path that %s got at %s %s", call.Server, seconds(call.At), fault)
		}
	}
	return ""
}
