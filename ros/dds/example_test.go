//go:build dds

package dds_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/dds"
	"btnav/ros/transporttest"
)

func ExampleDial() {
	// Only so that the example reaches no robot.
	scratch, err := os.MkdirTemp("", "loopback")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	if err := transporttest.Confine(scratch, func(name, value string) { _ = os.Setenv(name, value) }); err != nil {
		log.Fatal(err)
	}

	node, err := ros.NewNode(dds.Dial, ros.Config{Identity: ros.Identity{Name: "greeter", Distro: msgs.Jazzy}})
	if err != nil {
		log.Fatal(err)
	}
	defer node.Close()
	publisher, err := ros.NewPublisher(node, msgs.StringMsg, "greeting", ros.LatchedQoS)
	if err != nil {
		log.Fatal(err)
	}
	publisher.Publish(&msgs.String{Data: "hello"})

	var heard string
	if _, err := ros.Subscribe(node, msgs.StringMsg, "greeting", ros.LatchedQoS, ros.Prompt, func(m *msgs.String) { heard = m.Data }); err != nil {
		log.Fatal(err)
	}
	node.SpinUntil(10*time.Second, func() bool { return heard != "" })
	fmt.Println(heard)
	// Output: hello
}
