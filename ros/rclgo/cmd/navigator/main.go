// Command navigator is btnav's program for robots: built against a ROS 2 install, it uses
// whichever middleware the other nodes do.
package main

import (
	"btnav/cli"
	"btnav/ros/rclgo"
)

func main() { cli.New(rclgo.Dial).Main() }
