package config_test

import (
	"fmt"
	"io/fs"
	"log"

	"btnav/config"
)

func Example() {
	for _, name := range []string{config.NavigateToPose, config.NavigateThroughPoses, "navigator.yaml"} {
		file, err := fs.Stat(config.Files, name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(file.Name())
	}
	// Output:
	// navigate_to_pose.xml
	// navigate_through_poses.xml
	// navigator.yaml
}
