package action

import (
	"errors"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

// unknownCost marks a cell that nothing is known about.
const unknownCost = 255

// costQuestion is the leaf of a node that asks a costmap whether poses are blocked.
type costQuestion struct {
	kit.Question[msgs.GetCostsRequest, msgs.GetCostsResponse]
	Threshold     bt.In[float64] `port:"cost_threshold" default:"254.0" help:"The cost from which a pose is blocked"`
	UseFootprint  bt.In[bool]    `port:"use_footprint" default:"true" help:"Whether the whole footprint counts, or its centre"`
	UnknownBlocks bt.In[bool]    `port:"consider_unknown_as_obstacle" default:"false" help:"Whether unknown cells block"`
}

// The name is relative, unlike Nav2's, so that it holds in a namespace.
func newCostQuestion() costQuestion {
	return costQuestion{Question: kit.NewQuestion(msgs.GetCostsSrv, kit.Traits{Server: "global_costmap/get_cost_global_costmap"})}
}

var errNoCosts = errors.New("the costmap could not tell the cost of every pose")

func (c *costQuestion) usable(response *msgs.GetCostsResponse) bool {
	return response.Success && len(response.Costs) == len(c.Asked().Poses)
}

func (c *costQuestion) blocks(cost float32) bool {
	return float64(cost) >= c.Threshold.Or(254) && (cost != unknownCost || c.UnknownBlocks.Or(false))
}
