package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/sim"
)

type simOptions struct {
	sim.Config
	mapFile string
	start   []float64
	// stampedGiven is false when the distro is to decide on cmd_vel's type.
	stampedGiven bool
}

func init() { commands = append(commands, (*App).simCommand) }

func (app *App) simCommand() *cobra.Command {
	var options simOptions
	command := &cobra.Command{
		Use:   "sim [--ros-args …]",
		Short: "Put the simulated robot and its servers on the network",
		Long: "Run the simulated robot and stand-ins for Nav2's servers, for a navigator in another process.\n" +
			"A scenario event published as text on sim/event, such as {do: lose_localization}, takes effect at once.\n" +
			"Whoever can publish there controls the simulator.\n" +
			"The servers take their plugins and tolerances from a --params-file, as Nav2's do.\n" +
			"The true pose is on sim/true_pose. With --ros-args --log-level debug, each call to a server is logged.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			options.stampedGiven = command.Flags().Changed("stamped-cmd-vel")
			return app.runSim(command.Context(), options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.mapFile, "map", "", "a map_server YAML file (default: the built-in map)")
	flags.Float64SliceVar(&options.start, "start", nil, "X,Y or X,Y,YAW (default: 2,2 on the built-in map, 0,0 on another)")
	flags.StringVar((*string)(&options.Localizer), "localizer", string(sim.AMCL), "how map → odom is stamped: amcl, slam_toolbox or on_motion; none leaves it to another node")
	flags.BoolVar(&options.Unlocalized, "unlocalized", false, "start without localization")
	flags.BoolVar(&options.Inertia, "inertia", false, "limit the base's accelerations")
	flags.BoolVar(&options.Clock, "clock", false, "publish /clock, for nodes that have use_sim_time")
	flags.BoolVar(&options.BaseOnly, "base-only", false, "no servers: obey cmd_vel, for real Nav2 to drive")
	flags.BoolVar(&options.StampedCmdVel, "stamped-cmd-vel", false, "cmd_vel is a TwistStamped (default: from Kilted on)")
	return command
}

// placeRobot reads the map and the start.
func (o *simOptions) placeRobot() (err error) {
	if o.mapFile == "" {
		o.Map, o.Start = grid.Warehouse(), grid.WarehouseStart
	} else if o.Map, err = grid.Load(o.mapFile); err != nil {
		return err
	}
	switch len(o.start) {
	case 0:
	case 2, 3:
		o.start = append(o.start, 0)
		o.Start = grid.At(o.start[0], o.start[1], o.start[2])
	default:
		return errors.New("--start takes two or three numbers: X,Y[,YAW]")
	}
	return o.Map.CheckStart(o.Start)
}

func (app *App) runSim(ctx context.Context, options simOptions) error {
	if err := errors.Join(options.Localizer.Check(), options.placeRobot()); err != nil {
		return err
	}
	node, err := app.joinNetwork("sim")
	if err != nil {
		return err
	}
	defer node.Close()
	if !options.stampedGiven {
		options.StampedCmdVel = node.Distro >= msgs.Kilted
	}
	if node.Log.Enabled(ctx, slog.LevelDebug) {
		options.OnCall = func(call *sim.Call) { node.Log.Debug(fmt.Sprint(call.Server, " got ", call.Request)) }
	}
	options.Params = node.args.Params
	options.NoMap = options.BaseOnly // real Nav2 has its map_server
	robot, err := sim.New(node.Node, options.Config)
	if err != nil {
		return err
	}
	defer robot.Close()
	node.Log.Info(fmt.Sprintf("The robot is at %v, with %d of Nav2's servers for %s", robot.Pose(), len(robot.Servers()), node.Distro))
	node.Spin(ctx)
	return nil
}
