package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"btnav/internal/monitor/record"
	"btnav/msgs"
	"btnav/scenario"
)

type testOptions struct {
	json, verbose, coverage bool
	recordings              string
	distro                  msgs.Distro // AnyDistro leaves each file's own
}

func init() { commands = append(commands, (*App).testCommand) }

func (app *App) testCommand() *cobra.Command {
	var options testOptions
	command := &cobra.Command{
		Use:   "test SCENARIO.yaml…",
		Short: "Run scenarios against the simulator, in virtual time",
		Long: "Run the navigator against the simulator as each file describes (docs/scenarios.md).\n" +
			"The exit status is 0 if every expectation held, 1 if one did not or a run timed out,\n" +
			"and 2 if a file cannot be used. --distro overrides the files' distro; ROS_DISTRO does not.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if command.Flags().Changed("distro") || app.nav2 != "" {
				if options.distro, err = app.chosenDistro(); err != nil {
					return err
				}
			}
			return app.runScenarios(command.Context(), paths, options)
		},
	}
	command.Flags().BoolVar(&options.json, "json", false, "print one JSON report a line, and nothing else, on standard output")
	command.Flags().BoolVarP(&options.verbose, "verbose", "v", false, "print the navigator's log on standard error")
	command.Flags().BoolVar(&options.coverage, "coverage", false, "list the tree nodes that no scenario reached")
	command.Flags().StringVar(&options.recordings, "record", "", "the folder for the recording of each scenario that fails; default: a new temporary one")
	return command
}

// runScenarios goes on past a file that cannot be used, so that one run shows every fault.
func (app *App) runScenarios(ctx context.Context, paths []string, options testOptions) error {
	prose := app.Stdout
	if options.json {
		prose = app.Stderr
	}
	var unusable error
	passed, reached := 0, coverage{}
	for _, path := range paths {
		report, err := app.runScenario(ctx, path, &options)
		if ctx.Err() != nil {
			return failure{errors.New("interrupted")}
		}
		if err == nil && options.json {
			err = json.NewEncoder(app.Stdout).Encode(report)
		} else if err == nil {
			printReport(app.Stdout, report)
		}
		if err != nil {
			unusable = errors.Join(unusable, err)
			continue
		}
		if report.Passed() {
			passed++
		}
		reached.add(report.Nodes)
	}
	if options.coverage {
		reached.print(prose)
	}
	if len(paths) > 1 && !options.json {
		fmt.Fprintf(prose, "%d of %d scenarios passed\n", passed, len(paths))
	}
	if unusable == nil && passed < len(paths) {
		return failure{}
	}
	return unusable
}

func (app *App) runScenario(ctx context.Context, path string, options *testOptions) (*scenario.Report, error) {
	s, err := scenario.Load(path)
	if err != nil {
		return nil, err
	}
	s.Distro = cmp.Or(options.distro, s.Distro)
	run := scenario.Options{Registry: app.Nodes}
	if options.verbose {
		run.Log = func(line scenario.LogLine) { fmt.Fprintln(app.Stderr, line) }
	}
	world, err := scenario.NewWorld(s, run)
	if err != nil {
		return nil, err
	}
	report, err := world.Finish(ctx)
	if err != nil || report.Passed() {
		return report, err
	}
	clip := world.Monitor.Clip()
	clip.Map = pictureOf(s.Map)
	if err := app.saveRecording(options, path, clip.File()); err != nil {
		fmt.Fprintln(app.Stderr, "Could not save the recording:", err) // the verdict stands
	}
	return report, nil
}

// saveRecording names the file after the scenario's whole path, which tells two of one name apart.
func (app *App) saveRecording(options *testOptions, scenarioPath string, content []byte) (err error) {
	if options.recordings == "" {
		if options.recordings, err = os.MkdirTemp("", "btnav-recordings-"); err != nil {
			return err
		}
	}
	folder := options.recordings
	name := strings.TrimLeft(filepath.Clean(strings.TrimSuffix(scenarioPath, filepath.Ext(scenarioPath))), "./")
	path := filepath.Join(folder, strings.ReplaceAll(name, "/", "-")+record.Extension)
	if err := cmp.Or(os.MkdirAll(folder, 0o777), os.WriteFile(path, content, 0o666)); err != nil {
		return err
	}
	fmt.Fprintln(app.Stderr, "Recorded in", path)
	return nil
}

func printReport(out io.Writer, report *scenario.Report) {
	verdict := "PASS"
	if !report.Passed() {
		verdict = "FAIL"
	}
	fmt.Fprintf(out, "%s %s: %.1f s, %d calls, ended at %v\n", verdict, report.Scenario, report.Length.Seconds(), len(report.Calls), report.FinalPose)
	for _, failure := range report.Failures {
		fmt.Fprintln(out, "    "+failure)
	}
}

// coverage says of each node whether any scenario reached it. Its keys are never marked visited.
type coverage map[scenario.NodeVisit]bool

func (c coverage) add(nodes []scenario.NodeVisit) {
	for _, node := range nodes {
		visited := node.Visited
		node.Visited = false
		c[node] = c[node] || visited
	}
}

func (c coverage) print(out io.Writer) {
	missed := slices.DeleteFunc(slices.Collect(maps.Keys(c)), func(node scenario.NodeVisit) bool { return c[node] })
	slices.SortFunc(missed, func(a, b scenario.NodeVisit) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	for _, node := range missed {
		fmt.Fprintf(out, "%s:%d: no scenario reached %q\n", node.File, node.Line, node.Name)
	}
	fmt.Fprintf(out, "%d of %d tree nodes were reached\n", len(c)-len(missed), len(c))
}
