package transporttest_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"btnav/ros/transporttest"
)

// A program that is no test gives Confine os.Setenv, before it dials or starts any ROS node.
func ExampleConfine() {
	scratch, err := os.MkdirTemp("", "loopback")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)

	environment := map[string]string{}
	if err := transporttest.Confine(scratch, func(name, value string) { environment[name] = value }); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(environment["CYCLONEDDS_URI"], `<NetworkInterface name="lo" multicast="false"/>`))
	fmt.Println(strings.TrimPrefix(environment["FASTDDS_DEFAULT_PROFILES_FILE"], scratch))
	// Output:
	// true
	// /fastdds.xml
}
