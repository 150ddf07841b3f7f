package browser_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/monitor/record"
)

// painted is true if the map has one of the theme's colours within some metres of a place in the warehouse.
func painted(colour string, x, y, within float64) string {
	return fmt.Sprintf(`{
		const map = document.getElementById("map"), scale = Math.min(map.width / 25.4, map.height / 15.4), reach = %v * scale;
		const hex = getComputedStyle(map).getPropertyValue("--%s").trim(), wanted = [1, 3, 5].map(i => parseInt(hex.slice(i, i + 2), 16));
		const { data } = map.getContext("2d").getImageData(map.width / 2 + (%v - 12) * scale - reach, map.height / 2 - (%v - 7) * scale - reach, 2 * reach, 2 * reach);
		return data.some((_, i) => i %% 4 === 0 && wanted.every((part, j) => Math.abs(data[i + j] - part) < 25));
	}`, within, colour, x, y)
}

func (b *browser) awaitPaint(colour string, x, y, within float64) {
	b.t.Helper()
	b.await("(() => " + painted(colour, x, y, within) + ")()")
}

func (b *browser) hasPaint(colour string, x, y, within float64) bool {
	b.t.Helper()
	return evaluate[bool](b, "(() => "+painted(colour, x, y, within)+")()")
}

func TestAReplayDrawsTheScanTheCandidateAndTheFence(t *testing.T) {
	r := newRobot(t, "relocalize:=false")
	r.Navigate("")
	r.Run(2 * time.Second)
	require.NoError(t, r.Sim.Carry(grid.At(19, 10, 2)))
	r.Run(4 * time.Second)
	clip := r.Clip()
	floor := grid.Warehouse()
	clip.Map = record.NewMap(floor.Image(), floor.Resolution, record.Pose{floor.Origin.X, floor.Origin.Y})
	b := open(t, start(t, "explain", "--web", write(t, "carried.btrec", clip.File())).address)

	b.awaitText("#mode", "Navigating")
	b.choose("seek", "Number(control.min) + 1.5")
	b.awaitText("#elapsed", "1.5")
	b.awaitPaint("good", 3, 0, 0.2) // the scan lies on the south wall
	assert.Equal(t, "Good", b.text("#belief"))
	assert.False(t, b.hasPaint("violet", 19, 10, 2))
	b.photograph("healthy")
	b.choose("search", `"PoseWasCorrected"`)
	b.awaitText(`.row.leaf[data-status="FAILURE"]`, "PoseWasCorrected")
	assert.Empty(t, b.text(`.row[data-status="FAILURE"]:not(.routine)`), "a condition that says no is no trouble")
	b.choose("search", `""`)

	b.choose("seek", "control.max")
	b.awaitText("#belief", "Lost")
	b.awaitPaint("violet", 19, 10, 0.3)
	assert.True(t, b.hasPaint("violet", 17.5, 10, 0.3), "the fence")
	assert.False(t, b.hasPaint("violet", 18.2, 10, 0.15), "the floor inside it")
	assert.False(t, b.hasPaint("good", 3, 0, 0.2))
	assert.Contains(t, b.text("#map-note"), "wrong pose")
	assert.Equal(t, "–", b.text("#remaining"))
	b.photograph("carried")
}

func TestTheUserCanCarryTheRobot(t *testing.T) {
	b := open(t, start(t, "demo", "--speed", "0.1").address)
	b.awaitText("#mode", "Navigating")
	b.click("#tool-carry")
	b.awaitText("#map-note", "put the robot down")
	b.clickFloor(7, 5)
	b.awaitText("#toast", "no room")
	b.clickFloor(22, 5)
	b.choose("speed", "16")
	b.await(`/the robot was near \(2[12]\.\d\d, [45]\.\d\d\)/.test(document.getElementById("stories").textContent)`)
	b.awaitText("#mode", "Arrived")
}
