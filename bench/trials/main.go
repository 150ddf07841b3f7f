// Command trials sends the same seeded trips to our default trees and to Nav2's, in the simulator,
// and judges both by the robot's true pose. docs/testing.md has the results.
//
// Each seed is one trip, run under our default tree and under Nav2's for that distro, on one of four maps,
// with one pose or several, and with inertia. The robots have the plugins and tolerances of twelve public
// parameter files. Those, Nav2's trees and two of the maps are read from ../shared. Both trees run in this
// navigator; for Nav2's, its checks of localization are off, and the plugins have the ids that the tree
// asks for.
//
// A trip arrives if it succeeds, passes within 1 m of each pose, and truly ends within the goal checker's
// tolerances, plus the plan's shortfall and 0.1 m and 0.4 rad for coasting. The targets are no trip on
// which only ours fails, at most a tenth as many failures, and for each trouble at most 1.05 of Nav2's
// median time on the trips where both arrive. For a goal off the map that is the time to give up, and no
// time counts as less than 1 s.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"btnav/scenario"
)

type options struct {
	shared, trouble, dump string
	from, seed            uint64
	pairs, listed         int
}

func main() {
	// A trip makes much garbage and keeps next to nothing.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(256 << 20)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := newCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	var o options
	command := &cobra.Command{
		Use:          "trials",
		Short:        "Compare our default trees with Nav2's on the same trips; fail if ours miss a target",
		Args:         cobra.NoArgs,
		SilenceUsage: true,
		RunE: func(command *cobra.Command, _ []string) error {
			replay := command.Flags().Changed("seed")
			if o.dump != "" && !replay {
				return errors.New("--dump needs --seed")
			}
			b, err := newBench(o.shared)
			switch {
			case err != nil:
				return err
			case o.dump != "":
				return b.dump(b.draw(o.seed), o.dump)
			case replay:
				return b.replay(command.Context(), b.draw(o.seed), command.OutOrStdout())
			}
			return b.compare(command.Context(), o, command.OutOrStdout())
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.shared, "shared", "../shared", "the folder with Nav2's trees and maps, and the robots' parameter files")
	flags.IntVarP(&o.pairs, "pairs", "n", 200, "how many trips to run under both")
	flags.Uint64Var(&o.from, "from", 1, "the first seed")
	flags.StringVar(&o.trouble, "trouble", "", "run only the seeds with this trouble")
	flags.IntVar(&o.listed, "list", 10, "how many failed trips of each kind to list")
	flags.Uint64Var(&o.seed, "seed", 0, "replay one trip, with its scenario and both logs")
	flags.StringVar(&o.dump, "dump", "", "with --seed: write the trip to this folder as ours.yaml and nav2.yaml, for navigator test")
	return command
}

func (b *bench) compare(ctx context.Context, o options, out io.Writer) error {
	seeds, err := seedsFrom(o.from, o.pairs, o.trouble)
	if err != nil {
		return err
	}
	results, err := b.run(ctx, seeds)
	if err != nil {
		return err
	}
	results.printTable(out)
	results.printFailures(out, o.listed)
	if misses := results.misses(); len(misses) > 0 {
		return errors.New("targets missed:\n  " + strings.Join(misses, "\n  "))
	}
	return nil
}

func (b *bench) replay(ctx context.Context, t *trip, out io.Writer) error {
	fmt.Fprintf(out, "%s", t.scenario(ours, b.shared))
	for _, s := range []side{nav2, ours} {
		fmt.Fprintf(out, "\n== %s\n", s)
		report, err := b.drive(ctx, t, s, func(line scenario.LogLine) {
			if line.At >= 0 {
				fmt.Fprintln(out, line)
			}
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%d calls, %d recoveries; ended at %v after %.1f s\n",
			len(report.Calls), report.Goals[len(report.Goals)-1].Recoveries, report.FinalPose, outcomeOf(report).took.Seconds())
		for _, failure := range report.Failures {
			fmt.Fprintln(out, "FAIL", failure)
		}
	}
	return nil
}
