package decorator

import (
	"cmp"
	"slices"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(passing, "GoalUpdater", "Outputs the goal, or a newer one from the topic goal_update (goals_update for a list), and ticks its child. "+
		"Unlike Nav2's, it drops an update left from an earlier goal, warns of one with no stamp, and hears a best-effort publisher.",
		func() *goalUpdater { return &goalUpdater{} })
}

type goalUpdater struct {
	kit.Base
	Goal        bt.In[msgs.PoseStamped]  `port:"input_goal" help:"The original goal"`
	Goals       bt.In[msgs.Goals]        `port:"input_goals" help:"The original list of goals"`
	OutputGoal  bt.Out[msgs.PoseStamped] `port:"output_goal" help:"The goal in force"`
	OutputGoals bt.Out[msgs.Goals]       `port:"output_goals" help:"The list in force"`

	pose     updates[msgs.PoseStamped]
	list     updates[msgs.Goals]
	revision bt.Origin
	ignoring bool
}

func (g *goalUpdater) Attach(env *kit.Env, _ *bt.Node) error {
	g.Env = env
	if err := g.pose.listen(env, msgs.PoseStampedMsg, "goal_updater_topic", "goal_update"); err != nil {
		return err
	}
	if g.OutputGoals.Given() && env.Node.Distro >= msgs.Kilted {
		return g.list.listen(env, msgs.GoalsMsg, "goals_updater_topic", "goals_update")
	}
	return nil
}

func (g *goalUpdater) Tick(n *bt.Node) bt.Status {
	n.WakeIn(0) // its topics wake nobody
	if revision := g.Env.Goal(); revision != g.revision {
		g.revision, g.pose.value, g.list.value = revision, msgs.PoseStamped{}, msgs.Goals{}
	}
	g.take()
	goal, ok := g.Goal.Get()
	if g.supersedes(g.pose.value.Header, goal.Header) {
		goal, ok = g.pose.value, true
	}
	if ok {
		kit.Update(&g.OutputGoal, goal)
	}
	goals, ok := g.Goals.Get()
	if len(g.list.value.Goals) > 0 && g.supersedes(g.list.value.Header, goals.Header) {
		goals, ok = g.list.value, true
	}
	if ok {
		part.UpdateGoals(&g.OutputGoals, goals)
	}
	n.SetRunning()
	return n.Child(0).Tick()
}

func (g *goalUpdater) supersedes(update, original msgs.Header) bool {
	return update.Stamp != 0 && (update.Stamp > original.Stamp || update.Stamp == original.Stamp && g.Env.Node.Distro >= msgs.Kilted)
}

func (g *goalUpdater) take() {
	if g.pose.take() {
		g.checkStamp(g.pose.value.Header, g.Goal.Or(msgs.PoseStamped{}).Header)
	}
	if g.list.take() {
		g.checkStamp(g.list.value.Header, g.Goals.Or(msgs.Goals{}).Header)
		g.list.value.Goals = slices.Clone(g.list.value.Goals)
	}
}

// checkStamp warns of an update that will not count, once until one does.
func (g *goalUpdater) checkStamp(update, original msgs.Header) {
	ignored := !g.supersedes(update, original)
	if ignored && !g.ignoring && update.Stamp == 0 {
		g.Env.Node.Log.Warn("Ignoring a goal update that has no stamp; set header.stamp to the present time")
	} else if ignored && !g.ignoring {
		g.Env.Node.Log.Warn("Ignoring a goal update whose stamp is no later than the goal's")
	}
	g.ignoring = ignored
}

// Restart drops the updates that came before this goal. By its stamp alone, any of them would
// supersede a goal that has none.
func (g *goalUpdater) Restart(*bt.Node) {
	g.pose.take()
	g.list.take()
	g.ignoring = false
	g.revision, g.pose.value, g.list.value = g.Env.Goal(), msgs.PoseStamped{}, msgs.Goals{}
}

// updates is one node's view of a topic.
type updates[T any] struct {
	latest *kit.Latest[T]
	taken  int
	value  T
}

func (u *updates[T]) listen(env *kit.Env, kind msgs.Type[T], parameter, fallback string) (err error) {
	value, _ := env.Params.Lookup(parameter)
	topic, _ := value.Str()
	u.latest, err = kit.ListenTo(env, kind, cmp.Or(topic, fallback))
	return err
}

// take brings in a message that this node has not seen, and reports whether there was one.
func (u *updates[T]) take() bool {
	if u.latest == nil || u.latest.Count == u.taken {
		return false
	}
	u.taken, u.value = u.latest.Count, *u.latest.Message
	return true
}
