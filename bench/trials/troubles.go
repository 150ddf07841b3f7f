package main

import (
	"fmt"
	"math"
	"slices"

	"btnav/internal/grid"
)

// trouble is one kind of thing that users meet.
type trouble struct {
	name string
	add  func(*trip)
	// needsDoors has most trips take place where there is no way round.
	needsDoors bool
}

var troubles = []trouble{
	{name: "none", add: func(*trip) {}},
	{name: "goal close by", add: goalCloseBy},
	{name: "person in a door", add: personInADoor, needsDoors: true},
	{name: "goal at a wall", add: goalAtAWall},
	{name: "goal off the map", add: goalOffTheMap},
	{name: "slow planner", add: slowPlanner},
	{name: "stream of goals", add: streamOfGoals},
	{name: "hiccup", add: hiccup},
	{name: "outage", add: outage},
	{name: "other localizer", add: otherLocalizer},
}

// troubleOf deals the troubles out in turn, so that any run of seeds has as many of each.
func troubleOf(seed uint64) *trouble { return &troubles[seed%uint64(len(troubles))] }

// goalCloseBy ends the trip at or near its start: a turn on the spot, a short step or a round trip.
func goalCloseBy(t *trip) {
	*t.last() = t.facingAnywhere(t.facingAnywhere(t.start.Point).Ahead(pick(t, 0, t.between(0, 0.2))))
	if !t.several && t.oneIn(2) {
		t.goals = nil
		t.addLeg(0.3, 1.2)
	}
}

// personInADoor fills the narrowest place on the way, before the robot can have come there.
func personInADoor(t *trip) {
	const mostHalfWidth, margin = 0.7, 1.3
	candidates := slices.DeleteFunc(slices.Clone(t.route), func(p grid.Point) bool {
		return p.Distance(t.start.Point) < margin || slices.ContainsFunc(t.goals, func(goal grid.Pose) bool { return p.Distance(goal.Point) < margin })
	})
	door := t.route[len(t.route)/2]
	for _, p := range candidates {
		if t.floor.Clearance(p) < t.floor.Clearance(door) {
			door = p
		}
	}
	half := min(t.floor.Clearance(door), mostHalfWidth)
	at := t.between(0, max(t.start.Distance(door)-margin, 0)/topSpeed)
	t.event(at, "obstacle, box: [%.2f, %.2f, %.2f, %.2f]", door.X-half, door.Y-half, door.X+half, door.Y+half)
	t.event(at+t.spread(3, 110), "clear_obstacles")
}

// goalAtAWall moves the last goal to between 0.35 m before an obstacle's face and 0.1 m behind it.
func goalAtAWall(t *trip) {
	nearest, toward := math.Inf(1), *t.last()
	for range 16 {
		ray := t.facingAnywhere(t.last().Point)
		if reach := t.floor.Range(ray.Point, grid.Pose{Yaw: ray.Yaw}.Ahead(1), math.MaxInt16); reach < nearest {
			nearest, toward = reach, ray
		}
	}
	*t.last() = t.facingAnywhere(toward.Ahead(nearest + t.between(-0.35, 0.1)))
}

func goalOffTheMap(t *trip) {
	bounds, beyond := t.place.plan.Bounds(), t.spread(0.1, 50)
	*t.last() = t.facingAnywhere(pick(t, grid.Point{X: bounds.Max.X + beyond, Y: t.last().Y}, grid.Point{X: t.last().X, Y: bounds.Min.Y - beyond}))
}

func slowPlanner(t *trip) {
	t.event(0, "slow, server: %s, seconds: %.2f", t.planner(), t.spread(0.05, 2.5))
}

// streamOfGoals nudges the last goal, as a client that follows something does. It ends before the
// robot can have passed a pose, to which a new goal would send it back.
func streamOfGoals(t *trip) {
	if t.oneIn(3) {
		t.event(0, "slow, server: %s, seconds: %.2f", t.planner(), t.spread(0.05, 0.6))
	}
	period, end, centre := t.spread(0.1, 1.5), max(t.start.Distance(t.goals[0].Point)-waypointReach, 1)/topSpeed, *t.last()
	for at := 0.0; at < end; at += period {
		t.last().Point = t.facingAnywhere(grid.Point{X: centre.X + t.between(-0.1, 0.1), Y: centre.Y + t.between(-0.1, 0.1)}).Point
		t.event(at, "goal, %s", t.target("pose"))
	}
}

func (t *trip) lasting(seconds float64, begin, end string) {
	at := t.midway()
	t.event(at, "%s", begin)
	t.event(at+seconds, "%s", end)
}

// hiccup is a fault that is soon over.
func hiccup(t *trip) {
	server := pick(t, t.planner(), t.planner(), "follow_path", "follow_path", "smooth_path", "is_path_valid")
	heal := "heal, server: " + server
	switch t.IntN(6) {
	case 0, 1:
		t.lasting(t.spread(0.1, 3), "fail, server: "+server, heal)
	case 2:
		t.lasting(t.spread(0.5, 3), fmt.Sprintf("delay, server: %s, seconds: %.2f", server, t.spread(0.05, 1.5)), heal)
	case 3:
		t.lasting(t.spread(2, 25), "stall_wheels", "free_wheels")
	case 4:
		t.lasting(t.spread(0.3, 3), "lose_localization", "restore_localization")
	default:
		t.lasting(t.spread(0.1, 2), "lose_odometry", "restore_odometry")
	}
}

// outage is the loss of localization, of the lidar or of a server that is then respawned.
func outage(t *trip) {
	switch server := pick(t, t.planner(), "follow_path", "smooth_path"); t.IntN(4) {
	case 0, 1:
		t.lasting(t.spread(3, 40), "lose_localization", "restore_localization")
	case 2:
		t.lasting(t.spread(3, 40), "lose_scan", "restore_scan")
	default:
		t.lasting(t.spread(2, 15), "kill, server: "+server, "heal, server: "+server)
	}
}

func otherLocalizer(t *trip) {
	t.keys = append(t.keys, pick(t, "localizer: slam_toolbox", "localizer: on_motion", "localizer_period: 0.5", "localizer_period: 1", "localizer_period: 2"))
}
