// Package monitor attaches the observers to a navigator: the flight recorder, the web view and
// the rest. Each declares its own parameters, and none ever makes the navigator wait.
package monitor

import (
	"cmp"
	"fmt"
	"os"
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

const (
	// flushWithin is how long a stalled disk may hold up an exit.
	flushWithin = 1500 * time.Millisecond
	// listenAgainAfter is the wait for a web view's address that is taken or not there yet.
	listenAgainAfter = 2 * time.Second
)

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
	saver    *saver
	maps     mapWatch

	saving             *params.Param[bool]
	directory, address *params.Param[string]
	megabytes          *params.Param[int64]

	server      *web.Server
	servedAt    string // the address that was last tried
	failedAt    string // and the last one whose failure was logged
	listenAgain *ros.Timer
}

// Attach must come before the navigator's node first runs.
func Attach(nav *navigator.Navigator, options Options) (*Monitor, error) {
	store, node := nav.Env().Params, nav.Env().Node
	m := &Monitor{
		node: node, maps: mapWatch{node: node},
		saving:    params.Declare(store, "flight_recorder", true, "Whether each goal is logged, and those that went wrong are saved, for `navigator explain`"),
		directory: params.Declare(store, "flight_recorder_directory", "", "Where they are saved; empty: under the ROS log folder"),
		megabytes: params.Declare(store, "flight_recorder_megabytes", int64(100), "The disk space that they may take; the oldest go first", params.AtLeast(int64(1))),
		address:   params.Declare(store, "web_view_address", "", "Where the read-only web view listens, such as localhost:8080; empty: off", checkAddress),
	}
	diagnostics.Attach(nav)
	m.saver = newSaver(node, m.folder, &m.maps)
	if options.Offline {
		groot.Declare(nav)
		m.recorder = recorder.New(nav, "")
		return m, nil
	}
	groot.Attach(nav)
	machine, _ := os.Hostname() // without one, the node's name will do
	m.record(nav, machine+node.FullName())
	m.listenAgain = node.NewTimer(func() {
		if m.server == nil {
			m.servedAt = ""
			m.serve()
		}
	})
	m.serve()
	nav.Observe(func(event navigator.Event) {
		if event.Kind == navigator.Configured || event.Kind == navigator.GoalStarted {
			m.serve()
		}
	})
	_, err := ros.Serve(m.node, msgs.TriggerSrv, "~/save_recording", func(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
		m.saver.save(m.recorder.Everything(), func(path string, err error) {
			if err != nil {
				reply(&msgs.TriggerResponse{Message: err.Error()})
			} else {
				reply(&msgs.TriggerResponse{Success: true, Message: path})
			}
		})
	})
	return m, err
}

func (m *Monitor) record(nav *navigator.Navigator, robot string) {
	m.recorder = recorder.New(nav, robot)
	m.saver.tally.Robot, m.saver.tally.NodeName = robot, m.recorder.NodeName
	m.saver.logging = m.saving.Get
	m.recorder.Listen = m.saver.note
	m.recorder.Save = func(excerpt *recorder.Excerpt) {
		if m.saving.Get() || m.saver.has(excerpt) {
			m.saver.save(excerpt, nil)
		}
	}
}

func (m *Monitor) folder() recorder.Folder {
	const mostMegabytes = 1 << 40
	return recorder.Folder{
		Path:  cmp.Or(m.directory.Get(), recorder.DefaultFolder(m.node.FullName())),
		Bytes: min(m.megabytes.Get(), mostMegabytes) << 20,
	}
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
	if !m.saver.close(flushWithin) {
		m.node.Log.Warn("The disk is slow; the last recording may be cut short")
	}
	if m.server != nil {
		m.server.Close()
	}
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
	source := m.Live()
	m.node.Background(func() { server, err = web.Serve(address, source, nil) }, func() {
		switch {
		case err != nil:
			if m.listenAgain.After(listenAgainAfter); address != m.failedAt {
				m.failedAt = address
				m.node.Log.Error(fmt.Sprintf("The web view is off until it can listen: %v", err))
			}
		case address != m.servedAt || m.server != nil:
			server.Close()
		default:
			m.server, m.failedAt = server, ""
			m.node.Log.Info("The web view is at " + server.URL)
		}
	})
}
