package ros

import (
	"crypto/sha256"
	"time"

	"btnav/msgs"
)

// leftoverWatch is how long a server's status list is read once the server has been found; it
// may be up to twice that.
const leftoverWatch = 3 * time.Second

// The id of a goal that a node sends ends in the node's signature: three bytes for the process,
// then four for the node's full name. The 66 bits before them are random.
const (
	processMarkAt = 9
	nameMarkAt    = 12
)

func (n *Node) sign() {
	n.signature = n.NewUUID()
	name := sha256.Sum256([]byte(n.FullName()))
	copy(n.signature[nameMarkAt:], name[:])
}

func (n *Node) newGoalID() msgs.UUID {
	id := n.NewUUID()
	copy(id[processMarkAt:], n.signature[processMarkAt:])
	return id
}

func (n *Node) sentByPredecessor(id msgs.UUID) bool {
	return string(id[nameMarkAt:]) == string(n.signature[nameMarkAt:]) &&
		string(id[processMarkAt:]) != string(n.signature[processMarkAt:])
}

// FindLeftovers calls found, once each, for the unfinished goals that an earlier process with this
// node's full name sent to an action. It waits any time for the server, and stops listening soon
// after finding it, since a status list can grow to thousands of entries.
func FindLeftovers(n *Node, action string, found func(msgs.UUID)) error {
	resolved, err := n.Resolve(action, AnyName)
	if err != nil {
		return err
	}
	known := map[msgs.UUID]bool{}
	status, err := Subscribe(n, msgs.GoalStatusArrayMsg, actionEndpoint(resolved, "status"), LatchedQoS, Prompt, func(list *msgs.GoalStatusArray) {
		for _, entry := range list.StatusList {
			if id := entry.GoalInfo.GoalID; !GoalStatus(entry.Status).Final() && n.sentByPredecessor(id) && !known[id] {
				known[id] = true
				found(id)
			}
		}
	})
	if err != nil {
		return err
	}
	var watch *Timer
	var matchedBefore bool
	watch = n.NewTimer(func() {
		matched := status.Matched()
		if matched && matchedBefore {
			watch.Stop()
			status.Close()
		}
		matchedBefore = matched
	}).Every(leftoverWatch)
	return nil
}
