package navigator

import (
	"btnav/bt"
	"btnav/btnodes/kit"
)

// verdicts keeps what explains a failure of nodes that give no reason themselves.
type verdicts struct {
	// lastFailed is where the latest failure began: a leaf, or a decorator whose child succeeded.
	lastFailed *bt.Node
	// lastDone is the node that most recently finished, and lastVerdict says how.
	lastDone    *bt.Node
	lastVerdict bt.Status
	// inRecovery marks, by UID, the nodes that run only because something else has failed.
	inRecovery []bool
}

func newVerdicts(tree *bt.Tree) verdicts {
	inRecovery := make([]bool, len(tree.Nodes())+1)
	for _, n := range tree.Nodes()[1:] {
		parent := n.Parent()
		inRecovery[n.UID()] = inRecovery[parent.UID()] || parent.ID() == "RecoveryNode" && parent.Child(0) != n
	}
	return verdicts{inRecovery: inRecovery}
}

func (v *verdicts) note(failures *kit.Failures, n *bt.Node, verdict bt.Status) {
	switch {
	case verdict == bt.Failure && (len(n.Children()) == 0 || v.inverted(n)):
		if !v.inRecovery[n.UID()] {
			v.lastFailed = n
		}
	case n.ID() != "Timeout":
	case verdict == bt.Success:
		failures.Resolved(n)
	case v.lastDone != n.Child(0):
		failures.Fail(kit.Failure{Node: n, Text: n.Child(0).Name() + " ran out of time"})
	}
	v.lastDone, v.lastVerdict = n, verdict
}

func (v *verdicts) inverted(n *bt.Node) bool {
	return v.lastVerdict == bt.Success && n.Kind() == bt.Decorator && v.lastDone == n.Child(0)
}
