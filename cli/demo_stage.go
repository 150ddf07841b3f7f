package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
	"time"

	"btnav/internal/grid"
	"btnav/internal/monitor/recorder"
	"btnav/internal/monitor/story"
	"btnav/internal/monitor/web"
	"btnav/scenario"
)

const (
	// In simulated time.
	narrationPeriod = 250 * time.Millisecond
	progressEvery   = 5 * time.Second

	obstacleSide  = 0.7
	mostObstacles = 200
)

// demoPlanners are ids to swap between. The simulator plans alike under each.
var demoPlanners = []string{"GridBased", "SmacHybrid", "ThetaStar"}

// stage is the demo's world, which one goroutine plays while browsers steer it.
type stage struct {
	out io.Writer

	lock    sync.Mutex
	world   *scenario.World
	speed   float64
	planner string

	player                 story.Player
	cursor                 recorder.Cursor
	narratedAt, progressAt time.Duration
}

func newStage(script *scenario.Scenario, app *App, speed float64) (s *stage, err error) {
	s = &stage{out: app.Stdout, speed: speed, planner: demoPlanners[0]}
	s.player.Narrate = func(line story.Line) { printLine(s.out, line.Elapsed, line.Text) }
	s.player.Whole = true // no file is involved that could be cut short
	s.world, err = scenario.NewWorld(script, scenario.Options{Registry: app.Nodes, Endless: true})
	return s, err
}

func (s *stage) advance(length time.Duration) {
	s.lock.Lock()
	defer s.lock.Unlock()
	for ; length > 0; length -= narrationPeriod {
		s.world.Step(min(length, narrationPeriod))
		if s.world.Now()-s.narratedAt >= narrationPeriod {
			s.narrate()
		}
	}
}

func (s *stage) narrate() {
	p := &s.player
	s.narratedAt = s.world.Now()
	p.Play(s.world.Monitor.Clip().Frames(&s.cursor))
	metres, known := p.Remaining()
	if !known || p.Mode != "navigating" {
		s.progressAt = s.narratedAt
	} else if s.narratedAt-s.progressAt >= progressEvery {
		s.progressAt = s.narratedAt
		printLine(s.out, (p.At - p.Current().From).Seconds(), fmt.Sprintf("  at (%.2f, %.2f), %.1f m to go", p.Sample.Pose[0], p.Sample.Pose[1], metres))
	}
}

// Scene implements web.Simulation.
func (s *stage) Scene() web.Scene {
	s.lock.Lock()
	defer s.lock.Unlock()
	robot := s.world.Sim
	pose := robot.Pose()
	scene := web.Scene{Truth: [3]float64{pose.X, pose.Y, pose.Yaw}, Localized: robot.Localized(), Planners: demoPlanners, Planner: s.planner, Speed: s.speed}
	for _, box := range robot.Obstacles() {
		scene.Obstacles = append(scene.Obstacles, [4]float64{box.Min.X, box.Min.Y, box.Max.X, box.Max.Y})
	}
	return scene
}

// Steer implements web.Simulation.
func (s *stage) Steer(command web.Command) error {
	s.lock.Lock()
	defer s.lock.Unlock()
	event, pose := scenario.Do(0, command.Do), grid.At(command.Pose[0], command.Pose[1], math.Mod(command.Pose[2], 2*math.Pi))
	if (command.Do == "goal" || command.Do == "obstacle") && s.world.Sim.Map().Bounds().Distance(pose.Point) > 0 {
		return errors.New("that place is off the map")
	}
	switch command.Do {
	case "speed":
		err := checkSpeed(command.Speed)
		if err == nil {
			s.speed = command.Speed
		}
		return err
	case "goal":
		event.Pose = &pose
	case "obstacle":
		const half = obstacleSide / 2
		event.Box = grid.NewBox(pose.X-half, pose.Y-half, pose.X+half, pose.Y+half)
		if event.Box.Distance(s.world.Sim.Pose().Point) < grid.RobotRadius {
			return errors.New("the robot is standing there")
		}
		if len(s.world.Sim.Obstacles()) >= mostObstacles {
			return fmt.Errorf("there are %d obstacles already; clear them first", mostObstacles)
		}
	case "planner":
		if !slices.Contains(demoPlanners, command.Planner) {
			return fmt.Errorf("there is no planner %q", command.Planner)
		}
		event.Do, event.Topic, event.Data, s.planner = "publish", "planner_selector", command.Planner, command.Planner
	case "clear_obstacles", "lose_localization", "restore_localization", "cancel", "pause", "resume":
	default:
		return fmt.Errorf("there is no command %q", command.Do)
	}
	return s.world.Apply(event)
}
