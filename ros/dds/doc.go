// Package dds is a transport straight on Cyclone DDS, which needs no ROS install. It speaks as
// rmw_cyclonedds does, so it has topics with any DDS node and services with those on Cyclone.
//
// It needs Linux, cgo, the Cyclone DDS 0.10 headers (Debian's cyclonedds-dev) and the build
// tag dds.
package dds
