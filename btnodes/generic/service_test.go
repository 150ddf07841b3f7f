package generic_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
)

func newRig(t *testing.T) *nodetest.Rig {
	t.Setenv("AMENT_PREFIX_PATH", "testdata")
	return nodetest.New(t)
}

// serveSwitch agrees to switch on, and refuses to switch off.
func serveSwitch(r *nodetest.Rig) (calls *int) {
	calls = new(int)
	nodetest.Serve(r, msgs.SetBoolSrv, "lamp", func(request *msgs.SetBoolRequest) msgs.SetBoolResponse {
		*calls++
		return msgs.SetBoolResponse{Success: request.Data, Message: map[bool]string{true: "lit", false: "stuck"}[request.Data]}
	})
	return calls
}

func TestCallServiceSendsKeysAndWritesTheResponse(t *testing.T) {
	r := newRig(t)
	serveSwitch(r)
	r.Load(`<CallService type="std_srvs/SetBool" service_name="lamp" request.data="{on}" response.message="{said}"/>`)
	assert.Equal(t, bt.Failure, r.Run(time.Second))
	assert.Contains(t, r.Reason(), "port request.data reads {on}, which has no usable value")

	nodetest.Set(r, "on", true)
	assert.Equal(t, bt.Success, r.Run(time.Second))
	assert.Equal(t, "lit", nodetest.Get[string](r, "said"))

	nodetest.Set(r, "on", false)
	assert.Equal(t, bt.Failure, r.Run(time.Second))
	assert.Equal(t, "CallService (/lamp) failed: success is false: stuck", r.Reason())
}

func TestATestOfItsOwnReplacesTheSuccessField(t *testing.T) {
	r := newRig(t)
	serveSwitch(r)
	r.Load(`<CallService type="std_srvs/SetBool" service_name="lamp" field="message" equals="stuck"/>`)
	assert.Equal(t, bt.Success, r.Run(time.Second))
}

func TestAMissingServiceFailsItsNodeInTime(t *testing.T) {
	r := newRig(t)
	r.Load(`<CallService type="std_srvs/Trigger" service_name="nobody"/>`)
	assert.Equal(t, bt.Failure, r.Run(3*time.Second))
	assert.Contains(t, r.Reason(), "(/nobody) failed: no server is running")
}

func TestCheckServiceHaltsNoRunningSibling(t *testing.T) {
	r := newRig(t)
	calls := serveSwitch(r)
	spins := nodetest.ServeAction(r, msgs.SpinAction, "spin")
	r.Load(`<ReactiveSequence><CheckService type="std_srvs/SetBool" service_name="lamp" request.data="true"/><Spin/></ReactiveSequence>`)
	assert.Equal(t, bt.Running, r.Run(time.Second))
	assert.Greater(t, *calls, 5)
	require.Len(t, spins.Goals, 1)
	assert.False(t, spins.Goals[0].Status().Final())
}

func TestMistakesAreLoadErrors(t *testing.T) {
	const battery = `<CheckTopic type="sensor_msgs/BatteryState" topic="b" `
	const fetch = `<SendGoal type="shop_msgs/Fetch" server_name="f" `
	for element, want := range map[string]string{
		`<CallService type="std_srvs/Triger" service_name="s"/>`:                  `did you mean "Trigger"?`,
		`<CallService type="std_msgs/msg/Bool" service_name="s"/>`:                "is a message, but a service is needed",
		`<CallService service_name="s"/>`:                                         `"type" is required`,
		`<CallService type="{t}" service_name="s"/>`:                              "type: is needed at load",
		`<CallService type="std_srvs/Trigger"/>`:                                  "service_name is not given",
		`<CallService type="std_srvs/SetBool" service_name="s" request.dat="1"/>`: `did you mean "data"?`,
		`<CallService type="std_srvs/SetBool" service_name="s" reqest.data="1"/>`: `did you mean "request.data"?`,
		`<CallService type="std_srvs/SetBool" service_name="s" data="1"/>`:        "request.FIELD",
		`<Publish type="std_msgs/Int32" topic="t" message.data="1.5"/>`:           "not a whole number",
		`<Publish type="std_msgs/Int32" topic="two words"/>`:                      "two words",
		fetch + `result.success="ok"/>`:                                           "an output needs a key in braces",
		fetch + `moves="maybe"/>`:                                                 "neither true nor false",
		fetch + `goal.manner="GENTLE"/>`:                                          `did you mean "GENTLY"?`,
		fetch + `goal.from="0;map;1"/>`:                                           "9 fields, not 3",
		fetch + `goal.from="{k}" goal.height="{k}"/>`:                             "{k} is used as",
		battery + `below="0.2"/>`:                                                 "give field too",
		battery + `field="percentage" belo="0.2"/>`:                               `did you mean "below"?`,
		battery + `field="percentage" below="20%"/>`:                              "is not a number",
		battery + `field="header"/>`:                                              "name one of its fields",
		battery + `field="location" above="a"/>`:                                  "only equals and not_equals",
		battery + `max_age="-1"/>`:                                                "0 or more",
		battery + `qos="latch"/>`:                                                 `did you mean "latched"?`,
	} {
		err := newRig(t).TryLoad(element)
		assert.ErrorContains(t, err, want, element)
		assert.ErrorContains(t, err, "test.xml:1: ", element)
	}
}
