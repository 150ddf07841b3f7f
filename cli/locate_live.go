package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"btnav/internal/scanmatch"
	"btnav/internal/scanmatch/rosinput"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/tf"
)

const (
	listenPeriod = 20 * time.Millisecond
	// odometryWithin is how long a scan waits for the transforms at its stamp.
	odometryWithin = 500 * time.Millisecond
	searchWithin   = time.Minute
	// deliveryTime is given to the middleware to send the initial pose before the node closes.
	deliveryTime = 500 * time.Millisecond
)

// locator feeds a witness from a live robot. It tells it no believed pose, so that the answer
// owes nothing to the localizer.
type locator struct {
	node        *ros.Node
	options     locateOptions
	transforms  *tf.Listener
	maps, scans *ros.Subscription

	m        *scanmatch.Map
	mapFrame string
	witness  scanmatch.Witness

	waiting  *msgs.LaserScan
	waitedAt time.Duration
	scan     scanmatch.Scan // the last that the witness saw
	stamp    msgs.Time

	mapError, scanError error
}

func (app *App) locateLive(ctx context.Context, options locateOptions) error {
	node, err := app.joinNetwork("navigator_locate")
	if err != nil {
		return err
	}
	defer node.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	l, err := newLocator(ctx, node.Node, options)
	if err != nil {
		return err
	}
	var initialPose *ros.Publisher[msgs.PoseWithCovarianceStamped]
	if options.publish {
		if initialPose, err = ros.NewPublisher(node.Node, msgs.PoseWithCovarianceStampedMsg, "initialpose", ros.DefaultQoS); err != nil {
			return err
		}
	}
	node.SpinUntil(options.wait, func() bool {
		return ctx.Err() != nil || l.witness.Report().Found && (initialPose == nil || initialPose.Matched())
	})
	// On a large map the first search may outlast the wait.
	node.SpinUntil(searchWithin, func() bool { return ctx.Err() != nil || !l.searching() })
	answer, err := l.answer(ctx)
	if err != nil {
		return failure{err}
	}
	if err := app.printLocation(answer, options.json); err != nil {
		return err
	}
	switch {
	case !answer.Found:
		return failure{}
	case initialPose == nil:
		return nil
	case !initialPose.Matched():
		return failure{errors.New("the pose was not sent: no localizer subscribes to initialpose")}
	}
	initialPose.Publish(new(rosinput.InitialPose(msgs.Header{Stamp: l.stamp, FrameID: l.mapFrame}, answer.Candidates[0].Pose)))
	node.SpinUntil(deliveryTime, func() bool { return false })
	if !options.json {
		fmt.Fprintln(app.Stdout, "Sent it on initialpose.")
	}
	return nil
}

func newLocator(ctx context.Context, node *ros.Node, options locateOptions) (l *locator, err error) {
	l = &locator{node: node, options: options}
	if l.transforms, err = tf.Listen(node); err != nil {
		return nil, err
	}
	if l.maps, err = ros.Subscribe(node, msgs.OccupancyGridMsg, "map", ros.LatchedQoS, ros.Prompt, l.takeMap); err != nil {
		return nil, err
	}
	if l.scans, err = ros.Subscribe(node, msgs.LaserScanMsg, options.scanTopic, ros.SensorQoS, ros.Prompt, l.takeScan); err != nil {
		return nil, err
	}
	l.mapError = fmt.Errorf("no map came on %s", l.maps.Name())
	l.scanError = fmt.Errorf("no laser scan came on %s; name the localizer's with --scan-topic", l.scans.Name())
	node.NewTimer(func() { l.listen(ctx) }).Every(listenPeriod)
	return l, nil
}

// takeMap keeps to the first map, or one that SLAM renews might never be searched to the end.
func (l *locator) takeMap(message *msgs.OccupancyGrid) {
	if l.m != nil {
		return
	}
	l.m, l.mapError = rosinput.Map(message)
	l.mapFrame = message.Header.FrameID
	l.witness.SetMap(l.m)
}

func (l *locator) takeScan(message *msgs.LaserScan) {
	if now := l.node.Steady(); l.waiting == nil || now > l.waitedAt+odometryWithin {
		l.waiting, l.waitedAt = new(*message), now
		l.waiting.Ranges = slices.Clone(message.Ranges)
	}
}

func (l *locator) listen(ctx context.Context) {
	l.transforms.Drain()
	if l.waiting == nil {
		return
	}
	scan, err := l.convert(l.waiting)
	if err != nil {
		if l.scan.Ranges == nil {
			l.scanError = err
		}
		return
	}
	l.scan, l.stamp, l.waiting, l.scanError = scan, l.waiting.Header.Stamp, nil, nil
	l.witness.Observe(scanmatch.Observation{At: l.node.Steady(), Scan: scan})
	if search := l.witness.TakeSearch(); search != nil {
		l.node.Background(func() { search.Run(ctx) }, func() { l.witness.Finish(search) })
	}
}

func (l *locator) searching() bool { return l.witness.Report().State == scanmatch.Searching }

func (l *locator) convert(message *msgs.LaserScan) (scanmatch.Scan, error) {
	at := func(parent, child string) (msgs.Transform, error) {
		transform, err := l.transforms.Chain(parent, child).At(message.Header.Stamp)
		if err != nil {
			err = fmt.Errorf("%q → %q at the scan's stamp: %w", parent, child, err)
		}
		return transform, err
	}
	mount, err := at(l.options.baseFrame, message.Header.FrameID)
	if err != nil {
		return scanmatch.Scan{}, err
	}
	odom, err := at(l.options.odomFrame, l.options.baseFrame)
	if err != nil {
		return scanmatch.Scan{}, err
	}
	return rosinput.Scan(message, mount, odom)
}

// answer is what the witness found, and the last scan's verdict on the localizer, if there is one.
func (l *locator) answer(ctx context.Context) (location, error) {
	if err := errors.Join(ctx.Err(), l.mapError, l.scanError); err != nil {
		return location{}, err
	}
	if l.searching() {
		return location{}, fmt.Errorf("no scan confirmed a search within %v; has %s stopped?", searchWithin, l.scans.Name())
	}
	answer := location{took: l.node.Steady()}
	if correction, _, ok := l.transforms.Chain(l.mapFrame, l.options.odomFrame).Latest(); ok {
		answer.believed = new(rosinput.Pose(correction).Compose(l.scan.Odom))
		var err error
		if answer.Result, err = l.m.Locate(ctx, []scanmatch.Scan{l.scan}, answer.believed); err != nil {
			return location{}, err
		}
	}
	report := l.witness.Report()
	answer.Candidates, answer.More, answer.Found = report.Candidates, report.More, report.Found
	return answer, nil
}
