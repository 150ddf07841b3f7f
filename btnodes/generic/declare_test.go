package generic_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/btnodes/generic"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
	"btnav/ros"
)

func declare(t *testing.T, r *nodetest.Rig, text string) (err error) {
	file := filepath.Join(t.TempDir(), "nodes.yaml")
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	r.Nodes, err = generic.Declare(r.Nodes, msgs.Jazzy, file)
	return err
}

func TestADeclaredNodeHasItsOwnNameAndPorts(t *testing.T) {
	r := newRig(t)
	s := openShop(t, r)
	require.NoError(t, declare(t, r, `
nodes:
  - id: Fetch
    is: SendGoal
    with:
      type: shop_msgs/action/Fetch
      server_name: fetch
      goal.shelves: [top, bottom]
      goal.from:
        header: {frame_id: map}  # a comment
        pose:
          position: {x: 7}
    ports:
      - {name: type, for: goal.item, required: true}
      - {name: height, for: goal.height}
      - {name: wait, for: goal.patience, default: 3}
      - {name: path, for: result.way_back, default: "{path}"}
      - {name: code, for: error_code_id}
      - {name: tf_buffer, for: nothing}
`))
	assert.ErrorContains(t, r.TryLoad(`<Fetch/>`), `"type" is required`)
	assert.ErrorContains(t, r.TryLoad(`<Fetch type="tea" hight="1"/>`), `did you mean "height"?`)
	assert.ErrorContains(t, r.TryLoad(`<Fetch type="tea" wait="long"/>`), `Fetch: wait: field patience`)

	r.Load(`<Action ID="Fetch" type="tea" tf_buffer="{tf}" server_timeout="1000" code="{code}"/>`)
	r.Run(moment)
	for path, want := range map[string]string{"item": "tea", "height": "0.5", "patience.sec": "3", "shelves[1]": "bottom", "from.pose.position.x": "7"} {
		assert.Equal(t, want, s.asked(path), path)
	}
	s.finish(ros.GoalSucceeded, "{error_code: 5, way_back: {poses: [{}]}}")
	assert.Equal(t, bt.Failure, r.Run(moment))
	assert.Len(t, nodetest.Get[*msgs.Path](r, "path").Poses, 1)
	assert.Equal(t, 5, nodetest.Get[int](r, "code"))
}

func TestATreeNamesTheServerOfADeclaredNode(t *testing.T) {
	r := newRig(t)
	serveSwitch(r)
	require.NoError(t, declare(t, r, `
nodes:
  - id: Switch
    is: CallService
    with: {type: std_srvs/SetBool, request.data: true, server_timeout: 5000}
    ports: [{name: trigger_service, for: service_name, default: nobody}]
`))
	for _, element := range []string{`<Switch trigger_service="lamp"/>`, `<Switch service_name="lamp"/>`} {
		r.Load(element)
		assert.Equal(t, bt.Success, r.Run(moment), element)
	}
	r.Load(`<Switch/>`)
	assert.Equal(t, bt.Failure, r.Run(time.Minute))
	assert.Contains(t, r.Reason(), "(/nobody) failed: no server is running (waited 5s)")
}

func TestAFaultyDeclarationIsBlamedOnItsLine(t *testing.T) {
	const head = "nodes:\n- id: Lamp\n  is: CallService\n  with:\n    type: std_srvs/SetBool\n"
	const ports = head + "  ports:\n  - {name: lit, for: request.data}\n"
	for text, want := range map[string]string{
		"node: []":                                                   `:1: unknown key "node"; did you mean "nodes"?`,
		"nodes:\n- {id: A, with: {}}":                                `:2: the key "is" is missing`,
		"nodes:\n- {id: A, is: Call, with: {}}":                      `:2: "Call" is no generic node`,
		"nodes:\n- {id: A B, is: Publish, with: {}}":                 `:2: "A B" cannot be the name of a node`,
		"nodes:\n- {id: Spin, is: Publish, with: {}}":                `:2: there is a node Spin already`,
		"nodes:\n- {id: A, is: Publish, with: {}}":                   `:2: A: type is not given`,
		"nodes:\n- id: A\n  is: Publish\n  with:\n    type: a/B":     `:5: A: type: unknown type a/msg/B`,
		head + "    servce_name: x":                                  `:6: Lamp: unknown port "servce_name"; did you mean "service_name"?`,
		head + "    service_name: a b":                               `:6: Lamp: "a b" is not a ROS name`,
		head + "    request.data: 7":                                 `:6: Lamp: request.data: field data: "7" is neither`,
		head + "    request.data: {on}":                              `:6: Lamp: request.data: a blackboard key needs a port`,
		head + "    request.data:":                                   `:6: Lamp: request.data has no value`,
		head + "    server_timeout: soon":                            `:6: Lamp: server_timeout: "soon" is no uint32`,
		head + "    type: std_srvs/Empty":                            `:6: Lamp: type was already given on line 5`,
		ports + "  - {name: why, for: response.mesage}":              `:8: Lamp: port why: field mesage: `,
		ports + "  - {name: why, for: response.message, default: x}": `:8: Lamp: port why: an output needs a key`,
		ports + "  - {name: lit, for: nothing}":                      `:8: Lamp: the port lit is declared twice`,
		ports + "  - {name: lit2, for: request.data}":                `:8: Lamp: two ports are for request.data`,
		ports + "  - {name: name, for: nothing}":                     `:8: Lamp: "name" cannot be the name of a port`,
		ports + "  - {name: service_name, for: service_name}":        `:8: Lamp: every CallService has the port service_name`,
		ports + "  - {name: kind, for: type}":                        `:8: Lamp: the type cannot be a port`,
	} {
		assert.ErrorContains(t, declare(t, newRig(t), text), "nodes.yaml"+want, text)
	}
}
