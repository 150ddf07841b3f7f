package navigator

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

// oneTypePerTopic refuses what Fast DDS does.
type oneTypePerTopic struct {
	ros.Simulated
	types map[string][]string // of each open reader
}

type typedReader struct {
	ros.Reader
	release func()
}

func (r typedReader) Close() error {
	r.release()
	return r.Reader.Close()
}

func (t oneTypePerTopic) NewReader(topic ros.Endpoint, delivery ros.Delivery, receive func([]byte)) (ros.Reader, error) {
	if held := t.types[topic.Name]; len(held) > 0 && held[0] != topic.Type {
		return nil, errors.New("the topic has another type")
	}
	t.types[topic.Name] = append(t.types[topic.Name], topic.Type)
	reader, err := t.Simulated.NewReader(topic, delivery, receive)
	return typedReader{reader, func() { t.types[topic.Name] = t.types[topic.Name][1:] }}, err
}

func TestSurvivalHearsEitherSensorWhereATopicHasOneType(t *testing.T) {
	r := newRig(t, section())
	node, err := ros.NewNode(func(identity ros.Identity) (ros.Transport, error) {
		transport, err := r.bus.Dial(identity)
		return oneTypePerTopic{transport.(ros.Simulated), map[string][]string{}}, err
	}, ros.Config{Identity: ros.Identity{Name: "strict", Distro: msgs.Jazzy}})
	require.NoError(t, err)
	var sources params.Sources
	require.NoError(t, sources.AddYAML("params.yaml", []byte("strict: {ros__parameters: {survival_sensor_topic: cloud}}")))
	r.nav, err = New(node, Config{Params: &sources})
	require.NoError(t, err)
	r.activate()

	clouds, err := ros.NewPublisher(r.user, msgs.PointCloud2Msg, "cloud", ros.SensorQoS)
	require.NoError(t, err)
	r.user.NewTimer(func() { clouds.Publish(&msgs.PointCloud2{Header: msgs.Header{Stamp: r.user.Now()}}) }).Every(100 * time.Millisecond)
	r.send("")
	r.robot.SetLocalized(false)
	r.bus.Run(8 * time.Second)
	require.NotEmpty(t, r.callsTo("drive_on_heading", 0))

	// The scan witness already holds this topic as a laser scan.
	r.robot.SetLocalized(true)
	setter, err := ros.NewClient(r.user, msgs.SetParametersSrv, "strict/set_parameters")
	require.NoError(t, err)
	r.bus.Run(time.Minute)
	scan := msgs.Parameter{Name: "survival_sensor_topic", Value: msgs.ParameterValue{Type: msgs.ParameterString, StringValue: "scan"}}
	_, err = setter.Call(&msgs.SetParametersRequest{Parameters: []msgs.Parameter{scan}}, func(response *msgs.SetParametersResponse, err error) {
		require.NoError(t, err)
		require.True(t, response.Results[0].Successful)
	})
	require.NoError(t, err)
	r.robot.SetLocalized(false)
	r.bus.Run(3 * time.Second)
	before := len(r.callsTo("drive_on_heading", 0))
	r.send("")
	r.bus.Run(10 * time.Second)
	require.Greater(t, len(r.callsTo("drive_on_heading", 0)), before)
}
