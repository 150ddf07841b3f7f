package condition

import (
	"errors"
	"fmt"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

// Lyrical renamed the node, made it an action and raised the default cost.
func init() {
	for _, spec := range []bt.Spec{
		{ID: "IsPathValid", Kind: bt.Condition, Vars: map[string]string{"cost": "253"}},
		{ID: "ValidatePath", Kind: bt.Action, Vars: map[string]string{"cost": "254"}},
	} {
		spec.Help = "Asks the planner whether a path is still free."
		part.Add(&Nodes, spec, func() *isPathValid {
			return &isPathValid{Question: kit.NewQuestion(msgs.IsPathValidSrv, kit.Traits{Server: "is_path_valid", Bulky: true})}
		})
	}
}

type isPathValid struct {
	kit.Question[msgs.IsPathValidRequest, msgs.IsPathValidResponse]
	Path          bt.In[*msgs.Path]  `port:"path" help:"The path to check"`
	MaxCost       bt.In[uint8]       `port:"max_cost" default:"$cost" help:"The cost from which a cell blocks (Kilted and later)"`
	UnknownBlocks bt.In[bool]        `port:"consider_unknown_as_obstacle" default:"false" help:"Whether unknown cells block (Kilted and later)"`
	Layer         bt.In[string]      `port:"layer_name" help:"The one costmap layer to check against (Lyrical)"`
	Footprint     bt.In[string]      `port:"footprint" help:"A footprint to use in place of the robot's (Lyrical)"`
	StopAtFirst   bt.In[bool]        `port:"stop_at_first_collision" default:"true" help:"Whether to report only the first blocked pose (Lyrical)"`
	Lookahead     bt.In[float64]     `port:"max_lookahead_distance" default:"-1.0" help:"Metres to check; negative checks all (Lyrical)"`
	Collisions    bt.Out[msgs.Goals] `port:"collision_poses" help:"The blocked poses"`
}

// Request sends an empty path too: trees use this node to learn that there is none yet.
func (v *isPathValid) Request(request *msgs.IsPathValidRequest) error {
	*request = msgs.IsPathValidRequest{
		MaxCost: v.MaxCost.Or(253), ConsiderUnknownAsObstacle: v.UnknownBlocks.Or(false),
		LayerName: v.Layer.Or(""), Footprint: v.Footprint.Or(""),
		StopAtFirstCollision: v.StopAtFirst.Or(true), MaxLookaheadDistance: v.Lookahead.Or(-1),
	}
	if path := v.Path.Or(nil); path != nil {
		request.Path = *path
	}
	return nil
}

func (v *isPathValid) Replied(n *bt.Node, response *msgs.IsPathValidResponse) bt.Status {
	path := &v.Asked().Path
	var collisions msgs.Goals
	for _, i := range response.InvalidPoseIndices {
		if 0 <= i && int(i) < len(path.Poses) {
			collisions.Header, collisions.Goals = path.Header, append(collisions.Goals, path.Poses[i])
		}
	}
	part.UpdateGoals(&v.Collisions, collisions)
	switch {
	case len(path.Poses) == 0:
		return bt.Failure
	case !response.Success && v.Env.Node.Distro >= msgs.Lyrical:
		return v.Fail(n, errors.New("the planner could not check the path"))
	case response.IsValid:
		return bt.Success
	case len(response.InvalidPoseIndices) > 0:
		return v.Fail(n, fmt.Errorf("the path is not valid: it is blocked at pose %d", response.InvalidPoseIndices[0]))
	}
	return v.Fail(n, errors.New("the path is not valid"))
}
