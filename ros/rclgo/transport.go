// Package rclgo is the transport for robots: it goes through rcl, and so through whichever
// middleware RMW_IMPLEMENTATION names.
//
// It builds against a sourced ROS 2 install, with the flags that cgo-flags.sh prints. The rclgo
// library opens and closes the node and its endpoints. Messages bypass its wait sets, each of
// which would hold a thread and hand every message from there to the node's goroutine.
package rclgo

// #include "bridge.h"
// #include <rcl/error_handling.h>
import "C"

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"time"
	"unsafe"

	"github.com/tiiuae/rclgo/pkg/rclgo"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/internal/cstruct"
	"btnav/ros/internal/inbox"
	"btnav/ros/internal/outbox"
)

// linger is how long an endpoint outlives its last message. Fast DDS would otherwise let the news
// of the close overtake that message, and the peer would drop it.
const linger = 100 * time.Millisecond

var builtFor = C.GoString(C.btnav_distro())

type transport struct {
	*inbox.Inbox
	context   *rclgo.Context
	node      *rclgo.Node
	rclNode   *C.rcl_node_t
	graph     graphWatch
	endpoints []*endpoint
	closed    bool
	// sendsBlock is set for a middleware that makes a sender wait for a congested peer. Nothing is
	// then sent from the node's goroutine, nor asked of an endpoint that is sending.
	sendsBlock bool

	// Room for converting the request being sent, and the request or reply being taken.
	request cstruct.Block
	encoder msgs.Encoder

	rclLock    sync.Mutex // rcl does not allow opening and closing endpoints at once
	replySlots chan struct{}
}

// Dial is a ros.Dialer.
func Dial(identity ros.Identity) (ros.Transport, error) {
	// Zenoh holds a request or a reply for up to wait_before_close, 60 s in ROS, and every other
	// message to that peer behind it. A shorter time would close the link instead.
	return dial(identity, C.GoString(C.btnav_middleware()) == "rmw_zenoh_cpp")
}

func dial(identity ros.Identity, sendsBlock bool) (ros.Transport, error) {
	if err := checkDistro(identity); err != nil {
		return nil, err
	}
	in, err := inbox.New()
	if err != nil {
		return nil, err
	}
	t := &transport{Inbox: in, sendsBlock: sendsBlock, replySlots: make(chan struct{}, repliesAtOnce)}
	if err := t.inRcl(func() error { return t.openNode(identity) }); err != nil {
		_ = t.Close() // the first error says more
		return nil, fmt.Errorf("starting the ROS node: %w", err)
	}
	return t, nil
}

// checkDistro matters because rcl's structs and the messages of one name differ between distros.
func checkDistro(identity ros.Identity) error {
	const advice = "source the setup.bash of %[1]s, or build the navigator again in a shell where the other is sourced"
	if sourced := os.Getenv("ROS_DISTRO"); sourced != "" && sourced != builtFor {
		return fmt.Errorf("this navigator was built against ROS %[1]s, but ROS_DISTRO is %[2]s: "+advice, builtFor, sourced)
	}
	if built, _ := msgs.ParseDistro(builtFor); identity.Core() != built {
		return fmt.Errorf("this navigator was built against ROS %[1]s, but was asked to speak %[2]s: leave out --distro and "+advice, builtFor, identity.Core())
	}
	return nil
}

func (t *transport) openNode(identity ros.Identity) error {
	// Names arrive remapped, and the node keeps its own log and /rosout.
	args, _, err := rclgo.ParseArgs([]string{"--ros-args", "--enclave", cmp.Or(identity.Enclave, "/"), "--disable-rosout-logs", "--disable-external-lib-logs"})
	if err != nil {
		return err
	}
	if t.context, err = rclgo.NewContextWithOpts(args, nil); err != nil {
		return err
	}
	if t.node, err = t.context.NewNode(identity.Name, identity.Namespace); err != nil {
		return err
	}
	t.rclNode = (*C.rcl_node_t)(private(t.node, "rcl_node_t"))
	return t.watchGraph()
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
	C.btnav_free_wait_set(t.graph.set)
	if t.context == nil {
		return nil
	}
	return t.inRcl(t.context.Close)
}

// inRcl stays on one thread, since that is where rclgo looks for the text of an error.
func (t *transport) inRcl(call func() error) error {
	t.rclLock.Lock()
	defer t.rclLock.Unlock()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer C.rcutils_reset_error()
	return call()
}

// private reads the rcl handle that an rclgo value keeps to itself. go.mod pins the version whose
// field names these are, and the contract tests use each.
func private[T any](owner *T, field string) unsafe.Pointer {
	return reflect.ValueOf(owner).Elem().FieldByName(field).UnsafePointer()
}

func profile(qos ros.QoS) rclgo.QosProfile {
	p := rclgo.NewDefaultQosProfile()
	p.Depth = max(qos.Depth, 1)
	if qos.BestEffort {
		p.Reliability = rclgo.ReliabilityBestEffort
	}
	if qos.Latched {
		p.Durability = rclgo.DurabilityTransientLocal
	}
	return p
}

// endpoint is what writers, readers, callers and responders have in common.
type endpoint struct {
	transport *transport
	entity    io.Closer
	port      *inbox.Port
	watch     func(*C.inbox_flag) *C.char
	// flush, if set, waits for the endpoint's own goroutines after a close.
	flush  func()
	sentAt time.Time
	closed bool
}

// open makes the endpoint's entity with rclgo.
func open[T io.Closer](t *transport, e *endpoint, create func() (T, error)) (entity T, err error) {
	if t.closed {
		return entity, ros.ErrClosed
	}
	err = t.inRcl(func() error {
		entity, err = create()
		return err
	})
	if err == nil {
		e.transport, e.entity = t, entity
		t.endpoints = append(t.endpoints, e)
	}
	return entity, err
}

// newQueue returns nil if the endpoint can send from the node's goroutine.
func (e *endpoint) newQueue(qos ros.QoS) *outbox.Queue {
	if !e.transport.sendsBlock {
		return nil
	}
	queue := outbox.NewQueue(qos.Depth)
	e.flush = queue.Wait
	return queue
}

// listen gives an open endpoint its input, or else closes it.
func (e *endpoint) listen(source inbox.Source, watch func(*C.inbox_flag) *C.char, take func(*C.inbox_batch) error) error {
	source.Take = func(batch unsafe.Pointer) { e.transport.Warn(source.Name, take((*C.inbox_batch)(batch))) }
	e.port, e.watch = e.transport.Open(source), watch
	err := errorOf(watch((*C.inbox_flag)(e.port.Flag())))
	if err != nil {
		_ = e.Close() // never fails
	}
	return err
}

func firstOf(bytes []byte) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(bytes)) }

// admit says whether a message may be sent now.
func (e *endpoint) admit(message []byte) error {
	if e.closed {
		return ros.ErrClosed
	}
	e.sentAt = time.Now()
	return ros.CheckSize(message)
}

func (e *endpoint) Close() error {
	if e.closed {
		return nil
	}
	e.closed = true
	t := e.transport
	t.endpoints = slices.DeleteFunc(t.endpoints, func(other *endpoint) bool { return other == e })
	if e.port != nil {
		e.port.Close()
	}
	t.Dispose(e.tearDown)
	return nil
}

// tearDown has nobody left to tell of an error.
func (e *endpoint) tearDown() {
	if e.flush != nil {
		e.flush()
	}
	time.Sleep(time.Until(e.sentAt.Add(linger)))
	if e.port != nil {
		defer e.port.Free()
		_ = errorOf(e.watch(nil))
	}
	_ = e.transport.inRcl(e.entity.Close)
}
