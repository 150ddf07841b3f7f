package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	add("FollowObject", "Follows a moving thing, through the following server.", func() *followObject {
		return &followObject{Action: kit.NewAction(msgs.FollowObjectAction,
			kit.Traits{Server: "follow_object", Pace: kit.Streaming, Moves: true, TimeoutCode: msgs.FollowObjectTimeout})}
	})
}

type followObject struct {
	kit.Action[msgs.FollowObjectGoal, msgs.FollowObjectResult, msgs.FollowObjectFeedback]
	Topic    bt.In[string]   `port:"pose_topic" default:"dynamic_pose" help:"The topic of the thing's pose"`
	Frame    bt.In[string]   `port:"tracked_frame" help:"Its frame, used if there is no topic"`
	Duration bt.In[float64]  `port:"max_duration" default:"0.0" help:"Seconds to follow it; 0 is for ever"`
	Elapsed  bt.Out[float64] `port:"total_elapsed_time" help:"Seconds it was followed"`
}

func (f *followObject) Request(goal *msgs.FollowObjectGoal) error {
	var r kit.Reader
	goal.PoseTopic, goal.TrackedFrame, goal.MaxDuration = f.Topic.Or(""), f.Frame.Or(""), kit.Seconds(kit.Number(&r, &f.Duration))
	return r.Err
}

func (f *followObject) Succeeded(result *msgs.FollowObjectResult) bt.Status {
	f.Elapsed.Set(result.TotalElapsedTime.Seconds())
	return bt.Success
}

func (f *followObject) Aborted(result *msgs.FollowObjectResult) bt.Status {
	f.Elapsed.Set(result.TotalElapsedTime.Seconds())
	return bt.Failure
}
