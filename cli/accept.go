package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"btnav/internal/testrig/acceptance"
	"btnav/msgs"
)

func init() { commands = append(commands, (*App).acceptCommand) }

func (app *App) acceptCommand() *cobra.Command {
	course := acceptance.Sandbox
	command := &cobra.Command{
		Use:   "accept [CHECK…]",
		Short: "Run the acceptance checks against a live stack; the robot will move",
		Long: "Drive a live robot through these checks, or those named: " + strings.Join(acceptance.Checks(), ", ") + ".\n" +
			"  goal          drives the course; passes if it succeeds and stops there\n" +
			"  swap          selects the second planner and controller after 0.8 m; passes if the spacing of poses\n" +
			"                changes and the top speed falls, each by a fifth, and the robot arrives\n" +
			"  loss          turns AMCL's tf_broadcast off after 0.8 m, then on; passes if the robot stops, moves\n" +
			"                0.15 m unlocalized, and arrives\n" +
			"  carry         has Gazebo put the robot down elsewhere after 0.8 m, and runs only when named; passes\n" +
			"                if the localizer is put right and the robot arrives, by odometry from that place too\n" +
			"  unreachable   sends a goal beyond the walls; passes if it recovers at least once, aborts and stops\n" +
			"The course's ends must be 3 m apart or more. However the run ends, it cancels its goal and restores\n" +
			"localization and the first plugins.\n" +
			"The defaults are those of the Gazebo simulation. The exit status is 0 if all passed, and 1 if not.",
		ValidArgs: acceptance.Checks(),
		RunE: func(command *cobra.Command, names []string) error {
			if len(names) == 0 {
				names = slices.DeleteFunc(acceptance.Checks(), func(name string) bool { return name == acceptance.Carry })
			}
			return app.accept(command.Context(), course, names)
		},
	}
	flags := command.Flags()
	flags.Var(pointFlag{&course.Ends[0]}, "from", "one end of the drives")
	flags.Var(pointFlag{&course.Ends[1]}, "to", "the other end")
	flags.Var(pointFlag{&course.Unreachable}, "unreachable", "a place with no way to it")
	flags.Var(pointFlag{&course.CarryTo}, "carry-to", "where Gazebo puts the robot down")
	flags.StringVar(&course.SetPose, "set-pose", course.SetPose, "the bridged Gazebo service that moves a model")
	flags.StringVar(&course.Model, "model", course.Model, "the robot's name in Gazebo")
	flags.Float64Var(&course.Tolerance, "tolerance", course.Tolerance, "how many metres from an end count as arrived")
	flags.Var(pairFlag{&course.Planners}, "planners", "the usual planner, and one that spaces its poses differently")
	flags.Var(pairFlag{&course.Controllers}, "controllers", "the usual controller, and a slower one")
	flags.StringVar(&course.Localizer, "localizer", course.Localizer, "the node whose parameter tf_broadcast stops localization")
	flags.IntVar(&course.MostRecoveries, "recoveries", course.MostRecoveries, "the most recoveries before giving up")
	flags.StringVar(&course.GlobalFrame, "frame", course.GlobalFrame, "the frame that the places are in")
	flags.StringVar(&course.BaseFrame, "base-frame", course.BaseFrame, "the robot's frame")
	flags.StringVar(&course.OdomTopic, "odom-topic", course.OdomTopic, "the robot's odometry, whose stamps are the run's clock")
	flags.DurationVar(&course.Within, "within", course.Within, "how long any step may take, in the robot's time")
	flags.DurationVar(&course.Patience, "wait", course.Patience, "how long the stack may be silent, in real time")
	return command
}

func (app *App) accept(ctx context.Context, course acceptance.Course, names []string) error {
	if err := course.Validate(names); err != nil {
		return err
	}
	node, err := app.joinNetwork("navigator_accept")
	if err != nil {
		return err
	}
	defer node.Close()
	if passed, err := acceptance.Run(ctx, node.Node, course, names, app.Stdout); !passed {
		return failure{err}
	}
	return nil
}

type pairFlag struct{ pair *[2]string }

func (f pairFlag) Type() string   { return "A,B" }
func (f pairFlag) String() string { return strings.Join(f.pair[:], ",") }

func (f pairFlag) Set(text string) error {
	first, second, _ := strings.Cut(text, ",")
	if *f.pair = [2]string{strings.TrimSpace(first), strings.TrimSpace(second)}; f.pair[0] == "" || f.pair[1] == "" || strings.Contains(second, ",") {
		return errors.New("it takes two values with a comma between them")
	}
	return nil
}

type pointFlag struct{ point *msgs.Point }

func (f pointFlag) Type() string   { return "X,Y" }
func (f pointFlag) String() string { return fmt.Sprintf("%g,%g", f.point.X, f.point.Y) }

func (f pointFlag) Set(text string) error {
	var pair [2]string
	if err := (pairFlag{&pair}).Set(text); err != nil {
		return err
	}
	for i, coordinate := range []*float64{&f.point.X, &f.point.Y} {
		number, err := strconv.ParseFloat(pair[i], 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return fmt.Errorf("%q is not a number", pair[i])
		}
		*coordinate = number
	}
	return nil
}
