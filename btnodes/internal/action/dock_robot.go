package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("DockRobot", "Docks the robot, through the docking server. "+
		"Unlike Nav2's, it sends max_staging_time with a dock id too.", func() *dockRobot {
		return &dockRobot{Action: kit.NewAction(msgs.DockRobotAction,
			kit.Traits{Server: "dock_robot", Moves: true, TimeoutCode: msgs.DockRobotTimeout})}
	})
}

type dockRobot struct {
	kit.Action[msgs.DockRobotGoal, msgs.DockRobotResult, msgs.DockRobotFeedback]
	UseID       bt.In[bool]             `port:"use_dock_id" default:"true" help:"Whether dock_id names the dock, or dock_pose and dock_type do"`
	DockID      bt.In[string]           `port:"dock_id" help:"The dock's name in the server's database"`
	Pose        bt.In[msgs.PoseStamped] `port:"dock_pose" help:"Where the dock is"`
	Type        bt.In[string]           `port:"dock_type" help:"The dock plugin; may be empty if there is only one"`
	StagingTime bt.In[float64]          `port:"max_staging_time" default:"1000.0" help:"Seconds allowed for reaching the staging pose"`
	Stage       bt.In[bool]             `port:"navigate_to_staging_pose" default:"true" help:"Whether the server first navigates to the staging pose"`
	Success     bt.Out[bool]            `port:"success" help:"Whether it docked"`
	Retries     bt.Out[uint16]          `port:"num_retries" help:"How often the server tried again"`
}

func (d *dockRobot) Request(goal *msgs.DockRobotGoal) error {
	var r kit.Reader
	goal.MaxStagingTime, goal.NavigateToStagingPose = float32(kit.Number(&r, &d.StagingTime)), d.Stage.Or(true)
	if goal.UseDockID = d.UseID.Or(true); goal.UseDockID {
		goal.DockID = kit.Read(&r, &d.DockID)
	} else {
		goal.DockPose, goal.DockType = kit.Read(&r, &d.Pose), d.Type.Or("")
	}
	return r.Err
}

func (d *dockRobot) Succeeded(result *msgs.DockRobotResult) bt.Status {
	d.Success.Set(result.Success)
	d.Retries.Set(result.NumRetries)
	return bt.Success
}

func (d *dockRobot) Aborted(result *msgs.DockRobotResult) bt.Status {
	d.Retries.Set(result.NumRetries)
	return bt.Failure
}

func (d *dockRobot) Stopped() { d.Success.Set(false) }
