package btnodes_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
)

func TestNodesThatDerivePathsAndGoals(t *testing.T) {
	for _, c := range []struct {
		node string
		want []float64
	}{
		{`TruncatePath input_path="{path}" distance="1.5" output_path`, []float64{0, 1, 2, 3}},
		{`TruncatePath input_path="{path}" distance="99" output_path`, []float64{0, 1}},
		{`TruncatePath input_path="{none}" output_path`, nil},
		{`TruncatePathLocal input_path="{path}" distance_forward="1.5" distance_backward="1" output_path`, []float64{1, 2, 3}},
		{`TruncatePathLocal input_path="{path}" distance_forward="-1" distance_backward="0" robot_frame="base_link" output_path`, []float64{2, 3, 4, 5}},
		{`TruncatePathLocal input_path="{path}" distance_backward="0" pose="` + pose(4) + `" output_path`, []float64{4, 5}},
		{`TruncatePathLocal input_path="{path}" distance_backward="0" max_robot_pose_search_dist="1.5" output_path`, []float64{1, 2, 3, 4, 5}},
		{`ConcatenatePaths input_path1="{none}" input_path2="{path}" output_path`, []float64{0, 1, 2, 3, 4, 5}},
		{`ConcatenatePaths input_path1="{path}" input_path2="0;map;` + pose(9) + `" output_path`, []float64{0, 1, 2, 3, 4, 5, 9}},
		{`GetNextFewGoals input_goals="{goals}" num_goals="2" output_goals`, []float64{2, 2.4}},
		{`GetNextFewGoals input_goals="{goals}" num_goals="9" output_goals`, []float64{2, 2.4, 7, 2}},
		{`AppendGoalPoseToGoals input_goals="{none}" goal_pose="` + pose(3) + `" output_goals`, []float64{3}},
		{`RemovePassedGoals input_goals="{goals}" output_goals`, []float64{7, 2}},
		{`RemovePassedGoals input_goals="{goals}" radius="99" output_goals`, []float64{2}},
		{`ExtractRouteNodesAsGoals route="{route}" goals`, []float64{4, 8}},
	} {
		t.Run(c.node, func(t *testing.T) {
			r := load(t, "<"+c.node+`="{out}"/>`)
			r.Place(2.1, 0, 0)
			r.set("path", line(0, 1, 2, 3, 4, 5))
			r.set("goals", goals(2, 2.4, 7, 2))
			r.set("route", &msgs.Route{Header: onMap, Nodes: []msgs.RouteNode{{Position: msgs.Point{X: 4}}, {Position: msgs.Point{X: 8}}}})
			require.Equal(t, S, r.Tick())
			if strings.HasSuffix(c.node, "path") {
				assert.Equal(t, c.want, r.path("out"))
			} else {
				assert.Equal(t, c.want, r.goals("out"))
			}
		})
	}
}

func TestLocalNodesSayWhyTheyFail(t *testing.T) {
	noPose := "no fresh transform map -> base_link"
	for element, reason := range map[string]string{
		`<ConcatenatePaths input_path1="{a}" input_path2="{b}"/>`:         "both paths are empty",
		`<GetPoseFromPath path="{path}" index="-3"/>`:                     "a path of 2 poses has no pose -3",
		`<GetPoseFromPath path="{none}"/>`:                                "{none}",
		`<GetNextFewGoals input_goals="json:[]" num_goals="1"/>`:          "the list of goals is empty",
		`<AppendGoalPoseToGoals goal_pose="{none}"/>`:                     "{none}",
		`<ExtractRouteNodesAsGoals route="{route}"/>`:                     "the route is empty",
		`<TruncatePathLocal input_path="{none}"/>`:                        "the path is empty",
		`<TruncatePathLocal input_path="{path}"/>`:                        noPose,
		`<GetCurrentPose/>`:                                               noPose,
		`<RemovePassedGoals input_goals="` + pose(1) + `"/>`:              noPose,
		`<DistanceController><A/></DistanceController>`:                   noPose,
		`<ArePosesNear ref_pose="{none}" target_pose="` + pose(1) + `"/>`: "{none}",
		`<IsBatteryCharging/>`:                                            "nothing has been published on /battery_status",
		`<IsStopped/>`:                                                    "no odometry came on odom within 2s",
		`<CancelSpin/>`:                                                   "(/spin) failed",
		`<GoalCheckerSelector/>`:                                          "nothing was selected on goal_checker_selector",
	} {
		r := load(t, element)
		r.set("path", line(0, 1))
		assert.Equal(t, F, r.Run(3*time.Second), element)
		assert.Contains(t, r.Reason(), reason, element)
	}
}

func TestTruncatePathFacesTheOldEndAndLeavesItsInputAlone(t *testing.T) {
	r := hold(t, `<TruncatePath input_path="{path}" output_path="{path}"/>`)
	original := line(5, 4, 3, 2, 1)
	r.set("path", original)
	r.next()
	r.next()
	cut := nodetest.Get[*msgs.Path](r.Rig, "path").Poses
	assert.Equal(t, []float64{5, 4, 3, 2}, xs(cut), "its own output is not cut again")
	assert.InDelta(t, math.Pi, cut[3].Pose.Orientation.Yaw(), 1e-9)
	assert.Equal(t, line(5, 4, 3, 2, 1), original)
}

func TestAppendInPlaceAppendsAtEachStart(t *testing.T) {
	r := load(t, `<Repeat num_cycles="3"><AppendGoalPoseToGoals input_goals="{goals}" goal_pose="`+pose(1)+`" output_goals="{goals}"/></Repeat>`)
	require.Equal(t, S, r.Run(time.Second))
	assert.Equal(t, []float64{1, 1, 1}, r.goals("goals"))
}

func TestTruncatePathLocalTellsTwoPassesApart(t *testing.T) {
	there := line(0, 1, 2, 3, 2, 1, 0)
	for i := 4; i < 7; i++ {
		there.Poses[i].Pose.Orientation = msgs.QuaternionFromYaw(math.Pi)
	}
	for _, port := range []string{`max_robot_pose_search_dist="1.5"`, `angular_distance_weight="1"`} {
		r := load(t, `<TruncatePathLocal input_path="{path}" output_path="{out}" distance_backward="0" `+port+`/>`)
		r.set("path", there)
		for _, place := range [][2]float64{{1, 0}, {2, 0}, {3, 0}, {2, math.Pi}} {
			r.Place(place[0], 0, place[1])
			r.Tick()
		}
		assert.Equal(t, []float64{2, 1, 0}, r.path("out"), port)
	}
}

func TestPoseNodes(t *testing.T) {
	r := load(t, `<Sequence><GetCurrentPose current_pose="{here}"/><GetPoseFromPath path="{path}" index="-1" pose="{end}"/>
		<ArePosesNear ref_pose="{here}" target_pose="{end}" tolerance="0.3"/>
		<ArePosesNear ref_pose="0;base_link;1;0;0;0;0;0;1" target_pose="`+pose(4)+`" tolerance="0.3"/></Sequence>`)
	path := line(1, 3)
	path.Poses[1].Header.FrameID = ""
	r.set("path", path)
	r.Place(2.8, 0, 0)
	assert.Equal(t, S, r.Tick())
	assert.Equal(t, "(3.00, 0.00, yaw 0.00) in map", r.text("end"))
	assert.Equal(t, "(2.80, 0.00, yaw 0.00) in map", r.text("here"))
	r.Place(2.8, 0, 1)
	assert.Equal(t, F, r.Tick(), "the pose ahead of the robot has turned away")
	r.Place(2.6, 0, 0)
	assert.Equal(t, F, r.Tick())
}

func waypoints(xs ...float64) (list []msgs.WaypointStatus) {
	for _, x := range xs {
		list = append(list, msgs.WaypointStatus{WaypointPose: at(x)})
	}
	return list
}

const inPlace = ` input_goals="{goals}" output_goals="{goals}" input_waypoint_statuses="{marks}" output_waypoint_statuses="{marks}"/>`

// serveCosts gives each pose a cost of its x.
func serveCosts(r *rig) {
	nodetest.Serve(r.Rig, msgs.GetCostsSrv, "global_costmap/get_cost_global_costmap", func(q *msgs.GetCostsRequest) msgs.GetCostsResponse {
		response := msgs.GetCostsResponse{Success: true}
		for _, x := range xs(q.Poses) {
			response.Costs, response.Success = append(response.Costs, float32(x)), x >= 0
		}
		return response
	})
}

func TestDroppedGoalsAreMarked(t *testing.T) {
	r := load(t, `<Sequence><RemovePassedGoals`+inPlace+`<RemoveInCollisionGoals`+inPlace+`</Sequence>`)
	serveCosts(r)
	r.Place(1, 0, 0)
	r.set("goals", goals(1.1, 1, 254, 255, 1))
	r.set("marks", waypoints(1, 254, 255, 1))
	require.Equal(t, S, r.Run(time.Second))
	assert.Equal(t, []float64{255, 1}, r.goals("goals"))
	assert.Equal(t, "completed;skipped;pending;pending", r.text("marks"))
}

func TestLateCostsDoNotBringBackReplacedGoals(t *testing.T) {
	r := load(t, `<RemoveInCollisionGoals`+inPlace)
	serveCosts(r)
	r.Advance(10 * ms)
	r.set("goals", goals(1, 254))
	require.Equal(t, R, r.Tick())
	r.set("goals", goals(7, 8))
	require.Equal(t, S, r.Run(time.Second))
	assert.Equal(t, []float64{7, 8}, r.goals("goals"))
}

func TestCheckPoseOccupancy(t *testing.T) {
	for ports, want := range map[string]bt.Status{
		pose(254): S, pose(253): F, pose(255): F, pose(-1): F,
		pose(255) + `" consider_unknown_as_obstacle="true`: S, pose(100) + `" cost_threshold="100`: S,
	} {
		r := load(t, `<CheckPoseOccupancy pose="`+ports+`"/>`)
		serveCosts(r)
		assert.Equal(t, want, r.Run(time.Second), ports)
	}
}

func TestSplitAtLoopsHandsOverOneLegAtATime(t *testing.T) {
	r := load(t, `<SplitAtLoops input_path="{path}" output_path="{leg}"><Busy/></SplitAtLoops>`)
	r.set("path", line(0, 1, 2, 1, 0, 1, 2, 1, 0))
	for _, leg := range [][]float64{{0, 1, 2}, {2, 1, 0}, {0, 1, 2}, {2, 1, 0}} {
		r.busy.result = R
		require.Equal(t, R, r.Tick())
		assert.Equal(t, leg, r.path("leg"))
		r.busy.result = S
		_, err := r.Tree.TickExactlyOnce(0)
		require.NoError(t, err)
	}
	assert.Equal(t, bt.Idle, r.Tree.Root().Status(), "the last leg ends it")
}
