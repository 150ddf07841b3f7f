//go:build dds

package dds

// #include "cyclone.h"
import "C"

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"
	"unsafe"

	"btnav/ros"
	"btnav/ros/internal/inbox"
)

// serviceSpecs gives the two topics of a service one id, by which peers know that they belong together.
func (t *transport) serviceSpecs(service ros.Endpoint, role string) (requests, replies entitySpec) {
	userData := fmt.Sprintf("%s=%x.%x;", role, t.gid[:12], rand.Uint64())
	requests = entitySpec{topic: "rq" + service.Name + "Request", typeName: service.Type + "_Request", qos: service.QoS, userData: userData, isService: true}
	replies = requests
	replies.topic, replies.typeName = "rr"+service.Name+"Reply", service.Type+"_Response"
	return requests, replies
}

type caller struct {
	*endpoint
	requests, replies *entity
	last              header
	state             error
}

func (t *transport) NewCaller(service ros.Endpoint, receive func(int64, []byte)) (ros.Caller, error) {
	c := &caller{endpoint: t.newEndpoint(), last: header{client: C.uint64_t(rand.Uint64() | 1)}, state: ros.ErrNoServer}
	requests, replies := t.serviceSpecs(service, "clientid")
	replies.onlyClient = uint64(c.last.client)
	c.replies = c.addReader(replies, inbox.Source{
		Endpoint: service,
		Receive:  func(tag unsafe.Pointer, reply []byte) { receive(int64((*C.origin)(tag).header.call), reply) },
	})
	c.requests = c.addEntity(requests)
	return c, c.finish()
}

func (c *caller) Ready() error {
	if c.closed {
		return ros.ErrClosed
	}
	if requests, replies := c.requests.refresh(), c.replies.refresh(); requests || replies {
		c.state = serverState(c.requests.peers, c.replies.peers)
	}
	return c.state
}

func (c *caller) Call(request []byte) (int64, error) {
	if err := c.Ready(); err != nil && !errors.Is(err, ros.ErrNoServer) {
		return 0, err
	}
	c.last.call++
	return int64(c.last.call), c.requests.write(c.last, request)
}

type responder struct {
	*endpoint
	name              string
	requests, replies *entity
	held              []heldReply
}

type heldReply struct {
	to    C.origin
	reply []byte
	since time.Time
}

func (t *transport) NewResponder(service ros.Endpoint, receive func([]byte, func([]byte) error)) (io.Closer, error) {
	r := &responder{endpoint: t.newEndpoint(), name: service.Name}
	requests, replies := t.serviceSpecs(service, "serviceid")
	r.requests = r.addReader(requests, inbox.Source{
		Endpoint: service,
		Receive: func(tag unsafe.Pointer, request []byte) {
			from := *(*C.origin)(tag)
			if from.vendor == C.VENDOR_FAST_DDS {
				t.Warn(service.Name, fmt.Errorf("a request was refused: %w", ErrFastDDS))
				return
			}
			receive(request, func(reply []byte) error { return r.reply(from, reply) })
		},
	})
	replies.onMatch = r.addPort(t.Watch(r.releaseHeld))
	r.replies = r.addEntity(replies)
	return r, r.finish()
}

func (r *responder) reply(to C.origin, reply []byte) error {
	if err := ros.CheckSize(reply); err != nil || r.closed {
		return err
	}
	if len(r.held) == 0 && !r.awaited(to) {
		return r.replies.write(to.header, reply)
	}
	r.held = append(r.held, heldReply{to: to, reply: bytes.Clone(reply), since: time.Now()})
	r.releaseHeld()
	return nil
}

// awaited reports whether the client's writer is known here but its reader is not yet. The two
// are discovered independently, and a reply written now would be lost.
func (r *responder) awaited(to C.origin) bool {
	r.requests.refresh()
	r.replies.refresh()
	client, known := r.requests.peers.find(uint64(to.writer))
	if !known {
		r.requests.readPeers() // a request can overtake the news of its writer
		client, known = r.requests.peers.find(uint64(to.writer))
	}
	return known && client.id != "" && !r.replies.peers.hasID(client.id)
}

func (r *responder) releaseHeld() {
	held := r.held
	r.held = nil
	for _, h := range held {
		switch {
		case !r.awaited(h.to):
			r.transport.Warn(r.name, r.replies.write(h.to.header, h.reply))
		case time.Since(h.since) > inbox.LongestHold || len(r.held) == inbox.MostHeld:
			r.transport.Warn(r.name, inbox.ErrUnreachable)
		default:
			r.held = append(r.held, h)
		}
	}
}
