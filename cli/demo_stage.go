package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"btnav/bt"
	"btnav/internal/grid"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/recorder"
	"btnav/internal/monitor/story"
	"btnav/internal/monitor/web"
	"btnav/scenario"
)

const (
	// In simulated time.
	narrationPeriod = 250 * time.Millisecond
	progressEvery   = 5 * time.Second
	// rescueAfter is for a map on which no scan tells two places apart.
	rescueAfter = 40 * time.Second

	obstacleSide  = 0.7
	mostObstacles = 200
)

// demoPlanners are ids to swap between. The simulator plans alike under each.
var demoPlanners = []string{"GridBased", "SmacHybrid", "ThetaStar"}

// script is the demo's story: a scenario, in which the robot is carried off unless the user has taken over.
type script struct {
	*scenario.Scenario
	route
}

// stage is the demo's world, which one goroutine plays while browsers steer it.
type stage struct {
	out    io.Writer
	script *script
	nodes  *bt.Registry

	lock      sync.Mutex
	speed     float64
	watchedAt time.Time
	performance
}

// performance is what begins anew with the story.
type performance struct {
	world   *scenario.World
	steered bool
	planner string // as the user chose it, which the tree sees when it next runs

	player                 story.Player
	cursor                 recorder.Cursor
	narratedAt, progressAt time.Duration
}

func newStage(script *script, app *App, speed float64) (*stage, error) {
	s := &stage{out: app.Stdout, script: script, nodes: app.Nodes, speed: speed}
	return s, s.begin()
}

func (s *stage) begin() error {
	world, err := scenario.NewWorld(s.script.Scenario, scenario.Options{Registry: s.nodes, Endless: true})
	if err != nil {
		return err
	}
	s.performance = performance{world: world}
	s.player.Narrate = func(line story.Line) { printLine(s.out, line.Elapsed, line.Text) }
	s.player.Whole = true // no file is involved that could be cut short
	world.Bus.After(s.script.carryAt, func() { s.intervene("carry", s.script.carryTo, "Someone carries the robot off, to") })
	world.Bus.After(s.script.carryAt+rescueAfter, func() {
		if s.misplaced() {
			s.intervene("initial_pose", world.Sim.Pose(), "The robot has not found itself, so an operator gives it the pose")
		}
	})
	return nil
}

func (s *stage) intervene(do string, pose grid.Pose, words string) {
	if s.steered || s.world.Quiet() {
		return
	}
	s.narrate()
	printLine(s.out, s.world.Now().Seconds(), fmt.Sprintf("%s (%.2f, %.2f)", words, pose.X, pose.Y))
	event := scenario.Do(0, do)
	event.Pose = &pose
	_ = s.world.Apply(event) // the script's own events are valid
}

func (s *stage) misplaced() bool {
	off := s.world.Sim.BelievedPose().Minus(s.world.Sim.Pose())
	return max(math.Hypot(off.X, off.Y), math.Abs(off.Yaw)) > 0.5
}

func (s *stage) beginAgain(notice string) error {
	fmt.Fprintf(s.out, "\n%s\n\n", notice)
	return s.begin()
}

// look is for a browser. The first one gets the story from its start, however late it comes.
func (s *stage) look() (world *scenario.World, clip recorder.Clip, err error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.watchedAt.IsZero() && !s.steered {
		err = s.beginAgain("A browser has joined, so the story starts again.")
	}
	s.watchedAt = time.Now()
	return s.world, s.world.Monitor.Clip(), err
}

// stageView is the web view's source.
type stageView struct {
	stage  *stage
	floor  *record.Map
	world  *scenario.World // which the view is of
	view   web.View
	cursor recorder.Cursor
}

func (v *stageView) View(context.Context, time.Duration) (*web.View, error) {
	world, clip, err := v.stage.look()
	if world != v.world {
		v.world, v.cursor, v.view = world, recorder.Cursor{}, web.View{Name: world.Node.FullName(), Player: &story.Player{}, Map: v.floor}
	}
	v.view.Player.Play(clip.Frames(&v.cursor))
	return &v.view, err
}

// plannerSelector has no Topic if the tree has no such selector.
func (s *stage) plannerSelector() record.Selection {
	for _, topic := range slices.Sorted(maps.Keys(s.player.Selections)) {
		if selection := s.player.Selections[topic]; selection.Plugin == "planner" {
			return selection
		}
	}
	return record.Selection{}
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
	scene := web.Scene{Truth: [3]float64{pose.X, pose.Y, pose.Yaw}, Localized: robot.Localized(), Misplaced: s.misplaced(), Speed: s.speed}
	if selector := s.plannerSelector(); selector.Topic != "" {
		scene.Planners, scene.Planner = demoPlanners, cmp.Or(s.planner, selector.ID, demoPlanners[0])
	}
	for _, box := range robot.Obstacles() {
		scene.Obstacles = append(scene.Obstacles, [4]float64{box.Min.X, box.Min.Y, box.Max.X, box.Max.Y})
	}
	return scene
}

func (s *stage) hasRoomAt(place grid.Point) bool {
	near := func(box grid.Box) bool { return box.Distance(place) < grid.RobotRadius }
	floor := s.world.Sim.Map()
	return floor.CellAt(place) == grid.Free && grid.NewFloor(floor).Clearance(place) >= grid.RobotRadius && !slices.ContainsFunc(s.world.Sim.Obstacles(), near)
}

// Steer implements web.Simulation.
func (s *stage) Steer(command web.Command) error {
	s.lock.Lock()
	defer s.lock.Unlock()
	event, pose := scenario.Do(0, command.Do), grid.At(command.Pose[0], command.Pose[1], math.Mod(command.Pose[2], 2*math.Pi))
	if (command.Do == "goal" || command.Do == "carry" || command.Do == "obstacle") && s.world.Sim.Map().Bounds().Distance(pose.Point) > 0 {
		return errors.New("that place is off the map")
	}
	switch command.Do {
	case "speed":
		err := checkSpeed(command.Speed)
		if err == nil {
			s.speed = command.Speed
		}
		return err
	case "play_again":
		return s.beginAgain("The story starts again.")
	case "goal":
		event.Pose = &pose
	case "carry":
		if event.Pose = &pose; !s.hasRoomAt(pose.Point) {
			return errors.New("there is no room for the robot there")
		}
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
		if !slices.Contains(demoPlanners, command.Planner) && command.Planner != s.plannerSelector().ID {
			return fmt.Errorf("there is no planner %q", command.Planner)
		}
		if event.Topic = s.plannerSelector().Topic; event.Topic == "" {
			return errors.New("the tree has no PlannerSelector")
		}
		event.Do, event.Data, s.planner = "publish", command.Planner, command.Planner
	case "clear_obstacles", "lose_localization", "restore_localization", "cancel", "pause", "resume":
	default:
		return fmt.Errorf("there is no command %q", command.Do)
	}
	s.steered = true
	return s.world.Apply(event)
}
