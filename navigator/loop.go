package navigator

import (
	"fmt"
	"time"

	"btnav/bt"
	"btnav/ros"
)

const (
	// longestRest is the longest time between ticks. Conditions must notice that a topic has fallen silent,
	// and no event announces that.
	longestRest = 50 * time.Millisecond
	// extraTicks caps the ticks that events may add to one period.
	extraTicks = 16
	// overrunInterval is the least time between two warnings of a slow tick.
	overrunInterval = 10 * time.Second
)

// loop ticks the tree at once when something happens, so that a chain of server calls costs round
// trips and not periods. Otherwise it ticks at those multiples of the period that the tree asks for.
type loop struct {
	node                 *ros.Node
	ticker, early, waker *ros.Timer
	period, longest      time.Duration
	extra                int

	tickedAt, warnedAt time.Duration
	overruns           int
	timed              *bt.Tree
	timedAt            time.Duration
}

func (l *loop) init(node *ros.Node, tick func(periodic bool)) {
	l.node, l.warnedAt = node, -overrunInterval
	periodic := func() {
		l.waker.Stop()
		l.early.Stop()
		l.extra, l.tickedAt = 0, node.Steady()
		tick(true)
	}
	l.ticker, l.early = node.NewTimer(periodic), node.NewTimer(periodic)
	l.waker = node.NewTimer(func() {
		l.extra, l.tickedAt = l.extra+1, node.Steady()
		l.early.Stop()
		l.tickIn(0) // what the input ended may be due to start again
		tick(false)
	})
}

// start ticks at least every longest, if the period allows. A simulation's clock may run at any
// speed, so there is no telling when a timer on it is due.
func (l *loop) start(period, longest time.Duration) {
	if l.node.OnSimTime() {
		longest = period
	}
	l.period, l.longest, l.extra = period, max(period, longest.Truncate(period)), 0
	l.ticker.Every(l.longest)
}

func (l *loop) stop() {
	l.ticker.Stop()
	l.early.Stop()
	l.waker.Stop()
}

// tickIn asks for a tick at the first period that begins after this tick and once wait has passed.
func (l *loop) tickIn(wait time.Duration) {
	if wait >= l.longest || l.early.Armed() {
		return
	}
	due := (l.tickedAt + max(wait, 1) - 1).Truncate(l.period) + l.period
	if due < l.tickedAt.Truncate(l.longest)+l.longest {
		l.early.After(due - l.node.Steady())
	}
}

func (l *loop) wake() {
	if l.extra < extraTicks {
		l.wakeNow()
	}
}

func (l *loop) wakeNow() {
	if l.ticker.Armed() && !l.waker.Armed() {
		l.waker.After(0)
	}
}

// checkOverrun warns of a tick that outlasted its period. Timing each node costs more than
// ticking it, so one overrun turns that on for a while, and a second one names the slowest.
func (l *loop) checkOverrun(tree *bt.Tree) {
	now := l.node.Steady()
	took := now - l.tickedAt
	if took <= l.period {
		if now-l.timedAt >= overrunInterval {
			l.stopTiming()
		}
		return
	}
	l.overruns++
	if now-l.warnedAt < overrunInterval {
		return
	}
	if l.timed != tree {
		l.stopTiming()
		l.timed, l.timedAt = tree, now
		tree.TimeTicks(l.node.Steady)
		return
	}
	if slowest, own := tree.Slowest(); slowest != nil {
		l.warnedAt = now
		l.node.Log.Warn(fmt.Sprintf("A tick took %v, longer than bt_loop_duration; the slowest node was %s at %s:%d, with %v",
			took.Round(time.Microsecond), slowest, slowest.File(), slowest.Line(), own.Round(time.Microsecond)))
	}
	l.stopTiming()
}

func (l *loop) stopTiming() {
	if l.timed != nil {
		l.timed.TimeTicks(nil)
		l.timed = nil
	}
}
