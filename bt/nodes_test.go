package bt_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
)

type story struct {
	name, body string
	ticks      []string
}

func tell(t *testing.T, format int, stories []story) {
	for _, s := range stories {
		t.Run(s.name, func(t *testing.T) { load(t, format, s.body).expect(s.ticks...) })
	}
}

func TestFormat4Nodes(t *testing.T) {
	tell(t, 4, []story{
		{"a yield re-ticks reactive ancestors",
			`<ReactiveSequence><Cond name="c"/><Repeat num_cycles="2"><Cond name="a"/></Repeat></ReactiveSequence>`,
			[]string{"c:S a:S c:S a:S SUCCESS"}},
		{"no cycles", `<Repeat num_cycles="0"><Cond/></Repeat>`, []string{"SUCCESS"}},
		{"the new child ticks before the old is halted",
			`<ReactiveFallback><Leaf name="a" script="FR"/><Leaf name="b" script="R"/></ReactiveFallback>`,
			[]string{"a:F b:R RUNNING", "a:R b:H RUNNING"}},
		{"parallel halts the rest",
			`<Parallel success_count="1"><Leaf name="a" script="R"/><Leaf name="b" script="RS"/></Parallel>`,
			[]string{"a:R b:R RUNNING", "a:R b:S a:H SUCCESS"}},
		{"parallel all waits", `<ParallelAll><Cond name="a" script="F"/><Leaf name="b" script="RS"/></ParallelAll>`,
			[]string{"a:F b:R RUNNING", "b:S FAILURE"}},
		{"catch", `<TryCatch><Cond name="a" script="F"/><Leaf name="b" script="RS"/></TryCatch>`,
			[]string{"a:F b:R RUNNING", "b:S FAILURE"}},
		{"run once", `<RunOnce><Cond name="a"/></RunOnce>`, []string{"a:S SUCCESS", "SKIPPED"}},
		{"switch compares numbers",
			`<Switch2 variable="2.0" case_1="1" case_2="2"><Cond name="a"/><Cond name="b"/><Cond name="c"/></Switch2>`,
			[]string{"b:S SUCCESS"}},
		{"switch on a script's number",
			`<Sequence><Script code="v:=1"/><Switch2 variable="{v}" case_1="1" case_2="2"><Cond name="a"/><Cond/><Cond/></Switch2><ScriptCondition code="v+1==2"/></Sequence>`,
			[]string{"a:S SUCCESS"}},
		{"loop over text in an entry",
			`<Sequence><SetBlackboard output_key="q" value="S;F"/><LoopString queue="{q}" value="{v}"><Cond name="a" script="{v}"/></LoopString></Sequence>`,
			[]string{"a:S RUNNING", "a:F FAILURE", "a:S RUNNING"}},
		{"precondition latches",
			`<Sequence><Script code="ok:=1"/><Precondition if="ok"><Sequence><Script code="ok=0"/><Leaf name="a" script="RS"/></Sequence></Precondition></Sequence>`,
			[]string{"a:R RUNNING", "a:S SUCCESS"}},
		{"updates",
			`<Sequence><RunOnce><Script code="v:=1"/></RunOnce><WasEntryUpdated entry="v"/></Sequence>`,
			[]string{"SUCCESS", "FAILURE"}},
		{"unset forgets the type",
			`<Sequence><Script code="v:=1"/><UnsetBlackboard key="v"/><Script code="v:='text'"/></Sequence>`, []string{"SUCCESS"}},
		{"copying an unset entry fails", `<SetBlackboard output_key="a" value="{b}"/>`, []string{"FAILURE"}},
		{"braces around output_key take the name from the entry",
			`<Sequence><Script code="k:='x'"/><SetBlackboard output_key="{k}" value="7"/><ScriptCondition code="x==7"/></Sequence>`,
			[]string{"SUCCESS"}},
		{"script from an entry", `<Sequence><Script code="s:='1&lt;2'"/><ScriptCondition code="{s}"/></Sequence>`, []string{"SUCCESS"}},
		{"preconditions in order", `<Cond _skipIf="true" _successIf="true" _failureIf="true"/>`, []string{"FAILURE"}},
		{"all skipped", `<Sequence><Cond _skipIf="true"/><Cond _while="false"/></Sequence>`, []string{"SKIPPED"}},
	})
}

func TestConditions(t *testing.T) {
	r := load(t, 4, `<Sequence><RunOnce><Script code="log:=''; go:=1"/></RunOnce>
		<Leaf name="a" script="RSFR" _while="go" _onSuccess="log+='s'" _onFailure="log+='f'" _post="log+='p'" _onHalted="log+='h'"/></Sequence>`)
	r.expect("a:R RUNNING", "a:S SUCCESS", "a:F FAILURE", "a:R RUNNING")
	r.set("go", "0")
	r.expect("a:H SKIPPED")
	assert.Equal(t, "spfph", r.text("log"))
}

func TestTimers(t *testing.T) {
	r := load(t, 4, `<Sequence><Sleep msec="100"/><Delay delay_msec="50"><Timeout msec="200"><Leaf name="a" script="R"/></Timeout></Delay></Sequence>`)
	for _, step := range []struct {
		at   time.Duration
		want string
	}{{1000, "RUNNING"}, {1099, "RUNNING"}, {1100, "RUNNING"}, {1149, "RUNNING"}, {1150, "a:R RUNNING"}, {1349, "a:R RUNNING"}} {
		r.now = step.at * time.Millisecond
		r.expect(step.want)
	}
	r.now += time.Millisecond
	r.expect("a:H FAILURE")
}

func TestClockJumpingBackDoesNotStretchATimeout(t *testing.T) {
	r := load(t, 4, `<Timeout msec="1000"><Leaf name="a" script="R"/></Timeout>`)
	for _, r.now = range []time.Duration{time.Hour, 0} {
		r.expect("a:R RUNNING")
	}
	r.now = time.Second
	r.expect("a:H FAILURE")
}

func TestSharedQueueIsConsumedInPlace(t *testing.T) {
	r := load(t, 4, `<LoopInt queue="{q}" value="{v}"><AlwaysSuccess/></LoopInt>`)
	queue := &bt.Queue[int]{Items: []int{4, 5}}
	key[*bt.Queue[int]](r, "q").Set(queue)
	r.expect("RUNNING")
	assert.Equal(t, "4", r.text("v"))
	assert.Equal(t, []int{5}, queue.Items)
	r.expect("RUNNING", "SUCCESS", "SUCCESS")
}

func TestEndlessLoopsHandControlBack(t *testing.T) {
	for _, format := range []int{3, 4} {
		r := load(t, format, `<Repeat num_cycles="-1"><RetryUntilSuccessful num_attempts="-1"><AlwaysFailure/></RetryUntilSuccessful></Repeat>`)
		r.expect("RUNNING", "RUNNING")
		assert.True(t, r.tree.Woken())
	}
}

func TestLongScriptsUseUpATickSooner(t *testing.T) {
	r := load(t, 3, `<Repeat num_cycles="-1"><Cond _post="`+strings.Repeat("1;", 20_000)+`"/></Repeat>`)
	require.NoError(t, r.tickError())
	assert.Less(t, len(r.events), 30)
}

func TestPendingSparesRunningSiblings(t *testing.T) {
	start := func(first string) (*rig, *bt.Status) {
		r, answer := newRig(t), new(bt.Success)
		bt.Register(r.reg, bt.Spec{ID: "Ask"}, func() bt.TickFunc {
			return func(n *bt.Node) bt.Status {
				if *answer == bt.Running {
					return n.Pending()
				}
				return *answer
			}
		})
		return r.loadDocument(document(4, `<ReactiveSequence>`+first+`<Leaf name="drive" script="R"/></ReactiveSequence>`)), answer
	}
	r, answer := start(`<Sequence><Ask/></Sequence>`)
	r.expect("drive:R RUNNING")
	*answer = bt.Running
	r.expect("RUNNING")
	*answer = bt.Failure
	r.expect("drive:H FAILURE")

	r, answer = start(`<Parallel><Ask/><Leaf name="spin" script="SR"/></Parallel>`)
	r.expect("spin:S drive:R RUNNING")
	*answer = bt.Running
	r.expect("spin:R drive:H RUNNING")
}

func TestRestartForgetsWhatHaltKeeps(t *testing.T) {
	r := load(t, 4, `<SequenceWithMemory><RunOnce><Cond name="a"/></RunOnce><Cond name="b"/><Leaf name="c" script="R"/></SequenceWithMemory>`)
	r.expect("a:S b:S c:R RUNNING")
	require.NoError(t, r.tree.Halt())
	r.expect("c:R RUNNING")
	require.NoError(t, r.tree.Restart())
	r.expect("a:S b:S c:R RUNNING")
}

func TestPanicNamesTheNodeAndHaltsTheTree(t *testing.T) {
	r := load(t, 4, "<Parallel><Leaf name=\"fragile\" script=\"R\"/><Leaf name=\"a\" script=\"R\"/>\n<Leaf name=\"b\" script=\"P\"/></Parallel>")
	err := r.tickError()
	require.EqualError(t, err, `tree.xml:2: Leaf "b": panic: scripted`)
	assert.Equal(t, []string{"fragile:R", "a:R", "b:P", "fragile:H", "a:H", "b:H"}, r.events)
	_, isPanic := errors.AsType[*bt.PanicError](err)
	assert.True(t, isPanic)
}

func TestPanicInHaltReachesTheOtherNodes(t *testing.T) {
	r := load(t, 4, `<Parallel><Leaf name="fragile" script="R"/><Leaf name="a" script="R"/></Parallel>`)
	r.expect("fragile:R a:R RUNNING")
	r.events = nil
	require.EqualError(t, r.tree.Halt(), `tree.xml:1: Leaf "fragile": panic: in halt`)
	assert.Equal(t, []string{"fragile:H", "a:H"}, r.events)
	r.expect("fragile:R a:R RUNNING")
}

func TestTickErrors(t *testing.T) {
	for body, want := range map[string]string{
		`<Cond script="X"/>`:                                     "Cond: its tick returned IDLE",
		`<Cond _skipIf="missing"/>`:                              "Cond: _skipIf: {missing} has no value",
		`<Script code="a:=1; a=1.5"/>`:                           "{a} is of type int and cannot hold",
		`<Script code="a:='x'; a=1"/>`:                           "{a} is of type string and cannot hold",
		`<Script code="a=1"/>`:                                   "create it with :=",
		`<Repeat num_cycles="{n}"><Cond/></Repeat>`:              `port "num_cycles": {n} has no usable value`,
		`<IfThenElse><Cond _skipIf="true"/><Cond/></IfThenElse>`: "cannot choose a branch",
	} {
		assert.ErrorContains(t, load(t, 4, body).tickError(), want)
	}
}

func TestAbortBetweenTicksFailsTheNextTick(t *testing.T) {
	r := load(t, 4, `<Leaf name="a" script="R"/>`)
	r.expect("a:R RUNNING")
	cause := errors.New("gone")
	r.tree.Root().Abort(cause)
	assert.True(t, r.tree.Woken())
	require.ErrorIs(t, r.tickError(), cause)
	assert.Equal(t, []string{"a:H"}, r.events)
}

func TestObserversSeeEveryChange(t *testing.T) {
	r := load(t, 4, `<Inverter><Leaf name="a" script="RS"/></Inverter>`)
	var seen []string
	r.tree.Observe(func(n *bt.Node, from, to bt.Status) {
		seen = append(seen, n.Path()+" "+from.String()[:1]+to.String()[:1])
	})
	r.expect("a:R RUNNING", "a:S FAILURE")
	assert.Equal(t, []string{"Inverter::1 IR", "a IR", "a RS", "a SI", "Inverter::1 RF", "Inverter::1 FI"}, seen)
}

func TestSlowestNodeExcludesItsChildren(t *testing.T) {
	r := load(t, 4, `<Sequence><Cond name="a"/><Cond name="b" script="F"/></Sequence>`)
	r.tree.TimeTicks(func() time.Duration { return time.Duration(len(r.events) * len(r.events)) })
	r.expect("a:S b:F FAILURE")
	node, took := r.tree.Slowest()
	assert.Equal(t, "b", node.Name())
	assert.Equal(t, time.Duration(3), took)
}
