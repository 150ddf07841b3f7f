package robot

import (
	"time"

	"btnav/msgs"
	"btnav/ros"
)

// report is the user's signal that the robot is lost.
type report struct {
	onTopic bool
	until   time.Duration
	reason  string
}

func (r *report) holds(now time.Duration) bool { return r.onTopic || now < r.until }

// openReports subscribes twice: only a latched reader gets a message from before start-up, and
// only a volatile one matches a volatile publisher.
func (r *Robot) openReports() {
	if r.LostTopic == "" {
		return
	}
	receive := func(message *msgs.Bool) {
		if r.Localization.report.onTopic = message.Data; message.Data {
			r.Localization.report.reason = "the topic " + r.LostTopic + " says so"
		}
	}
	r.endpoints.Add(ros.Subscribe(r.node, msgs.BoolMsg, r.LostTopic, ros.LatchedQoS, ros.Prompt, receive))
	r.endpoints.Add(ros.Subscribe(r.node, msgs.BoolMsg, r.LostTopic, ros.QoS{Depth: 1, BestEffort: true}, ros.Prompt, receive))
}

// ReportLoss makes the robot count as lost for a time, from the next tick.
func (l *Localization) ReportLoss(reason string, lasting time.Duration) {
	l.report.reason, l.report.until = reason, l.now+lasting
}

// Reported reports whether the robot is lost only because the user has said so.
func (l *Localization) Reported() bool { return l.loss == reported }
