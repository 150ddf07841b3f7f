package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"btnav/internal/monitor"
	"btnav/internal/plugins"
	"btnav/navigator"
)

// stopWithin is how long a signal may take to stop the robot; ros2 launch kills after 10 s.
const stopWithin = 8 * time.Second

// garbagePercent keeps the heap near 2 MiB, where Go's default lets it reach 4. Most of what it
// later grows by is the recorder's tape, which costs the collector nothing to keep.
const garbagePercent = 25

func init() { commands = append(commands, (*App).runCommand) }

func (app *App) runCommand() *cobra.Command {
	var autostart bool
	var mission string
	command := &cobra.Command{
		Use:   "run [--ros-args …]",
		Short: "Run the ROS 2 node",
		Long: "Run the lifecycle node bt_navigator. ROS arguments with no command mean run too.\n" +
			"On SIGINT or SIGTERM it stops the robot before it exits.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if mission != "" {
				app.rosArgs = append(app.rosArgs, "--ros-args", "-p", "mission_tree:="+strconv.Quote(mission))
			}
			return app.runNavigator(command.Context(), autostart)
		},
	}
	command.Flags().BoolVar(&autostart, "autostart", false, "configure and activate without a lifecycle manager")
	command.Flags().StringVar(&mission, "mission", "", "a tree to run by itself, which ~/start_mission starts (the parameter mission_tree)")
	return command
}

func (app *App) runNavigator(ctx context.Context, autostart bool) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(garbagePercent)
	}
	node, err := app.joinNetwork(navigator.NodeName)
	if err != nil {
		return err
	}
	defer node.Close()
	nav, err := navigator.New(node.Node, navigator.Config{Params: &node.args.Params, Registry: app.Nodes, Autostart: autostart, PluginHost: plugins.Installed})
	if err != nil {
		return err
	}
	observers, err := monitor.Attach(nav, monitor.Options{})
	if err != nil {
		return err
	}
	defer observers.Close()
	node.Log.Info(fmt.Sprintf("Started for ROS %s, with Nav2's messages of %s; a lifecycle manager or --autostart activates it", node.Core(), node.Distro))
	node.Spin(ctx)

	finalized := false
	nav.Lifecycle.Shutdown(func() { finalized = true })
	node.SpinUntil(stopWithin, func() bool { return finalized && nav.Stopped() })
	if !nav.Stopped() {
		return failure{errors.New("a server never confirmed that it stopped; the robot may still be moving")}
	}
	return nil
}
