package roslog_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/roslog"
)

func TestFloodIsThinnedAndHidesNoOtherSeverity(t *testing.T) {
	var console strings.Builder
	handler, start := roslog.Limit(slog.NewTextHandler(&console, nil)), time.Now()
	write := func(at time.Duration, level slog.Level, text string) {
		require.NoError(t, handler.Handle(t.Context(), slog.NewRecord(start.Add(at), level, text, 0)))
	}
	for i := range 10_000 {
		write(time.Duration(i)*time.Millisecond, slog.LevelInfo, "chatter")
	}
	write(10*time.Second, slog.LevelError, "trouble")
	assert.InDelta(t, 500+100, strings.Count(console.String(), "chatter"), 1)
	assert.Contains(t, console.String(), "99 lines before this one were dropped")
	assert.Contains(t, console.String(), "trouble")
}
