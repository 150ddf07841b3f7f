package browser_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestARecordingOfTheFirstReleaseIsReplayed(t *testing.T) {
	b := open(t, start(t, "explain", "--web", "../../monitor/record/testdata/version1.btrec").address)
	b.awaitText("#stories", "localization was lost")
	b.awaitText("#mode", "Navigating")
	assert.False(t, evaluate[bool](b, `document.getElementById("localization").checkVisibility() || document.getElementById("cut").checkVisibility()`))

	b.choose("seek", "Number(control.min) + 9.5")
	b.awaitText("#mode", "Survival mode")
	b.awaitText("#detail", "DriveOnHeading")
	b.choose("seek", "control.max - 3")
	b.choose("rate", "16")
	b.click("#play")
	b.awaitText("#mode", "Goal aborted")
}

func TestHalfARecordingShowsTheRunUpToTheCut(t *testing.T) {
	r := newRobot(t)
	r.Navigate("")
	r.After(2*time.Second, func() { r.Sim.SetLocalized(false) })
	r.Run(time.Minute)
	file := r.Clip().File()
	b := open(t, start(t, "explain", "--web", write(t, "half.btrec", file[:len(file)/2])).address)
	b.awaitInSight("#cut")
	b.awaitText("#mode", "Navigating")
	b.awaitText("#stories", "cut short")
	assert.Greater(t, evaluate[float64](b, `(seek => seek.max - seek.min)(document.getElementById("seek"))`), 20.0)
	b.photograph("cut")
}

func TestTheFirstFailureOfALongRunIsOneClickAway(t *testing.T) {
	r := newRobot(t, "bt_loop_duration:=100")
	r.Navigate(treeFile(t, `<KeepRunningUntilFailure><Delay delay_msec="500"><ForceSuccess>`+plan+`</ForceSuccess></Delay></KeepRunningUntilFailure>`))
	r.Run(20 * time.Second)
	require.NoError(t, r.Sim.Fail("compute_path_to_pose", 0))
	r.Run(4 * time.Minute)
	b := open(t, start(t, "explain", "--web", write(t, "long.btrec", r.Clip().File())).address)
	b.awaitText("#lines li", "Setting off")
	b.awaitText("#below", "later events")
	assert.InDelta(t, 100*20/260.0, evaluate[float64](b, `parseFloat(document.querySelector("#marks div").style.left)`), 0.5)

	b.clickText("#failure", "First failure")
	b.awaitText(`.row[aria-selected="true"]`, "ComputePathToPose")
	b.awaitInSight("#lines .present")
	assert.Regexp(t, `^20\.\d sComputePathToPose`, b.text("#lines .present"))
	b.click("#theme")
	b.photograph("replay")

	b.choose("seek", "control.max")
	b.awaitText("#above", "earlier events")
}
