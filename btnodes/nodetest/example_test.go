package nodetest_test

import (
	"fmt"
	"testing"
	"time"

	"btnav/btnodes/nodetest"
	"btnav/msgs"
	"btnav/ros"
)

// The test plays the server, and moves the clock.
func ExampleServeAction() {
	r := nodetest.New(new(testing.T)) // in a test, its own t
	server := nodetest.ServeAction(r, msgs.WaitAction, "wait")
	r.Load(`<Wait wait_duration="3"/>`)

	fmt.Println(r.Run(time.Second), server.Goals[0].Request.Time)
	server.Goals[0].Finish(ros.GoalSucceeded, msgs.WaitResult{})
	fmt.Println(r.Run(time.Second))
	// Output:
	// RUNNING 3s
	// SUCCESS
}
