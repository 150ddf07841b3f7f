package skipper

import "testing"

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

func TestSilent(t *testing.T) { t.SkipNow() }
