package bt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/bt"
)

type positive struct {
	Value bt.In[float64] `port:"value"`
}

func (p *positive) Tick(*bt.Node) bt.Status { return bt.StatusOf(p.Value.Or(0) > 0) }

func benchRegistry() *bt.Registry {
	reg := bt.NewRegistry()
	bt.Register(reg, bt.Spec{ID: "Positive", Kind: bt.Condition}, func() *positive { return &positive{} })
	bt.Register(reg, bt.Spec{ID: "Busy"}, func() bt.TickFunc { return func(*bt.Node) bt.Status { return bt.Running } })
	return reg
}

func reactiveSequence(children string) string {
	return "<ReactiveSequence>\n" + children + "</ReactiveSequence>\n"
}

const positiveXML = "<Positive value=\"{x}\"/>\n"

func nested(groups int) string {
	return strings.Repeat(reactiveSequence(strings.Repeat(positiveXML, 10)), groups)
}

func steady(body string) []byte { return []byte(document(4, reactiveSequence(body+"<Busy/>"))) }

var steadyTrees = []struct{ name, body string }{
	{"Flat1000", strings.Repeat(positiveXML, 1000)},
	{"Nested1000", nested(100)},
	{"Scripts100", strings.Repeat(`<ScriptCondition code="y := x * 2 + 1; y > 2 &amp;&amp; x != 5"/>`, 100)},
	{"Mixed", `<Script code="n := 2; s := 'a'"/><SetBlackboard output_key="y" value="{x}"/><SetBlackboard output_key="x" value="1"/>
		<Parallel><Repeat num_cycles="{n}"><Positive value="{n}" _skipIf="s == 'b'"/></Repeat></Parallel>
		<Switch2 variable="{s}" case_1="a" case_2="b"><Timeout msec="5"><Positive value="{y}"/></Timeout><Busy/><Busy/></Switch2>`},
}

func loadSteady(tb testing.TB, body string) *bt.Tree {
	tree, err := bt.Load(benchRegistry(), "bench.xml", steady(body), bt.Options{})
	require.NoError(tb, err)
	x, err := bt.Key[float64](tree.Blackboard(), "x")
	require.NoError(tb, err)
	x.Set(1)
	status, err := tree.Tick(0)
	require.NoError(tb, err)
	require.Equal(tb, bt.Running, status)
	return tree
}

func TestTicksDoNotAllocate(t *testing.T) {
	for _, c := range steadyTrees {
		tree := loadSteady(t, c.body)
		require.Zero(t, testing.AllocsPerRun(10, func() { _, _ = tree.Tick(0) }), c.name)
	}
}

func BenchmarkTick(b *testing.B) {
	for _, c := range steadyTrees {
		b.Run(c.name, func(b *testing.B) {
			tree := loadSteady(b, c.body)
			b.ReportAllocs()
			for b.Loop() {
				_, _ = tree.Tick(0)
			}
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	reg := benchRegistry()
	for _, groups := range []int{3, 100, 1000} {
		data := steady(nested(groups))
		b.Run(fmt.Sprint(11*groups+2, "Nodes"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := bt.Load(reg, "bench.xml", data, bt.Options{})
				require.NoError(b, err)
			}
		})
	}
}
