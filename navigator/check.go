package navigator

import (
	"os"
	"strings"

	"btnav/bt"
	"btnav/internal/lint"
	"btnav/msgs"
)

// Check loads a tree as a goal would, runs nothing, and returns the warnings that the log would
// get. The navigator must be configured. It reads files on the caller's goroutine, so it is for
// a navigator that drives no robot.
func (nav *Navigator) Check(name string) (warnings []*bt.Error, err error) {
	m := nav.toPoseKind()
	source := nav.treeSource(m, name)
	if alone := nav.standalone.kind; alone != nil && sameFile(name, nav.treeSource(alone, alone.defaultTree.Get()).Name) {
		m = alone
	}
	tree := &loadedTree{name: name, title: source.String()}
	if tree.Tree, err = source.Load(nav.registry); err != nil {
		return nil, err
	}
	if err := nav.prepare(m, tree); err != nil {
		return nil, err
	}
	return lint.Check(tree.Tree, nav.lintSetting(m)), nil
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second) // false if either is missing
}

// Registry has the nodes that trees may use. Once configured, that includes the declared ones.
func (nav *Navigator) Registry() *bt.Registry { return nav.registry }

func (nav *Navigator) lintSetting(m *goalKind) lint.Setting {
	values := map[string]string{}
	for _, param := range nav.params.mirrored {
		values[param.name] = param.text()
	}
	return lint.Setting{Keys: append(nav.writtenKeys(m.name), nav.userKeys.declared()...), Parameters: values, Robot: nav.robot.forLint(nav.node.Distro, nav.params.globalFrame.Get())}
}

func (r Robot) forLint(distro msgs.Distro, globalFrame string) lint.Robot {
	robot := lint.Robot{
		Plugins:      r.plugins(),
		Behaviors:    r.Behavior.List("behavior_plugins"),
		GoalCheckers: map[string]lint.Tolerance{},
	}
	for _, id := range r.goalCheckers() {
		robot.GoalCheckers[id] = lint.Tolerance{XY: r.Controller.Number(id + ".xy_goal_tolerance"), Yaw: r.Controller.Number(id + ".yaw_goal_tolerance")}
	}
	frame := "local_frame"
	looksHumble := r.Behavior.Text("costmap_topic") != "" && r.Behavior.Text(frame) == ""
	if distro == msgs.Humble || distro == msgs.AnyDistro && looksHumble {
		frame = "global_frame"
		delete(robot.Plugins, "progress_checker")
	}
	switch {
	case strings.HasSuffix(globalFrame, "odom"): // a robot with no map has no localization to lose
	case r.Behavior.Text(frame) == globalFrame:
		robot.GlobalBehaviors = "behavior_server's " + frame
	case r.LocalCostmap.Text("global_frame") == globalFrame:
		robot.GlobalBehaviors = "local_costmap's global_frame"
	}
	return robot
}
