package browser_test

import (
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/monitor"
	"btnav/internal/testrig/robottest"
	"btnav/navigator"
)

func TestAHiddenTabCatchesUpWithARestart(t *testing.T) {
	run := func(name, address string) func() {
		r := newRobot(t)
		r.Navigate(treeFile(t, `<Sleep name="`+name+`" msec="60000"/>`))
		r.Run(time.Second)
		return r.serve(t, address).Close
	}
	address := freeAddress(t)
	stop := run("Before", address)
	b := open(t, "http://"+address)
	b.awaitText(`.row[data-status="RUNNING"]`, "Before")
	evaluate[bool](b, `Object.defineProperty(document, "hidden", { configurable: true, get: () => window.asleep = true }).hidden && !(window.asleep = false)`)
	b.await("window.asleep")
	stop()
	run("After", address)
	evaluate[bool](b, "delete document.hidden")
	b.awaitText(`.row[data-status="RUNNING"]`, "After")
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

func TestTheViewComesUpOnceItsPortIsFree(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	var observers *monitor.Monitor
	r := robottest.Start(t, func(nav *navigator.Navigator) {
		observers, err = monitor.Attach(nav, monitor.Options{})
		require.NoError(t, err)
	}, "flight_recorder:=false", "web_view_address:="+taken.Addr().String())
	defer observers.Close()
	require.NoError(t, taken.Close())
	r.Run(3 * time.Second)
	open(t, "http://"+taken.Addr().String()).awaitText("h1", "btnav")
}

func TestADriveInASubTreeKeepsItsStoryThroughARefusal(t *testing.T) {
	r := newRobot(t)
	goal := r.Navigate(treeFile(t, `<SubTree ID="Drive" goal="{goal}"/>`, `<BehaviorTree ID="Drive">`+drive+`</BehaviorTree>`))
	r.Run(2 * time.Second)
	r.Await(r.Navigate("other.xml").Done)
	b := open(t, r.serve(t, "0").URL)
	b.awaitText("#lines", "A goal was refused")
	assert.Regexp(t, `^[23]\.\d m$`, b.text("#remaining"))
	assert.Equal(t, "Navigating", b.text("#mode"))

	r.act(func() { r.Await(goal.Done) })
	b.awaitText("#mode", "Arrived")
	assert.Contains(t, b.text("#stories"), "succeeded after")
	assert.NotContains(t, b.text("#stories"), "never started")

	r.act(func() { r.Await(r.Navigate("other.xml").Done) })
	b.awaitText("#mode", "Goal refused")
	assert.Contains(t, b.text("#stories"), "never started")
}

func TestAnEndedGoalShowsWhatFailedAndNothingElse(t *testing.T) {
	r := newRobot(t)
	b := open(t, r.serve(t, "0").URL)
	filler := strings.Repeat(`<AlwaysSuccess/>`, 200)
	r.act(func() {
		require.NoError(t, r.Sim.Fail("follow_path", 0))
		r.Await(r.Navigate(treeFile(t, `<Sequence>`+filler+drive+filler+`</Sequence>`)).Done)
	})
	b.awaitText("#mode", "Goal aborted")
	b.awaitInSight(`.row.leaf[data-status="FAILURE"]:not(.past) .label[title="FollowPath"]`)
	b.awaitText("#detail .reason", "injected failure")
	b.photograph("aborted")

	// The drive fails once, and is halted when the robot is there.
	r.act(func() {
		r.After(time.Second, func() { require.NoError(t, r.Sim.Heal("follow_path")) })
		retried := `<RetryUntilSuccessful num_attempts="2"><Delay delay_msec="700">` + drive + `</Delay></RetryUntilSuccessful>`
		r.Await(r.Navigate(treeFile(t, `<ReactiveFallback><GoalReached goal="{goal}"/>`+retried+`</ReactiveFallback>`)).Done)
	})
	b.awaitText("#mode", "Arrived")
	b.awaitText(`.row[data-uid="7"] .failures`, "1")
	assert.Empty(t, b.text(`.row[data-status="FAILURE"]`))

	b.clickText("#lines li", "FollowPath (/follow_path) failed")
	b.awaitText(`.row[aria-selected="true"]`, "FollowPath")
}

func TestALineOfAnEarlierTreeSelectsNoNode(t *testing.T) {
	r := newRobot(t)
	require.NoError(t, r.Sim.Fail("follow_path", 0))
	r.Await(r.Navigate(treeFile(t, drive)).Done)
	r.Navigate(treeFile(t, `<Sequence><AlwaysSuccess/><Sleep name="Unrelated" msec="60000"/></Sequence>`))
	r.Run(time.Second)
	b := open(t, r.serve(t, "0").URL)
	b.awaitText("#rows", "Unrelated")
	b.clickText("#lines li", "FollowPath (/follow_path) failed")
	assert.Empty(t, b.text(`.row[aria-selected="true"]`))
}

func TestLongNamesAreToldApartOnASmallScreen(t *testing.T) {
	long := strings.Repeat("inspect_the_shelf_", 5)
	nest := func(id, inner string) string {
		return fmt.Sprintf(`<BehaviorTree ID="%s"><Sequence><SubTree ID="%s" name="%s_north_end"/><SubTree ID="%[2]s" name="%[3]s_south_end"/></Sequence></BehaviorTree>`, id, inner, long)
	}
	r := newRobot(t)
	r.Navigate(treeFile(t, `<Sequence><SubTree ID="Hall"/><Sleep msec="60000"/></Sequence>`, nest("Hall", "Aisle"), nest("Aisle", "Rack"), nest("Rack", "Shelf"),
		`<BehaviorTree ID="Shelf"><Script code="first := 1; second := 2"/></BehaviorTree>`))
	r.Run(time.Second)
	b := open(t, r.serve(t, "0").URL)
	b.do(chromedp.EmulateViewport(1024, 768), chromedp.SendKeys(chromedp.CSS("#filter"), "hall"))
	b.await(`new Set([...document.querySelectorAll("#values dt")].map(key => key.textContent)).size === 16 && document.querySelectorAll("#values dt").length === 16`)
	evaluate[int](b, `document.getElementById("tree").scrollTop = 0`)
	label := fmt.Sprintf(`.label[title^="%s_south_end"]`, long)
	b.awaitInSight(label + " > :last-child")
	assert.Contains(t, b.text(label+" > :last-child"), "south_end")
	assert.True(t, evaluate[bool](b, fmt.Sprintf(`(start => start.scrollWidth > start.clientWidth && getComputedStyle(start).textOverflow === "ellipsis")(document.querySelector(%q).firstChild)`, label)))
	b.photograph("long-names")
}

func TestAHugeTreeIsFoldedAndSearchedAndItsNamesStayText(t *testing.T) {
	var xml strings.Builder
	for aisle := range 100 {
		fmt.Fprintf(&xml, `<Sequence name="aisle %d">`, aisle)
		for shelf := range 99 {
			fmt.Fprintf(&xml, `<AlwaysSuccess name="shelf %d-%d"/>`, aisle, shelf)
		}
		xml.WriteString(`</Sequence>`)
	}
	const markup = "&lt;img src=x&gt;"
	r := newRobot(t)
	r.Navigate(treeFile(t, `<Sequence>`+xml.String()+`<SetBlackboard output_key="note" value="`+markup+`"/><Sleep name="`+markup+`" msec="600000"/></Sequence>`))
	r.Run(time.Second)
	b := open(t, r.serve(t, "0").URL)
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
	b.awaitText("#detail", "tree.xml:1")
}
