package monitor_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

// ask runs the robot while a request is under way.
func (w *watched) ask(method, path string, headers ...string) (status int, body []byte) {
	request, err := http.NewRequest(method, w.WebView()+path, strings.NewReader(`{"do":"cancel"}`))
	require.NoError(w.t, err)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	done := make(chan error)
	go func() {
		response, err := http.DefaultClient.Do(request)
		if err == nil {
			defer response.Body.Close()
			status = response.StatusCode
			body, err = io.ReadAll(response.Body)
		}
		done <- err
	}()
	for {
		select {
		case err := <-done:
			require.NoError(w.t, err)
			return status, body
		case <-time.After(time.Millisecond):
			w.Run(time.Millisecond)
		}
	}
}

func TestTheViewIsOffUntilItHasAnAddress(t *testing.T) {
	w := watch(t)
	assert.Empty(t, w.WebView())
	store := w.Nav.Env().Params
	assert.ErrorContains(t, store.Set("web_view_address", params.ValueOf("http://robot/")), "must be a port")
	require.NoError(t, store.Set("web_view_address", params.ValueOf("0")))
	w.Navigate("")
	w.Run(time.Second)
	assert.Regexp(t, `^http://127\.0\.0\.1:\d+$`, w.WebView())
	assert.Contains(t, w.Log.String(), w.WebView())
}

func TestTheViewComesUpOnceItsPortIsFree(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	w := watch(t, "web_view_address:="+taken.Addr().String())
	w.Run(10 * time.Second)
	assert.Empty(t, w.WebView())
	assert.Equal(t, 1, strings.Count(w.Log.String(), "The web view is off"))
	require.NoError(t, taken.Close())
	w.Run(3 * time.Second)
	assert.Equal(t, "http://"+taken.Addr().String(), w.WebView())
}

func TestOtherSitesCanNeitherReadNorDrive(t *testing.T) {
	w := watch(t, "web_view_address:=127.0.0.1:0")
	status := func(method, path string, headers ...string) int {
		status, _ := w.ask(method, path, headers...)
		return status
	}
	assert.Equal(t, http.StatusOK, status("GET", "/frame", "Origin", w.WebView(), "Sec-Fetch-Site", "same-origin"))
	assert.Equal(t, http.StatusOK, status("GET", "/frame", "Host", "localhost:9000"), "as through an ssh tunnel")
	assert.Equal(t, http.StatusOK, status("GET", "/", "Sec-Fetch-Site", "cross-site"), "a link may lead to the page")
	assert.Equal(t, http.StatusForbidden, status("GET", "/frame", "Host", "other.example"))
	assert.Equal(t, http.StatusForbidden, status("GET", "/frame", "Origin", "http://other.example"))
	assert.Equal(t, http.StatusForbidden, status("GET", "/frame", "Origin", "null"))
	assert.Equal(t, http.StatusForbidden, status("GET", "/map", "Sec-Fetch-Site", "same-site"))
	assert.Equal(t, http.StatusForbidden, status("POST", "/steer", "Content-Type", "application/json"), "a robot's view is read-only")
}

func TestTheMapIsServedAsAPicture(t *testing.T) {
	w := watch(t, "web_view_address:=127.0.0.1:0")
	w.Sim.Close() // it has a map of its own
	publisher, err := ros.NewPublisher(w.Client, msgs.OccupancyGridMsg, "map", ros.LatchedQoS)
	require.NoError(t, err)
	publisher.Publish(&msgs.OccupancyGrid{Info: msgs.MapMetaData{Resolution: 0.5, Width: 2, Height: 2, Origin: msgs.Pose2D(0, 0, 0)}, Data: []int8{100, 0, -1, 0}})
	w.Run(time.Second)

	status, body := w.ask("GET", "/map")
	for deadline := time.Now().Add(time.Minute); status != http.StatusOK && time.Now().Before(deadline); {
		w.Run(5 * time.Millisecond)
		status, body = w.ask("GET", "/map")
	}
	picture, err := png.Decode(bytes.NewReader(body))
	require.NoError(t, err)
	assert.Equal(t, []uint8{205, 254, 0, 254}, picture.(*image.Gray).Pix)
}

func TestALongPathIsSentAsItsOutline(t *testing.T) {
	w := watch(t, "web_view_address:=127.0.0.1:0")
	var poses strings.Builder
	for i := range 20_000 {
		x, y := i%200, i/200 // a lawnmower's, with 198 corners
		if y%2 == 1 {
			x = 199 - x
		}
		fmt.Fprintf(&poses, ";0;map;%v;%d;0;0;0;0;1", float64(x)/20, y)
	}
	w.Navigate(treeFile(t, `<Sequence><SetBlackboard output_key="path" value="0;map`+poses.String()+`"/><Sleep msec="60000"/></Sequence>`))
	w.Run(time.Second)
	var frame struct {
		Bulk struct{ Path struct{ Value [][2]float64 } }
	}
	_, body := w.ask("GET", "/frame")
	require.NoError(t, json.Unmarshal(body, &frame), w.Log.String())
	outline := frame.Bulk.Path.Value
	require.Len(t, outline, 200, w.Log.String())
	assert.Equal(t, [][2]float64{{0, 0}, {9.95, 0}, {9.95, 1}, {0, 1}}, outline[:4])
	assert.Less(t, len(body), 10<<10)
}
