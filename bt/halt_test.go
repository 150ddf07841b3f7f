package bt_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"btnav/bt"
)

// shapes are the inner nodes of random trees, with the number of children that each gets.
var shapes = []struct {
	tag      string
	children int
}{
	{"Sequence", 2}, {"Fallback", 3}, {"AsyncSequence", 2}, {"SequenceWithMemory", 3}, {"SequenceStar", 2},
	{"ReactiveSequence", 3}, {"ReactiveFallback", 2}, {`Parallel success_count="1"`, 3}, {"Parallel", 2}, {"ParallelAll", 2},
	{"IfThenElse", 2}, {"WhileDoElse", 3}, {`TryCatch catch_on_halt="true"`, 3}, {`Switch2 variable="{v}" case_1="0" case_2="1"`, 3},
	{"Inverter", 1}, {`Repeat num_cycles="2"`, 1}, {`RetryUntilSuccessful num_attempts="2"`, 1}, {"RunOnce", 1},
	{"KeepRunningUntilFailure", 1}, {`Timeout msec="2"`, 1}, {`Delay delay_msec="1"`, 1}, {`Precondition if="v!=1"`, 1},
	{`LoopInt queue="1;2"`, 1}, {`SkipUnlessUpdated entry="v"`, 1}, {`BlackboardCheckInt value_A="{v}" value_B="0"`, 1},
}

func drawTree(t *rapid.T, depth int, leaves *int) string {
	guard := rapid.SampledFrom([]string{"", "", "", "", ` _while="v!=2"`, ` _skipIf="v==1"`}).Draw(t, "guard")
	if depth == 0 || rapid.IntRange(0, 4).Draw(t, "leaf") == 4 {
		*leaves++
		return fmt.Sprintf(`<Leaf name="a%d" script=%q%s/>`, *leaves, rapid.StringMatching(`[RSF]{1,4}P?`).Draw(t, "script"), guard)
	}
	shape := rapid.SampledFrom(shapes).Draw(t, "shape")
	xml := "<" + shape.tag + guard + ">"
	for range shape.children {
		xml += drawTree(t, depth-1, leaves)
	}
	return xml + "</" + strings.Fields(shape.tag)[0] + ">"
}

// TestHaltingLeavesNothingRunning checks, from the leaves' own records, that a leaf which has
// started is halted exactly once or finishes, by the time the tree ends, fails or is halted.
func TestHaltingLeavesNothingRunning(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
	}
	rapid.Check(t, func(t *rapid.T) {
		r := newRig(t).loadDocument(document(rapid.IntRange(3, 4).Draw(t, "format"), drawTree(t, 4, new(int))))
		started := map[string]bool{}
		for range 20 {
			r.set("v", fmt.Sprint(rapid.IntRange(0, 2).Draw(t, "v")))
			r.now += time.Millisecond
			r.events = nil
			status, _ := r.tree.Tick(r.now)
			over := status.Done()
			if rapid.IntRange(0, 5).Draw(t, "halt") == 5 {
				_, over = r.tree.Halt(), true
				for _, n := range r.tree.Nodes() {
					require.Equal(t, bt.Idle, n.Status(), n.Path())
				}
			}
			for _, event := range r.events {
				name, letter, _ := strings.Cut(event, ":")
				require.True(t, letter != "H" || started[name], "%s was halted while it was not running", name)
				if started[name] = true; letter != "R" && letter != "P" {
					delete(started, name)
				}
			}
			if over {
				require.Empty(t, started)
			}
		}
	})
}
