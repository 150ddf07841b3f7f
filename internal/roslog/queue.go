package roslog

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"btnav/msgs"
)

const (
	queueLength = 2048
	// flushLimit keeps a stalled console from holding up the exit.
	flushLimit = time.Second
)

type queue struct {
	console io.Writer
	lines   chan queuedLine
	dropped atomic.Int64 // since the last line that was queued
	stop    func()
	flushed chan struct{}
}

type queuedLine struct {
	text          string
	droppedBefore int64
}

// NewQueue returns a writer that never blocks. When w falls 2,048 writes behind, further ones are
// dropped, and a line in their place says how many. Close waits up to a second for the rest to leave.
func NewQueue(w io.Writer) io.WriteCloser {
	stopped := make(chan struct{})
	q := &queue{
		console: w,
		lines:   make(chan queuedLine, queueLength),
		stop:    sync.OnceFunc(func() { close(stopped) }),
		flushed: make(chan struct{}),
	}
	go q.run(stopped)
	return q
}

func (q *queue) Write(line []byte) (int, error) {
	dropped := q.dropped.Swap(0)
	select {
	case q.lines <- queuedLine{string(line), dropped}:
	default:
		q.dropped.Add(dropped + 1)
	}
	return len(line), nil
}

func (q *queue) Close() error {
	q.stop()
	select {
	case <-q.flushed:
		return nil
	case <-time.After(flushLimit):
		return errors.New("the console is stalled, so the end of the log is lost")
	}
}

func (q *queue) run(stopped <-chan struct{}) {
	defer close(q.flushed)
	for {
		select {
		case line := <-q.lines:
			q.reportDropped(line.droppedBefore)
			_, _ = io.WriteString(q.console, line.text) // there is nowhere to report a broken console
			if len(q.lines) == 0 {
				q.reportDropped(q.dropped.Swap(0))
			}
		case <-stopped:
			if len(q.lines) == 0 {
				return
			}
		}
	}
}

func (q *queue) reportDropped(count int64) {
	if count > 0 {
		text := fmt.Sprintf("%d lines were dropped because the console could not keep up", count)
		_, _ = io.WriteString(q.console, consoleLine("WARN", msgs.Time(time.Now().UnixNano()), "log", text))
	}
}
