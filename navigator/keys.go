package navigator

import (
	"cmp"
	"errors"

	"btnav/bt"
	"btnav/msgs"
)

// The blackboard keys that the navigator itself reads and writes. The first five can be renamed
// by a parameter <key>_blackboard_id.
const (
	goalKey        = "goal"
	goalsKey       = "goals"
	pathKey        = "path"
	statusesKey    = "waypoint_statuses"
	trackingKey    = "tracking_feedback"
	recoveriesKey  = "number_recoveries"
	initialPoseKey = "initial_pose_received"

	keyParameterSuffix = "_blackboard_id"
)

// keys are one tree's entries, bound at load.
type keys struct {
	goal        bt.Slot[msgs.PoseStamped]
	goals       bt.Slot[msgs.Goals]
	path        bt.Slot[*msgs.Path]
	statuses    bt.Slot[[]msgs.WaypointStatus]
	tracking    bt.Slot[msgs.TrackingFeedback]
	recoveries  bt.Slot[int]
	initialPose bt.Slot[bool]
	errorCodes  []bt.Slot[uint16]
	parameters  []func()
	// paths are all entries that hold a path, in subtrees too.
	paths []*bt.Entry
}

func bindKey[T any](slot *bt.Slot[T], tree *loadedTree, name string) (err error) {
	*slot, err = bt.Key[T](tree.Blackboard(), name)
	return err
}

func (nav *Navigator) keyName(action, key string) string {
	return cmp.Or(nav.textParameter(action+"."+key+keyParameterSuffix), nav.textParameter(key+keyParameterSuffix), key)
}

// writtenKeys are the keys that the navigator gives a value, besides the parameters. One tree
// may serve both actions, so it may read the keys of either.
func (nav *Navigator) writtenKeys(action string) []string {
	keys := []string{recoveriesKey, initialPoseKey}
	if action == missionAction {
		return keys
	}
	return append(keys, nav.keyName(toPoseAction, goalKey), nav.keyName(throughPosesAction, goalsKey), nav.keyName(throughPosesAction, statusesKey))
}

func (nav *Navigator) bindKeys(m *goalKind, tree *loadedTree) error {
	name := func(key string) string { return nav.keyName(m.name, key) }
	k := &tree.keys
	err := errors.Join(
		bindKey(&k.goal, tree, name(goalKey)),
		bindKey(&k.goals, tree, name(goalsKey)),
		bindKey(&k.path, tree, name(pathKey)),
		bindKey(&k.statuses, tree, name(statusesKey)),
		bindKey(&k.tracking, tree, name(trackingKey)),
		bindKey(&k.recoveries, tree, recoveriesKey),
		bindKey(&k.initialPose, tree, initialPoseKey),
	)
	// A tree written for Nav2 may use these names for things of its own.
	for _, param := range nav.params.mirrored {
		if write, err := param.bind(tree.Blackboard()); err == nil {
			k.parameters = append(k.parameters, write)
		}
	}
	for _, key := range nav.params.codeKeys() {
		if _, used := tree.Blackboard().Lookup(key); !used {
			continue
		}
		if slot, err := bt.Key[uint16](tree.Blackboard(), key); err == nil {
			k.errorCodes = append(k.errorCodes, slot)
		}
	}
	k.paths = bt.EntriesOf[*msgs.Path](tree.Tree)
	return err
}

// setGoal writes what a goal, or a replacement, puts on the blackboard.
func (k *keys) setGoal(g *goal, origin bt.Origin) {
	for _, write := range k.parameters {
		write()
	}
	k.recoveries.Set(0)
	k.clearErrors()
	if g.Action == missionAction {
		return
	}
	if g.Action == toPoseAction {
		k.goal.Set(g.Poses[0])
		k.goal.Entry().SetOrigin(origin)
		return
	}
	statuses := make([]msgs.WaypointStatus, len(g.Poses))
	for i, pose := range g.Poses {
		statuses[i] = msgs.WaypointStatus{WaypointIndex: uint32(i), WaypointPose: pose}
	}
	k.goals.Set(msgs.Goals{Header: g.Poses[0].Header, Goals: g.Poses})
	k.statuses.Set(statuses)
	k.goals.Entry().SetOrigin(origin)
	k.statuses.Entry().SetOrigin(origin)
}

func (k *keys) clearErrors() {
	for _, slot := range k.errorCodes {
		slot.Set(0)
	}
}

func (k *keys) clearPaths() {
	for _, entry := range k.paths {
		entry.Unset()
	}
}

// errorCode is the smallest code that the tree has recorded, as in Nav2, or 0.
func (k *keys) errorCode(counts func(uint16) bool) (smallest uint16) {
	for _, slot := range k.errorCodes {
		if code, _ := slot.Get(); code != 0 && counts(code) && (smallest == 0 || code < smallest) {
			smallest = code
		}
	}
	return smallest
}
