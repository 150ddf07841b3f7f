package kit

import (
	"time"

	"btnav/bt"
	"btnav/msgs"
)

const (
	// refreshInterval is how often a question that is ticked all the time is asked again.
	refreshInterval = 100 * time.Millisecond
	// answerLifetime is how long an answer stands while nobody ticks the node.
	answerLifetime = 250 * time.Millisecond
)

// Question is the leaf behind a condition that a service answers. Nav2's block the whole tree,
// so trees count on them never being RUNNING. This one gives its last answer for the same inputs
// while it asks again, across resets; for new inputs it waits without halting a running sibling.
type Question[Q, R any] struct {
	Service[Q, R]

	answer               bt.Status // Idle when there is none
	answered, asked      uint64    // versions of the inputs
	answeredAt, tickedAt time.Duration
}

// NewQuestion returns the leaf for a node's constructor to embed.
func NewQuestion[Q, R any](kind msgs.Service[Q, R], traits Traits) Question[Q, R] {
	return Question[Q, R]{Service: NewService(kind, traits)}
}

// Attach implements Attacher.
func (q *Question[Q, R]) Attach(env *Env, n *bt.Node) error {
	n.AddPart(q)
	return q.Service.Attach(env, n)
}

// Explain gives the reason for an answer that is being repeated.
func (q *Question[Q, R]) Explain() Failure { return q.failure }

// Tick implements bt.Behavior.
func (q *Question[Q, R]) Tick(n *bt.Node) bt.Status {
	now, version := n.Now(), n.InputVersion()
	if now-q.tickedAt > answerLifetime && n.Status() != bt.Running {
		q.Restart(n)
	} else if q.answer != bt.Idle && q.answered != version {
		q.Restart(n) // a refresh under way is about the old inputs
	}
	q.tickedAt = now
	if !q.busy && (q.answer == bt.Idle || n.Elapsed(q.answeredAt, refreshInterval)) {
		q.asked = version
		q.begin()
	}
	if q.busy {
		// As with a blocking call, the answer counts once even if the inputs moved on meanwhile.
		if status := q.poll(n); status != bt.Running {
			q.answer, q.answered, q.answeredAt = status, q.asked, now
		}
	}
	if q.answer == bt.Idle {
		return n.Pending()
	}
	return q.answer
}

// Halt drops a question that was being waited for: the next tick may be about other inputs.
func (q *Question[Q, R]) Halt(n *bt.Node) { q.Restart(n) }

// Restart forgets the answer.
func (q *Question[Q, R]) Restart(*bt.Node) {
	q.answer = bt.Idle
	q.forget()
}
