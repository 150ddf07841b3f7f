package generic_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
	"btnav/ros"
)

const checkBattery = `<CheckTopic type="sensor_msgs/BatteryState" topic="battery" `

func TestCheckTopicCompares(t *testing.T) {
	state := msgs.BatteryState{
		Percentage: 0.2, Temperature: float32(math.NaN()), PowerSupplyStatus: msgs.PowerSupplyStatusCharging,
		CellVoltage: []float32{3, 4}, Location: "left", Present: true,
	}
	for test, want := range map[string]bool{
		``:                                            true,
		`field="present"`:                             true,
		`field="voltage"`:                             false,
		`field="serial_number"`:                       false,
		`field="percentage" below="0.2"`:              false,
		`field="percentage" at_most="0.2"`:            true,
		`field="percentage" equals="{low}"`:           true,
		`field="percentage" above="{unset}"`:          false,
		`field="percentage" above="0.1" below="0.15"`: false,
		`field="temperature" below="100"`:             false,
		`field="temperature" not_equals="100"`:        false,
		`field="power_supply_status" equals="POWER_SUPPLY_STATUS_CHARGING"`: true,
		`field="cell_voltage" equals="2"`:                                   true,
		`field="cell_voltage[-1]" at_least="4"`:                             true,
		`field="cell_voltage[2]" below="9"`:                                 false,
		`field="location" equals="{side}"`:                                  true,
		`field="location" not_equals="left"`:                                false,
	} {
		r := newRig(t)
		publish := nodetest.Publisher(r, msgs.BatteryStateMsg, "battery", ros.SensorQoS)
		r.Load(checkBattery + test + ` message.percentage="{charge}"/>`)
		nodetest.Set(r, "low", 0.2)
		nodetest.Set(r, "side", "left")
		publish(state)
		assert.Equal(t, bt.StatusOf(want), r.Tick(), test)
		assert.InDelta(t, 0.2, nodetest.Get[float64](r, "charge"), 1e-6)
		assert.Zero(t, testing.AllocsPerRun(10, func() { r.Tick() }), test)
	}
}

func TestCheckTopicHearsEveryKindOfPublisher(t *testing.T) {
	for _, qos := range []ros.QoS{ros.LatchedQoS, ros.DefaultQoS, ros.SensorQoS, {Depth: 1, Latched: true, BestEffort: true}} {
		r := newRig(t)
		publish := nodetest.Publisher(r, msgs.BoolMsg, "door", qos)
		r.Load(`<CheckTopic type="std_msgs/Bool" topic="door"/>`)
		for _, open := range []bool{true, false, true} {
			publish(msgs.Bool{Data: open})
			assert.Equal(t, bt.StatusOf(open), r.Tick(), qos)
		}
	}
}

func TestALatchedMessageIsWaitedFor(t *testing.T) {
	r := newRig(t)
	r.Bus.DiscoveryDelay = 300 * time.Millisecond
	nodetest.Publisher(r, msgs.BoolMsg, "stop", ros.LatchedQoS)(msgs.Bool{Data: true})
	r.Load(`<CheckTopic type="std_msgs/Bool" topic="stop"/>`)
	assert.Equal(t, bt.Success, r.Run(time.Second))
}

func TestSilenceAndAgeFailWithAReason(t *testing.T) {
	r := newRig(t)
	publish := nodetest.Publisher(r, msgs.BatteryStateMsg, "battery", ros.DefaultQoS)
	r.Load(checkBattery + `max_age="2" field="percentage" above="0.5"/>`)
	assert.Equal(t, bt.Failure, r.Run(2*time.Second))
	assert.Equal(t, "CheckTopic (/battery) failed: no sensor_msgs/msg/BatteryState has arrived", r.Reason())

	publish(msgs.BatteryState{Percentage: 0.25})
	assert.Equal(t, bt.Failure, r.Tick())
	assert.Contains(t, r.Reason(), "percentage is 0.25, but must be above 0.5")

	publish(msgs.BatteryState{Percentage: 1})
	assert.Equal(t, bt.Success, r.Tick())
	publish(msgs.BatteryState{Percentage: 1})
	r.Idle(0) // as an idle navigator does
	r.Advance(3 * time.Second)
	assert.Equal(t, bt.Failure, r.Tick())
	assert.Contains(t, r.Reason(), "the last message is 3.0 s old")
}

func TestPublishWaitsForDiscoveryAndStamps(t *testing.T) {
	r := newRig(t)
	r.Bus.DiscoveryDelay = 300 * time.Millisecond
	var heard []msgs.Header
	_, err := ros.Subscribe(r.Peer, msgs.PathMsg, "plan", ros.DefaultQoS, ros.Prompt, func(path *msgs.Path) {
		assert.Len(t, path.Poses, 3)
		heard = append(heard, path.Header)
	})
	require.NoError(t, err)
	r.Load(`<Publish type="nav_msgs/Path" topic="plan" message="{path}" message.header.stamp="now"/>`)
	nodetest.Set(r, "path", &msgs.Path{Header: msgs.Header{FrameID: "map"}, Poses: make([]msgs.PoseStamped, 3)})
	assert.Equal(t, bt.Success, r.Run(time.Second))
	sent := r.Peer.Now()
	r.Advance(moment)
	require.Len(t, heard, 1)
	assert.Equal(t, "map", heard[0].FrameID)
	assert.Less(t, heard[0].Stamp.Sub(sent).Abs(), time.Microsecond)
}

func TestALatchedPublishReachesALateSubscriber(t *testing.T) {
	r := newRig(t)
	r.Load(`<Publish type="std_msgs/String" topic="say" message.data="hello" latched="true"/>`)
	assert.Equal(t, bt.Success, r.Tick())
	r.Load(`<CheckTopic type="std_msgs/String" topic="say" field="data" equals="hello"/>`)
	assert.Equal(t, bt.Success, r.Run(moment))
}
