package params_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/ros/params"
)

type rig struct {
	*testing.T
	bus        *membus.Bus
	node, user *ros.Node
	store      *params.Store
}

func newRig(t *testing.T, overrides map[string]params.Value) *rig {
	r := &rig{T: t, bus: membus.New()}
	var err error
	r.node, err = ros.NewNode(r.bus.Dial, ros.Config{Identity: ros.Identity{Name: "n"}})
	require.NoError(t, err)
	r.user, err = ros.NewNode(r.bus.Dial, ros.Config{Identity: ros.Identity{Name: "user"}})
	require.NoError(t, err)
	r.store, err = params.NewStore(r.node, overrides)
	require.NoError(t, err)
	return r
}

func call[Q, R any](r *rig, kind msgs.Service[Q, R], name string, request Q) (response *R) {
	client, err := ros.NewClient(r.user, kind, "/n/"+name)
	require.NoError(r, err)
	defer client.Close()
	r.bus.Run(time.Second)
	_, err = client.Call(&request, func(got *R, err error) {
		require.NoError(r, err)
		response = got
	})
	require.NoError(r, err)
	require.True(r, r.bus.RunUntil(time.Second, func() bool { return response != nil }))
	return response
}

func change[T params.Scalar](name string, value T) msgs.Parameter {
	return msgs.Parameter{Name: name, Value: params.ValueOf(value).ParameterValue}
}

func TestOverridesMeetTheirDeclarations(t *testing.T) {
	store := newRig(t, load(t, `n:
  ros__parameters:
    speed: 1
    retries: 10.0
    names: []
    period: 2.5
    tolerance: -1
    frame: 7
    empty:
    extra: hello
  stray: 1`).For("/n")).store
	speed := params.Declare(store, "speed", 0.5, "")
	assert.Equal(t, 1.0, speed.Get())
	assert.True(t, speed.Given())
	assert.Same(t, speed, params.Declare(store, "speed", 0.5, ""))
	assert.Equal(t, int64(10), params.Declare(store, "retries", int64(1), "").Get())
	assert.Empty(t, params.Declare(store, "names", []string{"a"}, "").Get())
	assert.False(t, params.Declare(store, "unset", true, "").Given())

	period := params.Declare(store, "period", int64(10), "")
	params.Declare(store, "tolerance", 0.25, "", params.AtLeast(0.0))
	params.Declare(store, "frame", "map", "")
	params.Declare(store, "empty", "x", "")
	assert.Equal(t, int64(10), period.Get())
	assert.EqualError(t, store.Err(), `p.yaml:9: parameter empty has no value
p.yaml:8: parameter frame must be text, not 7 (put it in quotes)
p.yaml:6: parameter period must be a whole number, not 2.5
p.yaml:11: parameter stray is not under ros__parameters, so it would be ignored
p.yaml:7: parameter tolerance must be at least 0, not -1`)
	assert.Equal(t, []string{"extra"}, store.Undeclared())
	assert.NotContains(t, store.Names(), "extra")
	assert.Equal(t, "hello", store.All()["extra"].Text())

	require.NoError(t, store.Set("period", params.ValueOf(20.0)))
	assert.Equal(t, int64(20), period.Get())
	assert.NotContains(t, store.Err().Error(), "period")
}

func TestSetServices(t *testing.T) {
	r := newRig(t, nil)
	speed := params.Declare(r.store, "speed", 0.5, "", params.AtLeast(0.0))
	r.bus.Run(time.Second)
	var changed []string
	_, err := ros.Subscribe(r.user, msgs.ParameterEventMsg, "/parameter_events", ros.DefaultQoS, ros.Prompt, func(event *msgs.ParameterEvent) {
		for _, p := range event.ChangedParameters {
			changed = append(changed, event.Node+" "+p.Name)
		}
	})
	require.NoError(t, err)

	version := r.store.Version()
	changes := []msgs.Parameter{change("speed", int64(2)), change("speed", math.NaN()), change("sped", 1.0), change("speed", "fast"), {Name: "speed"}}
	atomic := call(r, msgs.SetParametersAtomicallySrv, "set_parameters_atomically", msgs.SetParametersAtomicallyRequest{Parameters: changes})
	assert.False(t, atomic.Result.Successful)
	assert.Equal(t, 0.5, speed.Get())
	assert.Equal(t, version, r.store.Version())

	assert.Equal(t, []msgs.SetParametersResult{
		{Successful: true},
		{Reason: "parameter speed must be at least 0, not NaN"},
		{Reason: `parameter sped does not exist; did you mean "speed"?`},
		{Reason: `parameter speed must be a number, not the text "fast"`},
		{Reason: "parameter speed has no value"},
	}, call(r, msgs.SetParametersSrv, "set_parameters", msgs.SetParametersRequest{Parameters: changes}).Results)
	r.bus.Run(time.Second)
	assert.Equal(t, 2.0, speed.Get())
	assert.NotEqual(t, version, r.store.Version())
	assert.Equal(t, []string{"/n speed"}, changed)
}

func TestReadServices(t *testing.T) {
	r := newRig(t, load(t, "n: {ros__parameters: {speed: 1, a: {b: 1, c: {d: x}}}}").For("/n"))
	params.Declare(r.store, "speed", 0.5, "How fast.")
	names := []string{"speed", "a.c.d", "nothing"}
	values := call(r, msgs.GetParametersSrv, "get_parameters", msgs.GetParametersRequest{Names: names}).Values
	assert.Equal(t, 1.0, values[0].DoubleValue)
	assert.Equal(t, "x", values[1].StringValue)
	assert.Equal(t, []uint8{msgs.ParameterDouble, msgs.ParameterString, msgs.ParameterNotSet},
		call(r, msgs.GetParameterTypesSrv, "get_parameter_types", msgs.GetParameterTypesRequest{Names: names}).Types)
	assert.Equal(t, "How fast.",
		call(r, msgs.DescribeParametersSrv, "describe_parameters", msgs.DescribeParametersRequest{Names: names}).Descriptors[0].Description)
	list := func(depth uint64, prefixes ...string) msgs.ListParametersResult {
		return call(r, msgs.ListParametersSrv, "list_parameters", msgs.ListParametersRequest{Prefixes: prefixes, Depth: depth}).Result
	}
	assert.Equal(t, msgs.ListParametersResult{Names: []string{"a.b", "a.c.d", "speed", "use_sim_time"}, Prefixes: []string{"a", "a.c"}}, list(0))
	assert.Equal(t, []string{"speed", "use_sim_time"}, list(1).Names)
	assert.Equal(t, []string{"a.b"}, list(1, "a").Names)
}

func TestUseSimTimeSwitchesTheClock(t *testing.T) {
	r := newRig(t, map[string]params.Value{"use_sim_time": params.ValueOf(true)})
	assert.Zero(t, r.node.Now())
	require.NoError(t, r.store.Set("use_sim_time", params.ValueOf(false)))
	assert.Equal(t, r.node.SystemTime(), r.node.Now())
}
