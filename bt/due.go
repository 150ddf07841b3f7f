package bt

import (
	"math"
	"time"
)

// never is how soon a tree is due whose nodes all wait for input.
const never = time.Duration(math.MaxInt64)

// WakeIn asks for a tick once that much time has passed; with 0, at the caller's next period.
// The request holds until the next tick. Only a node whose Spec says that it Waits needs it.
func (n *Node) WakeIn(wait time.Duration) { n.tree.dueIn = min(n.tree.dueIn, max(0, wait)) }

// Elapsed reports whether length has passed since a time. If not, it asks for a tick when it has.
func (n *Node) Elapsed(since, length time.Duration) bool {
	left := length - max(0, n.Now()-since)
	if left > 0 {
		n.WakeIn(left)
	}
	return left <= 0
}

// DueIn says how long after the last tick its nodes want the next, if no input arrives.
func (t *Tree) DueIn() time.Duration {
	if t.polled != 0 {
		return 0
	}
	return t.dueIn
}
