package bt_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/internal/sharedtest"
)

// TestConformance replays traces recorded from BehaviorTree.CPP 4.10.
func TestConformance(t *testing.T) {
	path := os.Getenv("BTNAV_CONFORMANCE")
	if path == "" {
		path = sharedtest.Path(t, "conformance/btcpp-v4.jsonl")
	}
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()

	cases := 0
	for decoder := json.NewDecoder(file); decoder.More(); cases++ {
		var trace struct {
			ID, XML string
			Ticks   []struct {
				Status string
				Events []string
			}
		}
		require.NoError(t, decoder.Decode(&trace))
		t.Run(trace.ID, func(t *testing.T) {
			r := newRig(t)
			r.options.Main = "Main"
			r.loadDocument(trace.XML)
			for i, want := range trace.Ticks {
				r.events = []string{}
				status, err := r.tree.TickExactlyOnce(0)
				require.NoError(t, err)
				require.Equal(t, want.Events, r.events, "tick %d of %s", i+1, trace.XML)
				require.Equal(t, want.Status, status.String(), "tick %d of %s", i+1, trace.XML)
			}
		})
	}
	require.NotZero(t, cases)
}
