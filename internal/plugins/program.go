package plugins

import (
	"errors"
	"os"
	"path/filepath"

	"btnav/ros/params"
)

// Installed is the Launcher of the host in the sourced btnav package.
func Installed(quiet bool) (Conn, error) {
	share, err := params.FindPackage("btnav")
	if err != nil {
		return nil, errors.New("no ROS workspace with the btnav package is sourced")
	}
	program := filepath.Join(share, "../../lib/btnav/plugin_host")
	if _, err := os.Stat(program); err != nil {
		return nil, errors.New("the btnav package was built without its plugin host, which needs the nav2_behavior_tree of Humble, Jazzy or Kilted")
	}
	return launch(program, quiet)
}
