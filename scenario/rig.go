package scenario

import (
	"cmp"
	"log/slog"

	"btnav/bt"
	"btnav/internal/plugins"
	"btnav/navigator"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/sim"
)

// Rig is a scenario's navigator and robot on one bus, and nothing else: no client, no events and
// no judge. A World stands on one, and so may a test that brings its own of those.
type Rig struct {
	Bus       *membus.Bus
	Sim       *sim.Sim
	Navigator *navigator.Navigator
	// Node is the navigator's.
	Node *ros.Node

	scenario *Scenario
	options  RigOptions
	keys     keyMemory
}

// RigOptions adapts a rig to a test. The zero value will do.
type RigOptions struct {
	// Bus, if set, is used in place of a new one.
	Bus *membus.Bus
	// Registry has the nodes that trees may use; nil means the stock ones.
	Registry *bt.Registry
	// Replace may give a stand-in for any node, as in bt.Options.
	Replace func(id, name string) bt.Behavior
	// Log, if set, takes the log of every node of the rig.
	Log slog.Handler
	// Autostart has each navigator configure and activate itself.
	Autostart bool
	// PluginHost, if set, stands in for the process that runs C++ plugins.
	PluginHost plugins.Launcher
	// Wrap, if set, stands between each navigator and the bus.
	Wrap func(ros.Transport) ros.Transport
	// Attach, if set, is given each navigator before it first runs.
	Attach func(*navigator.Navigator) error
	// Robot, if set, has the last word on the simulator, and is given the node that it will run on.
	Robot func(*ros.Node, *sim.Config)
}

// NewRig builds what a scenario describes, and lets no time pass.
func NewRig(s *Scenario, options RigOptions) (*Rig, error) {
	r := &Rig{Bus: options.Bus, scenario: s, options: options}
	if r.Bus == nil {
		r.Bus = membus.New()
	}
	if err := r.StartNavigator(); err != nil {
		return nil, err
	}
	node, err := r.NewNode("sim")
	if err != nil {
		return nil, err
	}
	config := r.simConfig()
	if options.Robot != nil {
		options.Robot(node, &config)
	}
	if r.Sim, err = sim.New(node, config); err != nil {
		return nil, err
	}
	return r, nil
}

// NewNode puts one more node on the bus.
func (r *Rig) NewNode(name string) (*ros.Node, error) { return r.newNode(name, r.Bus.Dial) }

func (r *Rig) newNode(name string, dial ros.Dialer) (*ros.Node, error) {
	config := ros.Config{Identity: ros.Identity{Name: name, Distro: r.scenario.Distro}}
	if r.options.Log != nil {
		config.Log = slog.New(r.options.Log)
	}
	return ros.NewNode(dial, config)
}

// StartNavigator starts a navigator in the place of one that has been killed or closed.
func (r *Rig) StartNavigator() error {
	node, err := r.newNode(navigator.NodeName, func(id ros.Identity) (ros.Transport, error) {
		transport, err := r.Bus.Dial(id)
		if r.options.Wrap != nil {
			transport = r.options.Wrap(transport)
		}
		return transport, err
	})
	if err != nil {
		return err
	}
	nav, err := navigator.New(node, navigator.Config{
		Params: &r.scenario.Params, Registry: r.options.Registry, Replace: r.options.Replace, Autostart: r.options.Autostart,
		PluginHost: r.options.PluginHost, KeyStore: &r.keys,
	})
	if err != nil {
		return err
	}
	if r.Node, r.Navigator = node, nav; r.options.Attach != nil {
		return r.options.Attach(nav)
	}
	return nil
}

// simConfig gives the robot the frames and topics that the navigator's parameters expect.
func (r *Rig) simConfig() sim.Config {
	text := func(name string) string {
		value, _ := r.Navigator.Env().Params.Lookup(name)
		text, _ := value.Str()
		return text
	}
	s := r.scenario
	return sim.Config{
		Map: s.Map, World: s.World, Start: s.Start, Traits: s.Traits, Params: *cmp.Or(s.ServerParams, &s.Params),
		Scripts: s.Servers, Localizer: s.Localizer, Unlocalized: s.Unlocalized, ClockOffset: s.ClockOffset,
		Frames:    sim.Frames{Global: text("global_frame"), Local: text("local_frame"), Base: text("robot_base_frame")},
		ScanTopic: text("survival_sensor_topic"), OdomTopic: text("odom_topic"),
	}
}
