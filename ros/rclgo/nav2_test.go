package rclgo

import (
	"testing"

	"btnav/internal/testrig/interop"
)

func TestOnRclgo(t *testing.T) { interop.Run(t, interop.Build{Dial: Dial}) }

func TestTrials(t *testing.T) { interop.Trials(t, Dial, "./cmd/navigator") }
