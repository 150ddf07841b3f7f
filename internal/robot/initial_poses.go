package robot

import (
	"fmt"
	"time"

	"btnav/internal/scanmatch/rosinput"
	"btnav/msgs"
	"btnav/ros"
)

const (
	// mostInitialPoses is how many go out for one loss, initialPosePause apart.
	mostInitialPoses = 3
	initialPosePause = 3 * time.Second
	// othersTurn is how long a new map, or someone else's initial pose, is left to take effect.
	othersTurn = 10 * time.Second
)

// initialPoses hands the localizer a pose, as an operator would, and hears those of others.
type initialPoses struct {
	publisher *ros.Publisher[msgs.PoseWithCovarianceStamped]
	last      msgs.PoseWithCovarianceStamped
	sent      int
	// subscribers is how many there were at the last look, our own among them.
	subscribers int
	// unheard says that the last pose that was due had no subscriber.
	unheard            bool
	sentAt, quietUntil time.Duration
}

func (r *Robot) openInitialPoses() {
	const topic = "initialpose"
	l, p := &r.Localization, &r.Localization.initialPoses
	ros.Into(&r.endpoints, &p.publisher)(ros.NewPublisher(r.node, msgs.PoseWithCovarianceStampedMsg, topic, ros.DefaultQoS))
	r.endpoints.Add(ros.Subscribe(r.node, msgs.PoseWithCovarianceStampedMsg, topic, ros.QoS{Depth: 1, BestEffort: true}, ros.Prompt,
		func(message *msgs.PoseWithCovarianceStamped) {
			if *message != p.last {
				p.quietUntil = r.node.Elapsed() + othersTurn
				l.scans.witness.Placed()
			}
		}))
}

// Relocalize publishes the pose that the scans have found, if one is due. A localizer that has
// only stopped gets it after the delay. It reports whether waiting may yet bring localization back.
func (l *Localization) Relocalize(delay time.Duration) (hopeful bool) {
	p := &l.initialPoses
	// A localizer that has crashed stays subscribed until its lease ends. Its successor has heard nothing.
	before := p.subscribers
	if p.subscribers = p.publisher.Subscribers(); p.subscribers > before {
		p.sent = 0
	}
	switch {
	case p.sent > 0 && l.now-p.sentAt < initialPosePause:
		return true
	case l.loss == notLost || p.sent == mostInitialPoses:
		return false
	case !l.Found():
		return l.Searching() || l.loss == misplaced && len(l.scans.report.Candidates) == 1
	case l.loss == stopped && l.now-l.lostAt < delay, l.now < p.quietUntil, l.maps.preparing:
		return true
	}
	if p.subscribers == 0 || p.subscribers == 1 {
		p.unheard = true
		return true
	}
	pose := l.scans.report.Candidates[0].Pose
	p.last = rosinput.InitialPose(msgs.Header{Stamp: l.scans.stamp, FrameID: l.robot.GlobalFrame}, pose)
	p.sent, p.sentAt, p.unheard = p.sent+1, l.now, false
	p.publisher.Publish(&p.last)
	l.robot.node.Log.Info(fmt.Sprintf("Giving the localizer the initial pose %s (%d of at most %d)", describePose(pose), p.sent, mostInitialPoses))
	return true
}

// InitialPoses counts those that have gone out during this loss.
func (l *Localization) InitialPoses() int { return l.initialPoses.sent }
