package plugins_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/internal/lifecycle"
	"btnav/internal/plugins"
	"btnav/internal/sharedtest"
	"btnav/ros/params"
)

func TestNav2sOwnLibrariesStartNoHost(t *testing.T) {
	r := newRig(t, nil, `plugin_lib_names:=[nav2_spin_action_bt_node, nav2_path_expiring_timer_condition, ""]`)
	r.succeeds(r.send(drive))
	assert.Contains(t, r.fails(r.send(`<Mine/>`)), "list its library in plugin_lib_names")
	assert.Zero(t, r.Described)
	assert.Empty(t, r.Hosts)
}

func TestNav2sParameterFileListsOnlyItsOwnLibraries(t *testing.T) {
	var sources params.Sources
	require.NoError(t, sources.AddFile(sharedtest.Path(t, "nav2/humble/nav2_params.yaml")))
	listed := sources.For("/bt_navigator")["plugin_lib_names"].StringArrayValue
	require.Greater(t, len(listed), 40)
	assert.Equal(t, []string{"nav2_escape_action_bt_node"}, plugins.UsersLibraries(append(listed, "nav2_escape_action_bt_node")))
}

func TestTheHostRunsFromTheFirstTreeThatNeedsItUntilCleanup(t *testing.T) {
	halted := false
	r := newRig(t, []plugin{{ID: "Mine", Tick: func(*instance) bt.Status { return bt.Running }, Halt: func(i *instance) {
		i.Sleep(time.Second)
		halted = true
	}}}, "my_gain:=2.5")
	r.succeeds(r.send(drive))
	require.Empty(t, r.Hosts)

	r.send(`<Mine/>`)
	r.Bus.Run(time.Second)
	require.Len(t, r.Hosts, 1)
	host := r.Hosts[0]
	assert.Contains(t, host.Arguments, "use_sim_time:=false")
	assert.Equal(t, 2.5, host.Parameters["my_gain"].DoubleValue)
	assert.Equal(t, "base_link", host.Parameters["robot_base_frame"].StringValue)
	assert.NotContains(t, host.Parameters, "goal_reached_tol", "a plugin may declare what stock does not")

	r.Navigator.Lifecycle.Shutdown(nil)
	r.until(func() bool { return r.Navigator.Lifecycle.State() == lifecycle.Finalized && r.Navigator.Stopped() })
	assert.True(t, halted)
	assert.EqualError(t, host.Ended, "hung up")
}

func TestTreesThatAreNoLongerKeptAreDestroyed(t *testing.T) {
	r := newRig(t, []plugin{condition("Mine", always)}, "always_reload_bt_xml:=true")
	tree := treeFile(t, `<Mine/>`)
	for range 3 {
		r.succeeds(r.sendTo(5, tree))
	}
	assert.Len(t, r.Hosts[0].Trees, 1)
}

func TestPortsAreKnownWithoutRunningAnything(t *testing.T) {
	mine := plugin{ID: "Mine", Kind: bt.Decorator, Ports: []bt.PortModel{
		{Name: "speed", Type: "double", Default: "0.5", Help: "How fast"}, port("route", bt.Output, "nav_msgs::msg::Path"),
	}}
	r := newRig(t, []plugin{mine})
	model, _ := r.Navigator.Registry().Model("Mine")
	palette := string(bt.ModelsXML([]bt.Model{model}))
	assert.Contains(t, palette, `<Decorator ID="Mine">`)
	assert.Contains(t, palette, `<input_port name="speed" type="double" default="0.5">How fast`)

	for body, fault := range map[string]string{
		`<Mine sped="1"><AlwaysSuccess/></Mine>`:       `did you mean "speed"?`,
		`<Mine speed="fast"><AlwaysSuccess/></Mine>`:   `"fast" is no double`,
		`<Mine route="{goal}"><AlwaysSuccess/></Mine>`: "nav_msgs::msg::Path",
		`<Mine/>`: "needs exactly 1 child",
	} {
		_, err := r.Navigator.Check(treeFile(t, body))
		assert.ErrorContains(t, err, fault)
	}
	_, err := r.Navigator.Check(treeFile(t, `<Mine route="{path}">`+follow+`</Mine>`))
	assert.NoError(t, err)
	assert.Empty(t, r.Hosts)
}

func TestAKeyThatAPluginMayWriteWithoutAPortGetsNoWarning(t *testing.T) {
	r := newRig(t, []plugin{condition("Mine", always)})
	for first, warned := range map[string]bool{"AlwaysSuccess": true, "Mine": false} {
		checked, err := r.Navigator.Check(treeFile(t, `<Sequence><`+first+`/><Spin spin_dist="{turn}"/></Sequence>`))
		require.NoError(t, err)
		assert.Equal(t, warned, strings.Contains(fmt.Sprint(checked), "nothing writes that key"), first)
	}
}

func TestAPluginTakesThePlaceOfAStockNode(t *testing.T) {
	r := newRig(t, []plugin{{ID: "Spin", Tick: func(*instance) bt.Status { return bt.Success }}})
	r.succeeds(r.send(`<Spin/>`))
	assert.Empty(t, r.callsTo("spin"))
	assert.Contains(t, r.log.String(), "Spin of the plugin mine takes the place of the navigator's own")
	assert.Contains(t, r.log.String(), `this built-in tree uses no plugin's node, since one does not fit it`)
}

func TestALibraryThatCannotBeLoadedSpoilsOnlyTheTreesThatNeedIt(t *testing.T) {
	for library, fault := range map[string]string{
		"absent":    "absent cannot be loaded: libabsent.so is not in LD_LIBRARY_PATH",
		"explosive": "explosive cannot be loaded: the plugin host crashed (signal: aborted); if it was built for another distro",
	} {
		r := newRig(t, []plugin{condition("Mine", always)}, "plugin_lib_names:=["+library+", mine]")
		r.succeeds(r.send(`<Mine/>`))
		reason := r.fails(r.send(`<Theirs/>`))
		assert.Contains(t, reason, `unknown node "Theirs"`)
		assert.Contains(t, reason, fault)
	}
}

func TestAConstructorThatThrewIsTriedAgain(t *testing.T) {
	serverIsUp, created := false, 0
	mine := condition("Mine", always)
	mine.Create = func(*instance) {
		if !serverIsUp {
			panic("Action server dock not available")
		}
		created++
	}
	tree := treeFile(t, `<Mine/>`)
	r := newRig(t, []plugin{mine}, "default_nav_to_pose_bt_xml:="+tree)
	assert.Equal(t, "Mine failed: its plugin's constructor threw: Action server dock not available", r.fails(r.sendTo(5, "")))
	serverIsUp = true
	r.succeeds(r.sendTo(5, ""))
	r.succeeds(r.sendTo(5, ""))
	assert.Equal(t, 1, created)
	assert.Len(t, r.Hosts, 1)
}
