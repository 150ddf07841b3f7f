package msgs_test

import (
	"fmt"

	"btnav/msgs"
)

// One struct serves every distro. A field that the distro lacks is not sent.
func ExampleType_Marshal() {
	result := msgs.SpinResult{ErrorCode: msgs.SpinCollisionAhead}
	for _, distro := range []msgs.Distro{msgs.Humble, msgs.Jazzy} {
		var received msgs.SpinResult
		err := msgs.SpinAction.Result.Unmarshal(distro, msgs.SpinAction.Result.Marshal(distro, &result), &received)
		fmt.Println(distro, received.ErrorCode, err)
	}
	// Output:
	// humble 0 <nil>
	// jazzy 703 <nil>
}

func ExampleErrorName() {
	fmt.Println(msgs.ErrorName(703))
	// Output: collision ahead
}
