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

// readyFor is how long rcl's word that a server is there, or on subscribers, is trusted. Its check is slow.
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
		func(batch *C.inbox_batch) error {
			return perform(C.btnav_take_replies, &C.job{endpoint: unsafe.Pointer(c.handle), _type: kind.response.layout, batch: batch}, nil)
		})
}

func (c *caller) Call(request []byte) (int64, error) {
	if err := c.admit(request); err != nil {
		return 0, err
	}
	message, err := c.kind.request.toStruct(request)
	if err != nil {
		return 0, err
	}
	job := C.job{endpoint: unsafe.Pointer(c.handle), converted: message}
	err = perform(C.btnav_call, &job, nil)
	return int64(job.number), err
}

func (c *caller) Ready() error {
	if c.closed {
		return ros.ErrClosed
	}
	if now := time.Now(); now.After(c.readyUntil) {
		if !c.hasPeer(C.btnav_count_servers, unsafe.Pointer(c.handle)) {
			return ros.ErrNoServer
		}
		c.readyUntil = now.Add(readyFor)
	}
	return nil
}
