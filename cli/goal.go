package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"btnav/msgs"
	"btnav/ros"
)

const progressPeriod, retryPeriod = time.Second, 500 * time.Millisecond

type goalOptions struct {
	frame, tree string
	wait        time.Duration
}

func init() { commands = append(commands, (*App).goalCommand) }

func (app *App) goalCommand() *cobra.Command {
	var options goalOptions
	command := &cobra.Command{
		Use:   "goal X Y [YAW]",
		Short: "Send a goal and show its progress",
		Long:  "Send a NavigateToPose goal, in metres and radians. Ctrl-C cancels it.\nThe exit status is 0 if the goal was reached, and 1 if not.",
		// A negative coordinate would be taken for a flag.
		DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error {
			numbers, err := parseNumbersAndFlags(command, args)
			if errors.Is(err, pflag.ErrHelp) {
				return command.Help()
			} else if err != nil {
				return err
			}
			if len(numbers) < 2 || len(numbers) > 3 {
				return errors.New("goal takes two or three numbers: X Y [YAW]")
			}
			numbers = append(numbers, 0)
			return app.sendGoal(command.Context(), msgs.Pose2D(numbers[0], numbers[1], numbers[2]), options)
		},
	}
	command.Flags().StringVar(&options.frame, "frame", "map", "the frame that the pose is in")
	command.Flags().StringVar(&options.tree, "tree", "", "a tree file on the navigator's machine, or a tree id")
	command.Flags().DurationVar(&options.wait, "wait", 10*time.Second, "how long to wait for the navigator to be active")
	return command
}

func parseNumbersAndFlags(command *cobra.Command, args []string) ([]float64, error) {
	const shield = " " // keeps "-1.5" from looking like a flag
	shielded := make([]string, len(args))
	for i, arg := range args {
		if _, err := strconv.ParseFloat(arg, 64); err == nil && strings.HasPrefix(arg, "-") {
			arg = shield + arg
		}
		shielded[i] = arg
	}
	flags := command.Flags()
	flags.AddFlagSet(command.InheritedFlags())
	if err := flags.Parse(shielded); err != nil {
		return nil, err
	}
	if help, _ := flags.GetBool("help"); help {
		return nil, pflag.ErrHelp
	}
	numbers := make([]float64, flags.NArg())
	for i, arg := range flags.Args() {
		var err error
		if numbers[i], err = strconv.ParseFloat(strings.TrimPrefix(arg, shield), 64); err != nil {
			return nil, fmt.Errorf("%q is not a number", arg)
		}
	}
	return numbers, nil
}

type sentGoal = ros.ClientGoal[msgs.NavigateToPoseGoal, msgs.NavigateToPoseResult, msgs.NavigateToPoseFeedback]

func (app *App) sendGoal(ctx context.Context, pose msgs.Pose, options goalOptions) error {
	node, err := app.joinNetwork("navigator_goal")
	if err != nil {
		return err
	}
	defer node.Close()
	client, err := ros.NewActionClient(node.Node, msgs.NavigateToPoseAction, "navigate_to_pose")
	if err != nil {
		return err
	}
	// Neither discovery nor the context wakes the node.
	node.NewTimer(func() {}).Every(20 * time.Millisecond)
	deadline := node.Steady() + options.wait
	node.SpinUntil(options.wait, func() bool { return ctx.Err() != nil || client.Ready() == nil })
	if err := errors.Join(ctx.Err(), client.Ready()); err != nil {
		return failure{fmt.Errorf("%s: %w", client.Name(), err)}
	}

	request := msgs.NavigateToPoseGoal{Pose: msgs.PoseStamped{Header: msgs.Header{FrameID: options.frame}, Pose: pose}, BehaviorTree: options.tree}
	for {
		goal := client.Send(&request, ros.GoalOptions{AcceptWithin: options.wait})
		for !node.SpinUntil(progressPeriod, func() bool { return ctx.Err() != nil || goal.Done() }) {
			if client.DrainFeedback(); goal.Feedbacks > 0 {
				printProgress(app.Stdout, &goal.Feedback)
			}
		}
		// A navigator rejects goals from being configured until it is active.
		if errors.Is(goal.Err, ros.ErrRejected) && node.Steady() < deadline && !node.SpinUntil(retryPeriod, func() bool { return ctx.Err() != nil }) {
			continue
		}
		goal.Cancel()
		node.SpinUntil(stopWithin, goal.Settled)
		return reportOutcome(app.Stdout, goal)
	}
}

func printProgress(out io.Writer, feedback *msgs.NavigateToPoseFeedback) {
	at := feedback.CurrentPose.Pose.Position
	fmt.Fprintf(out, "%6.1f s  at (%.2f, %.2f), %.1f m to go, %d recoveries\n",
		feedback.NavigationTime.Seconds(), at.X, at.Y, feedback.DistanceRemaining, feedback.NumberOfRecoveries)
}

func reportOutcome(out io.Writer, goal *sentGoal) error {
	switch {
	case errors.Is(goal.Err, ros.ErrRejected):
		return failure{errors.New("the goal was rejected: the navigator is not active. Start its lifecycle manager, or use `navigator run --autostart`")}
	case goal.Err != nil:
		return failure{goal.Err}
	case !goal.Done():
		return failure{errors.New("the navigator did not confirm the cancel")}
	case goal.Result.ErrorMsg != "":
		fmt.Fprintf(out, "Goal %s: %q\n", goal.Status, goal.Result.ErrorMsg)
	default:
		fmt.Fprintf(out, "Goal %s\n", goal.Status)
	}
	if goal.Status != ros.GoalSucceeded {
		return failure{}
	}
	return nil
}
