package condition

import (
	"errors"
	"fmt"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("IsPathValid", "Asks the planner whether a path is still free.", func() *isPathValid {
		return &isPathValid{Question: kit.NewQuestion(msgs.IsPathValidSrv, kit.Traits{Server: "is_path_valid"})}
	})
}

type isPathValid struct {
	kit.Question[msgs.IsPathValidRequest, msgs.IsPathValidResponse]
	Path          bt.In[*msgs.Path] `port:"path" help:"The path to check"`
	MaxCost       bt.In[uint8]      `port:"max_cost" default:"253" help:"The cost from which a cell blocks (Kilted and later)"`
	UnknownBlocks bt.In[bool]       `port:"consider_unknown_as_obstacle" default:"false" help:"Whether unknown cells block (Kilted and later)"`
}

// Request sends an empty path too: trees use this node to learn that there is none yet.
func (v *isPathValid) Request(request *msgs.IsPathValidRequest) error {
	*request = msgs.IsPathValidRequest{
		MaxCost: v.MaxCost.Or(253), ConsiderUnknownAsObstacle: v.UnknownBlocks.Or(false),
		StopAtFirstCollision: true, MaxLookaheadDistance: -1,
	}
	if path := v.Path.Or(nil); path != nil {
		request.Path = *path
	}
	return nil
}

func (v *isPathValid) Replied(n *bt.Node, response *msgs.IsPathValidResponse) bt.Status {
	switch path := v.Path.Or(nil); {
	case path == nil || len(path.Poses) == 0:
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
