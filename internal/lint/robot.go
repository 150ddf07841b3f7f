package lint

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"btnav/bt"
	"btnav/internal/suggest"
)

// Robot is what a parameter file says about the servers. Whatever it leaves out is not checked.
type Robot struct {
	// Plugins has the ids of each kind, such as planner or goal_checker.
	Plugins   map[string][]string
	Behaviors []string
	// GlobalBehaviors is the parameter that ties the behaviors to the global frame, if one does.
	GlobalBehaviors string
	// GoalCheckers are by id.
	GoalCheckers map[string]Tolerance
}

// Tolerance is how near a goal counts as there; 0 is unknown.
type Tolerance struct{ XY, Yaw float64 }

// stockBehaviors are the actions of Nav2's behavior server.
var stockBehaviors = []string{"spin", "backup", "drive_on_heading", "wait", "assisted_teleop"}

func (l *linter) checkRobot() {
	frameChecked := false
	for _, n := range l.live {
		traits := traitsOf(n)
		for _, port := range n.Ports() {
			if kind, ok := strings.CutSuffix(port.Name, "_id"); ok && sendsGoal(n) && l.Robot.Plugins[kind] != nil {
				l.checkPlugin(n, kind)
			}
		}
		if !slices.Contains(stockBehaviors, traits.Server) {
			continue
		}
		name, known := l.text(n, "server_name")
		name = cmp.Or(name, traits.Server)
		if all := l.Robot.Behaviors; known && all != nil && !strings.Contains(name, "/") && !slices.Contains(all, name) {
			l.warn(n, "needs the behavior %.80q, but behavior_plugins has only %s, so it fails each time. Add it to that list, or remove the node",
				name, strings.Join(all, ", "))
		} else if traits.Moves && l.Robot.GlobalBehaviors != "" && !frameChecked {
			frameChecked = true
			l.warn(n, "and the other behaviors run in the global frame, so they fail or move blind whenever localization is lost. Set %s to the frame of odometry",
				l.Robot.GlobalBehaviors)
		}
	}
	l.checkGoalTolerance()
}

// pluginID returns the id that a node starts with, and the node that names it.
func (l *linter) pluginID(n *bt.Node, kind string) (id string, source *bt.Node, known bool) {
	if port := n.Port(kind + "_id"); port != nil && len(l.writers[port.Entry]) == 1 {
		selector := l.writers[port.Entry][0]
		id, known = l.text(selector, "default_"+kind)
		return id, selector, known && id != ""
	}
	id, known = l.text(n, kind+"_id")
	return id, n, known
}

func (l *linter) checkPlugin(n *bt.Node, kind string) {
	plugins := l.Robot.Plugins[kind]
	id, source, known := l.pluginID(n, kind)
	switch list := strings.Join(plugins, ", "); {
	case !known || slices.Contains(plugins, id) || l.full():
	case id != "":
		l.warn(source, "names %.80q, but %s_plugins has only %s, so the server refuses each such goal. Name one of those, or add it to the list%s",
			id, kind, list, suggest.Hint(id, plugins))
	case len(plugins) > 1:
		l.warn(n, "has no %s_id, but %[1]s_plugins has several (%s), so the server refuses each goal. Name one of them", kind, list)
	}
}

// goalChecker returns the one goal checker that the tree's paths are followed with.
func (l *linter) goalChecker() (id string, ok bool) {
	for _, n := range l.live {
		if !n.Role().Is(bt.Follows) {
			continue
		}
		named, _, known := l.pluginID(n, "goal_checker")
		if named == "" && len(l.Robot.GoalCheckers) == 1 {
			named = slices.Collect(maps.Keys(l.Robot.GoalCheckers))[0]
		}
		if !known || ok && named != id {
			return "", false
		}
		id, ok = named, true
	}
	return id, ok
}

func (l *linter) checkGoalTolerance() {
	id, ok := l.goalChecker()
	checker := l.Robot.GoalCheckers[id]
	if !ok || checker.XY == 0 {
		return
	}
	for _, n := range l.live {
		if goal := n.Port("goal"); !n.Role().Is(bt.ChecksArrival) || given(n, "as_goal_checker") || goal == nil || goal.Entry == nil || !l.fromNavigator(goal.Entry) {
			continue
		}
		xy, known := l.number(n, "goal_reached_tol")
		if port := n.Port("goal_reached_tol"); port == nil || !port.Given() {
			xy, _ = strconv.ParseFloat(l.Parameters["goal_reached_tol"], 64)
			known = xy > 0
		}
		yaw, _ := l.number(n, "goal_reached_yaw_tol")
		const unmet = "wants the robot within %v %s, but the controller stops at %v %[2]s, so this node can fail with the path finished. " +
			"Lower %[4]s, or raise %[5]s"
		switch parent := n.Parent(); {
		case known && xy < checker.XY:
			l.warn(n, unmet, xy, "m", checker.XY, id+".xy_goal_tolerance", "goal_reached_tol")
		case yaw > 0 && yaw < checker.Yaw:
			l.warn(n, unmet, yaw, "rad", checker.Yaw, id+".yaw_goal_tolerance", "goal_reached_yaw_tol")
		case known && xy > checker.XY && parent != nil && isReactive(parent) && flowOf(parent) == bt.FlowFallback && l.of(parent).motion != nil:
			l.warn(n, "stops the robot %v m from the goal, so the %v m of %s.xy_goal_tolerance is never reached. Lower goal_reached_tol to match",
				xy, checker.XY, id)
		default:
			continue
		}
		return
	}
}
