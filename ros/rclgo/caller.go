package rclgo

// #include "bridge.h"
import "C"

import (
	"time"
	"unsafe"

	"github.com/tiiuae/rclgo/pkg/rclgo"

	"btnav/ros"
	"btnav/ros/inbox"
)

// readyFor is how long a server is taken to be there after rcl, whose check is slow, said so.
const readyFor = 100 * time.Millisecond

type caller struct {
	endpoint
	handle     *C.rcl_client_t
	kind       serviceType
	readyUntil time.Time
}

func (t *transport) NewCaller(service ros.Endpoint, receive func(int64, []byte)) (ros.Caller, error) {
	kind, err := loadServiceType(service.Type)
	if err != nil {
		return nil, err
	}
	c := &caller{kind: kind}
	client, err := open(t, &c.endpoint, func() (*rclgo.Client, error) {
		return t.node.NewClient(service.Name, kind, &rclgo.ClientOptions{Qos: profile(service.QoS)})
	})
	if err != nil {
		return nil, err
	}
	c.handle = (*C.rcl_client_t)(private(client, "rclClient"))
	return c, c.listen(
		inbox.Source{Endpoint: service, Receive: func(tag unsafe.Pointer, reply []byte) {
			receive(int64((*C.rmw_request_id_t)(tag).sequence_number), reply)
		}},
		func(flag *C.inbox_flag) *C.char { return C.btnav_watch_client(c.handle, flag) },
		func(batch *C.inbox_batch) *C.char { return C.btnav_take_replies(c.handle, kind.response.layout, batch) })
}

func (c *caller) Call(request []byte) (int64, error) {
	if err := c.admit(request); err != nil {
		return 0, err
	}
	message, err := c.kind.request.toStruct(request)
	if err != nil {
		return 0, err
	}
	defer C.btnav_free_struct(message)
	var call C.int64_t
	err = errorOf(C.btnav_call(c.handle, message, &call))
	return int64(call), err
}

func (c *caller) Ready() error {
	if c.closed {
		return ros.ErrClosed
	}
	if now := time.Now(); now.After(c.readyUntil) {
		if !C.btnav_server_is_ready(c.transport.rclNode, c.handle) {
			return ros.ErrNoServer
		}
		c.readyUntil = now.Add(readyFor)
	}
	return nil
}
