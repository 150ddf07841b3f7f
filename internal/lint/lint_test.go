package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/internal/lint"
)

var (
	registry = btnodes.NewRegistry()
	setting  = lint.Setting{Keys: []string{"goal"}, Parameters: map[string]string{"patience": "2"}}
)

func load(t testing.TB, main string) *bt.Tree {
	const reader = `<BehaviorTree ID="Reader"><Spin spin_dist="{angle}"/></BehaviorTree>`
	const writer = `<BehaviorTree ID="Writer"><Script code="angle := 1"/></BehaviorTree>`
	xml := `<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">` + main + `</BehaviorTree>` + reader + writer + `</root>`
	tree, err := bt.Load(registry, "tree.xml", []byte(xml), bt.Options{})
	require.NoError(t, err)
	return tree
}

// expect checks that each tree gets just the warning with the given words, or none for "".
func expect(t *testing.T, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		warnings := lint.Check(load(t, c[0]), setting)
		if c[1] == "" {
			assert.Empty(t, warnings, c[0])
		} else if assert.Len(t, warnings, 1, c[0]) {
			assert.Regexp(t, c[1], warnings[0].Msg)
		}
	}
}

const (
	plan   = `<ComputePathToPose goal="{goal}" path="{path}"/>`
	follow = `<FollowPath path="{path}"/>`
	lost   = `<Inverter><TransformAvailable child="a" parent="b"/></Inverter>`
	found  = `<TransformAvailable child="a" parent="b"/>`
	retry  = `<RecoveryNode number_of_retries="3"><BackUp/><Spin/></RecoveryNode>`
)

func TestKeysThatNothingWrites(t *testing.T) {
	expect(t, [][2]string{
		{`<Sequence>` + plan + follow + `</Sequence>`, ""},
		{`<Sequence>` + plan + `<FollowPath path="{pth}"/></Sequence>`, `FollowPath reads \{pth\} in path, .* the nearest is \{path\}`},
		{`<Wait wait_duration="{patience}"/>`, ""},
		{`<Sequence><GoalReached/><GoalUpdated/></Sequence>`, ""},
		{`<Spin _skipIf="done"/>`, `reads \{done\} in _skipIf.* the goal is aborted`},
		{`<Sequence><SetBlackboard output_key="angle" value="1"/><Spin spin_dist="{angle}"/></Sequence>`, ""},
		{`<SetBlackboard output_key="{angle}" value="1"/>`, `drop the braces`},
		{`<Sequence><Script code="k := 'angle'"/><SetBlackboard output_key="{k}" value="1"/><Spin spin_dist="{angle}"/></Sequence>`, ""},
		{`<SubTree ID="Reader" angle="1.5"/>`, ""},
		{`<Sequence><SubTree ID="Writer" _autoremap="true"/><SubTree ID="Reader" angle="{angle}"/></Sequence>`, ""},
		{`<Sequence><Script code="angle := 1"/><SubTree ID="Reader"/><SubTree ID="Reader"/></Sequence>`, `add angle="\{angle\}" or _autoremap`},
		{`<SubTree ID="Reader" angle="{turn}"/>`, `Spin reads \{angle\}`},
	})
}

func TestAStandInMayDoAnything(t *testing.T) {
	xml := `<root BTCPP_format="4"><BehaviorTree><Sequence><Plan result="{path}"/><TimeExpired/>` + follow + `</Sequence></BehaviorTree></root>`
	tree, err := bt.Load(registry, "tree.xml", []byte(xml), bt.Options{Replace: func(id, _ string) bt.Behavior {
		if id == "Plan" || id == "TimeExpired" {
			return bt.TickFunc(func(*bt.Node) bt.Status { return bt.Success })
		}
		return nil
	}})
	require.NoError(t, err)
	assert.Empty(t, lint.Check(tree, setting))
}

func TestBranchesThatRunSideBySide(t *testing.T) {
	expect(t, [][2]string{
		{`<Parallel>` + plan + `<Sequence><AlwaysSuccess/>` + plan + `</Sequence></Parallel>`, `both write \{path\}`},
		{`<Parallel><Sequence>` + plan + plan + `</Sequence><Wait/></Parallel>`, ""},
		{`<ParallelAll><SubTree ID="Writer"/><SubTree ID="Writer"/></ParallelAll>`, ""},
		{`<ParallelAll><SubTree ID="Writer" _autoremap="true"/><Script code="angle := 2"/></ParallelAll>`, `both write \{angle\}`},
		{`<Parallel><Spin/><Wait/><Inverter><BackUp/></Inverter></Parallel>`, `BackUp and Spin .* can run at once`},
		{`<PipelineSequence><RateController><RecoveryNode>` + plan + `<BackUp/></RecoveryNode></RateController>` + follow + `</PipelineSequence>`,
			`FollowPath and BackUp .* can run at once`},
		{`<PipelineSequence><Spin/>` + plan + follow + `</PipelineSequence>`, ""},
		{`<PipelineSequence><RunOnce><Spin/></RunOnce>` + plan + follow + `</PipelineSequence>`, ""},
	})
}

func TestTimersThatAreReset(t *testing.T) {
	expect(t, [][2]string{
		{`<Inverter><TimeExpired/></Inverter>`, `never expires: Inverter`},
		{`<ReactiveFallback><TimeExpired/><Spin/></ReactiveFallback>`, `never expires: ReactiveFallback`},
		{`<TimeExpired/>`, `never expires: the navigator`},
		{`<Sequence><DistanceTraveled/><Spin/></Sequence>`, `DistanceTraveled never succeeds: Sequence`},
		{`<Inverter><TimeExpired since="first_loss"/></Inverter>`, ""},
		{`<WhileDoElse><TimeExpired/><AlwaysFailure/><Spin/></WhileDoElse>`, ""},
		{`<Sequence><RateController>` + plan + `</RateController>` + follow + `</Sequence>`, `RateController has no effect`},
		{`<PipelineSequence><RateController>` + plan + `</RateController>` + follow + `</PipelineSequence>`, ""},
		{`<Timeout msec="1500"><Wait wait_duration="{patience}"/></Timeout>`, `never reaches its 2 s: .* after 1.5 s`},
		{`<Timeout msec="2500"><Wait wait_duration="{patience}"/></Timeout>`, ""},
		{`<ReactiveSequence><Spin/><Sleep msec="100"/></ReactiveSequence>`, `Sleep is reset before it can expire`},
		{`<ReactiveSequence>` + plan + follow + `</ReactiveSequence>`, `FollowPath is cancelled as soon as it starts`},
	})
}

func TestRetriesThatAreReset(t *testing.T) {
	work := `<Sequence>` + found + plan + `</Sequence>`
	expect(t, [][2]string{
		{`<ReactiveFallback>` + work + retry + `</ReactiveFallback>`, `RecoveryNode never uses up its retries`},
		{`<ReactiveFallback>` + work + `<Sequence>` + found + retry + `</Sequence></ReactiveFallback>`, `never uses up`},
		{`<ReactiveFallback>` + work + `<Sequence>` + lost + retry + `</Sequence></ReactiveFallback>`, ""},
		{`<ReactiveFallback>` + work + `<Fallback>` + found + retry + `</Fallback></ReactiveFallback>`, ""},
		{`<ReactiveFallback>` + found + retry + `</ReactiveFallback>`, ""},
		{`<Fallback>` + work + retry + `</Fallback>`, ""},
		{`<ReactiveSequence>` + work + `<RetryUntilSuccessful num_attempts="3"><Spin/></RetryUntilSuccessful></ReactiveSequence>`, `never uses up`},
		{`<ReactiveSequence><Fallback>` + found + `<Spin/></Fallback>` + retry + `</ReactiveSequence>`, ""},
	})
}

func TestBranchesThatNeverRun(t *testing.T) {
	expect(t, [][2]string{
		{`<Fallback><ForceSuccess><Spin/></ForceSuccess><Wait/><BackUp/></Fallback>`, `Wait can never run, since ForceSuccess .* never fails`},
		{`<Fallback><ForceSuccess _failureIf="patience > 1"><Spin/></ForceSuccess><Wait/></Fallback>`, ""},
		{`<Sequence><KeepRunningUntilFailure><Spin/></KeepRunningUntilFailure><Wait wait_duration="{unread}"/></Sequence>`, `never succeeds`},
		{`<Sequence><Repeat num_cycles="-1"><Spin/></Repeat><Wait/></Sequence>`, `never succeeds`},
		{`<Sequence><Repeat num_cycles="2"><Spin/></Repeat><Wait/></Sequence>`, ""},
		{`<RecoveryNode number_of_retries="0"><Spin/><Wait/></RecoveryNode>`, `number_of_retries=0`},
		{`<IfThenElse><AlwaysSuccess/><Spin/><Wait/></IfThenElse>`, `Wait can never run`},
		{`<Switch2 variable="{patience}" case_1="2" case_2="2"><Spin/><Wait/><BackUp/></Switch2>`, `Wait .* same value in case_2 as in case_1`},
	})
}

func TestLoaderWarningsAreIncludedAndTheListIsBounded(t *testing.T) {
	expect(t, [][2]string{{`<ComputePathToPose goal="{goal}" path="path"/>`, `an output needs braces`}})
	warnings := lint.Check(load(t, `<Sequence>`+strings.Repeat("<TimeExpired/>\n", 500)+`</Sequence>`), setting)
	require.Len(t, warnings, 101)
	assert.Equal(t, "tree.xml: no more than 100 warnings are shown", warnings[100].Error())
}

func BenchmarkCheck(b *testing.B) {
	for _, size := range []int{30, 1000, 10_000} {
		var legs strings.Builder
		for i := range size / 10 {
			leg := `<ReactiveFallback>` + found + `<RecoveryNode><PipelineSequence><RateController>` + plan + `</RateController>` + follow +
				`</PipelineSequence><Timeout msec="900"><Spin/></Timeout></RecoveryNode></ReactiveFallback><Script code="leg := 1"/>`
			legs.WriteString(strings.ReplaceAll(leg, "{path}", fmt.Sprintf("{path%d}", i)))
		}
		tree := load(b, `<Sequence>`+legs.String()+`</Sequence>`)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				lint.Check(tree, setting)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(tree.Nodes())), "ns/node")
		})
	}
}
