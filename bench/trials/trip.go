package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"btnav/internal/grid"
	"btnav/msgs"
)

const (
	// topSpeed is the simulated robot's, in m/s.
	topSpeed = 0.5
	// A robot that arrives may be this much outside its goal checker's tolerances, having coasted:
	// 1.5 rad/s takes 0.35 rad to stop.
	xySlack, yawSlack = 0.1, 0.4
	// waypointReach is the radius at which Nav2's tree drops a pose, and a corner cut from there.
	waypointReach = 1.0
	timeLimit     = 400
)

// trip is what both trees are asked to do. All of it follows from the seed.
type trip struct {
	seed uint64
	*rand.Rand
	trouble *trouble
	robot   *robot
	place   *place
	floor   *grid.Floor

	start   grid.Pose
	goals   []grid.Pose
	several bool
	// route is the plan on an empty floor, to the first goal.
	route        []grid.Point
	keys, events []string
}

func (b *bench) draw(seed uint64) *trip {
	t := &trip{seed: seed, Rand: rand.New(rand.NewPCG(seed, 0)), trouble: troubleOf(seed)}
	t.robot, t.place = pick(t, b.robots...), pick(t, b.places...)
	if t.trouble.needsDoors && !t.oneIn(4) {
		t.place = b.places[slices.IndexFunc(b.places, func(p *place) bool { return p.file == officesFile })]
	}
	t.floor, t.several = grid.NewFloor(t.place.plan), t.oneIn(3)
	t.start = t.facingAnywhere(pick(t, t.place.spots...))
	if t.several {
		t.addLeg(4, 7)
		for range 1 + t.IntN(2) {
			t.addLeg(2, 4)
		}
	} else {
		t.addLeg(4, 11)
	}
	if !t.robot.hasSmoother && t.oneIn(2) { // the others launch one with its defaults
		t.event(0, "kill, server: smooth_path")
	}
	if t.robot.distro == msgs.Jazzy && t.oneIn(3) {
		t.keys = append(t.keys, "old_smoother: true")
	}
	t.trouble.add(t)
	return t
}

func pick[T any](t *trip, choices ...T) T { return choices[t.IntN(len(choices))] }

func (t *trip) oneIn(n int) bool { return t.IntN(n) == 0 }

func (t *trip) between(least, most float64) float64 { return least + (most-least)*t.Float64() }

// spread draws a length of time so that each doubling is as likely as the next.
func (t *trip) spread(least, most float64) float64 { return least * math.Pow(most/least, t.Float64()) }

// facingAnywhere rounds as the scenario's text will.
func (t *trip) facingAnywhere(p grid.Point) grid.Pose {
	round := func(value float64) float64 { return math.Round(value*100) / 100 }
	return grid.At(round(p.X), round(p.Y), round(t.between(-math.Pi, math.Pi)))
}

func (t *trip) last() *grid.Pose {
	if len(t.goals) == 0 {
		return &t.start
	}
	return &t.goals[len(t.goals)-1]
}

// addLeg adds a goal about that far from the last, or less far on a small map.
func (t *trip) addLeg(least, most float64) {
	from := t.last().Point
	for ; ; least *= 0.999 {
		spot := pick(t, t.place.spots...)
		if distance := from.Distance(spot); distance < least || distance > most {
			continue
		}
		goal := t.facingAnywhere(spot)
		if route, err := t.floor.Plan(nil, from, goal.Point); err == nil {
			if t.goals = append(t.goals, goal); t.route == nil {
				t.route = route
			}
			return
		}
	}
}

// midway is a time at which the robot is still on its way to the first goal.
func (t *trip) midway() float64 {
	return t.between(0.1, 0.9) * t.start.Distance(t.goals[0].Point) / topSpeed
}

func (t *trip) event(at float64, format string, args ...any) {
	t.events = append(t.events, fmt.Sprintf("{at: %.2f, do: %s}", at, fmt.Sprintf(format, args...)))
}

func (t *trip) planner() string {
	if t.several {
		return "compute_path_through_poses"
	}
	return "compute_path_to_pose"
}

// target is the goals as a key of a scenario or an event: one names a pose, and its plural a list.
func (t *trip) target(one string) string {
	if !t.several {
		return fmt.Sprintf("%s: %v", one, t.goals[0])
	}
	var poses []string
	for _, goal := range t.goals {
		poses = append(poses, goal.String())
	}
	return fmt.Sprintf("%ss: [%s]", one, strings.Join(poses, ", "))
}

// shortfall is how far from the last goal the planner's path ends, if it finds one.
func (t *trip) shortfall() (metres float64, canBeMade bool) {
	from := slices.Concat([]grid.Pose{t.start}, t.goals)[len(t.goals)-1]
	route, err := t.floor.PlanNear(nil, from.Point, t.last().Point, t.robot.tolerances.Planner)
	if err != nil {
		return 0, false
	}
	return route[len(route)-1].Distance(t.last().Point), true
}

func (t *trip) String() string {
	return fmt.Sprintf("seed %d: %s; %s on %s, in %s; %s", t.seed, t.trouble.name, t.robot.name, t.robot.distro, t.place.name, t.target("goal"))
}

// side is whose trees drive.
type side int

const (
	nav2 side = iota
	ours
)

func (s side) String() string { return [...]string{"nav2", "ours"}[s] }

// scenario is the trip as a file, which passes if the robot truly arrives.
func (t *trip) scenario(s side, shared string) []byte {
	lines := []string{"# " + t.String(), "distro: " + t.robot.distro.String(), "inertia: true", fmt.Sprint("timeout: ", timeLimit)}
	if t.place.file != "" {
		lines = append(lines, fmt.Sprintf("map: %q", t.place.file))
	}
	lines = append(lines, "params:", "  - "+t.robot.sections)
	if s == nav2 {
		tree := "navigate_to_pose_w_replanning_and_recovery.xml"
		if t.several {
			tree = "navigate_through_poses_w_replanning_and_recovery.xml"
		}
		// Nav2's navigator has neither of these checks.
		lines = append(lines, "  - {transform_staleness: 0.0, check_localization: false}",
			fmt.Sprintf("tree: %q", filepath.Join(shared, "nav2", t.robot.distro.String(), "trees", tree)))
	}
	lines = slices.Concat(lines, t.keys, []string{fmt.Sprint("start: ", t.start)})
	if !slices.ContainsFunc(t.events, func(event string) bool { return strings.Contains(event, "do: goal") }) {
		lines = append(lines, t.target("goal"))
	}
	lines = append(lines, "events:")
	for _, event := range t.events {
		lines = append(lines, "  - "+event)
	}
	short, _ := t.shortfall()
	lines = append(lines, "expect:", "  result: succeeded", fmt.Sprintf("  final_pose: {near: %v, within: %.2f, yaw_within: %.2f}",
		*t.last(), short+t.robot.tolerances.XY+xySlack, t.robot.tolerances.Yaw+yawSlack), "  track:")
	for _, waypoint := range t.goals[:len(t.goals)-1] {
		lines = append(lines, fmt.Sprintf("    - passes: {near: %v, within: %v}", waypoint, waypointReach))
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}
