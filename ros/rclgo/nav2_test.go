package rclgo

import (
	"testing"

	"btnav/interop"
)

func TestOnRclgo(t *testing.T) { interop.Run(t, interop.Build{Dial: Dial}) }
