//go:build dds

package dds

// #include "cyclone.h"
import "C"

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/internal/inbox"
)

// plainUserData says nothing, but Jazzy's nodes warn about every endpoint that has none.
const plainUserData = "client=btnav;"

// transport is one DDS participant.
type transport struct {
	*inbox.Inbox
	identity    ros.Identity
	domain      uint32
	participant C.dds_entity_t
	gid         msgs.Gid
	endpoints   []*endpoint
	graph       *endpoint
	closed      bool
}

// Dial is a ros.Dialer. It joins the domain that ROS_DOMAIN_ID names.
func Dial(identity ros.Identity) (ros.Transport, error) {
	domain, err := joinDomain(identity.Core())
	if err != nil {
		return nil, err
	}
	in, err := inbox.New()
	if err != nil {
		leaveDomain(domain)
		return nil, err
	}
	t := &transport{Inbox: in, identity: identity, domain: domain}
	t.participant = C.btnav_create_participant(C.dds_domainid_t(domain), cString("enclave="+cmp.Or(identity.Enclave, "/")+";"))
	if err = check("joining the network", t.participant); err == nil {
		t.gid = gidOf(t.participant)
		err = t.openGraph()
	}
	if err != nil {
		_ = t.Close() // the first error says more
		return nil, err
	}
	return t, nil
}

func (t *transport) Close() error {
	if t.closed {
		return nil
	}
	t.closed = true
	for _, e := range slices.Backward(slices.Clone(t.endpoints)) {
		_ = e.Close() // never fails
	}
	t.Inbox.Close()
	defer leaveDomain(t.domain)
	return check("leaving the network", C.dds_delete(t.participant))
}

// openGraph starts telling ROS's tools which node the readers and writers belong to. The changes
// of one step go out as one message.
func (t *transport) openGraph() error {
	t.graph = t.newEndpoint()
	kind := msgs.ParticipantEntitiesInfoMsg
	var writer *entity
	t.graph.addPort(t.Watch(func() {
		node := msgs.NodeEntitiesInfo{NodeNamespace: t.identity.Namespace, NodeName: t.identity.Name}
		for _, endpoint := range t.endpoints[1:] { // all but the graph's own
			for _, e := range endpoint.entities {
				if e.isReader() {
					node.ReaderGidSeq = append(node.ReaderGidSeq, e.gid)
				} else {
					node.WriterGidSeq = append(node.WriterGidSeq, e.gid)
				}
			}
		}
		var encoder msgs.Encoder
		encoder.Reset(t.identity.Core())
		kind.Encode(&encoder, &msgs.ParticipantEntitiesInfo{Gid: t.gid, NodeEntitiesInfoSeq: []msgs.NodeEntitiesInfo{node}})
		t.Warn("ros_discovery_info", writer.write(header{}, encoder.Bytes()))
	}))
	writer = t.graph.addEntity(entitySpec{topic: "ros_discovery_info", typeName: kind.Name, qos: ros.LatchedQoS, userData: plainUserData})
	return t.graph.finish()
}

func (t *transport) graphChanged() {
	if !t.graph.closed {
		t.graph.ports[0].Announce(1)
	}
}

// domains counts the transports in each domain, since Cyclone has one instance of it per process.
var domains struct {
	sync.Mutex
	handles [highestDomain + 1]C.dds_entity_t
	members [highestDomain + 1]int
}

func joinDomain(distro msgs.Distro) (uint32, error) {
	id, err := domainID()
	if err != nil {
		return 0, err
	}
	config, err := cycloneConfig(distro)
	if err != nil {
		return 0, err
	}
	domains.Lock()
	defer domains.Unlock()
	if domains.members[id] == 0 {
		domains.handles[id] = C.dds_create_domain(C.dds_domainid_t(id), cString(config))
		if domains.handles[id] < 0 {
			return 0, fmt.Errorf("cannot join DDS domain %d, for the reason that Cyclone DDS printed above; check CYCLONEDDS_URI and the network interface", id)
		}
	}
	domains.members[id]++
	return id, nil
}

func leaveDomain(id uint32) {
	domains.Lock()
	defer domains.Unlock()
	if domains.members[id]--; domains.members[id] == 0 {
		C.dds_delete(domains.handles[id])
	}
}
