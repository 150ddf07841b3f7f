package cause

import (
	"log/slog"
	"slices"
	"time"

	"btnav/bt"
)

// repeatInterval is how often one failure, recurring, is logged.
const repeatInterval = 5 * time.Second

// Tracker follows the tree that is running. A failure reaches the root only through nodes that
// failed in turn, so one that the tree has handled is never the cause.
type Tracker struct {
	// Report, if set, is told each failure that a node gives a reason for.
	Report func(Failure)

	log     *slog.Logger
	tree    *bt.Tree
	records []record // by UID
	clock   uint64   // counts reports and changes of status
}

// record is what a node did last.
type record struct {
	role bt.Role
	// logged is the reason that it last logged.
	logged   Failure
	loggedAt time.Duration
	// unreported is the weight of a failure that it gives no reason for.
	unreported weight
	// since is when it last finished or was reset, so its present run began later.
	since, endedAt, reportedAt uint64
	verdict                    bt.Status
	reason                     Failure
	childSucceeded             bool
	story
	// firstAttempt is the lead of a retrying node's first failure.
	firstAttempt *bt.Node
}

// story is why a branch failed.
type story struct {
	// lead says the most. last ended the branch, and first began the trouble, if those are others.
	lead, last, first *bt.Node
	weight            weight
}

// weight orders the failures of alternatives that all failed.
type weight uint8

const (
	silent weight = iota
	secondary
	explained
	checked
	primary
)

// Retrier is a node that can say how many of its retries it has used.
type Retrier interface{ RetriesUsed() int }

// NewTracker returns a tracker with no tree.
func NewTracker(log *slog.Logger) *Tracker { return &Tracker{log: log} }

// Begin forgets everything, for a new goal.
func (t *Tracker) Begin(tree *bt.Tree) {
	if tree != t.tree {
		t.tree, t.records = tree, make([]record, len(tree.Nodes())+1)
		for _, n := range tree.Nodes() {
			r := t.of(n)
			if r.role = n.Role(); isExplainer(n) {
				r.unreported = explained
			}
		}
	}
	for i := range t.records {
		r := &t.records[i]
		*r = record{role: r.role, unreported: r.unreported}
	}
}

func isExplainer(n *bt.Node) bool {
	_, ok := n.Behavior().(Explainer)
	return ok
}

func (t *Tracker) of(n *bt.Node) *record { return &t.records[n.UID()] }

// Fail records and logs a node's reason, and returns bt.Failure for it to return.
func (t *Tracker) Fail(failure Failure) bt.Status {
	n := failure.Node
	failure.Secondary = n.Role().Is(bt.Recovers | bt.Cancels)
	if n.Tree() != t.tree {
		t.log.Warn(failure.String())
		return bt.Failure
	}
	r := t.of(n)
	t.clock++
	if r.reason, r.reportedAt = failure, t.clock; Tolerated(n) {
		return bt.Failure
	}
	if now := n.Now(); failure != r.logged || now-r.loggedAt >= repeatInterval {
		r.logged, r.loggedAt = failure, now
		t.log.Warn(failure.String())
	}
	if t.Report != nil {
		t.Report(failure)
	}
	return bt.Failure
}

// Tolerated reports whether the tree is written to do without the node.
func Tolerated(n *bt.Node) bool { return n.Parent() != nil && n.Parent().Role().Is(bt.Tolerates) }

// Note is told each change of a node's status.
func (t *Tracker) Note(n *bt.Node, to bt.Status) {
	if to == bt.Running || n.Tree() != t.tree {
		return
	}
	r := t.of(n)
	if to == bt.Failure {
		t.noteFailure(n, r)
	}
	t.clock++
	if r.since = t.clock; to != bt.Idle {
		r.endedAt, r.verdict = t.clock, to
	}
}

func (t *Tracker) noteFailure(n *bt.Node, r *record) {
	if r.role.Flow == bt.FlowTimeout && t.of(n.Child(0)).endedAt <= r.since {
		t.Fail(Failure{Node: n, Text: n.Child(0).Name() + " ran out of time"})
	}
	if r.reportedAt > r.since {
		r.story = story{lead: n, weight: primary}
		if r.reason.Secondary {
			r.weight = secondary
		} else if n.Kind() == bt.Condition {
			r.weight = checked
		}
	} else {
		r.reason.Node = nil
		r.story = t.storyBelow(n, r)
	}
	if parent := n.Parent(); parent != nil && t.of(parent).role.Flow == bt.FlowRecovery && parent.Child(0) == n {
		if retrier, ok := parent.Behavior().(Retrier); ok && retrier.RetriesUsed() == 0 {
			t.of(parent).firstAttempt = r.lead
		}
	}
}

// storyBelow is that of the children that failed in this run, or else the node's own.
func (t *Tracker) storyBelow(n *bt.Node, r *record) story {
	var lead, last *record
	r.childSucceeded = false
	for _, child := range n.Children() {
		switch c := t.of(child); {
		case c.endedAt <= r.since:
		case c.verdict != bt.Failure:
			r.childSucceeded = true
		case lead == nil:
			lead, last = c, c
		default:
			if r.role.Flow == bt.FlowChoice || r.role.Flow != bt.FlowRecovery && c.weight >= lead.weight {
				lead = c
			}
			if c.endedAt > last.endedAt {
				last = c
			}
		}
	}
	if lead == nil {
		return story{lead: n, weight: r.unreported}
	}
	result := lead.story
	// A reactive node's later branch often just tests the opposite of an earlier one's condition.
	if guard := r.role.Is(bt.Reacts) && t.of(last.lead).role.Flow == bt.FlowInverter; last.endedAt > lead.endedAt && !guard {
		result.last = last.lead
	}
	if r.firstAttempt != nil {
		result.first = r.firstAttempt
	}
	return result
}

// Cause is why the tree failed: the failure that says the most, and the whole account.
func (t *Tracker) Cause() (Failure, string) {
	story := t.of(t.tree.Root()).story
	if story.lead == nil { // every node was skipped
		story.lead = t.tree.Root()
	}
	lead := t.failure(story.lead)
	text := lead.String()
	if story.last != nil {
		text += "; then " + t.failure(story.last).String()
	}
	if first := story.first; first != nil && first.ID() != story.lead.ID() && t.of(first).verdict == bt.Failure && t.of(first).reason.Node != nil {
		text += "; before that, " + t.failure(first).String()
	}
	return lead, text
}

// Lead is the failure that says the most of why a branch last failed; its Node is nil if it has not.
func (t *Tracker) Lead(branch *bt.Node) Failure {
	if r := t.of(branch); r.verdict == bt.Failure {
		return t.failure(r.lead)
	}
	return Failure{}
}

// Reported tells whether any node last failed with this code.
func (t *Tracker) Reported(code uint16) bool {
	return slices.ContainsFunc(t.records, func(r record) bool { return r.reason.Node != nil && r.reason.Code == code })
}

func (t *Tracker) failure(n *bt.Node) Failure {
	r := t.of(n)
	if r.reason.Node != nil {
		return r.reason
	}
	var failure Failure
	if explainer, ok := n.Behavior().(Explainer); ok {
		failure = explainer.Explain()
	}
	if failure.Node = n; failure.Text == "" {
		failure.Text = describe(n, r.childSucceeded)
	}
	return failure
}
