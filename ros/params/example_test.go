package params_test

import (
	"fmt"
	"log"

	"btnav/ros"
	"btnav/ros/membus"
	"btnav/ros/params"
)

func ExampleDeclare() {
	var sources params.Sources
	if err := sources.AddYAML("robot.yaml", []byte("/**:\n  ros__parameters:\n    speed: 1\n    retries: -2\n")); err != nil {
		log.Fatal(err)
	}
	node, err := ros.NewNode(membus.New().Dial, ros.Config{Identity: ros.Identity{Name: "base"}})
	if err != nil {
		log.Fatal(err)
	}
	store, err := params.NewStore(node, sources.For(node.FullName()))
	if err != nil {
		log.Fatal(err)
	}

	speed := params.Declare(store, "speed", 0.5, "Metres a second", params.AtLeast(0.0))
	frame := params.Declare(store, "frame", "base_link", "The robot's frame")
	params.Declare(store, "retries", 3, "Tries after the first", params.AtLeast[int64](0))
	fmt.Println(speed.Get(), frame.Get())
	fmt.Println(store.Err())
	// Output:
	// 1 base_link
	// robot.yaml:4: parameter retries must be at least 0, not -2
}
