package navigator

import (
	"errors"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/endpoints"
	"btnav/internal/plugins"
	"btnav/ros/params"
)

// cppPlugins are the libraries of plugin_lib_names that are not Nav2's own.
type cppPlugins struct {
	launch  plugins.Launcher
	sources *params.Sources
	timeout *params.Param[float64]
	// host is nil if there are none, and trouble says which could not be loaded.
	host    *plugins.Host
	trouble error
	// without is the registry before their nodes were added.
	without *bt.Registry
}

func (nav *Navigator) declarePlugins(launch plugins.Launcher, sources *params.Sources) {
	if launch == nil {
		launch = func(bool) (plugins.Conn, error) {
			return nil, errors.New("a simulated run has no ROS network for C++ plugins")
		}
	}
	nav.plugins = cppPlugins{launch: launch, sources: sources, timeout: params.Declare(nav.store, "plugin_timeout", 10.0,
		"Seconds that a C++ plugin may block before it counts as hung", params.AtLeast(0.1))}
}

// describePlugins adds their nodes to the registry. A library that cannot be loaded is an error
// only for a tree that needs it.
func (nav *Navigator) describePlugins() error {
	p := &nav.plugins
	listed, _ := nav.store.Lookup("plugin_lib_names")
	libraries := plugins.UsersLibraries(listed.StringArrayValue)
	if p.host, p.trouble, p.without = nil, nil, nil; len(libraries) == 0 {
		return nil
	}
	config := plugins.Config{
		Launch: p.launch, Env: nav.env, Core: &nav.host.Core, Sources: p.sources,
		Behaviors: nav.robot.Behavior.List("behavior_plugins"), Globals: nav.params.globalKeys(),
		Timeout: func() time.Duration { return kit.Seconds(p.timeout.Get()) },
		Goal: func() bt.Origin {
			if nav.running == nil {
				return 0
			}
			return nav.env.Goal()
		},
	}
	if config.Catalog, p.trouble = plugins.Describe(p.launch, libraries, config.Timeout()+plugins.StartAllowance); p.trouble != nil {
		nav.node.Log.Warn("plugin_lib_names: " + p.trouble.Error())
	}
	p.host, p.without = plugins.New(config), nav.registry
	nav.registry = p.host.Register(nav.registry)
	_, err := endpoints.Share(nav.host.Endpoints, "plugins", func() (*plugins.Host, error) { return p.host, nil })
	return err
}

// tellPlugins follows the load of a tree that will run.
func (nav *Navigator) tellPlugins(loaded *loadedTree) {
	if nav.plugins.host == nil {
		return
	}
	var kept []*bt.Tree
	for _, m := range nav.kinds {
		for _, tree := range m.trees {
			kept = append(kept, tree.Tree)
		}
	}
	if nav.running != nil {
		kept = append(kept, nav.running.tree.Tree)
	}
	nav.plugins.host.Loaded(loaded.Tree, kept)
}

func (p *cppPlugins) closing() bool { return p.host != nil && p.host.Closing() }

// advice follows the names of the nodes that a tree lacks.
func (p *cppPlugins) advice() string {
	if p.trouble == nil {
		return "For a node of a C++ plugin, list its library in plugin_lib_names; or else declare such a node in a file, or write it in Go"
	}
	return "Of plugin_lib_names, " + p.trouble.Error() +
		". To do without a plugin, give its node a script under a scenario's stand_ins, or declare it in a file of node_files"
}
