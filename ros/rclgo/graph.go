package rclgo

// #include "bridge.h"
import "C"

import "time"

// lookPeriod is how often rcl is asked whether the graph has changed, or a topic has subscribers.
const lookPeriod = 100 * time.Millisecond

// graphWatch counts the changes to the ROS graph, which has no callback.
type graphWatch struct {
	set     *C.rcl_wait_set_t
	changes uint64
	lookAt  time.Time
}

func (t *transport) watchGraph() error {
	return errorOf(C.btnav_new_wait_set(t.rclNode, &t.graph.set))
}

// graphVersion differs from its last value if an endpoint may have come or gone since.
func (t *transport) graphVersion() uint64 {
	if g := &t.graph; time.Until(g.lookAt) <= 0 {
		if C.btnav_graph_changed(t.rclNode, g.set) {
			g.changes++
		}
		g.lookAt = time.Now().Add(lookPeriod)
	}
	return t.graph.changes
}
