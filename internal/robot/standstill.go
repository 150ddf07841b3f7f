package robot

import (
	"fmt"
	"time"

	"btnav/msgs"
	"btnav/ros"
)

// sensorTypes are the messages that a costmap marks obstacles from. Each starts with a header.
var sensorTypes = []string{msgs.LaserScanMsg.Name, msgs.PointCloud2Msg.Name}

const (
	// sensorTurn is how long one of those types is tried, where only one can be at a time.
	sensorTurn = 1500 * time.Millisecond
	// sensorTurnGap lets the transport finish closing the last turn's subscription.
	sensorTurnGap = 300 * time.Millisecond
)

// standstill is a reason not to move while lost.
type standstill uint8

const (
	mayMove standstill = iota
	forbidden
	odometryStale
	sensorStale
	// A robot that has found itself, or fits nowhere, has nothing to gain by moving.
	found
	nowhere
	// sensorUnheard means that listening began too recently to tell.
	sensorUnheard
)

// sensorWatch listens to the obstacle sensor only while the robot is lost, since point clouds
// are costly to receive.
type sensorWatch struct {
	topic         string
	subscriptions []*ros.Subscription
	stamp         msgs.Time
	messages      int
	advanced      bool
	advancedAt    time.Duration

	// Fast DDS lets a node have a topic under one type only; then the types take turns.
	takingTurns bool
	turn        int
	turnEnds    time.Duration
}

// SafeToMove reports whether the robot is localized or, failing that, can still tell how it moves
// and what is in its way. It logs each new reason to stand still.
func (l *Localization) SafeToMove(whileLost bool, sensorTopic string) bool {
	if l.Healthy() {
		return true
	}
	reason := forbidden
	l.asked = true
	switch {
	case !whileLost:
	case l.loss == nothingFits:
		reason = nowhere
	case l.loss == misplaced && len(l.scans.report.Candidates) == 1 && !l.scans.report.More:
		reason = found
	default:
		if reason = l.checkSensor(sensorTopic); l.Stale(l.odometry) {
			reason = odometryStale
		}
	}
	if reason != l.standstill && reason != sensorUnheard {
		if l.standstill = reason; reason != mayMove && reason != found {
			l.robot.node.Log.Warn("Standing still while lost, because " + l.WhyHeldStill())
		}
	}
	return reason == mayMove
}

// HeldStill reports whether SafeToMove has last said no during this loss.
func (l *Localization) HeldStill() bool { return l.standstill != mayMove }

// WhyHeldStill is the reason for that.
func (l *Localization) WhyHeldStill() string {
	switch l.standstill {
	case odometryStale:
		return "odometry is stale: " + l.Explain(l.odometry)
	case found:
		return "it knows where it is, and only the localizer does not"
	case nowhere:
		return "no floor round it is known to be safe"
	case sensorStale:
		return fmt.Sprintf("the obstacle sensor on %s is silent or stale (see survival_sensor_topic)", l.sensor.topic)
	default:
		return "survival_motion is false"
	}
}

// checkSensor tells whether a laser scan or point cloud keeps arriving with newer stamps. The
// first call starts listening; that ends when localization returns.
func (l *Localization) checkSensor(topic string) standstill {
	w := &l.sensor
	if w.topic != topic {
		w.close()
		w.topic, w.advancedAt = topic, l.now
		w.open(l)
	}
	if w.takingTurns && w.messages == 0 && l.now >= w.turnEnds {
		w.nextTurn(l)
	}
	// Transforms may be allowed any age, but blind motion on a dead sensor never is.
	switch limit := max(l.robot.Staleness, time.Second); {
	case l.now-w.advancedAt > limit:
		return sensorStale
	case w.advanced:
		return mayMove
	default:
		return sensorUnheard
	}
}

func (w *sensorWatch) nextTurn(l *Localization) {
	switch {
	case len(w.subscriptions) == 0:
		w.open(l)
	case !w.subscriptions[0].Matched():
		w.unsubscribe()
		w.turn, w.turnEnds = (w.turn+1)%len(sensorTypes), l.now+sensorTurnGap
	}
}

func (w *sensorWatch) open(l *Localization) {
	w.turnEnds = l.now + sensorTurn
	receive := func(stamp *msgs.Time) {
		if w.messages > 0 && *stamp != w.stamp {
			w.advanced, w.advancedAt = true, l.now
		}
		w.stamp = *stamp
		w.messages++
	}
	var failure error
	// A type that is refused is skipped: the scan check may have subscribed to the topic with the other type.
	for i := range sensorTypes {
		turn := (w.turn + i) % len(sensorTypes)
		stampOnly := msgs.Type[msgs.Time]{Name: sensorTypes[turn], Decode: msgs.TimeMsg.Decode}
		subscription, err := ros.Subscribe(l.robot.node, stampOnly, w.topic, ros.QoS{Depth: 1, BestEffort: true}, ros.Stream, receive)
		if err != nil {
			failure = err
			continue
		}
		w.subscriptions = append(w.subscriptions, subscription)
		if w.takingTurns {
			w.turn = turn
			break
		}
	}
	if len(w.subscriptions) == 0 {
		l.robot.node.Log.Error(fmt.Sprintf("Cannot listen to the obstacle sensor: %v", failure))
	} else if failure != nil {
		w.takingTurns = true
	}
}

func (w *sensorWatch) drain() {
	for _, subscription := range w.subscriptions {
		subscription.Drain()
	}
}

func (w *sensorWatch) unsubscribe() {
	for _, subscription := range w.subscriptions {
		subscription.Close()
	}
	w.subscriptions = nil
}

func (w *sensorWatch) close() {
	w.unsubscribe()
	*w = sensorWatch{takingTurns: w.takingTurns, turn: w.turn}
}
