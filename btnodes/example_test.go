package btnodes_test

import (
	"fmt"

	"btnav/bt"
	"btnav/btnodes"
)

// A tree is checked against the nodes' ports as it loads.
func ExampleNewRegistry() {
	_, err := bt.Load(btnodes.NewRegistry(), "turn.xml", []byte(`<root BTCPP_format="4">
		  <BehaviorTree ID="Turn">
		    <Spin spin_dist="half"/>
		  </BehaviorTree>
		</root>`), bt.Options{})
	fmt.Println(err)
	// Output: turn.xml:3: Spin: port "spin_dist": "half" is no double: expected a number
}
