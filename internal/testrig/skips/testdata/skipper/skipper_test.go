package skipper

import (
	"os"
	"os/exec"
	"testing"
)

func TestDrives(t *testing.T) {
	t.Log("this one passes")
	for _, way := range []string{"north", "east", "south", "west"} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			t.Log("looking for a robot")
			t.Skip("no robot is here")
		})
	}
}

func TestHandsOver(t *testing.T) {
	if os.Getenv("INNER") != "" {
		t.Run("camera", func(t *testing.T) { t.Skip("no camera is here") })
		t.Run("laser", func(t *testing.T) { t.Log("found one") })
		return
	}
	inner := exec.Command(os.Args[0], "-test.v", "-test.run=TestHandsOver")
	inner.Env, inner.Stdout = append(os.Environ(), "INNER=1"), t.Output()
	if err := inner.Run(); err != nil {
		t.Fatal(err)
	}
}

func TestSilent(t *testing.T) { t.SkipNow() }
