package action

import (
	"fmt"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("ToggleCollisionMonitor", "Turns the collision monitor on or off. "+
		"Unlike Nav2's, it fails if the monitor refuses, and has a default service, collision_monitor/toggle.", func() *toggleCollisionMonitor {
		return &toggleCollisionMonitor{Service: kit.NewService(msgs.ToggleSrv, kit.Traits{Server: "collision_monitor/toggle"})}
	})
}

type toggleCollisionMonitor struct {
	kit.Service[msgs.ToggleRequest, msgs.ToggleResponse]
	Enable bt.In[bool] `port:"enable" default:"true" help:"On or off"`
}

func (t *toggleCollisionMonitor) Request(request *msgs.ToggleRequest) error {
	var r kit.Reader
	request.Enable = kit.Read(&r, &t.Enable)
	return r.Err
}

func (t *toggleCollisionMonitor) Replied(n *bt.Node, response *msgs.ToggleResponse) bt.Status {
	if !response.Success {
		return t.Fail(n, fmt.Errorf("the collision monitor refused: %s", response.Message))
	}
	return bt.Success
}
