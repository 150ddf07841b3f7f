package generic_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/generic"
	"btnav/btnodes/kit"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
	"btnav/msgs/dynamic"
	"btnav/ros"
)

const moment = 50 * time.Millisecond

// shop serves shop_msgs/Fetch, and speaks of its messages in YAML.
type shop struct {
	*nodetest.Server[dynamic.Value, dynamic.Value, dynamic.Value]
	kind *dynamic.Action
	t    *testing.T
}

func openShop(t *testing.T, r *nodetest.Rig) shop {
	kind, err := dynamic.FromEnvironment(msgs.Jazzy).Action("shop_msgs/Fetch")
	require.NoError(t, err)
	return shop{Server: nodetest.ServeAction(r, kind.Type, "fetch"), kind: kind, t: t}
}

func (s shop) asked(path string) string {
	require.NotEmpty(s.t, s.Goals)
	field, err := s.kind.Goal.Field(path)
	require.NoError(s.t, err)
	text, _ := field.Text(s.Goals[len(s.Goals)-1].Request)
	return text
}

func (s shop) parse(message *dynamic.Message, text string) (value dynamic.Value) {
	whole, _ := message.Field("")
	require.NoError(s.t, whole.Set(&value, text))
	return value
}

func (s shop) finish(status ros.GoalStatus, result string) {
	s.Goals[len(s.Goals)-1].Finish(status, s.parse(s.kind.Result, result))
}

const fetch = `<SendGoal type="shop_msgs/action/Fetch" server_name="fetch" `

func TestSendGoalCarriesEveryKindOfField(t *testing.T) {
	r := newRig(t)
	s := openShop(t, r)
	r.Load(fetch + `goal.from.header.frame_id="shelf" goal.from="{pose}" goal.manner="GENTLY" goal.item="{item}" goal.serial="{serial}"
		goal.shelves="a;b, c" goal.patience="1.5" feedback.done="{done}" result.way_back="{path}" result.counts.-1="{last}" result.counts="{all}"/>`)
	nodetest.Set(r, "pose", msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(3, 4, 0)})
	nodetest.Set(r, "item", "{not: yaml}")
	nodetest.Set(r, "serial", int64(1<<53+1))
	require.Equal(t, bt.Running, r.Run(moment))
	for path, want := range map[string]string{
		"from.pose.position.y": "4", "from.header.frame_id": "shelf", "manner": "1", "item": "{not: yaml}", "height": "0.5",
		"serial": "9007199254740993", "shelves": `["a", "b, c"]`, "patience": "{sec: 1, nanosec: 500000000}",
	} {
		assert.Equal(t, want, s.asked(path), path)
	}

	s.Goals[0].Feedback(new(s.parse(s.kind.Feedback, "{done: 0.25}")))
	r.Run(moment)
	assert.Equal(t, 0.25, nodetest.Get[float64](r, "done"))
	assert.Zero(t, testing.AllocsPerRun(20, func() { r.Tick() }))

	s.finish(ros.GoalSucceeded, "{success: true, counts: [1, 7], way_back: {poses: [{}, {pose: {position: {x: 2}}}]}}")
	assert.Equal(t, bt.Success, r.Run(moment))
	assert.Equal(t, 2.0, nodetest.Get[*msgs.Path](r, "path").Poses[1].Pose.Position.X)
	assert.Equal(t, 7, nodetest.Get[int](r, "last"))
	assert.Equal(t, "[1, 7]", nodetest.Get[string](r, "all"))
}

func TestAPoseLiteralHasThreeSpellings(t *testing.T) {
	for _, literal := range []string{"0;map;1;2;0;0;0;0;1", "{pose: {position: {x: 1, y: 2}}}", "pose: {position: {y: 2}}"} {
		r := newRig(t)
		s := openShop(t, r)
		r.Load(fetch + `goal.from="` + literal + `"/>`)
		r.Run(moment)
		assert.Equal(t, "2", s.asked("from.pose.position.y"), literal)
	}
}

func TestAFailedGoalSaysWhy(t *testing.T) {
	for status, want := range map[ros.GoalStatus]string{
		ros.GoalAborted:   "too heavy [code 12]",
		ros.GoalSucceeded: "success is false: too heavy [code 12]",
		ros.GoalCanceled:  "the goal was cancelled by another client",
	} {
		r := newRig(t)
		s := openShop(t, r)
		r.Load(fetch + `error_msg="{why}"/>`)
		r.Run(moment)
		s.finish(status, "{error_code: 12, error_msg: too heavy}")
		assert.Equal(t, bt.Failure, r.Run(moment))
		assert.Equal(t, "SendGoal (/fetch) failed: "+want, r.Reason())
		assert.Contains(t, want, nodetest.Get[string](r, "why"))
	}
}

func TestASilentServerIsCancelledInTheEnd(t *testing.T) {
	r := newRig(t)
	s := openShop(t, r)
	r.Load(fetch + `/>`)
	assert.Equal(t, bt.Running, r.Run(59*time.Second))
	assert.Equal(t, bt.Failure, r.Run(2*time.Second))
	r.Advance(moment)
	assert.Equal(t, ros.GoalCanceled, s.Goals[0].Status())
}

func TestAGoalIsAMotionUnlessMarked(t *testing.T) {
	for attribute, started := range map[string]int{"": 0, `moves="false"`: 1} {
		r := newRig(t)
		s := openShop(t, r)
		nodetest.ServeAction(r, msgs.SpinAction, "spin")
		r.Load(`<Parallel><Spin/>` + fetch + attribute + `/></Parallel>`)
		r.Run(time.Second)
		require.Len(t, s.Goals, started)
		r.Halt()
		for _, goal := range s.Goals {
			assert.Equal(t, ros.GoalCanceled, goal.Status())
		}
	}
}

type (
	fetchGoal struct {
		Item     string           `ros:"item"`
		Manner   uint8            `ros:"manner"`
		Shelves  []string         `ros:"shelves"`
		From     msgs.PoseStamped `ros:"from"`
		Patience time.Duration    `ros:"patience"`
	}
	fetchResult struct {
		Success  bool    `ros:"success"`
		Counts   []int16 `ros:"counts"`
		Serial   uint64  `ros:"serial"`
		ErrorMsg string  `ros:"error_msg"`
	}
)

type typedFetch[G any] struct {
	generic.Action[G, fetchResult, struct{}]
	goal   G
	result fetchResult
}

func (f *typedFetch[G]) Request(goal *G) error {
	*goal = f.goal
	return nil
}

func (f *typedFetch[G]) Succeeded(result *fetchResult) bt.Status {
	f.result = *result
	return bt.Success
}

func loadTyped[G any](r *nodetest.Rig, goal G) (*typedFetch[G], error) {
	node := &typedFetch[G]{goal: goal, Action: generic.NewAction[G, fetchResult, struct{}]("shop_msgs/Fetch", kit.Traits{Server: "fetch"})}
	bt.Register(r.Nodes, bt.Spec{ID: "Fetch"}, func() *typedFetch[G] { return node })
	return node, r.TryLoad(`<Fetch/>`)
}

func TestGoStructsStandForAnInstalledAction(t *testing.T) {
	r := newRig(t)
	s := openShop(t, r)
	node, err := loadTyped(r, fetchGoal{Item: "tea", Manner: 1, Shelves: []string{`a"]`, ""}, From: msgs.PoseStamped{Pose: msgs.Pose2D(3, 4, 0)}, Patience: time.Second})
	require.NoError(t, err)
	r.Run(moment)
	for path, want := range map[string]string{"item": "tea", "manner": "1", "height": "0.5", "shelves": `["a\"]", ""]`, "from.pose.position.x": "3", "patience.sec": "1"} {
		assert.Equal(t, want, s.asked(path), path)
	}
	s.finish(ros.GoalSucceeded, "{success: true, counts: [-3, 4], serial: 18446744073709551615, error_msg: none}")
	assert.Equal(t, bt.Success, r.Run(moment))
	assert.Equal(t, fetchResult{Success: true, Counts: []int16{-3, 4}, Serial: 1<<64 - 1, ErrorMsg: "none"}, node.result)
}

func TestGoStructsAreCheckedAtLoad(t *testing.T) {
	_, err := loadTyped(newRig(t), struct {
		Height float64 `ros:"height"`
	}{})
	assert.ErrorContains(t, err, "height is a float32, which a Go float64 cannot stand for")
	_, err = loadTyped(newRig(t), struct {
		Height float32 `ros:"heigth"`
	}{})
	assert.ErrorContains(t, err, `did you mean "height"?`)
	_, err = loadTyped(newRig(t), struct{ Height float32 }{})
	assert.ErrorContains(t, err, "with a tag")
}

type (
	switchRequest struct {
		On bool `ros:"data"`
	}
	switchResponse struct {
		Message string `ros:"message"`
	}
	shortLabel struct {
		Name string `ros:"short_name"`
	}
)

type typedCall[Q any] struct {
	generic.Service[Q, switchResponse]
	request Q
}

func (c *typedCall[Q]) Request(request *Q) error {
	*request = c.request
	return nil
}

func (c *typedCall[Q]) Replied(_ *bt.Node, response *switchResponse) bt.Status {
	return bt.StatusOf(response.Message == "lit")
}

func loadCall[Q any](r *nodetest.Rig, typeName string, request Q) error {
	bt.Register(r.Nodes, bt.Spec{ID: "Call"}, func() *typedCall[Q] {
		return &typedCall[Q]{request: request, Service: generic.NewService[Q, switchResponse](typeName, kit.Traits{Server: "lamp"})}
	})
	return r.TryLoad(`<Call/>`)
}

func TestGoStructsStandForAService(t *testing.T) {
	r := newRig(t)
	serveSwitch(r)
	require.NoError(t, loadCall(r, "std_srvs/SetBool", switchRequest{On: true}))
	assert.Equal(t, bt.Success, r.Run(moment))
	assert.ErrorContains(t, loadCall(r, "shop_msgs/Label", shortLabel{}), "short_name has a bound")
}
