package action

import (
	"errors"
	"path"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

// clearCostmap is the leaf of every Clear… node.
type clearCostmap[Q, R any] struct {
	kit.Service[Q, R]
	Plugins    bt.In[[]string] `port:"plugins" help:"The layers to clear; default: all (Lyrical)"`
	IsRecovery bt.In[bool]     `port:"is_recovery" default:"true" help:"Whether it counts as a recovery"`
}

func newClearCostmap[Q, R any](kind msgs.Service[Q, R]) clearCostmap[Q, R] {
	return clearCostmap[Q, R]{Service: kit.NewService(kind, kit.Traits{})}
}

func (c *clearCostmap[Q, R]) Started() {
	if c.IsRecovery.Or(true) {
		c.Env.CountRecovery()
	}
}

func (c *clearCostmap[Q, R]) RefineRole(role bt.Role) bt.Role { return roleBy(&c.IsRecovery, role) }

// verdict takes any reply as a success before Lyrical, whose costmaps are the first to report a failure.
func (c *clearCostmap[Q, R]) verdict(n *bt.Node, success bool) bt.Status {
	if success || c.Env.Node.Distro < msgs.Lyrical {
		return bt.Success
	}
	return c.Fail(n, errors.New("the costmap refused; check the plugins port"))
}

func init() {
	addAs(recovers, "ClearEntireCostmap", "Clears a costmap. Counts as a recovery. "+
		"Unlike Nav2's, it takes COSTMAP/clear_costmap, which some trees name, to mean the stock service if nobody serves that name.", func() *clearEntireCostmap {
		return &clearEntireCostmap{newClearCostmap(msgs.ClearEntireCostmapSrv)}
	})
}

type clearEntireCostmap struct {
	clearCostmap[msgs.ClearEntireCostmapRequest, msgs.ClearEntireCostmapResponse]
}

func (c *clearEntireCostmap) Request(request *msgs.ClearEntireCostmapRequest) error {
	request.Plugins = c.Plugins.Or(nil)
	return nil
}

func (c *clearEntireCostmap) Replied(n *bt.Node, response *msgs.ClearEntireCostmapResponse) bt.Status {
	return c.verdict(n, response.Success)
}

// OtherName gives stock Nav2's name for <costmap>/clear_costmap.
func (c *clearEntireCostmap) OtherName(name string) (string, bool) {
	costmap, service := path.Split(name)
	return costmap + "clear_entirely_" + path.Base(costmap), service == "clear_costmap" && len(costmap) > 1
}
