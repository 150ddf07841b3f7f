//go:build dds

package main

import "btnav/ros/dds"

func init() { transport = dds.Dial }
