package ros_test

import (
	"fmt"
	"log"
	"time"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

// A node calls its own service here. On a robot, the dialer is rclgo.Dial or dds.Dial.
func Example() {
	node, err := ros.NewNode(membus.New().Dial, ros.Config{Identity: ros.Identity{Name: "door", Namespace: "/hall"}})
	if err != nil {
		log.Fatal(err)
	}
	defer node.Close()

	_, err = ros.Serve(node, msgs.TriggerSrv, "~/open", func(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
		node.NewTimer(func() { reply(&msgs.TriggerResponse{Success: true, Message: "it is open"}) }).After(2 * time.Second)
	})
	if err != nil {
		log.Fatal(err)
	}
	client, err := ros.NewClient(node, msgs.TriggerSrv, "/hall/door/open")
	if err != nil {
		log.Fatal(err)
	}
	node.SpinUntil(time.Second, func() bool { return client.Ready() == nil })

	answered := false
	_, err = client.Call(&msgs.TriggerRequest{}, func(response *msgs.TriggerResponse, err error) {
		if answered = true; err == nil {
			fmt.Println(response.Message, "after", node.Steady().Round(time.Second))
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	node.SpinUntil(time.Minute, func() bool { return answered })
	// Output: it is open after 2s
}
