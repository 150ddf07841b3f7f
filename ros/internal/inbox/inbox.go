//go:build linux

package inbox

// #include "inbox.h"
import "C"

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"btnav/ros"
)

const (
	// keptBatchSize is the largest buffer that is kept for the next batch.
	keptBatchSize = 4 << 20
	// disposers is how many endpoints are torn down at once; each may hold a thread.
	disposers = 4
)

// Inbox supplies Dispatch, Wait, Wake, Now and ReportTo to a transport that embeds it.
type Inbox struct {
	bell    *C.inbox_bell
	state   *atomic.Uint32
	sleeper *sleeper
	prompt  []*Port
	batches []*C.inbox_batch // not in use; callbacks that drain need more than one
	warn    func(name string, err error)

	closeLock sync.Mutex // keeps Wake off a bell that is being freed
	disposing sync.WaitGroup
	disposers chan struct{}
}

// New returns an inbox with no ports.
func New() (*Inbox, error) {
	sleeper, err := newSleeper()
	if err != nil {
		return nil, err
	}
	in := &Inbox{bell: allocate[C.inbox_bell](), sleeper: sleeper, disposers: make(chan struct{}, disposers)}
	in.bell.fd = C.int(sleeper.bell)
	in.state = Shared(unsafe.Pointer(&in.bell.state))
	return in, nil
}

// Shared gives atomic access to a uint32 that C threads write.
func Shared(word unsafe.Pointer) *atomic.Uint32 { return (*atomic.Uint32)(word) }

func allocate[T any]() *T {
	var zero T
	memory := (*T)(C.malloc(C.size_t(unsafe.Sizeof(zero))))
	*memory = zero
	return memory
}

// Dispatch serves the Prompt ports that have input. With none, it makes no call at all.
func (in *Inbox) Dispatch() {
	if in.state.And(^uint32(C.INBOX_INPUT))&C.INBOX_INPUT == 0 {
		return
	}
	for _, port := range in.prompt {
		port.serve(ros.DispatchLimit)
	}
}

// Wait returns when Dispatch has work, Wake was called, or the timeout has passed.
func (in *Inbox) Wait(timeout time.Duration) {
	if timeout > 0 && in.state.CompareAndSwap(0, C.INBOX_ASLEEP) {
		in.sleeper.sleep(timeout, in.state, C.INBOX_ASLEEP)
	}
	in.state.And(C.INBOX_INPUT)
}

// Wake ends a Wait. Any goroutine may call it, even after Close.
func (in *Inbox) Wake() { in.ring(C.INBOX_WOKEN) }

func (in *Inbox) ring(reason uint32) {
	in.closeLock.Lock()
	defer in.closeLock.Unlock()
	if in.state.Or(reason) == C.INBOX_ASLEEP && in.bell != nil {
		in.sleeper.interrupt()
	}
}

// Now is the system time.
func (in *Inbox) Now() time.Time { return time.Now() }

// ReportTo sets where Warn reports.
func (in *Inbox) ReportTo(warn func(name string, err error)) { in.warn = warn }

// Warn reports a fault of the named endpoint, if there was one.
func (in *Inbox) Warn(name string, err error) {
	if err != nil && in.warn != nil {
		in.warn(name, err)
	}
}

// Dispose tears an endpoint down off the node's goroutine: a middleware waits there for its
// own threads, and for peers to acknowledge what was written.
func (in *Inbox) Dispose(tearDown func()) {
	in.disposing.Go(func() {
		in.disposers <- struct{}{}
		tearDown()
		<-in.disposers
	})
}

// Close waits for what is being disposed of, which must include every port.
func (in *Inbox) Close() {
	in.disposing.Wait()
	in.closeLock.Lock()
	defer in.closeLock.Unlock()
	in.sleeper.close()
	C.free(unsafe.Pointer(in.bell))
	in.bell, in.state = nil, new(atomic.Uint32)
	for _, batch := range in.batches {
		C.free(unsafe.Pointer(batch.records))
		C.free(unsafe.Pointer(batch))
	}
	in.batches = nil
}

// Source says where a port's messages come from and go to.
type Source struct {
	ros.Endpoint
	Delivery ros.Delivery
	// Take fills an inbox_batch.
	Take func(batch unsafe.Pointer)
	// Receive gets each message with the tag that was given to inbox_add.
	Receive func(tag unsafe.Pointer, message []byte)
}

// Port is the input side of one endpoint.
type Port struct {
	source          Source
	inbox           *Inbox
	flag            *C.inbox_flag
	announced       *atomic.Uint32
	serving, closed bool
}

// Open adds a port. The transport has the middleware call inbox_announce on its Flag.
func (in *Inbox) Open(source Source) *Port {
	p := &Port{source: source, inbox: in, flag: allocate[C.inbox_flag]()}
	p.announced = Shared(unsafe.Pointer(&p.flag.announced))
	if source.Delivery == ros.Prompt {
		p.flag.bell = in.bell
		in.prompt = append(in.prompt, p)
	}
	return p
}

// Watch adds a port without messages: once it is announced, Dispatch calls changed.
func (in *Inbox) Watch(changed func()) *Port {
	return in.Open(Source{Take: func(unsafe.Pointer) { changed() }})
}

// Flag points to the port's inbox_flag.
func (p *Port) Flag() unsafe.Pointer { return unsafe.Pointer(p.flag) }

// Announce is inbox_announce for Go. Any goroutine may call it, until Free.
func (p *Port) Announce(count uint32) {
	p.announced.Add(count)
	if p.source.Delivery == ros.Prompt {
		p.inbox.ring(C.INBOX_INPUT)
	}
}

// Drain hands over all that the endpoint's history holds.
func (p *Port) Drain() { p.serve(uint32(max(p.source.QoS.Depth, 1)) + 1) }

func (p *Port) serve(limit uint32) {
	if p.closed || p.serving || p.announced.Load() == 0 {
		return
	}
	p.serving = true
	batch := p.inbox.borrowBatch()
	defer func() {
		// A callback that panicked, or ran a Dispatch of its own, must leave no input unnoticed.
		if p.source.Delivery == ros.Prompt && (p.serving || !p.closed && p.announced.Load() > 0) {
			p.inbox.state.Or(C.INBOX_INPUT)
		}
		p.serving = false
		p.inbox.returnBatch(batch)
	}()
	announced := p.announced.Swap(0)
	batch.limit, batch.announced, batch.tried, batch.used = C.uint32_t(limit), C.uint32_t(announced), 0, 0
	p.source.Take(unsafe.Pointer(batch))
	if uint32(batch.tried) >= limit {
		// The history holds no more than its depth, however many were announced.
		p.Announce(uint32(max(1, min(int(announced)-int(limit), p.source.QoS.Depth))))
	}
	for rest := unsafe.Slice((*byte)(batch.records), batch.used); len(rest) > 0 && !p.closed; {
		record := (*C.inbox_record)(unsafe.Pointer(&rest[0]))
		rest = rest[C.sizeof_inbox_record:]
		message := rest[:record.size:record.size]
		rest = rest[(record.size+7)&^7:]
		if err := ros.CheckSize(message); err != nil {
			p.inbox.Warn(p.source.Name, err)
		} else {
			p.source.Receive(unsafe.Pointer(&record.tag), message)
		}
	}
	p.serving = false
}

// Close stops delivery at once.
func (p *Port) Close() {
	p.closed = true
	// Dispatch may be ranging over the old list.
	p.inbox.prompt = slices.DeleteFunc(slices.Clone(p.inbox.prompt), func(other *Port) bool { return other == p })
}

// Free releases a closed port's flag, once the middleware can no longer announce on it.
func (p *Port) Free() { C.free(unsafe.Pointer(p.flag)) }

func (in *Inbox) borrowBatch() *C.inbox_batch {
	last := len(in.batches) - 1
	if last < 0 {
		return allocate[C.inbox_batch]()
	}
	batch := in.batches[last]
	in.batches = in.batches[:last]
	return batch
}

func (in *Inbox) returnBatch(batch *C.inbox_batch) {
	if batch.capacity > keptBatchSize {
		C.free(unsafe.Pointer(batch.records))
		batch.records, batch.capacity = nil, 0
	}
	in.batches = append(in.batches, batch)
}
