package browser_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// patience is generous, since a browser on a busy machine is slow; no test waits for it to pass.
const patience = time.Minute

type browser struct {
	t   *testing.T
	ctx context.Context
}

var stopChromium = func() {}

// chromium is started once, by the first test that needs it.
var chromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeFirstTab := chromedp.NewContext(ctx)
	stopChromium = func() {
		closeFirstTab()
		stop()
	}
	return ctx, chromedp.Do(ctx)
})

func TestMain(m *testing.M) {
	defer func() { stopChromium() }()
	m.Run()
}

// open shows an address in a new tab. It skips the test without Chromium, and fails it if the page
// throws or breaks its policy.
func open(t *testing.T, address string) *browser {
	t.Helper()
	ctx, err := chromium()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("chromium is not on PATH; on Debian, install the package chromium")
	}
	require.NoError(t, err)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := &browser{t: t, ctx: ctx}
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx, chromedp.EmulateViewport(1440, 900)))
	console, done := chromedp.Console(ctx), make(chan struct{})
	var complaints []string
	go func() {
		defer close(done)
		for message, err := range console {
			if err == nil && (message.IsException() || strings.Contains(message.String(), "TypeError") || strings.Contains(message.String(), "Security Policy")) {
				complaints = append(complaints, message.String())
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-done
		assert.Empty(t, complaints)
	})
	b.do(chromedp.Navigate(address))
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

func evaluate[T any](b *browser, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	require.NoError(b.t, err)
	return value
}

func (b *browser) await(expression string) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !evaluate[bool](b, "Boolean("+expression+")"); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			require.FailNow(b.t, "the page never showed "+expression, evaluate[string](b, "document.body.innerText"))
		}
	}
}

func (b *browser) awaitText(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text))
}

func (b *browser) text(selector string) string {
	b.t.Helper()
	return evaluate[string](b, fmt.Sprintf("[...document.querySelectorAll(%q)].map(found => found.textContent).join('\\n')", selector))
}

// clickText clicks the first element that has a text.
func (b *browser) clickText(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("(found => found && !found.click())([...document.querySelectorAll(%q)].find(each => each.textContent.includes(%q)))", selector, text))
}

// awaitInSight waits until nothing hides or covers the middle of an element.
func (b *browser) awaitInSight(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`(found => { const box = found?.getBoundingClientRect();
		return box && found.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2)) })(document.querySelector(%q))`, selector))
}

func (b *browser) click(selector string) {
	b.t.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

// choose sets a select or a slider as a user would.
func (b *browser) choose(id, value string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf(`{ const control = document.getElementById(%q); control.value = %s;
		["input", "change"].every(type => control.dispatchEvent(new Event(type))) }`, id, value))
}

// clickFloor clicks a place in the built-in warehouse, which the page has fitted to its canvas.
func (b *browser) clickFloor(x, y float64) {
	b.t.Helper()
	box := evaluate[map[string]float64](b, `document.getElementById("map").getBoundingClientRect().toJSON()`)
	scale := min(box["width"]/25.4, box["height"]/15.4)
	b.do(chromedp.MouseClickXY(box["x"]+box["width"]/2+(x-12)*scale, box["y"]+box["height"]/2-(y-7)*scale))
}

// photograph saves a picture if BTNAV_SCREENSHOTS names a folder.
func (b *browser) photograph(name string) {
	b.t.Helper()
	if folder := os.Getenv("BTNAV_SCREENSHOTS"); folder != "" {
		picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		require.NoError(b.t, err)
		require.NoError(b.t, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o644))
	}
}
