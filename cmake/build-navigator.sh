#!/bin/sh
# Builds the main package in the working directory against the sourced ROS 2 install.
#
#   build-navigator.sh GO BTNAV_CHECKOUT PROGRAM
set -eu
go=$1 btnav=$2 program=$3

flags=$(sh "$btnav/ros/rclgo/cgo-flags.sh")
eval "$flags"

set --
module=$(dirname "$("$go" env GOMOD)")
if ! [ "$module" -ef "$btnav/ros/rclgo" ] && [ -z "$("$go" env GOWORK)" ]; then
	# A copy of go.mod points at the workspace's btnav, wherever the module's own file does.
	copy=$(dirname "$program")
	mkdir -p "$copy"
	cp "$module/go.mod" "$module/go.sum" "$copy"
	"$go" mod edit -replace "btnav=$btnav" -replace "btnav/ros/rclgo=$btnav/ros/rclgo" "$copy/go.mod"
	set -- -modfile "$copy/go.mod" -mod=mod
fi
CGO_ENABLED=1 "$go" build "$@" -tags rclgo -buildvcs=false -o "$program" .
