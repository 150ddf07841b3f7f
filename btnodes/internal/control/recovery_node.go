package control

import (
	"btnav/bt"
	"btnav/btnodes/internal/part"
)

func init() {
	part.Add(&Nodes, bt.Spec{
		ID: "RecoveryNode", Kind: bt.Control, MinChildren: 2, MaxChildren: 2, Role: bt.Role{Flow: bt.FlowRecovery, Count: "number_of_retries"},
		Help: "Runs its first child; after each failure runs the second and, if that succeeds, tries again.",
	}, func() *recoveryNode { return &recoveryNode{} })
}

type recoveryNode struct {
	Retries bt.In[int] `port:"number_of_retries" default:"1" help:"How many recoveries to run; there is one attempt more"`

	recovering    bool
	used, refills int
}

func (r *recoveryNode) Tick(n *bt.Node) bt.Status {
	n.SetRunning()
	for {
		if !r.recovering {
			status := n.Child(0).Tick()
			if status == bt.Running {
				return status
			}
			if status != bt.Failure || r.used >= r.Retries.Or(1) {
				return r.finish(n, status)
			}
			n.Child(0).Reset()
			r.recovering = true
		}
		switch n.Child(1).Tick() {
		case bt.Running:
			return bt.Running
		case bt.Success:
			n.Child(1).Reset()
			r.recovering = false
			r.used++
		default:
			return r.finish(n, bt.Failure)
		}
		if n.Overworked() {
			n.Wake()
			return bt.Running
		}
	}
}

func (r *recoveryNode) finish(n *bt.Node, verdict bt.Status) bt.Status {
	r.Halt(n)
	n.ResetChildren()
	return verdict
}

func (r *recoveryNode) Halt(*bt.Node)      { r.recovering, r.used = false, 0 }
func (r *recoveryNode) Restart(n *bt.Node) { r.Halt(n) }

// RetriesLeft is for observers.
func (r *recoveryNode) RetriesLeft() int { return max(0, r.Retries.Or(1)-r.used) }

// RetriesUsed counts the recoveries since the start or the last Refill.
func (r *recoveryNode) RetriesUsed() int { return r.used }

// Recovering reports whether the second child runs.
func (r *recoveryNode) Recovering() bool { return r.recovering }

// Refill gives back every retry, and Refills counts that.
func (r *recoveryNode) Refill()      { r.used, r.refills = 0, r.refills+1 }
func (r *recoveryNode) Refills() int { return r.refills }
