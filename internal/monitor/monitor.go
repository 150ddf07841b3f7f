// Package monitor attaches the observers to a navigator: the flight recorder, the web view and
// the rest. Each declares its own parameters, and none ever makes the navigator wait.
package monitor

import (
	"cmp"
	"fmt"
	"time"

	"btnav/internal/monitor/diagnostics"
	"btnav/internal/monitor/groot"
	"btnav/internal/monitor/recorder"
	"btnav/internal/monitor/web"
	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros"
	"btnav/ros/params"
)

// flushWithin is how long a stalled disk may hold up an exit.
const flushWithin = 1500 * time.Millisecond

// Options says how far the observers may go.
type Options struct {
	// Offline opens no port and writes no file, whatever the parameters say. It is for a
	// navigator that only stands in for a robot's, and may have been given that one's parameters.
	Offline bool
}

// Monitor is a navigator's observers. It belongs to the node's goroutine.
type Monitor struct {
	node     *ros.Node
	recorder *recorder.Recorder
	archive  recorder.Archive
	mapWatch mapWatch

	saving             *params.Param[bool]
	directory, address *params.Param[string]
	megabytes          *params.Param[int64]

	server   *web.Server
	servedAt string // the address that was last tried
}

// Attach must come before the navigator's node first runs.
func Attach(nav *navigator.Navigator, options Options) (*Monitor, error) {
	store := nav.Env().Params
	m := &Monitor{
		node: nav.Env().Node, recorder: recorder.New(nav),
		saving:    params.Declare(store, "flight_recorder", true, "Whether goals that went wrong are saved for `navigator explain`"),
		directory: params.Declare(store, "flight_recorder_directory", "", "Where they are saved; empty: under the ROS log folder"),
		megabytes: params.Declare(store, "flight_recorder_megabytes", int64(100), "The disk space that they may take; the oldest go first", params.AtLeast(int64(1))),
		address:   params.Declare(store, "web_view_address", "", "Where the read-only web view listens, such as localhost:8080; empty: off", checkAddress),
	}
	diagnostics.Attach(nav)
	if options.Offline {
		groot.Declare(nav)
		return m, nil
	}
	groot.Attach(nav)
	m.recorder.Save = func(clip recorder.Clip, reason string) {
		if m.saving.Get() {
			m.save(clip, reason, func(msgs.TriggerResponse) {})
		}
	}
	m.serve()
	nav.Observe(func(event navigator.Event) {
		if event.Kind == navigator.Configured || event.Kind == navigator.GoalStarted {
			m.serve()
		}
	})
	_, err := ros.Serve(m.node, msgs.TriggerSrv, "~/save_recording", func(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
		m.save(m.Clip(), "requested", func(response msgs.TriggerResponse) { reply(&response) })
	})
	return m, err
}

func checkAddress(address string) (err error) {
	if address != "" {
		_, _, err = web.ParseAddress(address)
	}
	return err
}

// Clip is all that the recorder has in memory.
func (m *Monitor) Clip() recorder.Clip { return m.recorder.Clip() }

// WebView is the web view's URL, or "" if it is off.
func (m *Monitor) WebView() string {
	if m.server == nil {
		return ""
	}
	return m.server.URL
}

// Close waits for the recordings that are being written, and ends the web view.
func (m *Monitor) Close() {
	if !m.archive.Flush(flushWithin) {
		m.node.Log.Warn("The disk is slow; the last recording may be cut short")
	}
	m.node.Step() // logs their names
	if m.server != nil {
		m.server.Close()
	}
}

func (m *Monitor) save(clip recorder.Clip, reason string, done func(msgs.TriggerResponse)) {
	const mostMegabytes = 1 << 40
	shelf := recorder.Shelf{
		Directory: cmp.Or(m.directory.Get(), recorder.DefaultDirectory(m.node.FullName())),
		Bytes:     min(m.megabytes.Get(), mostMegabytes) << 20,
	}
	m.archive.Save(shelf, clip, reason, func(path string, err error) {
		m.node.Post(func() {
			if err != nil {
				m.node.Log.Warn("Could not save the recording: " + err.Error())
				done(msgs.TriggerResponse{Message: err.Error()})
				return
			}
			m.node.Log.Info("Saved a recording; for its story, run: navigator explain " + path)
			done(msgs.TriggerResponse{Success: true, Message: path})
		})
	})
}

// serve brings the web view in line with its parameter. A host name may be slow to look up, so
// listening starts off the node's goroutine.
func (m *Monitor) serve() {
	address := m.address.Get()
	if address == m.servedAt {
		return
	}
	if m.server != nil {
		m.server.Close()
	}
	if m.server, m.servedAt = nil, address; address == "" {
		return
	}
	var server *web.Server
	var err error
	source := m.Live(nil)
	m.node.Background(func() { server, err = web.Serve(address, source, nil) }, func() {
		switch {
		case err != nil:
			m.node.Log.Error(fmt.Sprintf("The web view is off: %v", err))
		case address != m.servedAt || m.server != nil:
			server.Close()
		default:
			m.server = server
			m.node.Log.Info("The web view is at " + server.URL)
		}
	})
}
