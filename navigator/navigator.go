// Package navigator is the ROS node bt_navigator: it takes navigation goals and runs a behavior
// tree for each. Everything here runs on the node's one goroutine, and none of it waits.
package navigator

import (
	"cmp"
	"fmt"
	"time"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/btnodes/kit"
	"btnav/internal/endpoints"
	"btnav/internal/host"
	"btnav/internal/lifecycle"
	"btnav/internal/plugins"
	"btnav/ros"
	"btnav/ros/params"
)

// NodeName is the name that Nav2's lifecycle manager and parameter files expect.
const NodeName = "bt_navigator"

// idlePeriod is how often transforms are taken in while no tree is ticking.
const idlePeriod = 200 * time.Millisecond

// Config is what a navigator needs besides its ROS node.
type Config struct {
	// Params holds the whole parameter files: some defaults come from other servers' sections.
	Params *params.Sources
	// Registry has the nodes that trees may use; nil means btnodes.NewRegistry().
	Registry *bt.Registry
	// Replace may give a stand-in for any node of any tree, as in bt.Options.
	Replace func(id, name string) bt.Behavior
	// Autostart configures and activates without a lifecycle manager, as autostart_node does.
	Autostart bool
	// PluginHost starts the process that runs C++ plugins; with nil none is loaded.
	PluginHost plugins.Launcher
	// KeyStore, if set, keeps the persistent keys in place of their file.
	KeyStore KeyStore
}

// Navigator is the lifecycle node.
type Navigator struct {
	Lifecycle *lifecycle.Machine

	standIns func(id, name string) bt.Behavior

	node      *ros.Node
	store     *params.Store
	params    *parameters
	robot     Robot
	compiled  *bt.Registry // the nodes of the program
	registry  *bt.Registry // those, and the declared ones
	plugins   cppPlugins
	host      *host.Host
	env       *kit.Env
	observers []func(Event)
	userKeys  userKeys

	// Made by configure.
	endpoints      ros.Group
	bond           *lifecycle.Bond
	treeLog        treeLog
	kinds          []*goalKind
	standalone     standalone
	active         bool
	listeningSince time.Duration

	loop            loop
	idle, lookAgain *ros.Timer
	settings        uint64 // the store's version that env was configured from
	running         *run
	parked          *goal // accepted, and waiting for its tree to load
	loading         bool
	mode            Mode
	pause           pause
}

// New puts an unconfigured navigator on a node.
func New(node *ros.Node, config Config) (*Navigator, error) {
	sources := cmp.Or(config.Params, &params.Sources{})
	store, err := params.NewStore(node, sources.For(node.FullName()))
	if err != nil {
		return nil, err
	}
	nav := &Navigator{node: node, store: store, registry: config.Registry, standIns: config.Replace}
	if nav.registry == nil {
		nav.registry = btnodes.NewRegistry()
	}
	nav.compiled = nav.registry
	if warning := unmatchedSection(sources, node.Identity); warning != "" {
		node.Log.Warn(warning)
	}
	nav.robot = ReadRobot(sources, node.Namespace)
	nav.params = declareParameters(store, nav.robot)
	nav.declarePlugins(config.PluginHost, sources)
	nav.userKeys.init(nav, config.KeyStore)
	nav.loop.init(node, nav.tick)
	nav.host = host.New(node, store, nav.loop.wake)
	nav.env = nav.host.Env
	nav.host.Failures.Report = func(failure kit.Failure) { nav.emit(Event{Kind: NodeFailed, Failure: failure}) }
	nav.idle = node.NewTimer(func() {
		nav.host.Observe()
		nav.holdClocks()
		nav.emit(Event{Kind: Idled})
	})
	nav.lookAgain = node.NewTimer(func() {
		nav.host.Observe()
		nav.startParked()
	})
	nav.Lifecycle, err = lifecycle.New(node, lifecycle.Hooks{
		Configure:  func(done func(error)) { done(nav.configure()) },
		Activate:   nav.userKeys.activate,
		Deactivate: nav.userKeys.deactivate,
		Cleanup: func(done func(error)) {
			nav.cleanup()
			done(nil)
		},
	})
	if err != nil {
		return nil, err
	}
	node.OnPanic = nav.panicked
	if err := nav.servePause(); err != nil {
		return nil, err
	}
	if err := nav.host.Supervisor.ReclaimStockMotions(); err != nil {
		node.Log.Error(fmt.Sprintf("Cannot look for motion that an earlier navigator left running: %v", err))
	}
	if config.Autostart || nav.params.autostart.Get() {
		// Not yet, so that observers can attach first. The machine logs a failure.
		node.Post(func() { nav.Lifecycle.Start(nil) })
	}
	return nav, nil
}

// Env is what the trees' nodes see, for observers to read on the node's goroutine.
func (nav *Navigator) Env() *kit.Env { return nav.env }

// Stopped reports whether every motion that this navigator started has ended.
func (nav *Navigator) Stopped() bool {
	server, _ := nav.host.Supervisor.Moving()
	return server == "" && !nav.plugins.closing()
}

// Servers lists the servers of every tree loaded so far.
func (nav *Navigator) Servers() []endpoints.Server { return nav.host.Endpoints.Servers() }

// Recoveries counts those of the running goal, or else of the last.
func (nav *Navigator) Recoveries() int {
	count, _ := nav.host.Recoveries.Get()
	return count
}
