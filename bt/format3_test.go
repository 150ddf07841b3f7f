package bt_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFormat3Nodes(t *testing.T) {
	tell(t, 3, []story{
		{"repeat does not yield",
			`<ReactiveSequence><Cond name="c"/><Repeat num_cycles="2"><Cond name="a"/></Repeat></ReactiveSequence>`,
			[]string{"c:S a:S a:S SUCCESS"}},
		{"retry does not yield",
			`<ReactiveSequence><Cond name="c"/><RetryUntilSuccessful num_attempts="2"><Cond name="a" script="F"/></RetryUntilSuccessful></ReactiveSequence>`,
			[]string{"c:S a:F a:F FAILURE"}},
		{"SequenceStar resumes after a failure", `<SequenceStar><Cond name="a"/><Cond name="b" script="FS"/></SequenceStar>`,
			[]string{"a:S b:F FAILURE", "b:S SUCCESS"}},
		{"a halt rewinds SequenceStar",
			`<ReactiveSequence><Cond name="c" script="SFS"/><SequenceStar><Cond name="a"/><Leaf name="b" script="R"/></SequenceStar></ReactiveSequence>`,
			[]string{"c:S a:S b:R RUNNING", "c:F b:H FAILURE", "c:S a:S b:R RUNNING"}},
		{"parallel recounts in order",
			`<Parallel success_threshold="2"><Leaf name="a" script="RS"/><Leaf name="b" script="R"/><Cond name="c"/></Parallel>`,
			[]string{"a:R b:R c:S RUNNING", "a:S b:R b:H SUCCESS"}},
		{"parallel fails once success is out of reach",
			`<Parallel success_threshold="-1" failure_threshold="2"><Cond name="a" script="F"/><Cond name="b"/></Parallel>`,
			[]string{"a:F FAILURE"}},
		{"switch compares text only",
			`<Switch2 variable="2.0" case_1="1" case_2="2"><Cond name="a"/><Cond name="b"/><Cond name="c"/></Switch2>`,
			[]string{"c:S SUCCESS"}},
		{"dollar keys, same-name keys and braces on output_key",
			`<Sequence><SetBlackboard output_key="{script}" value="F"/><Inverter><Cond name="a" script="${script}"/></Inverter><Cond name="b" script="="/></Sequence>`,
			[]string{"a:F b:F FAILURE"}},
		{"numbers with a space or a plus", `<Repeat num_cycles=" +2"><Cond name="a"/></Repeat>`, []string{"a:S a:S SUCCESS"}},
		{"near reals", `<BlackboardCheckDouble value_A="1" value_B="1.00000001"><Cond name="a"/></BlackboardCheckDouble>`, []string{"a:S SUCCESS"}},
		{"bools", `<BlackboardCheckBool value_A="1" value_B="false" return_on_mismatch="SUCCESS"><Cond/></BlackboardCheckBool>`, []string{"SUCCESS"}},
		{"an unreadable value", `<BlackboardCheckString value_A="{x}" value_B=""><Cond/></BlackboardCheckString>`, []string{"FAILURE"}},
	})
}

func TestFormat3CheckHaltsItsChildOnMismatch(t *testing.T) {
	r := load(t, 3, `<BlackboardCheckInt value_A="{x}" value_B="1"><Leaf name="a" script="R"/></BlackboardCheckInt>`)
	r.set("x", "1")
	r.expect("a:R RUNNING")
	r.set("x", "2")
	r.expect("a:H FAILURE")
}

func TestFormat3Subtrees(t *testing.T) {
	for call, want := range map[string]string{
		`<SubTree ID="Sub"/>`:                            "a:S b:S SUCCESS",
		`<SubTree ID="Sub" k="outer" name="ignored"/>`:   "a:R RUNNING",
		`<Sub k="outer"/>`:                               "a:R RUNNING",
		`<SubTree ID="Sub" __shared_blackboard="true"/>`: "a:S b:F FAILURE",
		`<SubTreePlus ID="Sub" k="{outer}"/>`:            "a:R RUNNING",
		`<SubTreePlus ID="Sub" k="F"/>`:                  "a:F FAILURE",
		`<SubTreePlus ID="Sub" __autoremap="true"/>`:     "a:S b:F FAILURE",
	} {
		r := load(t, 3, call, subtree("Sub", `<Sequence><Cond name="a" script="{k}"/><Cond name="b" script="{_own}"/></Sequence>`))
		r.set("outer", "R")
		r.set("_own", "F")
		r.expect(want)
		assert.Equal(t, "Sub", r.tree.Root().Name())
	}
}

func TestFormat3Loading(t *testing.T) {
	for body, want := range map[string]string{
		`<WhileDoElse><Cond/><Cond/></WhileDoElse>`:                           "exactly 3 children",
		`<Cond _comment="x"/>`:                                                `unknown port "_comment"`,
		`<RetryUntilSuccesful num_attempts="1"><Cond/></RetryUntilSuccesful>`: `did you mean "RetryUntilSuccessful"`,
	} {
		assert.ErrorContains(t, newRig(t).try(document(3, body)), want)
	}

	r := withPorts(t).loadDocument(document(3, `<Ports _description="x" real="fast" out="bare"/>`))
	require.Len(t, r.tree.Warnings(), 1)
	assert.ErrorContains(t, r.tree.Warnings()[0], `"fast" is no double`)
	assert.Equal(t, 1.5, r.ports(0).Real.Or(0))
	r.ports(0).Out.Set(3)
	assert.Equal(t, "3", r.text("bare"))
}

func TestFormatChoice(t *testing.T) {
	for _, c := range []struct {
		attribute    string
		option, want int
	}{{"", 0, 3}, {"", 4, 4}, {`BTCPP_format="3"`, 4, 3}, {`BTCPP_format="4"`, 3, 4}} {
		r := newRig(t)
		r.options.Format = c.option
		r.loadDocument(`<root ` + c.attribute + `><BehaviorTree><Cond/></BehaviorTree></root>`)
		assert.Equal(t, c.want, r.tree.Format())
	}
}
