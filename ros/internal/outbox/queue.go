// Package outbox takes sending off the node's goroutine, for a middleware that makes a sender
// wait for a congested peer.
package outbox

import (
	"slices"
	"sync"
)

// leastDepth lets a burst on a shallow topic go out whole, as it would if it were sent at once.
const leastDepth = 16

// Queue runs the sends of one endpoint in order, on a goroutine that lives while any is left.
type Queue struct {
	depth  int
	sender sync.WaitGroup

	lock    sync.Mutex
	waiting []func() error
	sending bool
	failure error // not yet reported
}

// NewQueue returns a queue that, like a keep-last history, drops the oldest past its depth.
func NewQueue(depth int) *Queue { return &Queue{depth: max(depth, leastDepth)} }

// Put never waits. It returns the error of an earlier send, if one has failed since the last Put.
func (q *Queue) Put(send func() error) (earlier error) {
	q.lock.Lock()
	defer q.lock.Unlock()
	if len(q.waiting) == q.depth {
		q.waiting = slices.Delete(q.waiting, 0, 1)
	}
	q.waiting = append(q.waiting, send)
	if !q.sending {
		q.sending = true
		q.sender.Go(q.sendAll)
	}
	earlier, q.failure = q.failure, nil
	return earlier
}

func (q *Queue) sendAll() {
	var err error
	for send := q.next(nil); send != nil; send = q.next(err) {
		err = send()
	}
}

// next notes how the last send went.
func (q *Queue) next(last error) func() error {
	q.lock.Lock()
	defer q.lock.Unlock()
	if last != nil {
		q.failure = last
	}
	if q.sending = len(q.waiting) > 0; !q.sending {
		return nil
	}
	send := q.waiting[0]
	q.waiting = slices.Delete(q.waiting, 0, 1)
	return send
}

// Idle reports that no send is under way, which then holds until the next Put.
func (q *Queue) Idle() bool {
	q.lock.Lock()
	defer q.lock.Unlock()
	return !q.sending
}

// Wait returns once all that was put has been sent.
func (q *Queue) Wait() { q.sender.Wait() }
