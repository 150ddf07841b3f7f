package sim_test

import (
	"fmt"
	"log"
	"time"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/sim"
)

// The simulator answers as Nav2's servers do, and knows where the robot truly is.
func Example() {
	bus := membus.New()
	node, err := ros.NewNode(bus.Dial, ros.Config{Identity: ros.Identity{Name: "sim", Distro: msgs.Jazzy}})
	if err != nil {
		log.Fatal(err)
	}
	var config sim.Config
	config.Start.X, config.Start.Y = 3, 2
	robot, err := sim.New(node, config)
	if err != nil {
		log.Fatal(err)
	}
	client, err := ros.NewActionClient(node, msgs.BackUpAction, "backup")
	if err != nil {
		log.Fatal(err)
	}

	for _, stalled := range []bool{false, true} {
		robot.SetStalled(stalled)
		goal := client.Send(&msgs.BackUpGoal{Target: msgs.Point{X: 0.5}, Speed: 0.1, TimeAllowance: 10 * time.Second}, ros.GoalOptions{})
		bus.RunUntil(time.Minute, goal.Done)
		fmt.Printf("%v at x = %.1f\n", goal.Status, robot.Pose().X)
	}
	// Output:
	// succeeded at x = 2.5
	// aborted at x = 2.5
}
