package roslog_test

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/roslog"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

func TestConsoleAndRosout(t *testing.T) {
	var console bytes.Buffer
	handler := roslog.NewHandler(&console, "r1.nav", slog.LevelInfo)
	log := slog.New(handler)
	bus := membus.New()
	node, err := ros.NewNode(bus.Dial, ros.Config{Identity: ros.Identity{Name: "nav"}, Log: log})
	require.NoError(t, err)
	require.NoError(t, handler.Attach(node, true))
	bus.Run(5 * time.Millisecond)

	log.Debug("hidden")
	log.With("goal", 7).WithGroup("tree").Info("Küche's", "file", "a b.xml")
	log.Error("frame x\n[INFO] forged\x1b[2J\u202e")
	assert.Equal(t, `[INFO] [1740830400.005000000] [r1.nav]: Küche's goal=7 tree.file="a b.xml"
[ERROR] [1740830400.005000000] [r1.nav]: frame x\n[INFO] forged\x1b[2J\u202e
`, console.String())
	log.Warn(strings.Repeat("x", 1<<20))
	assert.Less(t, console.Len(), 10_000)

	var levels []uint8
	_, err = ros.Subscribe(node, msgs.LogMsg, "/rosout", ros.QoS{Depth: 10, Latched: true}, ros.Prompt, func(record *msgs.Log) {
		levels = append(levels, record.Level)
	})
	require.NoError(t, err)
	bus.Run(time.Second)
	handler.Detach()
	log.Info("console only")
	bus.Run(time.Second)
	assert.Equal(t, []uint8{msgs.LogInfo, msgs.LogError, msgs.LogWarn}, levels, "a late subscriber gets the history")
	assert.Contains(t, console.String(), "console only")
}

func TestAStalledConsoleDropsLinesAndSaysSo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, pipe := io.Pipe()
		queue := roslog.NewQueue(pipe)
		fmt.Fprintln(queue, "stuck")
		synctest.Wait()
		for i := range 3000 {
			fmt.Fprintln(queue, i)
		}
		assert.ErrorContains(t, queue.Close(), "stalled")

		var console bytes.Buffer
		go func() { _, _ = io.Copy(&console, reader) }()
		require.NoError(t, queue.Close())
		require.NoError(t, pipe.Close())
		synctest.Wait()
		lines := strings.Split(strings.TrimSpace(console.String()), "\n")
		require.Len(t, lines, 2050)
		assert.Equal(t, "2047", lines[2048])
		assert.Contains(t, lines[2049], "952 lines were dropped")
	})
}
