package navigator

import (
	"fmt"
	"time"

	"btnav/bt"
	"btnav/ros"
)

const (
	// extraTicks caps the ticks that events may add to one period.
	extraTicks = 16
	// overrunInterval is the least time between two warnings of a slow tick.
	overrunInterval = 10 * time.Second
)

// loop ticks the tree each period, and at once when something happens, so that a chain of server
// calls costs round trips and not periods.
type loop struct {
	node          *ros.Node
	ticker, waker *ros.Timer
	period        time.Duration
	extra         int

	tickedAt, warnedAt time.Duration
	overruns           int
	timed              *bt.Tree
	timedAt            time.Duration
}

func (l *loop) init(node *ros.Node, tick func(periodic bool)) {
	l.node, l.warnedAt = node, -overrunInterval
	l.ticker = node.NewTimer(func() {
		l.waker.Stop()
		l.extra, l.tickedAt = 0, node.Steady()
		tick(true)
	})
	l.waker = node.NewTimer(func() {
		l.extra, l.tickedAt = l.extra+1, node.Steady()
		tick(false)
	})
}

func (l *loop) start(period time.Duration) {
	l.period, l.extra = period, 0
	l.ticker.Every(period)
}

func (l *loop) stop() {
	l.ticker.Stop()
	l.waker.Stop()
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
