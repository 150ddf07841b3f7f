package decorator_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
	"btnav/ros"
)

func TestRefillRetriesCountsOnlyRealProgress(t *testing.T) {
	const (
		drive    = `<FollowPath path="0;map;0;map;9;0;0;0;0;0;1"/>`
		recovery = `<RecoveryNode number_of_retries="1">` + drive + `<AlwaysSuccess/></RecoveryNode>`
		retry    = `<RetryUntilSuccessful num_attempts="2">` + drive + `</RetryUntilSuccessful>`
	)
	for name, c := range map[string]struct {
		child    string
		step     float64
		stops    []float64 // the controller gives up at each x
		attempts int
	}{
		"onward":            {recovery, 0.25, []float64{3, 6, 9, 9, 9}, 4},
		"onward with retry": {retry, 0.25, []float64{3, 6, 9, 9, 9}, 4},
		"short hops":        {recovery, 0.25, []float64{0.5, 1, 1.5}, 2},
		"to and fro":        {recovery, 0.25, []float64{3, 0, 3, 0}, 2},
		"jumps":             {recovery, 3, []float64{3, 6, 9}, 2},
		"in a recovery":     {`<RetryUntilSuccessful num_attempts="2"><BackUp/></RetryUntilSuccessful>`, 0.25, []float64{3, 6, 9}, 2},
	} {
		r := nodetest.New(t)
		controller, backUp := nodetest.ServeAction(r, msgs.FollowPathAction, "follow_path"), nodetest.ServeAction(r, msgs.BackUpAction, "backup")
		r.Load(`<RefillRetries distance="2">` + c.child + `</RefillRetries>`)
		x, attempts := 0.0, 0
		r.Place(x, 0, 0)
		for r.Run(5*nodetest.Period) == bt.Running && attempts < len(c.stops) {
			for stop := c.stops[attempts]; x != stop; r.Tick() {
				x += max(-c.step, min(c.step, stop-x))
				r.Place(x, 0, 0)
			}
			if len(backUp.Goals) > 0 {
				backUp.Goals[attempts].Finish(ros.GoalAborted, msgs.BackUpResult{})
			} else {
				controller.Goals[attempts].Finish(ros.GoalAborted, msgs.FollowPathResult{})
			}
			attempts++
		}
		assert.Equal(t, c.attempts, attempts, name)
	}
}

func TestRefillRetriesNeedsABudget(t *testing.T) {
	assert.ErrorContains(t, nodetest.New(t).TryLoad(`<RefillRetries><Spin/></RefillRetries>`), "must be a RecoveryNode")
}
