package outbox

import (
	"slices"
	"sync"
)

// mostUnanswered bounds what is remembered of calls; the oldest one's reply is then ignored.
const mostUnanswered = 1024

// Calls queues requests. A caller needs a request's number at once, and the middleware gives one
// only when it sends, so each request has two.
type Calls struct {
	queue *Queue
	count int64

	lock       sync.Mutex
	unanswered []numbers
	newest     int64 // of the middleware's numbers, which rise
	sending    int64 // ours for the request inside the middleware; 0 if there is none, or it has its reply
}

type numbers struct{ ours, theirs int64 }

// NewCalls sends through the queue.
func NewCalls(queue *Queue) *Calls { return &Calls{queue: queue} }

// Put is Queue.Put for a send that returns the middleware's number. It returns ours.
func (c *Calls) Put(send func() (int64, error)) (call int64, earlier error) {
	c.count++
	ours := c.count
	return ours, c.queue.Put(func() error {
		c.lock.Lock()
		c.sending = ours
		c.lock.Unlock()
		theirs, err := send()
		c.sent(theirs, err == nil)
		return err
	})
}

func (c *Calls) sent(theirs int64, ok bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if ok && c.sending != 0 {
		c.unanswered = append(c.unanswered[max(0, len(c.unanswered)+1-mostUnanswered):], numbers{c.sending, theirs})
	}
	c.newest, c.sending = max(c.newest, theirs), 0
}

// Renumbering returns a receiver of the middleware's numbers that passes each first reply on with ours.
func (c *Calls) Renumbering(receive func(call int64, reply []byte)) func(int64, []byte) {
	return func(theirs int64, reply []byte) {
		if ours := c.answered(theirs); ours != 0 {
			receive(ours, reply)
		}
	}
}

func (c *Calls) answered(theirs int64) (ours int64) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if theirs > c.newest { // the reply has overtaken its send's return
		ours, c.sending = c.sending, 0
	} else if i := slices.IndexFunc(c.unanswered, func(n numbers) bool { return n.theirs == theirs }); i >= 0 {
		ours = c.unanswered[i].ours
		c.unanswered = slices.Delete(c.unanswered, i, i+1)
	}
	return ours
}
