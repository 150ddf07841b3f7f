package kit_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
)

// turnAround only fills in the goal. The embedded leaf sends, follows, times out and cancels.
type turnAround struct {
	kit.Action[msgs.SpinGoal, msgs.SpinResult, msgs.SpinFeedback]
}

func (*turnAround) Request(goal *msgs.SpinGoal) error {
	goal.TargetYaw = math.Pi
	return nil
}

func ExampleNewAction() {
	r := nodetest.New(new(testing.T)) // in a test, its own t
	bt.Register(r.Nodes, bt.Spec{ID: "TurnAround", Kind: bt.Action}, func() *turnAround {
		return &turnAround{kit.NewAction(msgs.SpinAction, kit.Traits{Server: "spin", Moves: true})}
	})
	server := nodetest.ServeAction(r, msgs.SpinAction, "spin")

	r.Load(`<Timeout msec="500"><TurnAround/></Timeout>`)
	fmt.Println(r.Run(time.Second))
	r.Advance(nodetest.Period)
	fmt.Printf("%.2f rad, %v\n", server.Goals[0].Request.TargetYaw, server.Goals[0].Status())
	// Output:
	// FAILURE
	// 3.14 rad, canceled
}
