package roslog

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"
)

// Each severity may have burstLines at once, and then a line every linePeriod.
const (
	burstLines = 500
	linePeriod = 100 * time.Millisecond
)

type limiter struct {
	slog.Handler
	*allowances
}

type allowances struct {
	sync.Mutex
	byLevel map[slog.Level]allowance
}

type allowance struct {
	fullAt  time.Time // when the whole burst is to be had again
	dropped int
}

// Limit keeps a flood of goals from filling the disk with log lines. A flood of one severity
// hides none of another, the next line that passes says how many did not, and debug lines all pass.
func Limit(h slog.Handler) slog.Handler {
	return limiter{h, &allowances{byLevel: map[slog.Level]allowance{}}}
}

func (l limiter) WithAttrs(attrs []slog.Attr) slog.Handler {
	return limiter{l.Handler.WithAttrs(attrs), l.allowances}
}

func (l limiter) WithGroup(name string) slog.Handler {
	return limiter{l.Handler.WithGroup(name), l.allowances}
}

func (l limiter) Handle(ctx context.Context, record slog.Record) error {
	dropped, allowed := l.spend(record.Level, record.Time)
	if !allowed {
		return nil
	}
	if dropped > 0 {
		record.Message += fmt.Sprintf(" (%d lines before this one were dropped: too many)", dropped)
	}
	return l.Handler.Handle(ctx, record)
}

func (a *allowances) spend(level slog.Level, now time.Time) (dropped int, allowed bool) {
	a.Lock()
	defer a.Unlock()
	left := a.byLevel[level]
	owed := max(left.fullAt.Sub(now), 0) + linePeriod
	if owed > burstLines*linePeriod && level >= slog.LevelInfo {
		a.byLevel[level] = allowance{fullAt: left.fullAt, dropped: left.dropped + 1}
		return 0, false
	}
	a.byLevel[level] = allowance{fullAt: now.Add(owed)}
	return left.dropped, true
}
