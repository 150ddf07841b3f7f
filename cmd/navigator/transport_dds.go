//go:build dds

package main

import "btnav/ros/dds"

var transport = dds.Dial
