package navigator

import (
	"fmt"

	"btnav/btnodes/kit"
	"btnav/internal/lifecycle"
	"btnav/msgs"
	"btnav/ros"
)

func (nav *Navigator) configure() error {
	if err := nav.store.Err(); err != nil {
		return err
	}
	for _, warning := range parameterWarnings(nav.store) {
		nav.node.Log.Warn(warning)
	}
	if err := nav.declareNodes(); err != nil {
		return err
	}
	nav.settings = nav.store.Version()
	if err := nav.host.Open(nav.params.settings()); err != nil {
		return err
	}
	nav.endpoints.Add(nav.host, nil)
	if err := nav.describePlugins(); err != nil {
		nav.endpoints.Close()
		return err
	}
	ros.Into(&nav.endpoints, &nav.bond)(lifecycle.NewBond(nav.node))
	ros.Into(&nav.endpoints, &nav.treeLog.publisher)(ros.NewPublisher(nav.node, msgs.BehaviorTreeLogMsg, "behavior_tree_log", ros.DefaultQoS))
	nav.openActions()
	nav.serveStandalone()
	nav.userKeys.configure()
	nav.watchServerParameters()
	nav.endpoints.Add(newDistroCheck(nav.node))
	if err := nav.endpoints.Check(); err != nil {
		nav.kinds = nil
		return err
	}
	nav.pause.countedTo = nav.env.Localization.Now()
	nav.listeningSince = nav.node.Steady()
	nav.idle.Every(idlePeriod)
	nav.node.Log.Info("Using " + nav.params.describe())
	nav.emit(Event{Kind: Configured})
	return nil
}

// activate loads the default trees. It waits for no server: a node whose server is still missing
// when it is needed fails then.
func (nav *Navigator) activate(done func(error)) {
	nav.listeningSince = nav.node.Steady() // discovery may take as long again
	var loadFrom func(missions []*goalKind)
	loadFrom = func(missions []*goalKind) {
		if len(missions) == 0 {
			nav.active = true
			if period := kit.Seconds(nav.params.bondPeriod.Get()); period > 0 {
				nav.bond.Form(period)
			}
			nav.reportMissingServers()
			nav.autostartMission()
			done(nil)
			return
		}
		m := missions[0]
		nav.load(m, m.defaultTree.Get(), func(tree *loadedTree, err error) {
			if err != nil {
				done(err)
				return
			}
			nav.node.Log.Info(fmt.Sprintf("%s runs %s by default", m.name, tree.title))
			loadFrom(missions[1:])
		})
	}
	loadFrom(nav.kinds)
}

// reportMissingServers gives discovery its time first.
func (nav *Navigator) reportMissingServers() {
	nav.node.NewTimer(func() {
		if missing := nav.host.MissingServers(); nav.active && missing != "" {
			nav.node.Log.Warn(missing)
		}
	}).After(nav.env.ServerTimeout)
}

func (nav *Navigator) deactivate(done func(error)) {
	nav.active = false
	nav.standalone.stopWaiting()
	outcome := Outcome{Status: ros.GoalAborted, Error: "the navigator was deactivated"}
	nav.unpark(outcome)
	if nav.running != nil {
		nav.stop(outcome)
	}
	nav.host.Supervisor.WhenSettled(nav.env.ServerTimeout, func(string) {
		nav.bond.Break()
		done(nil)
	})
}

func (nav *Navigator) cleanup() {
	nav.emit(Event{Kind: CleanedUp})
	nav.idle.Stop()
	nav.lookAgain.Stop()
	nav.endpoints.Close()
	nav.kinds = nil
}

// applySettings brings in changed parameters, between goals.
func (nav *Navigator) applySettings() {
	if version := nav.store.Version(); version != nav.settings {
		nav.settings = version
		nav.host.Configure(nav.params.settings())
		nav.node.Log.Info("Using " + nav.params.describe())
	}
}
