package btnodes_test

import (
	"slices"
	"testing"

	"github.com/beevik/etree"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/btnodes/nodetest"
	"btnav/internal/sharedtest"
	"btnav/msgs"
)

func TestEveryNodeAndPortOfNav2sPalettesIsAccepted(t *testing.T) {
	reg := btnodes.NewRegistry()
	for distro := msgs.Humble; distro <= msgs.Lyrical; distro++ {
		palette := etree.NewDocument()
		require.NoError(t, palette.ReadFromFile(sharedtest.Path(t, "nav2/"+distro.String()+"/trees/nav2_tree_nodes.xml")))
		nodes := palette.FindElements("//TreeNodesModel/*")
		require.Greater(t, len(nodes), 50)
		for _, node := range nodes {
			id := node.SelectAttrValue("ID", "")
			model, known := reg.Model(id)
			if !assert.True(t, known, "%s: %s", distro, id) {
				continue
			}
			for _, port := range node.ChildElements() {
				name := port.SelectAttrValue("name", "")
				assert.True(t, slices.ContainsFunc(model.Ports, func(p bt.PortModel) bool { return p.Name == name || slices.Contains(p.Aliases, name) }),
					"%s: %s lacks %s", distro, id, name)
			}
		}
	}
}

func TestNodeWhoseInterfaceTheDistroLacksFailsAtLoad(t *testing.T) {
	for element, distro := range map[string]msgs.Distro{
		`<DockRobot/>`: msgs.Humble, `<RemoveInCollisionGoals/>`: msgs.Jazzy, `<CancelFollowObject/>`: msgs.Kilted,
		`<ClearCostmapAroundPose service_name="s"/>`: msgs.Kilted, `<ToggleCollisionMonitor/>`: msgs.Humble,
	} {
		assert.ErrorContains(t, newRigOn(t, distro).TryLoad(element), "ROS "+distro.String()+" has no nav2_msgs/", element)
		assert.NoError(t, newRig(t).TryLoad(element))
	}
}

func TestLiterals(t *testing.T) {
	const jsonPose = `{"__type":"geometry_msgs::msg::PoseStamped","header":{"stamp":{"sec":2,"nanosec":5},"frame_id":"odom"},` +
		`"pose":{"position":{"x":1.5,"y":0,"z":0},"orientation":{"x":0,"y":0,"z":0,"w":1}}}`
	const textPose = "2000000005;odom;1.5;0;0;0;0;0;1"
	want := msgs.PoseStamped{Header: msgs.Header{Stamp: 2e9 + 5, FrameID: "odom"}, Pose: at(1.5).Pose}
	for _, path := range []string{"0;map;" + textPose, `json:{"header":{"frame_id":"map"},"poses":[` + jsonPose + `]}`} {
		r := load(t, `<GetPoseFromPath path='`+path+`' pose="{out}"/>`)
		require.Equal(t, S, r.Tick())
		assert.Equal(t, want, nodetest.Get[msgs.PoseStamped](r.Rig, "out"))
	}
	for _, list := range []string{textPose, "0;map;" + textPose, "json:[" + jsonPose + "]", `json:{"goals":[` + jsonPose + `]}`} {
		r := load(t, `<AppendGoalPoseToGoals input_goals='`+list+`' goal_pose='json:`+jsonPose+`' output_goals="{out}"/>`)
		require.Equal(t, S, r.Tick())
		assert.Equal(t, []msgs.PoseStamped{want, want}, nodetest.Get[msgs.Goals](r.Rig, "out").Goals)
	}
	r := load(t, `<AppendGoalPoseToGoals input_goals="1;2;0; 3;4;0; 5;6;0" goal_pose="7; -8.5; 1.57" output_goals="{out}"/>`)
	require.Equal(t, S, r.Tick())
	short := nodetest.Get[msgs.Goals](r.Rig, "out").Goals
	require.Len(t, short, 4)
	assert.Equal(t, msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(7, -8.5, 1.57)}, short[3])
	for _, bad := range []string{"1;2", "1;2;north", "1;2;nan", "1;2;3;4;5;6"} {
		assert.ErrorContains(t, newRig(t).TryLoad(`<GoalReached goal="`+bad+`"/>`), "x;y;yaw, or stamp_ns;frame;x;y;z;qx;qy;qz;qw")
	}
	assert.ErrorContains(t, newRig(t).TryLoad(`<GoalReached goal='json:{"pose":'/>`), "test.xml:1")
	assert.Equal(t, F, load(t, `<GetPoseFromPath path="json:null"/>`).Tick())
}

func TestTickThatChangesNothingAllocatesAndWritesNothing(t *testing.T) {
	r := load(t, `<ReactiveSequence>
		<TruncatePath input_path="{path}" output_path="{short}"/>
		<TruncatePathLocal input_path="{path}" output_path="{local}" distance_forward="2"/>
		<ConcatenatePaths input_path1="{short}" input_path2="{local}" output_path="{both}"/>
		<GetPoseFromPath path="{both}" pose="{first}"/><GetCurrentPose current_pose="{here}"/>
		<ArePosesNear ref_pose="{here}" target_pose="{first}"/>
		<AppendGoalPoseToGoals input_goals="{goals}" goal_pose="{first}" output_goals="{more}"/>
		<GetNextFewGoals input_goals="{more}" num_goals="2" output_goals="{few}"/>
		<RemovePassedGoals input_goals="{goals}" output_goals="{goals}" input_waypoint_statuses="{marks}" output_waypoint_statuses="{marks}"/>
		<PlannerSelector default_planner="Grid" selected_planner="{planner}"/>
		<GoalUpdater input_goal="{first}" output_goal="{updated}"><A/></GoalUpdater>
		<PathLongerOnApproach path="{path}"><A/></PathLongerOnApproach>
		<IsWithinPathTrackingBounds/>
		<Inverter><Fallback><GoalUpdated/><GlobalUpdatedGoal/><IsGoalNearby path="{path}"/><PathExpiringTimer path="{path}"/><IsStuck/>
			<IsBatteryLow/><IsBatteryCharging/><DistanceTraveled/><WouldAPlannerRecoveryHelp error_code="{code}"/></Fallback></Inverter>
		<NonblockingSequence>
			<SpeedController><A/></SpeedController><DistanceController><A/></DistanceController>
			<GoalUpdatedController><A/></GoalUpdatedController><CheckStopStatus/>
			<SplitAtLoops input_path="{loop}" output_path="{leg}"><Busy/></SplitAtLoops>
		</NonblockingSequence>
	</ReactiveSequence>`)
	r.Place(0, 0, 0)
	r.set("path", line(0, 1, 2, 3, 4, 5))
	r.set("loop", line(0, 1, 2, 1, 0))
	r.set("goals", goals(0, 2, 4))
	r.set("marks", waypoints(0, 2, 4))
	r.Tick()
	require.Equal(t, R, r.Tick())
	writes := func() (sum uint64) {
		for _, entry := range r.Tree.Blackboard().Entries() {
			sum += entry.Version()
		}
		return sum
	}
	before := writes()
	assert.Zero(t, testing.AllocsPerRun(20, func() { r.Tick() }))
	assert.Equal(t, before, writes())
	assert.Greater(t, r.busy.ticks, 20)
}
