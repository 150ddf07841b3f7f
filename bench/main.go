//go:build dds

// Command bench measures navigators from outside, over Cyclone DDS on loopback, against stand-in
// servers that answer at once. See docs/performance.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/dds"
	"btnav/ros/transporttest"
)

// options are the command's flags.
type options struct {
	distro, tree  string
	ownTrees      map[string]string
	rounds, goals int
	window        time.Duration
	load          load
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := newCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	var o options
	command := &cobra.Command{
		Use:   "bench [flags] NAME=COMMAND…",
		Short: "Measure navigators against each other",
		Long: "Starts each navigator in turn, round after round, and prints medians, ranges and ratios to the first.\n" +
			"COMMAND is a shell command that becomes the node bt_navigator itself, so not `ros2 run`; ROS arguments are added to it.",
		Args:         cobra.MinimumNArgs(1),
		SilenceUsage: true,
		RunE: func(command *cobra.Command, args []string) error {
			return run(command.Context(), o, args, command.OutOrStdout(), command.ErrOrStderr())
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.distro, "distro", cmp.Or(os.Getenv("ROS_DISTRO"), "humble"), "the message layouts")
	flags.StringVar(&o.tree, "tree", "", "the tree that all run, which must succeed when the controller does; without it only their own trees are measured")
	flags.StringToStringVar(&o.ownTrees, "own-tree", nil, "NAME=FILE: a navigator's own tree, if not its default")
	flags.IntVar(&o.rounds, "rounds", 5, "how often each navigator is started")
	flags.IntVar(&o.goals, "goals", 100, "goals in each round for the delays; half are cancelled")
	flags.DurationVar(&o.window, "window", 4*time.Second, "how long each CPU reading lasts")
	flags.IntVar(&o.load.poses, "poses", 400, "poses in a path")
	flags.IntVar(&o.load.waypoints, "waypoints", 0, "drive through this many poses, in place of to one")
	flags.IntVar(&o.load.frames, "frames", 3, "frames on /tf")
	flags.IntVar(&o.load.tfRate, "tf-rate", 50, "messages a second on /tf, besides the localizer's 10")
	flags.IntVar(&o.load.rays, "rays", 360, "rays in a scan")
	flags.StringVar(&o.load.mapFile, "map", "", "a map_server YAML file, if not the built-in warehouse")
	return command
}

func (o *options) contenders(args []string) ([]*contender, error) {
	if o.rounds < 1 || o.goals < 0 || o.window <= 0 || o.load.poses < 2 || o.load.rays < 2 || o.load.waypoints < 0 || o.load.frames < 3 || o.load.tfRate < 1 || o.load.tfRate > 1e5 {
		return nil, errors.New("it takes at least 1 round, a window, 2 poses, 2 rays and 3 frames, at 1 to 100,000 Hz, and no count is negative")
	}
	var all []*contender
	named := map[string]bool{}
	for _, arg := range args {
		name, command, _ := strings.Cut(arg, "=")
		if name == "" || command == "" {
			return nil, fmt.Errorf("%q is not NAME=COMMAND", arg)
		}
		named[name] = true
		all = append(all, &contender{name: name, command: command, ownTree: o.ownTrees[name]})
	}
	for name := range o.ownTrees {
		if !named[name] {
			return nil, fmt.Errorf("--own-tree: no navigator is named %q", name)
		}
	}
	return all, nil
}

func run(ctx context.Context, o options, args []string, report, progress io.Writer) error {
	contenders, err := o.contenders(args)
	if err != nil {
		return err
	}
	distro, err := msgs.ParseDistro(o.distro)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "btnav-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	// Goals and transforms made up here must never reach a robot.
	setenv := func(name, value string) { _ = os.Setenv(name, value) } // the names are valid
	if err := transporttest.Confine(scratch, setenv); err != nil {
		return err
	}
	setenv("RMW_IMPLEMENTATION", "rmw_cyclonedds_cpp")
	setenv("ROS_DISTRO", distro.String())
	setenv("ROS_LOG_DIR", scratch)

	node, err := ros.NewNode(dds.Dial, ros.Config{Identity: ros.Identity{Name: "bench", Distro: distro}})
	if err != nil {
		return err
	}
	defer node.Close()
	r, err := newRig(ctx, node, o, filepath.Join(scratch, "navigator.log"))
	if err != nil {
		return err
	}
	for round := range o.rounds {
		fmt.Fprintf(progress, "round %d of %d\n", round+1, o.rounds)
		for i := range contenders {
			c := contenders[(round+i)%len(contenders)]
			if err := r.measure(c); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
	}
	return printTable(report, contenders)
}
