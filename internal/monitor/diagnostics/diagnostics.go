// Package diagnostics publishes the navigator's health on /diagnostics.
package diagnostics

import (
	"fmt"
	"strconv"
	"time"

	"btnav/btnodes/kit"
	"btnav/internal/endpoints"
	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros"
	"btnav/ros/tf"
)

const period = time.Second

type reporter struct {
	nav       *navigator.Navigator
	env       *kit.Env
	publisher *ros.Publisher[msgs.DiagnosticArray] // nil while the navigator is unconfigured
	timer     *ros.Timer
	overruns  int // as of the last period
}

// Attach reports once a second while the navigator is configured and someone subscribes.
func Attach(nav *navigator.Navigator) {
	r := &reporter{nav: nav, env: nav.Env()}
	r.timer = r.env.Node.NewTimer(r.report)
	nav.Observe(func(event navigator.Event) {
		switch event.Kind {
		case navigator.Configured:
			r.open()
		case navigator.CleanedUp:
			r.close()
		}
	})
}

func (r *reporter) open() {
	var err error
	if r.publisher, err = ros.NewPublisher(r.env.Node, msgs.DiagnosticArrayMsg, "/diagnostics", ros.DefaultQoS); err != nil {
		r.env.Node.Log.Error("There will be no diagnostics: " + err.Error())
		return
	}
	r.timer.Every(period)
}

func (r *reporter) close() {
	if r.publisher != nil {
		r.timer.Stop()
		r.publisher.Close()
		r.publisher = nil
	}
}

func (r *reporter) report() {
	recent := r.nav.Overruns() - r.overruns
	r.overruns += recent
	if !r.publisher.Matched() {
		return
	}
	node := r.env.Node
	statuses := []msgs.DiagnosticStatus{r.mode(), r.localization(), r.ticks(recent)}
	for _, server := range r.nav.Servers() {
		statuses = append(statuses, serverStatus(server))
	}
	for i := range statuses {
		// Aggregators group by this prefix, which diagnostic_updater also adds.
		statuses[i].Name, statuses[i].HardwareID = node.Name+": "+statuses[i].Name, node.FullName()
	}
	r.publisher.Publish(&msgs.DiagnosticArray{Header: msgs.Header{Stamp: node.Now()}, Status: statuses})
}

func (r *reporter) mode() msgs.DiagnosticStatus {
	mode := r.nav.Mode()
	status := msgs.DiagnosticStatus{Name: "Mode", Message: mode.String(), Values: []msgs.KeyValue{
		{Key: "mode", Value: mode.String()},
		{Key: "lifecycle_state", Value: r.nav.Lifecycle.State().String()},
	}}
	switch mode {
	case navigator.ModeRecovering, navigator.ModeLost, navigator.ModeSurviving:
		status.Level = msgs.DiagnosticWarn
	case navigator.ModePaused:
		status.Level, status.Message = msgs.DiagnosticWarn, "paused: goals wait until ~/resume is called"
	}
	return status
}

func (r *reporter) localization() msgs.DiagnosticStatus {
	l := r.env.Localization
	age := "never"
	if known := l.Chain().Age(l.Now()); known != tf.Never {
		age = fmt.Sprintf("%.3f", known.Seconds())
	}
	state, level, message := "good", msgs.DiagnosticOK, "localized"
	switch {
	case !l.Seen(): // usual until someone gives the initial pose
		state, level, message = "lost", msgs.DiagnosticWarn, l.Trouble()
	case !l.Healthy():
		state, level, message = "lost", msgs.DiagnosticError, l.Trouble()
	case l.InDoubt():
		state, level, message = "in doubt", msgs.DiagnosticWarn, "in doubt: "+l.WhyInDoubt()
	}
	return msgs.DiagnosticStatus{Name: "Localization", Level: level, Message: message, Values: []msgs.KeyValue{
		{Key: "transform", Value: r.env.GlobalFrame + " -> " + r.env.BaseFrame},
		{Key: "transform_age", Value: age},
		{Key: "state", Value: state},
	}}
}

func (r *reporter) ticks(recentOverruns int) msgs.DiagnosticStatus {
	status := msgs.DiagnosticStatus{Name: "Ticks", Message: "on time", Values: []msgs.KeyValue{
		{Key: "overruns", Value: strconv.Itoa(r.overruns)},
	}}
	if recentOverruns > 0 {
		status.Level, status.Message = msgs.DiagnosticWarn, fmt.Sprintf("%d in the last second took longer than bt_loop_duration", recentOverruns)
	}
	return status
}

// serverStatus only warns: the tree that needs the server may never run.
func serverStatus(server endpoints.Server) msgs.DiagnosticStatus {
	status := msgs.DiagnosticStatus{Name: "Server " + server.Name(), Message: "ready"}
	if err := server.Ready(); err != nil {
		status.Level, status.Message = msgs.DiagnosticWarn, err.Error()
	}
	return status
}
