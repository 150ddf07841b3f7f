package dynamic_test

import (
	"fmt"
	"log"

	"btnav/msgs"
	"btnav/msgs/dynamic"
)

// A type is found by name, and a field by its path. FromEnvironment also finds installed types.
func Example() {
	battery, err := dynamic.NewResolver(msgs.Jazzy).Message("sensor_msgs/BatteryState")
	if err != nil {
		log.Fatal(err)
	}
	lastCell, err := battery.Field("cell_voltage[-1]")
	if err != nil {
		log.Fatal(err)
	}

	received := msgs.BatteryStateMsg.Marshal(msgs.Jazzy, &msgs.BatteryState{CellVoltage: []float32{3.5, 3.75}})
	var value dynamic.Value
	if err := battery.Type.Unmarshal(msgs.Jazzy, received, &value); err != nil {
		log.Fatal(err)
	}
	fmt.Println(lastCell.Number(&value))
	// Output: 3.75 true
}
