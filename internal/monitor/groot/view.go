package groot

import (
	"encoding/binary"
	"slices"
	"strconv"
	"sync"
	"time"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

const (
	// idleFrom is added to the status that a node had before it went back to IDLE.
	idleFrom = 10
	// keptTransitions is how many of the newest transitions wait for a client, as in BehaviorTree.CPP.
	keptTransitions = 1000
)

// view is what clients see of one tree.
type view struct {
	tree *bt.Tree
	node *ros.Node
	// id changes with the tree, which tells a client to ask for the XML again.
	id  msgs.UUID
	xml payload
	// order is the nodes' UIDs, subtree by subtree.
	order  func() []uint16
	status []byte // by UID
	boards map[string]*bt.Blackboard

	recording   bool
	began       time.Duration
	transitions []transition // a ring
	recorded    int          // since a client last took them
}

type transition struct {
	at     time.Duration
	uid    uint16
	status bt.Status
}

// newView leaves the costly parts to clients' goroutines: they read only what is fixed at load.
func newView(tree *bt.Tree, node *ros.Node) *view {
	return &view{
		tree: tree, node: node, id: node.NewUUID(), status: make([]byte, len(tree.Nodes())+1),
		xml: sync.OnceValue(tree.XML), order: sync.OnceValue(func() []uint16 { return subtreeOrder(tree) }),
	}
}

func subtreeOrder(tree *bt.Tree) []uint16 {
	order := make([]uint16, 0, len(tree.Nodes()))
	var add func(n *bt.Node)
	add = func(n *bt.Node) {
		order = append(order, n.UID())
		if n.Subtree() == nil {
			for _, child := range n.Children() {
				add(child)
			}
		}
	}
	for _, subtree := range tree.Subtrees() {
		add(subtree.Root)
	}
	return order
}

func (v *view) record(n *bt.Node, from, to bt.Status) {
	if v.status[n.UID()] = byte(to); to == bt.Idle {
		v.status[n.UID()] = idleFrom + byte(from)
	}
	if v.recording {
		v.transitions[v.recorded%keptTransitions] = transition{v.node.Steady() - v.began, n.UID(), to}
		v.recorded++
	}
}

func (v *view) statuses() payload {
	status := slices.Clone(v.status)
	return func() []byte {
		data := make([]byte, 0, 3*len(status))
		for _, uid := range v.order() {
			data = append(binary.LittleEndian.AppendUint16(data, uid), status[uid])
		}
		return data
	}
}

func (v *view) toggleRecording(command string) payload {
	if command != "start" {
		v.recording = v.recording && command != "stop"
		return nil
	}
	v.recording, v.began, v.recorded, v.transitions = true, v.node.Steady(), 0, make([]transition, keptTransitions)
	return ready(strconv.AppendInt(nil, time.Duration(v.node.SystemTime()).Microseconds(), 10))
}

// takeTransitions gives each 6 bytes of microseconds, 2 of UID and 1 of status.
func (v *view) takeTransitions() payload {
	var data []byte
	for i := max(0, v.recorded-keptTransitions); i < v.recorded; i++ {
		t := v.transitions[i%keptTransitions]
		data = binary.LittleEndian.AppendUint64(data, uint64(t.at.Microseconds())&(1<<48-1)|uint64(t.uid)<<48)
		data = append(data, byte(t.status))
	}
	v.recorded = 0
	return ready(data)
}
