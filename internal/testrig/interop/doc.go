// Package interop tests the navigator beside the real Nav2 of whichever ROS 2 install is sourced,
// in real time and on loopback. docs/tested.md says how to run it.
//
// It is a suite, like ros/transporttest, so that each network transport can run it.
package interop
