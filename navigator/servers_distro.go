package navigator

import (
	"fmt"
	"slices"

	"btnav/msgs"
	"btnav/ros"
)

// Messages of one name differ between distros, and no middleware objects. The planner server's
// parameters give its distro away, and the service that lists them is the same in all.
const plannerParameters = "planner_server/list_parameters"

// distroMarks are parameters that the planner server has from some distro on, newest first.
var distroMarks = []struct {
	parameter string
	distro    msgs.Distro
}{
	{"introspection_mode", msgs.Lyrical},
	{"allow_partial_planning", msgs.Lyrical},
	{"action_server_result_timeout", msgs.Jazzy}, // Jazzy alone
	{"costmap_update_timeout", msgs.Kilted},
	{"planner_plugins", msgs.Humble},
}

// distroOfPlanner is AnyDistro for a server that is not Nav2's.
func distroOfPlanner(parameters []string) msgs.Distro {
	for _, mark := range distroMarks {
		if slices.Contains(parameters, mark.parameter) {
			return mark.distro
		}
	}
	return msgs.AnyDistro
}

// distroCheck asks the planner server, once it is there, which distro it is from.
type distroCheck struct {
	node   *ros.Node
	client *ros.Client[msgs.ListParametersRequest, msgs.ListParametersResponse]
	timer  *ros.Timer
	asked  ros.CallID
}

func newDistroCheck(node *ros.Node) (*distroCheck, error) {
	client, err := ros.NewClient(node, msgs.ListParametersSrv, plannerParameters)
	if err != nil {
		return nil, err
	}
	c := &distroCheck{node: node, client: client}
	c.timer = node.NewTimer(c.ask).Every(leastServerTimeout)
	return c, nil
}

func (c *distroCheck) ask() {
	c.client.Forget(c.asked)
	if c.client.Ready() == nil {
		c.asked, _ = c.client.Call(&msgs.ListParametersRequest{}, c.judge) // the timer asks again
	}
}

func (c *distroCheck) judge(response *msgs.ListParametersResponse, err error) {
	if err != nil {
		return
	}
	c.timer.Stop()
	if theirs, ours := distroOfPlanner(response.Result.Names), c.node.Distro.Layout(); theirs != msgs.AnyDistro && theirs != ours {
		c.node.Log.Error(fmt.Sprintf("The planner server looks like Nav2 for %[1]s, but this navigator speaks %[2]s, and each will misread "+
			"the other's messages: source the workspace of that Nav2, or give the dds build --distro %[1]s (--nav2 %[1]s if ROS itself is older)", theirs, ours))
	}
}

func (c *distroCheck) Close() {
	c.timer.Stop()
	c.client.Close()
}
