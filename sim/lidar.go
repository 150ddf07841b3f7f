package sim

import (
	"cmp"
	"math"

	"btnav/internal/grid"
	"btnav/internal/yamlfile"
	"btnav/msgs"
	"btnav/ros"
)

const (
	scanFrame = "base_scan"
	mostRays  = 10_000
	rangeMin  = 0.05
)

// Lidar describes the laser scanner. The zero value sits at the robot's centre and casts 360
// exact rays of 12 m all round.
type Lidar struct {
	yamlfile.Place
	Pose        grid.Pose `yaml:"pose"` // on the base
	UpsideDown  bool      `yaml:"upside_down"`
	FieldOfView float64   `yaml:"field_of_view"` // in radians
	Rays        int       `yaml:"rays"`
	Range       float64   `yaml:"range"`
	Noise       float64   `yaml:"noise"` // the standard deviation of a range, in metres
}

// Check vets what was read from YAML.
func (l *Lidar) Check() error {
	switch {
	case !l.Pose.Finite():
		return l.Errorf("pose", "pose must be finite")
	case l.Has("field_of_view") && (l.FieldOfView <= 0 || l.FieldOfView > 6.3):
		return l.Errorf("field_of_view", "field_of_view is in radians, above 0 and up to a full circle, not %v", l.FieldOfView)
	case l.Has("rays") && (l.Rays < 2 || l.Rays > mostRays):
		return l.Errorf("rays", "rays must be from 2 to %d, not %d", mostRays, l.Rays)
	case l.Has("range") && l.Range <= rangeMin:
		return l.Errorf("range", "range must be more than %v m", rangeMin)
	case l.Noise < 0:
		return l.Errorf("noise", "noise must not be negative")
	}
	return nil
}

func (l *Lidar) mount() msgs.Transform {
	mount := toMessage(l.Pose).Transform()
	if l.UpsideDown { // the heading, and then half a turn about x
		mount.Rotation = msgs.Quaternion{X: mount.Rotation.W, Y: mount.Rotation.Z}
	}
	return mount
}

type lidar struct {
	Lidar
	topics []*ros.Publisher[msgs.LaserScan]
	dead   bool
	scan   msgs.LaserScan
	// directions are the rays' unit vectors on the base.
	directions []grid.Point
	// exact is the ranges from castFrom. They are current until the scene changes.
	exact    []float32
	castFrom grid.Pose
	current  bool
}

// openLidar feeds the localizer's topic, and the obstacle sensor's if that is another.
func (s *Sim) openLidar() {
	l := &s.lidar
	l.Lidar = s.config.Lidar
	opened := map[string]bool{}
	for _, topic := range []string{declare(s.section("amcl"), "scan_topic", "scan"), s.config.ScanTopic} {
		if name, err := s.node.Resolve(topic, ros.TopicName); err == nil && !opened[name] {
			publisher, err := ros.NewPublisher(s.node, msgs.LaserScanMsg, topic, ros.DefaultQoS)
			s.endpoints.Add(publisher, err)
			l.topics, opened[name] = append(l.topics, publisher), true
		}
	}
	rays, view := cmp.Or(l.Rays, 360), cmp.Or(l.FieldOfView, 2*math.Pi)
	step := view / float64(rays-1)
	if view > 6.28 { // the last ray of a full circle would be the first again
		view, step = 2*math.Pi, 2*math.Pi/float64(rays)
	}
	l.Range, l.exact, l.directions = cmp.Or(l.Range, 12), make([]float32, rays), make([]grid.Point, rays)
	l.scan = msgs.LaserScan{
		Header:   msgs.Header{FrameID: scanFrame},
		AngleMin: float32(-view / 2), AngleMax: float32(-view/2 + step*float64(rays-1)), AngleIncrement: float32(step),
		ScanTime: float32(scanPeriod.Seconds()), RangeMin: rangeMin, RangeMax: float32(l.Range), Ranges: make([]float32, rays),
	}
	for i := range l.directions {
		angle := -view/2 + step*float64(i)
		if l.UpsideDown {
			angle = -angle
		}
		l.directions[i] = grid.Pose{Yaw: l.Pose.Yaw + angle}.Ahead(1)
	}
}

// publishScan casts no ray unless someone listens.
func (s *Sim) publishScan(now msgs.Time) {
	l, measured := &s.lidar, false
	for _, topic := range l.topics {
		if l.dead || !topic.Matched() {
			continue
		}
		if !measured {
			s.measure()
			l.scan.Header.Stamp, measured = now, true
		}
		topic.Publish(&l.scan)
	}
}

func (s *Sim) measure() {
	l, robot := &s.lidar, s.body.pose
	if !l.current || l.castFrom != robot {
		l.current, l.castFrom = true, robot
		from := robot.Compose(l.Pose).Point
		sin, cos := math.Sincos(robot.Yaw)
		for i, d := range l.directions {
			l.exact[i] = float32(s.world.Range(from, grid.Point{X: d.X*cos - d.Y*sin, Y: d.X*sin + d.Y*cos}, l.Range))
		}
	}
	copy(l.scan.Ranges, l.exact)
	if l.Noise > 0 {
		for i := range l.scan.Ranges {
			l.scan.Ranges[i] += float32(l.Noise * s.random.NormFloat64())
		}
	}
}
