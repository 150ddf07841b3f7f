package main

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
	"btnav/msgs/dynamic"
	"btnav/ros"
)

func load(t *testing.T, element string) *nodetest.Rig {
	t.Setenv("AMENT_PREFIX_PATH", ".") // share/ stands in for the installed inspection_msgs
	r := nodetest.New(t)
	register(r.Nodes)
	r.Load(element)
	return r
}

func TestSignalLastsItsTime(t *testing.T) {
	r := load(t, `<Signal seconds="3" on="{on}"/>`)
	assert.Equal(t, bt.Running, r.Tick())
	assert.True(t, nodetest.Get[bool](r, "on"))
	r.Advance(3 * time.Second)
	assert.Equal(t, bt.Success, r.Tick())
	assert.False(t, nodetest.Get[bool](r, "on"))
}

func TestSignalEndsWhenHalted(t *testing.T) {
	r := load(t, `<Signal on="{on}"/>`)
	r.Tick()
	r.Halt()
	assert.False(t, nodetest.Get[bool](r, "on"))
}

func TestIsNear(t *testing.T) {
	r := load(t, `<IsNear pose="0;map;3;4;0;0;0;0;1" distance="{distance}"/>`)
	r.Place(0, 0, 0)
	assert.Equal(t, bt.Failure, r.Tick())
	assert.Equal(t, 5.0, nodetest.Get[float64](r, "distance"))
	r.Place(3, 3.5, 0)
	assert.Equal(t, bt.Success, r.Tick())
}

func TestInspectReportsDefectsAndCancelsWhenHalted(t *testing.T) {
	r := load(t, `<Inspect target="0;map;3;4;0;0;0;0;1" defects="{defects}"/>`)
	camera := nodetest.ServeAction(r, r.Tree.Root().Behavior().(*inspect).Type(), "inspect")
	assert.Equal(t, bt.Running, r.Run(time.Second))
	require.Len(t, camera.Goals, 1)
	assert.Equal(t, msgs.Point{X: 3, Y: 4}, camera.Goals[0].Request.Target.Pose.Position)
	camera.Goals[0].Finish(ros.GoalSucceeded, inspectResult{Defects: 2})
	assert.Equal(t, bt.Success, r.Run(time.Second))
	assert.Equal(t, 2, nodetest.Get[int](r, "defects"))

	r.Halt()
	r.Run(time.Second)
	r.Halt()
	require.Len(t, camera.Goals, 2)
	assert.Equal(t, ros.GoalCanceled, camera.Goals[1].Status())
	assert.False(t, r.Tree.Blackboard().Entry("defects").IsSet())
}

func TestStopwatchTimesEachRunOfItsChild(t *testing.T) {
	r := load(t, `<Stopwatch seconds="{took}"><Signal seconds="3"/></Stopwatch>`)
	assert.Equal(t, bt.Running, r.Run(time.Second))
	r.Halt()
	assert.False(t, r.Tree.Blackboard().Entry("took").IsSet())
	assert.Equal(t, bt.Success, r.Run(time.Minute))
	assert.Equal(t, 3.0, nodetest.Get[float64](r, "took"))
}

func TestIsCameraReadyFollowsTheCamera(t *testing.T) {
	r := load(t, `<IsCameraReady/>`)
	assert.Equal(t, bt.Failure, r.Tick())
	assert.Contains(t, r.Reason(), "nothing is publishing on camera_status")

	kind, err := dynamic.FromEnvironment(r.Peer.Distro).Message(cameraStatusType)
	require.NoError(t, err)
	ready, err := kind.Field("ready")
	require.NoError(t, err)
	camera, err := ros.NewPublisher(r.Peer, kind.Type, "camera_status", ros.DefaultQoS)
	require.NoError(t, err)
	tickAfter := func(isReady string) bt.Status {
		status := kind.New()
		require.NoError(t, ready.Set(&status, isReady))
		camera.Publish(&status)
		r.Advance(nodetest.Period)
		return r.Tick()
	}
	assert.Equal(t, bt.Failure, tickAfter("false"))
	assert.Equal(t, bt.Success, tickAfter("true"))

	camera.Close()
	r.Advance(nodetest.Period)
	assert.Equal(t, bt.Failure, r.Tick(), "a camera that has gone is not ready")
}

func TestIsCameraReadyNeedsItsTypeAtLoad(t *testing.T) {
	t.Setenv("AMENT_PREFIX_PATH", "")
	r := nodetest.New(t)
	register(r.Nodes)
	assert.ErrorContains(t, r.TryLoad(`<IsCameraReady/>`), "unknown type "+cameraStatusType)
}

// The test binary becomes the program when this variable is set.
const asProgram = "GONODES_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	m.Run()
}

func TestTheProgramRunsItsScenario(t *testing.T) {
	program := exec.Command(os.Args[0], "test", "no_camera.scenario.yaml")
	program.Env = append(os.Environ(), asProgram+"=1", "AMENT_PREFIX_PATH=.")
	output, err := program.CombinedOutput()
	assert.NoError(t, err)
	assert.Contains(t, string(output), "PASS no_camera.scenario.yaml")
}
