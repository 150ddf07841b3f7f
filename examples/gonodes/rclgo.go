//go:build rclgo

package main

import "btnav/ros/rclgo"

func init() { transport = rclgo.Dial }
