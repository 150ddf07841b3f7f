package lint_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/internal/lint"
)

var shapes = []struct {
	tag         string
	least, most int
}{
	{"Sequence", 2, 3}, {"Fallback", 2, 3}, {"ReactiveSequence", 2, 3}, {"ReactiveFallback", 2, 3}, {"SequenceWithMemory", 2, 3},
	{"AsyncFallback", 2, 3}, {"PipelineSequence", 2, 3}, {"RoundRobin", 2, 3}, {"Parallel", 2, 3}, {"ParallelAll", 2, 3},
	{"IfThenElse", 2, 3}, {"WhileDoElse", 2, 3}, {"TryCatch", 2, 3}, {`RecoveryNode number_of_retries="2"`, 2, 2},
	{"Inverter", 1, 1}, {"ForceSuccess", 1, 1}, {"ForceFailure", 1, 1}, {"KeepRunningUntilFailure", 1, 1}, {"RunOnce", 1, 1},
	{`Repeat num_cycles="-1"`, 1, 1}, {`Repeat num_cycles="2"`, 1, 1}, {`RetryUntilSuccessful num_attempts="-1"`, 1, 1},
	{`Timeout msec="25"`, 1, 1}, {`Delay delay_msec="15"`, 1, 1}, {`RateController hz="50"`, 1, 1},
}

var leaves = []string{"Toss", "Toss", "Toss", "AlwaysSuccess", "AlwaysFailure", `Sleep msec="15"`, `Sleep msec="60"`, `TimeExpired seconds="0.015"`, `Toss _skipIf="true"`}

func randomBranch(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(5) == 0 {
		return "<" + leaves[random.IntN(len(leaves))] + "/>\n"
	}
	shape := shapes[random.IntN(len(shapes))]
	xml := "<" + shape.tag + ">\n"
	for range shape.least + random.IntN(shape.most-shape.least+1) {
		xml += randomBranch(random, depth-1)
	}
	return xml + "</" + strings.Fields(shape.tag)[0] + ">\n"
}

// The rules know the nodes by name, so the engine itself is the judge of what they claim.
func TestWhatIsSaidNeverToHappenDoesNot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	rig := nodetest.New(t)
	bt.Register(rig.Nodes, bt.Spec{ID: "Toss"}, func() bt.TickFunc {
		return func(*bt.Node) bt.Status { return bt.Running + bt.Status(random.IntN(3)) }
	})
	claims := map[string]int{}
	for range 1500 {
		xml := randomBranch(random, 3)
		rig.Load(xml)
		reached := map[*bt.Node]map[bt.Status]bool{}
		for _, n := range rig.Tree.Nodes() {
			reached[n] = map[bt.Status]bool{}
		}
		rig.Tree.Observe(func(n *bt.Node, _, to bt.Status) { reached[n][to] = true })
		warnings := lint.Check(rig.Tree, lint.Setting{})
		for tick := 0; tick < 40 && len(warnings) > 0; tick++ {
			_, _ = rig.Tree.TickExactlyOnce(time.Duration(tick) * nodetest.Period) // a skipped test is an error, and only halts the tree
		}
		for _, warning := range warnings {
			for _, claim := range []string{"can never run", "never expires", "never reaches", "reset before it can expire"} {
				switch statuses := reached[warning.Node]; {
				case !strings.Contains(warning.Msg, claim):
					continue
				case claim == "can never run":
					require.Empty(t, statuses, "%v in\n%s", warning, xml)
				case len(warning.Node.Children()) == 0:
					require.False(t, statuses[bt.Success], "%v in\n%s", warning, xml)
				}
				claims[claim]++
			}
		}
	}
	assert.Len(t, claims, 4, "every kind of claim was put to the test")
}
