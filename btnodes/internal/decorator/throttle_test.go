package decorator_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/nodetest"
)

type costlyCondition struct {
	Answer bt.In[bool] `port:"answer"`
	asked  int
}

func (c *costlyCondition) Tick(*bt.Node) bt.Status {
	c.asked++
	return bt.StatusOf(c.Answer.Or(true))
}

func loadThrottled(t *testing.T, attributes string) (*nodetest.Rig, *costlyCondition) {
	r, costly := nodetest.New(t), &costlyCondition{}
	bt.Register(r.Nodes, bt.Spec{ID: "Costly", Kind: bt.Condition}, func() *costlyCondition { return costly })
	r.Load(`<ReactiveSequence><Throttle ` + attributes + `><Costly answer="{ok}"/></Throttle><Sleep msec="99000"/></ReactiveSequence>`)
	return r, costly
}

func TestThrottleRepeatsAnAnswerUntilSomethingChanges(t *testing.T) {
	r, costly := loadThrottled(t, `seconds="2"`)
	assert.Equal(t, bt.Running, r.Run(5*time.Second))
	assert.Equal(t, 3, costly.asked)

	r.ReplaceGoal()
	r.Tick()
	assert.Equal(t, 4, costly.asked, "a replacement goal")
	require.NoError(t, r.Tree.Restart())
	r.Tick()
	assert.Equal(t, 5, costly.asked, "a new goal")
	nodetest.Set(r, "ok", false)
	assert.Equal(t, bt.Failure, r.Tick(), "a new input")
}

func TestThrottleCanIgnoreInputs(t *testing.T) {
	r, _ := loadThrottled(t, `watch_inputs="false"`)
	r.Tick()
	nodetest.Set(r, "ok", false)
	assert.Equal(t, bt.Running, r.Run(900*time.Millisecond))
	assert.Equal(t, bt.Failure, r.Run(200*time.Millisecond))
}
