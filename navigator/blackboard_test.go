package navigator

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

func ask[Request, Response any](r *rig, kind msgs.Service[Request, Response], service string, request *Request) (answer Response) {
	client, err := ros.NewClient(r.user, kind, NodeName+"/"+service)
	require.NoError(r, err)
	defer client.Close()
	r.until(func() bool { return client.Ready() == nil })
	answered := false
	_, err = client.Call(request, func(response *Response, err error) {
		require.NoError(r, err)
		answer, answered = *response, true
	})
	require.NoError(r, err)
	r.until(func() bool { return answered })
	return answer
}

func change(key string, value keyValue) msgs.Parameter {
	return msgs.Parameter{Name: key, Value: msgs.ParameterValue(value)}
}

func numbers(list ...float64) keyValue {
	return keyValue{Type: msgs.ParameterDoubleArray, DoubleArrayValue: list}
}

// setKeys returns the reason for a refusal.
func (r *rig) setKeys(changes ...msgs.Parameter) string {
	result := ask(r, msgs.SetParametersAtomicallySrv, "set_blackboard", &msgs.SetParametersAtomicallyRequest{Parameters: changes}).Result
	assert.Equal(r, result.Reason == "", result.Successful)
	return result.Reason
}

func (r *rig) key(name string) keyValue {
	return keyValue(ask(r, msgs.GetParametersSrv, "get_blackboard", &msgs.GetParametersRequest{Names: []string{name}}).Values[0]).compact()
}

func (r *rig) startMission() {
	require.True(r, r.call(NodeName+"/start_mission").Success)
	r.bus.Run(time.Second)
}

const counting = `<Sequence>
	<Script code="count += step"/>
	<KeepRunningUntilFailure><ForceSuccess><GoalReached goal="{place}" _skipIf="count &lt; 100"/></ForceSuccess></KeepRunningUntilFailure>
</Sequence>`

func countingRig(t *testing.T, settings ...string) *rig {
	return newRig(t, section(append(settings, "mission_tree: "+treeFile(t, counting), "blackboard: {count: 0.0, step: 0.5}")...))
}

func TestADispatcherReadsAndSetsKeys(t *testing.T) {
	r := countingRig(t)
	r.activate()
	assert.Subset(t, ask(r, msgs.ListParametersSrv, "list_blackboard", &msgs.ListParametersRequest{}).Result.Names, []string{"count", "place", "global_frame"})
	assert.Equal(t, valueOf(0.5), r.key("step"))
	assert.Zero(t, r.key("place"))
	assert.Zero(t, r.key("unheard_of"))

	assert.Empty(t, r.setKeys(change("count", valueOf(int64(10))), change("place", numbers(4, 3, 0))))
	r.startMission()
	assert.Equal(t, valueOf(10.5), r.key("count"), "what was set before the start outranks the parameter")
	assert.Equal(t, valueOf("4;3;0"), r.key("place"))

	for reason, bad := range map[string]msgs.Parameter{
		"cannot hold":     change("place", numbers(1, 2)),
		"did you mean":    change("plaec", numbers(1, 2, 3)),
		"navigator's own": change("global_frame", valueOf("odom")),
		"limit":           change("place", valueOf(string(make([]byte, mostValueBytes+1)))),
	} {
		assert.Contains(t, r.setKeys(change("count", valueOf(1.0)), change("count", valueOf(2.0)), bad), reason)
		assert.Equal(t, valueOf(10.5), r.key("count"), "all or none")
	}
	assert.Empty(t, r.setKeys(change("place", keyValue{})))
	assert.Zero(t, r.key("place"))

	r.call(NodeName + "/stop_mission")
	require.NoError(t, r.nav.store.Set("blackboard.step", params.ValueOf(2.0)))
	r.startMission()
	assert.Equal(t, valueOf(2.0), r.key("count"), "each run starts from the parameters")
}

func TestAUsersParameterReachesAnySubtreeAndShortPosesAreInTheGlobalFrame(t *testing.T) {
	tree := writeFile(t, filepath.Join(t.TempDir(), "tree.xml"), `<root BTCPP_format="4" main_tree_to_execute="Main">
		<BehaviorTree ID="Main"><SubTree ID="Inner"/></BehaviorTree>
		<BehaviorTree ID="Inner"><ComputePathToPose goal="{dock}" path="{path}"/></BehaviorTree></root>`)
	r := activeRig(t, "global_frame: odom", "blackboard.dock: [1, 0.5, 0]")
	warnings, err := r.nav.Check(tree)
	require.NoError(t, err)
	for _, warning := range warnings {
		assert.NotContains(t, warning.Error(), "{dock}")
	}
	r.finish(r.sendTo(msgs.PoseStamped{Header: msgs.Header{FrameID: "odom"}, Pose: msgs.Pose2D(3, 0, 0)}, tree))
	dock, _ := r.nav.userKeys.latest.Blackboard().Lookup("dock")
	assert.Equal(t, "(1.00, 0.50, yaw 0.00) in odom", dock.Text())
	assert.Len(t, r.callsTo("compute_path_to_pose", 0), 1)
}

func TestParametersThatCannotBeKeysAreRefused(t *testing.T) {
	for setting, reason := range map[string]string{
		"persistent_keys: [global_frame]": "{global_frame} is the navigator's own key",
		"blackboard.stops: [1, kitchen]":  "params.yaml:3: parameter blackboard.stops",
		"blackboard.stops:":               "params.yaml:3: parameter blackboard.stops",
	} {
		r := newRig(t, section(setting))
		require.NoError(t, r.trigger(lifecycle.Configure))
		assert.ErrorContains(t, r.trigger(lifecycle.Activate), reason)
	}
}

func TestPersistentKeysSurviveACrash(t *testing.T) {
	home := t.TempDir()
	t.Setenv("ROS_HOME", home)
	path := writeFile(t, filepath.Join(home, "bt_navigator_keys.json"), `{"count": 1.0, "once_marked": "kept"}`)
	r := countingRig(t, "persistent_keys: [count, place]")
	r.activate()
	r.startMission()
	assert.Empty(t, r.setKeys(change("place", numbers(4.123456789, 3, 0))))
	for _, want := range []float64{2, 2.5} {
		r.spawn(nil)
		r.activate()
		r.startMission()
		assert.Equal(t, valueOf(want), r.key("count"))
		assert.Equal(t, valueOf("4.123456789;3;0"), r.key("place"))
	}
	assert.Empty(t, r.setKeys(change("place", keyValue{})))
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.JSONEq(t, `{"count": 2.5, "once_marked": "kept"}`, string(data))
}

func TestADamagedKeyFileStopsActivationAndIsLeftAlone(t *testing.T) {
	for _, content := range []string{"", `{"count": 1`, "null", `{"count": [1]}`, "\x00\x00\x00"} {
		path := writeFile(t, filepath.Join(t.TempDir(), "keys.json"), content)
		r := countingRig(t, "persistent_keys: [count]", "persistent_keys_file: "+path)
		require.NoError(t, r.trigger(lifecycle.Configure))
		assert.ErrorContains(t, r.trigger(lifecycle.Activate), path+" is damaged")
		assert.Contains(t, r.setKeys(change("count", valueOf(1.0))), "not active")
		left, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, content, string(left))

		require.NoError(t, os.Remove(path))
		assert.NoError(t, r.trigger(lifecycle.Activate))
	}
}

type countingStore struct {
	saves int
	data  string
	err   error
}

func (*countingStore) Load() ([]byte, bool, error) { return nil, false, nil }
func (*countingStore) String() string              { return "the test" }
func (s *countingStore) Save(data []byte) error {
	if s.saves++; s.err == nil {
		s.data = string(data)
	}
	return s.err
}

func TestABusyKeySparesTheDiskAndAFailingDiskStopsNothing(t *testing.T) {
	r := newRig(t, section("persistent_keys: [count]", "blackboard.count: 0",
		"mission_tree: "+treeFile(t, `<KeepRunningUntilFailure><Script code="count += 1"/></KeepRunningUntilFailure>`)))
	store := &countingStore{}
	r.nav.userKeys.persistent.given = store
	r.activate()
	r.startMission()
	assert.InDelta(t, 5, store.saves, 1)

	store.err = errors.New("the disk is full")
	assert.Contains(t, r.setKeys(change("count", valueOf(int64(1000)))), "would not survive a restart: the disk is full")
	r.bus.Run(6 * time.Second)
	assert.Equal(t, 1, strings.Count(r.log.String(), "Cannot save"))

	store.err = nil
	require.NoError(t, r.trigger(lifecycle.Deactivate))
	last := r.key("count").IntegerValue
	assert.Greater(t, last, int64(1500))
	assert.JSONEq(t, fmt.Sprintf(`{"count": %d}`, last), store.data)
}
