package rclgo

// #include "bridge.h"
import "C"

import (
	"unsafe"

	"github.com/tiiuae/rclgo/pkg/rclgo"

	"btnav/ros"
	"btnav/ros/internal/cstruct"
	"btnav/ros/internal/inbox"
	"btnav/ros/internal/outbox"
)

// trustedAnswers is how often a server is taken to be there while the graph stands still. rcl's own
// check goes through every endpoint on the network.
const trustedAnswers = 50

type caller struct {
	endpoint
	handle  *C.rcl_client_t
	name    string
	kind    serviceType
	queued  *outbox.Calls // nil if calls go out at once
	readyAt uint64        // the graph's version
	trusted int           // answers left
}

func (t *transport) NewCaller(service ros.Endpoint, receive func(int64, []byte)) (ros.Caller, error) {
	kind, err := loadServiceType(service.Type)
	if err != nil {
		return nil, err
	}
	c := &caller{name: service.Name, kind: kind}
	client, err := open(t, &c.endpoint, func() (*rclgo.Client, error) {
		return t.node.NewClient(service.Name, kind, &rclgo.ClientOptions{Qos: profile(service.QoS)})
	})
	if err != nil {
		return nil, err
	}
	c.handle = (*C.rcl_client_t)(private(client, "rclClient"))
	if queue := c.newQueue(service.QoS); queue != nil {
		c.queued = outbox.NewCalls(queue)
		receive = c.queued.Renumbering(receive)
	}
	return c, c.listen(
		inbox.Source{Endpoint: service, Receive: func(tag unsafe.Pointer, reply []byte) {
			receive(int64((*C.rmw_request_id_t)(tag).sequence_number), reply)
		}},
		func(flag *C.inbox_flag) *C.char { return C.btnav_watch_client(c.handle, flag) },
		func(batch *C.inbox_batch) error {
			return t.takeStructs(func() C.taken_struct { return C.btnav_take_reply(c.handle, kind.response.members) }, kind.response, batch)
		})
}

func (c *caller) Call(request []byte) (int64, error) {
	if err := c.admit(request); err != nil {
		return 0, err
	}
	block := &c.transport.request
	if c.queued != nil {
		block = new(cstruct.Block)
	}
	if err := c.kind.request.toStruct(block, request); err != nil {
		return 0, err
	}
	if c.queued == nil {
		return c.send(block)
	}
	call, earlier := c.queued.Put(func() (int64, error) { return c.send(block) })
	c.transport.Warn(c.name, earlier)
	return call, nil
}

func (c *caller) send(block *cstruct.Block) (int64, error) {
	sent := C.btnav_call(c.handle, firstOf(block.Bytes()))
	return int64(sent.number), errorOf(sent.error)
}

func (c *caller) Ready() error {
	if c.closed {
		return ros.ErrClosed
	}
	if version := c.transport.graphVersion(); version != c.readyAt || c.trusted == 0 {
		if c.trusted = 0; !C.btnav_has_server(c.transport.rclNode, c.handle) {
			return ros.ErrNoServer
		}
		c.readyAt, c.trusted = version, trustedAnswers
	}
	c.trusted--
	return nil
}
