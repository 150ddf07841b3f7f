// Package dds is a transport straight on Cyclone DDS, which needs no ROS install. It speaks as
// rmw_cyclonedds does, so it has topics with any DDS node and services with those on Cyclone.
//
// It needs Linux, cgo, the headers of Cyclone DDS 0.10 or newer (Debian's cyclonedds-dev) and
// the build tag dds.
package dds
