package cli

import (
	"log/slog"

	"btnav/internal/lifecycle"
	"btnav/internal/monitor"
	"btnav/internal/plugins"
	"btnav/internal/rosargs"
	"btnav/navigator"
	"btnav/ros"
	"btnav/ros/membus"
)

// offlineNavigator returns a configured navigator that is alone on a bus that never runs. ROS
// arguments apply to it too, so that it can be given a robot's namespace.
func (app *App) offlineNavigator(paramsFiles []string, log *slog.Logger) (*navigator.Navigator, error) {
	distros, err := app.findDistros()
	if err != nil {
		return nil, err
	}
	rosArgs := []string{"--ros-args"}
	for _, file := range paramsFiles {
		rosArgs = append(rosArgs, "--params-file", file)
	}
	args, err := rosargs.Parse(append(append(rosArgs, "--"), app.rosArgs...), navigator.NodeName)
	if err != nil {
		return nil, err
	}
	args.Identity.Distro = distros.nav2
	node, err := ros.NewNode(membus.New().Dial, ros.Config{Identity: args.Identity, Remaps: args.Remaps, Log: log})
	if err != nil {
		return nil, err
	}
	nav, err := navigator.New(node, navigator.Config{Params: &args.Params, Registry: app.Nodes, PluginHost: plugins.Installed})
	if err != nil {
		return nil, err
	}
	if _, err := monitor.Attach(nav, monitor.Options{Offline: true}); err != nil {
		return nil, err
	}
	nav.Lifecycle.Trigger(lifecycle.Configure, func(outcome error) { err = outcome })
	return nav, err
}
