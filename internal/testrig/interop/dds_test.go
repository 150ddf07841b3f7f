//go:build linux && dds

package interop_test

import (
	"testing"

	"btnav/internal/testrig/interop"
	"btnav/ros/dds"
)

func TestOnDDS(t *testing.T) {
	interop.Sourced(t)
	t.Setenv("RMW_IMPLEMENTATION", interop.Cyclone)
	interop.Run(t, interop.Build{Dial: dds.Dial, Tag: "dds"})
}
