package ros

import (
	"container/heap"
	"time"
)

// Timer runs a function on the node's goroutine, by the Steady clock.
type Timer struct {
	node   *Node
	run    func()
	due    time.Duration
	period time.Duration
	order  uint64 // timers due together run in the order they were armed
	index  int    // in the queue; -1 when not armed
}

// NewTimer returns a timer that is not yet armed.
func (n *Node) NewTimer(run func()) *Timer { return &Timer{node: n, run: run, index: -1} }

// After arms the timer to run once. With no delay it runs when the callbacks at hand have.
func (t *Timer) After(delay time.Duration) *Timer {
	t.period = 0
	return t.arm(t.node.Steady() + delay)
}

// Every arms the timer to run at each multiple of period, so that timers with related periods
// share their wake-ups. Beats that were missed are dropped.
func (t *Timer) Every(period time.Duration) *Timer {
	t.period = period
	return t.arm(t.nextBeat(t.node.Steady()))
}

// Armed reports whether the timer will run.
func (t *Timer) Armed() bool { return t.index >= 0 }

// Stop disarms the timer.
func (t *Timer) Stop() {
	if t.Armed() {
		heap.Remove(&t.node.timers, t.index)
	}
}

func (t *Timer) nextBeat(now time.Duration) time.Duration { return now.Truncate(t.period) + t.period }

func (t *Timer) arm(due time.Duration) *Timer {
	t.Stop()
	queue := &t.node.timers
	queue.armings++
	t.due, t.order = due, queue.armings
	heap.Push(queue, t)
	if !t.node.stepping {
		t.node.transport.Wake()
	}
	return t
}

type timerQueue struct {
	armed   []*Timer
	armings uint64
}

// runDue leaves timers armed meanwhile for the next step, so that input is never starved.
func (q *timerQueue) runDue(now time.Duration) {
	for last := q.armings; len(q.armed) > 0 && q.armed[0].due <= now && q.armed[0].order <= last; {
		t := q.armed[0]
		if t.period > 0 {
			t.arm(t.nextBeat(now))
		} else {
			t.Stop()
		}
		t.node.Guard(t.run)
	}
}

func (q *timerQueue) next() (time.Duration, bool) {
	if len(q.armed) == 0 {
		return 0, false
	}
	return q.armed[0].due, true
}

func (q *timerQueue) Len() int { return len(q.armed) }

func (q *timerQueue) Less(i, j int) bool {
	a, b := q.armed[i], q.armed[j]
	return a.due < b.due || a.due == b.due && a.order < b.order
}

func (q *timerQueue) Swap(i, j int) {
	q.armed[i], q.armed[j] = q.armed[j], q.armed[i]
	q.armed[i].index, q.armed[j].index = i, j
}

func (q *timerQueue) Push(timer any) {
	t := timer.(*Timer)
	t.index = len(q.armed)
	q.armed = append(q.armed, t)
}

func (q *timerQueue) Pop() any {
	last := len(q.armed) - 1
	t := q.armed[last]
	q.armed[last], q.armed, t.index = nil, q.armed[:last], -1
	return t
}
