package navigator_test

import (
	"fmt"
	"log"
	"time"

	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros"
	"btnav/ros/membus"
)

// An observer hears how each goal ends. Nothing localizes this robot.
func ExampleNavigator_Observe() {
	bus := membus.New()
	node, err := ros.NewNode(bus.Dial, ros.Config{Identity: ros.Identity{Name: navigator.NodeName, Distro: msgs.Jazzy}})
	if err != nil {
		log.Fatal(err)
	}
	nav, err := navigator.New(node, navigator.Config{Autostart: true})
	if err != nil {
		log.Fatal(err)
	}
	nav.Observe(func(event navigator.Event) {
		if event.Kind == navigator.GoalEnded {
			fmt.Println(event.Goal.Action, event.Outcome.Status, event.Outcome.ErrorCode == msgs.NavigateToPoseTFError)
		}
	})
	client, err := ros.NewActionClient(node, msgs.NavigateToPoseAction, "navigate_to_pose")
	if err != nil {
		log.Fatal(err)
	}
	bus.Run(time.Second)

	pose := msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(8, 2, 0)}
	goal := client.Send(&msgs.NavigateToPoseGoal{Pose: pose}, ros.GoalOptions{})
	bus.RunUntil(time.Minute, goal.Done)
	// Output: navigate_to_pose aborted true
}
