package kit

import (
	"cmp"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"btnav/bt"
)

// repeatInterval is how often one failure, recurring, is logged.
const repeatInterval = 5 * time.Second

// Failure says why a node failed.
type Failure struct {
	Node   *bt.Node
	Server string
	Code   uint16
	Text   string
	// Secondary marks the failure of a recovery or a check, which is the cause of a failed goal
	// only if nothing else is.
	Secondary bool
}

func (f Failure) String() string {
	var text strings.Builder
	text.WriteString(f.Node.Name())
	if f.Server != "" {
		fmt.Fprintf(&text, " (%s)", f.Server)
	}
	text.WriteString(" failed")
	if f.Text != "" {
		text.WriteString(": " + f.Text)
	}
	if f.Code != 0 {
		fmt.Fprintf(&text, " [code %d]", f.Code)
	}
	return text.String()
}

// Explainer is a node that may fail at every tick, and so says why only when asked.
type Explainer interface {
	Explain() Failure
}

// Failures works out why a goal failed from what its nodes reported.
type Failures struct {
	// Report, if set, is told each failure as it happens.
	Report func(Failure)

	log                    *slog.Logger
	first, last, secondary Failure
	blamed                 *bt.Node
	logged                 Failure
	loggedAt               time.Duration
}

// Fail records and logs a failure, and returns bt.Failure for the node to return.
func (f *Failures) Fail(failure Failure) bt.Status {
	if failure.Secondary {
		f.secondary = failure
	} else {
		f.first, f.last, f.blamed = cmp.Or(f.first, failure), failure, nil
	}
	if now := failure.Node.Now(); failure != f.logged || now-f.loggedAt >= repeatInterval {
		f.logged, f.loggedAt = failure, now
		f.log.Warn(failure.String())
	}
	if f.Report != nil {
		f.Report(failure)
	}
	return bt.Failure
}

// Blame makes an Explainer the cause, in place of all that failed before it. It costs nothing.
func (f *Failures) Blame(n *bt.Node) bt.Status {
	f.first, f.last, f.blamed = Failure{}, Failure{}, n
	return bt.Failure
}

// Acquit takes back a Blame whose cause has gone.
func (f *Failures) Acquit() { f.blamed = nil }

// Resolved notes that a node has succeeded, so that its earlier failures explain nothing more.
func (f *Failures) Resolved(n *bt.Node) {
	if f.last.Node == n {
		f.last = f.first
	}
	if f.first.Node == n {
		f.first = f.last
	}
	for _, failure := range [...]*Failure{&f.first, &f.last, &f.secondary} {
		if failure.Node == n {
			*failure = Failure{}
		}
	}
}

// Clear forgets everything, for a new goal.
func (f *Failures) Clear() { *f = Failures{Report: f.Report, log: f.log} }

// Cause is why the tree failed; lastLeaf stands in when no node gave a reason. Where the
// trouble began with another node, the text names that too.
func (f *Failures) Cause(lastLeaf *bt.Node) Failure {
	cause := cmp.Or(f.last, f.secondary)
	if f.blamed != nil {
		cause = Failure{Node: f.blamed}
	} else if cause.Node == nil {
		cause.Node = lastLeaf
	}
	if explainer, ok := cause.Node.Behavior().(Explainer); ok && cause.Text == "" {
		explained := explainer.Explain()
		cause.Server, cause.Code, cause.Text = explained.Server, explained.Code, explained.Text
	}
	if n := cause.Node; cause.Text == "" && n.ID() == "Inverter" {
		cause.Text = fmt.Sprintf("its child %s succeeded (%s:%d)", n.Child(0).Name(), n.File(), n.Line())
	} else if cause.Text == "" {
		cause.Text = fmt.Sprintf("it returned FAILURE (%s:%d)", n.File(), n.Line())
	}
	if f.first.Node != nil && f.first.Node != cause.Node {
		cause.Text += "; before that, " + f.first.String()
	}
	return cause
}

// Fail is the short way for a node to say why it fails.
func (b *Base) Fail(n *bt.Node, err error) bt.Status {
	return b.Env.Failures.Fail(Failure{Node: n, Text: err.Error()})
}

// Succeed is the short way for it to say that such a failure is over.
func (b *Base) Succeed(n *bt.Node) bt.Status {
	b.Env.Failures.Resolved(n)
	return bt.Success
}
