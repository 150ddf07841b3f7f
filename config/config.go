// Package config holds the shipped trees and parameter file, which are built into the program.
package config

import "embed"

// Files has behavior_trees/ and navigator.yaml.
//
//go:embed behavior_trees navigator.yaml
var Files embed.FS

// The default trees, within Files.
const (
	NavigateToPose       = "behavior_trees/navigate_to_pose.xml"
	NavigateThroughPoses = "behavior_trees/navigate_through_poses.xml"
)
