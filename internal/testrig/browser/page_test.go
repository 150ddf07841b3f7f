package browser_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAUserDrivesTheDemo(t *testing.T) {
	b := openBrowser(t)
	b.do(chromedp.Navigate(start(t, "demo", "--stay", "--speed", "100")))
	b.awaitText("#mode", "Arrived")
	b.awaitText("#stories", "localization was lost")

	b.choose("speed", "4")
	b.await(`!document.querySelector("#speed option[value='100']")`)
	b.clickFloor(5, 3)
	b.awaitText("#mode", "Navigating")
	b.awaitText("#detail", "GlobalNavigatePipeline")
	b.choose("planner", `"ThetaStar"`)
	b.await(`[...document.querySelectorAll("#values dt")].find(key => key.textContent === "selected_planner").nextSibling.textContent === "ThetaStar"`)
	b.click("#tool-obstacle")
	b.clickFloor(12, 3)
	b.await(`!document.getElementById("clear").disabled`)

	b.click("#pause")
	b.awaitText("#mode", "Paused")
	b.click("#pause")
	b.await(`parseFloat(document.getElementById("remaining").textContent) < 16`)
	b.click("#localization")
	b.awaitText("#mode", "Survival mode")
	b.choose("speed", "1") // so that a slow browser does not outlast the survival window
	b.awaitText("#lines li", "Trying")
	b.awaitText("#detail", "LocalSurvivalMode")
	assert.Less(t, evaluate[float64](b, `parseFloat(document.getElementById("survival").textContent)`), 115.0)
	assert.Greater(t, evaluate[float64](b, `parseFloat(document.getElementById("age").textContent)`), 5.0)
	assert.Regexp(t, `^8 · (200|19\d)$`, evaluate[string](b, `document.getElementById("retries").textContent`))
	b.photograph("laptop")
	b.click("#theme")
	for _, width := range []int64{820, 390} {
		b.do(chromedp.EmulateViewport(width, 1180))
		b.await(`document.getElementById("map").width === document.getElementById("map").clientWidth`)
		assert.LessOrEqual(t, evaluate[int64](b, "document.documentElement.scrollWidth"), width, "the page scrolls sideways")
		b.photograph(fmt.Sprint("width-", width))
	}

	b.click("#localization")
	b.choose("speed", "16")
	b.awaitText("#mode", "Arrived")
	b.await(`/succeeded after .* near \([45]\.\d\d, [23]\.\d\d\)/.test(document.getElementById("stories").textContent)`)
}

func TestAHugeTreeIsFoldedAndSearchedAndItsNamesStayText(t *testing.T) {
	b := openBrowser(t)
	var xml strings.Builder
	xml.WriteString(`<root BTCPP_format="4"><BehaviorTree ID="Huge"><Sequence>`)
	for aisle := range 100 {
		fmt.Fprintf(&xml, `<Sequence name="aisle %d">`, aisle)
		for shelf := range 99 {
			fmt.Fprintf(&xml, `<AlwaysSuccess name="shelf %d-%d"/>`, aisle, shelf)
		}
		xml.WriteString(`</Sequence>`)
	}
	const markup = "&lt;img src=x&gt;"
	xml.WriteString(`<SetBlackboard output_key="note" value="` + markup + `"/><Sleep name="` + markup + `" msec="600000"/></Sequence></BehaviorTree></root>`)
	path := filepath.Join(t.TempDir(), "huge.xml")
	require.NoError(t, os.WriteFile(path, []byte(xml.String()), 0o644))

	b.do(chromedp.Navigate(start(t, "demo", "--tree", path, "--speed", "1")))
	b.awaitText("#count", "10,003 nodes")
	b.awaitText(`.row.leaf[data-status="RUNNING"]`, "<img src=x>")
	b.awaitText("#values", "<img src=x>")
	assert.Zero(t, evaluate[int](b, `document.querySelectorAll("main img").length`))
	assert.Equal(t, 103*22, evaluate[int](b, `document.getElementById("rows").offsetHeight`), "only the running branch starts open")

	b.click("#unfold")
	b.await(`document.getElementById("rows").offsetHeight === 10003 * 22`)
	assert.Less(t, evaluate[int](b, `document.querySelectorAll(".row").length`), 100)
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "shelf 71-42"))
	b.awaitText("#count", "1 of 10,003")
	b.awaitText(`.row.match[data-status="SUCCESS"] > span`, "1")
	b.click(".row.match .label")
	b.awaitText("#detail", "huge.xml:1")
	b.photograph("huge")
}

func TestARecordingIsReplayed(t *testing.T) {
	b := openBrowser(t)
	b.do(chromedp.Navigate(start(t, "explain", "--web", "../../monitor/record/testdata/version1.btrec")))
	b.awaitText("#stories", "localization was lost")
	b.awaitText("#mode", "Navigating")
	assert.False(t, evaluate[bool](b, `document.getElementById("localization").checkVisibility()`))

	b.choose("seek", "control.max")
	b.awaitText("#mode", "Goal aborted")
	b.choose("seek", "Number(control.min) + 9.5")
	b.awaitText("#mode", "Survival mode")
	b.awaitText("#detail", "DriveOnHeading")
	b.click("#theme")
	b.photograph("replay")
	b.choose("rate", "16")
	b.click("#play")
	b.awaitText("#mode", "Goal aborted")
}
