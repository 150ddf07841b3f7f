package scenario

import (
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros/params"
)

// keyMemory keeps the persistent keys from one navigator of a rig to the next, and touches no file.
type keyMemory struct{ data []byte }

func (m *keyMemory) Load() ([]byte, bool, error) { return m.data, m.data != nil, nil }

func (m *keyMemory) Save(data []byte) error {
	m.data = data
	return nil
}

func (*keyMemory) String() string { return "the scenario's memory" }

// setKeys acts as a dispatcher. The values are written as parameters are.
func (c *client) setKeys(e *Event) error {
	var mapping yaml.Node
	var sources params.Sources
	if err := yaml.Unmarshal([]byte(e.Data), &mapping); err != nil {
		return err
	}
	if err := sources.AddMapping("data", &mapping); err != nil {
		return err
	}
	var request msgs.SetParametersAtomicallyRequest
	values := sources.For("/" + navigator.NodeName)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		request.Parameters = append(request.Parameters, msgs.Parameter{Name: key, Value: values[key].ParameterValue})
	}
	c.unanswered++
	_, err := c.keySetter.Call(&request, func(answer *msgs.SetParametersAtomicallyResponse, err error) {
		c.unanswered--
		if err == nil && !answer.Result.Successful {
			c.node.Log.Warn(doSetBlackboard + " was refused: " + answer.Result.Reason)
		}
	})
	return err
}
