package condition

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

const judged = " It judges the first child of the nearest RecoveryNode or Fallback that it is a later child of."

func init() {
	add("WouldARecoveryHelp", "Fails if the failure is one that no motion can cure: a goal off the map, an unknown plugin id, or a server that does not answer."+judged,
		func() *wouldRecoveryHelp { return &wouldRecoveryHelp{} })
	add("WouldWaitingHelp", "Succeeds for some time from a failure, unless the goal is off the map or a plugin id is unknown."+judged,
		func() *wouldWaitingHelp { return &wouldWaitingHelp{} })
	add("DidPlanningFail", "Succeeds if the failure is a planner's."+judged, func() *didPlanningFail { return &didPlanningFail{} })
}

var impossibleCodes = []uint16{
	msgs.FollowPathInvalidController,
	msgs.ComputePathToPoseInvalidPlanner, msgs.ComputePathToPoseGoalOutsideMap,
	msgs.ComputePathThroughPosesInvalidPlanner, msgs.ComputePathThroughPosesGoalOutsideMap,
}

// judge is the leaf of a condition on why an earlier branch failed.
type judge struct {
	kit.Base
	branch *bt.Node
	why    string
}

func (j *judge) Attach(env *kit.Env, n *bt.Node) error {
	for j.Env = env; n.Parent() != nil; n = n.Parent() {
		if flow, first := n.Parent().Role().Flow, n.Parent().Child(0); first != n && (flow == bt.FlowRecovery || flow == bt.FlowFallback) {
			j.branch = first
			return nil
		}
	}
	return errors.New("it must be below a later child of a RecoveryNode or a Fallback")
}

func (j *judge) Explain() kit.Failure { return kit.Failure{Text: j.why} }

// impossible says why a request can never succeed, or is "". Humble's servers give no code, and
// Lyrical's reject an unknown plugin without one, so the node is asked too.
func impossible(failure kit.Failure) string {
	if failure.Node == nil {
		return ""
	}
	if client, ok := failure.Node.Behavior().(interface{ Impossible() string }); ok && client.Impossible() != "" {
		return client.Impossible()
	}
	if slices.Contains(impossibleCodes, failure.Code) {
		return "trying again cannot change that"
	}
	return ""
}

type wouldRecoveryHelp struct{ judge }

func (w *wouldRecoveryHelp) Tick(*bt.Node) bt.Status {
	failure := w.Env.WhyFailed(w.branch)
	if w.why = impossible(failure); w.why == "" && failure.Unanswered {
		w.why = "no motion can bring " + failure.Server + " back"
	}
	return bt.StatusOf(w.why == "")
}

type didPlanningFail struct{ judge }

func (d *didPlanningFail) Tick(*bt.Node) bt.Status {
	failed := d.Env.WhyFailed(d.branch).Node
	return bt.StatusOf(failed != nil && failed.Role().Is(bt.Plans))
}

type wouldWaitingHelp struct {
	judge
	Seconds   bt.In[float64] `port:"seconds" default:"2.0" help:"The time, from the first failure since the RecoveryNode above last recovered or was refilled"`
	More      bt.In[float64] `port:"more_per_retry" default:"0.0" help:"Seconds more for each retry that the RecoveryNode has used"`
	ForServer bt.In[float64] `port:"for_server" default:"60.0" help:"The time for a server that does not answer"`

	retrier part.Retrier
	waiting bool
	attempt attempt
	since   time.Duration
}

type attempt struct {
	used, refills int
	unanswered    bool
}

func (w *wouldWaitingHelp) Attach(env *kit.Env, n *bt.Node) error {
	if err := w.judge.Attach(env, n); err != nil {
		return err
	}
	for above := w.branch.Parent().Parent(); above != nil && w.retrier == nil; above = above.Parent() {
		w.retrier, _ = above.Behavior().(part.Retrier)
	}
	return nil
}

func (w *wouldWaitingHelp) Tick(n *bt.Node) bt.Status {
	failure := w.Env.WhyFailed(w.branch)
	if w.why = impossible(failure); w.why != "" {
		return bt.Failure
	}
	// A server's outage gets the longer wait only once, or alternating failures would be waited on for ever.
	now := attempt{unanswered: failure.Unanswered}
	if w.retrier != nil {
		now.used, now.refills = w.retrier.RetriesUsed(), w.retrier.Refills()
	}
	if !w.waiting || now.used != w.attempt.used || now.refills != w.attempt.refills || now.unanswered && !w.attempt.unanswered {
		w.waiting, w.attempt, w.since = true, now, n.Now()
	}
	limit := kit.Seconds(w.Seconds.Or(0) + float64(now.used)*w.More.Or(0))
	if failure.Unanswered {
		limit = kit.Seconds(w.ForServer.Or(0))
	}
	if n.Now()-w.since < limit {
		return bt.Success
	}
	w.waiting, w.why = false, fmt.Sprintf("it still failed after %v of waiting", limit)
	return bt.Failure
}

func (w *wouldWaitingHelp) Restart(*bt.Node) { w.waiting = false }
