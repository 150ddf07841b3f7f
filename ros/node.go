package ros

import (
	"cmp"
	"context"
	cryptorand "crypto/rand"
	"encoding/binary"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"btnav/internal/shield"
	"btnav/msgs"
)

// longestSleep is what Step returns when no timer is armed.
const longestSleep = time.Hour

// Config describes a node.
type Config struct {
	Identity
	Remaps []Remap
	Log    *slog.Logger // nil discards
}

// Node is one ROS node and the loop that runs its callbacks.
type Node struct {
	Identity
	Log *slog.Logger
	// OnPanic, if set, is told of a panic in any callback, which then ends nothing else.
	OnPanic func(error)

	transport Transport
	remaps    []Remap
	simulated bool
	random    *rand.ChaCha8
	signature msgs.UUID
	started   time.Time
	simClock  simClock
	timers    timerQueue
	stepping  bool
	encoder   msgs.Encoder
	decoder   msgs.Decoder
	warnedAt  time.Duration

	hasPosted atomic.Bool
	postLock  sync.Mutex
	posted    []func()
}

// NewNode opens a transport and puts a node on it.
func NewNode(dial Dialer, config Config) (*Node, error) {
	id := config.Identity
	id.Namespace = cmp.Or(id.Namespace, "/")
	if err := id.validate(); err != nil {
		return nil, err
	}
	remaps, err := id.expandRemaps(config.Remaps)
	if err != nil {
		return nil, err
	}
	transport, err := dial(id)
	if err != nil {
		return nil, err
	}
	n := &Node{
		Identity:  id,
		Log:       cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		transport: transport,
		remaps:    remaps,
		started:   transport.Now(),
		warnedAt:  -warningInterval,
	}
	if reporter, ok := transport.(Reporter); ok {
		reporter.ReportTo(n.warn)
	}
	var seed [32]byte
	if simulated, ok := transport.(Simulated); ok {
		n.simulated = true
		binary.LittleEndian.PutUint64(seed[:], simulated.Seed())
		simulated.Drive(n.Step)
	} else {
		_, _ = cryptorand.Read(seed[:]) // documented never to fail
	}
	n.random = rand.NewChaCha8(seed)
	n.sign()
	return n, nil
}

// Close closes the transport and with it every endpoint.
func (n *Node) Close() error { return n.transport.Close() }

// NewUUID returns a random version 4 UUID.
func (n *Node) NewUUID() msgs.UUID {
	var id msgs.UUID
	_, _ = n.random.Read(id[:]) // documented never to fail
	id[6], id[8] = id[6]&0x0f|0x40, id[8]&0x3f|0x80
	return id
}

// Step runs whatever is due, without waiting, and returns how long the node may then sleep.
func (n *Node) Step() time.Duration {
	n.stepping = true
	n.simClock.refresh()
	n.transport.Dispatch()
	n.runPosted()
	n.timers.runDue(n.Steady())
	n.stepping = false
	if due, ok := n.timers.next(); ok {
		return max(0, due-n.Steady())
	}
	return longestSleep
}

// Spin runs the node until the context ends.
func (n *Node) Spin(ctx context.Context) {
	var ended atomic.Bool
	stop := context.AfterFunc(ctx, func() {
		ended.Store(true)
		n.transport.Wake()
	})
	defer stop()
	for !n.SpinUntil(longestSleep, ended.Load) {
		continue
	}
}

// SpinUntil runs the node until done, which it asks after each step, or for at most limit.
func (n *Node) SpinUntil(limit time.Duration, done func() bool) bool {
	deadline := n.Steady() + limit
	for {
		sleep := n.Step()
		if done() {
			return true
		}
		left := deadline - n.Steady()
		if left <= 0 {
			return false
		}
		n.transport.Wait(min(sleep, left))
	}
}

// Post runs f on the node's goroutine. Any goroutine may call it.
func (n *Node) Post(f func()) {
	n.postLock.Lock()
	n.posted = append(n.posted, f)
	n.postLock.Unlock()
	n.hasPosted.Store(true)
	n.transport.Wake()
}

// Background runs slow work, such as reading a file, off the node's goroutine, and then done
// on it. In virtual time the work takes no time, so that runs repeat.
func (n *Node) Background(work, done func()) {
	job := func() {
		fault := shield.Run(func() error {
			work()
			return nil
		})
		if fault != nil && n.OnPanic == nil {
			panic(fault)
		} else if fault != nil {
			n.Post(func() { n.OnPanic(fault) })
		}
		n.Post(done)
	}
	if n.simulated {
		job()
	} else {
		go job()
	}
}

func (n *Node) runPosted() {
	if !n.hasPosted.Swap(false) {
		return
	}
	n.postLock.Lock()
	posted := n.posted
	n.posted = nil
	n.postLock.Unlock()
	for _, f := range posted {
		n.Guard(f)
	}
}

// Guard runs f as a callback is run: its panic goes to OnPanic.
func (n *Node) Guard(f func()) {
	defer n.rescue()
	f()
}

func (n *Node) rescue() {
	if n.OnPanic == nil {
		return
	}
	if value := recover(); value != nil {
		n.OnPanic(shield.Caught(value))
	}
}
