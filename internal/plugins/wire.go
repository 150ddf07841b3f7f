package plugins

import (
	"encoding/binary"
	"errors"
	"math"
	"time"
)

// protocol changes with the messages. plugin_host/wire.hpp has the other half.
const protocol = "1"

// A message is made of numbers, which have 8 bytes, and of texts, which are a number and that many
// bytes. A request is its kind, a tree, a node's UID or 0, the blackboard's changes, and its own
// fields. The host gives each request one reply, and gets no other request before that.
type request int64

const (
	loadRequest request = iota
	startRequest
	mirrorRequest
	dropRequest
	createRequest
	tickRequest
	haltRequest
	// resumeRequest answers a reply that asked for something.
	resumeRequest
)

// A reply is its kind, a number, a text, the blackboard's changes, and the status of each child.
type replyKind int64

const (
	doneReply replyKind = iota
	threwReply
	tickChildReply
	haltChildReply
	goalReply
	// The notices reply to nothing, and may come at any time.
	threadGoalNotice
	goalAnswerNotice
)

// Conn is the way to a running host.
type Conn interface {
	Send(message []byte) error
	// SendToThread answers a threadGoalNotice.
	SendToThread(message []byte) error
	// Receive returns nil if no message comes in time. A message is valid until the next Receive.
	// Its error says how the host ended.
	Receive(wait time.Duration) ([]byte, error)
	// Notify calls ready once, on any goroutine, when Receive may have something.
	Notify(ready func())
	// HangUp lets the host end by itself, and Close ends it.
	HangUp()
	Close()
}

// Launcher starts a host. What a quiet one prints is dropped.
type Launcher func(quiet bool) (Conn, error)

const numberSize = 8

type writer struct{ bytes []byte }

func (w *writer) number(value int64) *writer {
	w.bytes = binary.LittleEndian.AppendUint64(w.bytes, uint64(value))
	return w
}

func (w *writer) flag(value bool) *writer {
	if value {
		return w.number(1)
	}
	return w.number(0)
}

func (w *writer) real(value float64) { w.number(int64(math.Float64bits(value))) }

func (w *writer) text(value string) *writer {
	w.number(int64(len(value)))
	w.bytes = append(w.bytes, value...)
	return w
}

func (w *writer) blob(value []byte) *writer {
	w.number(int64(len(value)))
	w.bytes = append(w.bytes, value...)
	return w
}

// nested writes what fill does as one text.
func (w *writer) nested(fill func()) *writer {
	start := len(w.number(0).bytes)
	fill()
	binary.LittleEndian.PutUint64(w.bytes[start-numberSize:], uint64(len(w.bytes)-start))
	return w
}

var errGarbled = errors.New("sent a message that makes no sense")

// reader gives zeros once it has failed.
type reader struct {
	bytes  []byte
	failed bool
}

func (r *reader) fail() { r.bytes, r.failed = nil, true }

func (r *reader) more() bool { return len(r.bytes) > 0 }

func (r *reader) take(size int64) (taken []byte) {
	if size < 0 || size > int64(len(r.bytes)) {
		r.fail()
		return nil
	}
	taken, r.bytes = r.bytes[:size], r.bytes[size:]
	return taken
}

func (r *reader) number() int64 {
	if bytes := r.take(numberSize); bytes != nil {
		return int64(binary.LittleEndian.Uint64(bytes))
	}
	return 0
}

func (r *reader) real() float64 { return math.Float64frombits(uint64(r.number())) }
func (r *reader) blob() []byte  { return r.take(r.number()) }
func (r *reader) text() string  { return string(r.blob()) }

// each reads one text as a list.
func (r *reader) each(item func(*reader)) {
	list := reader{bytes: r.blob()}
	for list.more() {
		item(&list)
	}
	if list.failed {
		r.fail()
	}
}
