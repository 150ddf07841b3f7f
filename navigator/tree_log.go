package navigator

import (
	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

// treeLog publishes each tick's status changes on behavior_tree_log, if anyone listens.
type treeLog struct {
	publisher    *ros.Publisher[msgs.BehaviorTreeLog]
	message      msgs.BehaviorTreeLog
	wanted, idle bool
	stamp        msgs.Time
}

func (l *treeLog) begin(node *ros.Node, withIdle bool) {
	if l.wanted, l.idle = l.publisher.Matched(), withIdle; l.wanted {
		l.stamp = node.SystemTime()
	}
}

func (l *treeLog) record(n *bt.Node, from, to bt.Status) {
	if to != bt.Idle || l.idle {
		l.message.EventLog = append(l.message.EventLog, msgs.BehaviorTreeStatusChange{
			Timestamp: l.stamp, NodeName: n.Name(), UID: n.UID(), PreviousStatus: from.String(), CurrentStatus: to.String(),
		})
	}
}

func (l *treeLog) flush(node *ros.Node) {
	if len(l.message.EventLog) > 0 {
		l.message.Timestamp = node.Now()
		l.publisher.Publish(&l.message)
		l.message.EventLog = l.message.EventLog[:0]
	}
}
