package robot

import (
	"fmt"
	"math"
	"slices"
	"time"

	"btnav/msgs"
	"btnav/ros"
)

const (
	// odometryLinger is how long the subscription outlives its last use.
	odometryLinger  = 5 * time.Second
	odometrySamples = 128
)

// OdometrySample is one velocity reading.
type OdometrySample struct {
	Stamp msgs.Time
	Twist msgs.Twist
}

// Odometry holds the robot's recent velocities. It subscribes only while somebody asks for
// them, so that an idle navigator does not pay for 50 messages a second.
type Odometry struct {
	robot        *Robot
	subscription *ros.Subscription
	refused      bool
	usedAt       time.Duration
	samples      []OdometrySample
}

// Samples are the readings of the averaging window, oldest first, valid until the next call.
func (o *Odometry) Samples() []OdometrySample {
	o.usedAt = o.robot.steady
	if o.subscription == nil && !o.refused {
		var err error
		qos := ros.QoS{Depth: odometrySamples, BestEffort: true}
		if o.subscription, err = ros.Subscribe(o.robot.node, msgs.OdometryMsg, o.robot.OdomTopic, qos, ros.Stream, o.receive); err != nil {
			o.refused = true
			o.robot.node.Log.Error(fmt.Sprintf("odom_topic: %v", err))
		}
	}
	if o.subscription != nil {
		o.subscription.Drain()
	}
	return o.samples
}

// Speed is the planar speed, averaged over the window.
func (o *Odometry) Speed() float64 {
	samples := o.Samples()
	var x, y float64
	for i := range samples {
		x, y = x+samples[i].Twist.Linear.X, y+samples[i].Twist.Linear.Y
	}
	return math.Hypot(x, y) / float64(max(1, len(samples)))
}

func (o *Odometry) receive(message *msgs.Odometry) {
	stamp := message.Header.Stamp
	old := max(0, len(o.samples)-odometrySamples+1)
	for old < len(o.samples) && stamp.Sub(o.samples[old].Stamp).Abs() > o.robot.OdomWindow {
		old++
	}
	o.samples = append(slices.Delete(o.samples, 0, old), OdometrySample{Stamp: stamp, Twist: message.Twist.Twist})
}

func (o *Odometry) expire() {
	if o.subscription != nil && o.robot.steady-o.usedAt > odometryLinger {
		o.close()
	}
}

func (o *Odometry) close() {
	if o.subscription != nil {
		o.subscription.Close()
	}
	*o = Odometry{robot: o.robot}
}
