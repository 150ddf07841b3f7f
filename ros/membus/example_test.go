package membus_test

import (
	"fmt"
	"log"
	"time"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
)

// An hour passes at once, and a frozen node falls silent.
func ExampleBus_Freeze() {
	bus := membus.New()
	join := func(name string) *ros.Node {
		node, err := ros.NewNode(bus.Dial, ros.Config{Identity: ros.Identity{Name: name}})
		if err != nil {
			log.Fatal(err)
		}
		return node
	}
	talker, listener := join("talker"), join("listener")
	publisher, err := ros.NewPublisher(talker, msgs.StringMsg, "chatter", ros.DefaultQoS)
	if err != nil {
		log.Fatal(err)
	}
	talker.NewTimer(func() { publisher.Publish(&msgs.String{Data: "hello"}) }).Every(time.Second)
	_, err = ros.Subscribe(listener, msgs.StringMsg, "chatter", ros.DefaultQoS, ros.Prompt, func(message *msgs.String) {
		fmt.Println(bus.Elapsed(), message.Data)
	})
	if err != nil {
		log.Fatal(err)
	}

	bus.After(2500*time.Millisecond, func() { bus.Freeze("/talker") })
	bus.Run(time.Hour)
	// Output:
	// 1.001s hello
	// 2.001s hello
}
