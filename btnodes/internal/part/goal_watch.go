package part

import (
	"btnav/bt"
	"btnav/internal/paths"
	"btnav/msgs"
)

// GoalWatch gives a node that embeds it the two goal ports, and tells when they change.
type GoalWatch struct {
	Goal  bt.In[msgs.PoseStamped] `port:"goal" default:"{goal}" help:"The goal to watch"`
	Goals bt.In[msgs.Goals]       `port:"goals" default:"{goals}" help:"The list of goals to watch"`

	goal  msgs.PoseStamped
	goals msgs.Goals
}

// GoalChanged reports whether either port differs from the last time that it was asked.
func (w *GoalWatch) GoalChanged() bool {
	goal, goals := w.Goal.Or(msgs.PoseStamped{}), w.Goals.Or(msgs.Goals{})
	changed := goal != w.goal || !paths.SameGoals(goals, w.goals)
	w.goal, w.goals = goal, goals
	return changed
}
