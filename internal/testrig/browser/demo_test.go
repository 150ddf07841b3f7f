package browser_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
)

const goalTime = `parseFloat(document.getElementById("elapsed").textContent)`

func TestALateBrowserGetsTheWholeStoryAndMayPlayItAgain(t *testing.T) {
	demo := start(t, "demo", "--stay", "--speed", "100")
	demo.awaitOutput(t, "Your turn")
	b := open(t, demo.address)
	demo.awaitOutput(t, `(?s)Your turn.*starts again.*Setting off.*Arrived`)
	b.awaitText("#mode", "Arrived")
	b.awaitText("#stories", "localization was lost")

	b.choose("speed", "0.5")
	b.await(`!document.querySelector("#speed option[value='100']")`)
	b.click("#again")
	b.awaitText("#mode", "Navigating")
	assert.Less(t, evaluate[float64](b, goalTime), 12.0)
	assert.NotContains(t, b.text("#lines li"), "Arrived")
}

func TestAUserWhoSteersIsInCharge(t *testing.T) {
	demo := start(t, "demo", "--speed", "0.1")
	b := open(t, demo.address)
	b.awaitText("#mode", "Navigating")
	b.click("#pause")
	b.awaitText("#mode", "Paused")
	b.choose("planner", `"ThetaStar"`)
	b.choose("speed", "1")
	b.click("#pause")
	b.awaitText("#lines", "The planner is now ThetaStar")
	b.click("#tool-obstacle")
	b.awaitText("#map-note", "drop an obstacle")
	b.clickFloor(12, 3)
	b.await(`!document.getElementById("clear").disabled`)

	b.click("#pause")
	b.awaitText("#mode", "Paused")
	b.choose("speed", "16")
	b.await(goalTime + " > 20")
	assert.NotContains(t, b.text("#lines li"), "Localization", "the script would have carried it off by now")
	b.click("#localization")
	b.await(goalTime + " > 45")
	assert.Equal(t, "Restore localization", b.text("#localization"))

	b.choose("speed", "2") // so that a slow browser does not outlast the survival window
	b.click("#pause")
	b.awaitText("#mode", "Survival mode")
	b.awaitText("#lines", "Trying")
	b.await(`parseFloat(document.getElementById("survival").textContent) < 120 && /\d/.test(document.getElementById("retries").textContent)`)
	b.photograph("laptop")
	b.click("#theme")
	for _, width := range []int64{820, 390} {
		b.do(chromedp.EmulateViewport(width, 1180))
		b.await(`document.getElementById("map").width === document.getElementById("map").clientWidth`)
		assert.LessOrEqual(t, evaluate[int64](b, "document.documentElement.scrollWidth"), width, "the page scrolls sideways")
		b.photograph(fmt.Sprint("width-", width))
	}
	assert.Zero(t, demo.interrupt(), "leaving is no failure")
}

func TestTheMenuAndTheHeaderSayWhatIsSo(t *testing.T) {
	b := open(t, start(t, "demo", "--speed", "0.1", "--tree", treeFile(t, drive)).address)
	b.awaitText("#mode", "Navigating")
	assert.Equal(t, "This tree has no PlannerSelector", evaluate[string](b, `document.querySelector("#planner:disabled").title`))
	b.click("#cancel")
	b.choose("speed", "16")
	b.awaitText("#map-note", "set a goal")
	b.click("#localization")
	b.awaitText("#mode", "Idle, not localized")

	b.click("#localization")
	b.awaitText("#lines", "Localization is back")
	b.clickFloor(5, 3)
	b.await(`/succeeded after .* near \([45]\.\d\d, [23]\.\d\d\)/.test(document.getElementById("stories").textContent)`)
}
