//go:build !dds

package main

import "btnav/ros"

var transport ros.Dialer
