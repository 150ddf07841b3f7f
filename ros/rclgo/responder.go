package rclgo

// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/tiiuae/rclgo/pkg/rclgo"

	"btnav/ros"
	"btnav/ros/internal/cstruct"
	"btnav/ros/internal/inbox"
)

// repliesAtOnce bounds the threads that replies to undiscovered clients can tie up.
const repliesAtOnce = 16

// responder sends its replies from other goroutines, one for each client that is owed any. The
// middleware blocks for 100 ms when discovery has not yet found a client's reader, and that
// must hold up neither the node nor another client.
type responder struct {
	endpoint
	handle *C.rcl_service_t
	kind   serviceType

	senders  sync.WaitGroup
	flushing atomic.Bool
	replying sync.RWMutex // read-locked by each sender that is inside the middleware

	lock    sync.Mutex
	queues  map[clientID][]queuedReply
	queued  int
	failure error // not yet reported
}

type clientID string

type queuedReply struct {
	id      C.rmw_request_id_t
	message []byte // a struct
	since   time.Time
}

func (t *transport) NewResponder(service ros.Endpoint, receive func([]byte, func([]byte) error)) (io.Closer, error) {
	kind, err := loadServiceType(service.Type)
	if err != nil {
		return nil, err
	}
	r := &responder{kind: kind, queues: map[clientID][]queuedReply{}}
	r.flush = func() {
		r.flushing.Store(true)
		r.senders.Wait()
	}
	server, err := open(t, &r.endpoint, func() (*rclgo.Service, error) {
		return t.node.NewService(service.Name, kind, &rclgo.ServiceOptions{Qos: profile(service.QoS)}, nil)
	})
	if err != nil {
		return nil, err
	}
	r.handle = (*C.rcl_service_t)(private(server, "rclService"))
	return r, r.listen(
		inbox.Source{Endpoint: service, Receive: func(tag unsafe.Pointer, request []byte) {
			id := *(*C.rmw_request_id_t)(tag)
			receive(request, func(reply []byte) error { return r.reply(id, reply) })
		}},
		func(flag *C.inbox_flag) *C.char { return C.btnav_watch_service(r.handle, flag) },
		func(batch *C.inbox_batch) error {
			t.Warn(service.Name, r.takeFailure())
			if t.sendsBlock {
				// Zenoh's take waits for a reply of the same service. Its sender announces when it is out.
				if !r.replying.TryLock() {
					return nil
				}
				defer r.replying.Unlock()
			}
			return t.takeStructs(func() C.taken_struct { return C.btnav_take_request(r.handle, kind.request.members) }, kind.request, batch)
		})
}

func (r *responder) reply(id C.rmw_request_id_t, reply []byte) error {
	if r.closed {
		return nil
	}
	if err := r.admit(reply); err != nil {
		return err
	}
	var block cstruct.Block
	if err := r.kind.response.toStruct(&block, reply); err != nil {
		return err
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	if r.queued == inbox.MostHeld {
		return inbox.ErrUnreachable
	}
	client := clientID(unsafe.Slice((*byte)(unsafe.Pointer(&id.writer_guid)), len(id.writer_guid)))
	queue, sending := r.queues[client]
	r.queues[client] = append(queue, queuedReply{id: id, message: block.Bytes(), since: time.Now()})
	r.queued++
	if !sending {
		r.senders.Go(func() { r.sendAll(client) })
	}
	return nil
}

func (r *responder) sendAll(client clientID) {
	var err error
	for reply, ok := r.next(client); ok; reply, ok = r.next(client) {
		// Once a client has proved unreachable, what has piled up for it is not waited for again.
		if !errors.Is(err, inbox.ErrUnreachable) || r.worthHolding(reply) {
			err = r.send(reply)
		}
		if err != nil {
			r.lock.Lock()
			r.failure = err
			r.lock.Unlock()
			r.port.Announce(1)
		}
	}
}

func (r *responder) next(client clientID) (queuedReply, bool) {
	r.lock.Lock()
	defer r.lock.Unlock()
	queue := r.queues[client]
	if len(queue) == 0 {
		delete(r.queues, client)
		return queuedReply{}, false
	}
	r.queues[client] = queue[1:]
	r.queued--
	return queue[0], true
}

func (r *responder) send(reply queuedReply) error {
	for {
		var timedOut C.bool
		r.transport.replySlots <- struct{}{}
		r.replying.RLock()
		err := errorOf(C.btnav_reply(r.handle, reply.id, unsafe.Pointer(&reply.message[0]), &timedOut))
		r.replying.RUnlock()
		<-r.transport.replySlots
		if r.transport.sendsBlock {
			r.port.Announce(1)
		}
		switch {
		case err == nil:
			return nil
		case !bool(timedOut):
			return fmt.Errorf("replying: %w", err)
		case !r.worthHolding(reply):
			return inbox.ErrUnreachable
		}
	}
}

func (r *responder) worthHolding(reply queuedReply) bool {
	return !r.flushing.Load() && time.Since(reply.since) < inbox.LongestHold
}

func (r *responder) takeFailure() (err error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	err, r.failure = r.failure, nil
	return err
}
