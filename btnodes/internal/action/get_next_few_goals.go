package action

import (
	"cmp"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("GetNextFewGoals", "Outputs the first goals of a list.", func() *getNextFewGoals { return &getNextFewGoals{} })
}

type getNextFewGoals struct {
	derived[msgs.Goals]
	Input  bt.In[msgs.Goals]  `port:"input_goals" help:"The list"`
	Count  bt.In[uint32]      `port:"num_goals" help:"How many to take, at most"`
	Output bt.Out[msgs.Goals] `port:"output_goals" help:"Those goals"`
}

func (g *getNextFewGoals) Tick(n *bt.Node) bt.Status {
	return g.tick(n, &g.Output, g.derive, part.UpdateGoals)
}

func (g *getNextFewGoals) derive() (msgs.Goals, error) {
	var r kit.Reader
	goals, count := kit.Read(&r, &g.Input), kit.Read(&r, &g.Count)
	if len(goals.Goals) == 0 {
		return goals, cmp.Or(r.Err, errNoGoals)
	}
	goals.Goals = goals.Goals[:min(count, uint32(len(goals.Goals)))]
	return goals, r.Err
}
