package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"btnav/internal/monitor/record"
	"btnav/msgs"
	"btnav/ros/params"
	"btnav/scenario"
)

type testOptions struct {
	json, verbose, coverage bool
	recordings, junit       string
	overrides               []string
	leastCoverage           float64
	distro                  msgs.Distro // AnyDistro leaves each file's own
}

func init() { commands = append(commands, (*App).testCommand) }

func (app *App) testCommand() *cobra.Command {
	var options testOptions
	command := &cobra.Command{
		Use:   "test SCENARIO.yaml…",
		Short: "Run scenarios against the simulator, in virtual time",
		Long: "Run the navigator against the simulator as each file describes (docs/scenarios.md).\n" +
			"The exit status is 0 if every expectation held, 1 if one did not, a run timed out or the coverage\n" +
			"is too low, and 2 if a file cannot be used. --distro overrides the files' distro; ROS_DISTRO does not.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if !(options.leastCoverage >= 0 && options.leastCoverage <= 100) {
				return errors.New("--min-coverage is a percentage, from 0 to 100")
			}
			for _, assignment := range options.overrides {
				if err := new(params.Sources).AddAssignment(assignment); err != nil {
					return err
				}
			}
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
	command.Flags().Float64Var(&options.leastCoverage, "min-coverage", 0, "as --coverage, and fail unless this percentage of the nodes was reached")
	command.Flags().StringArrayVarP(&options.overrides, "param", "p", nil, "set a parameter in every scenario, as [node:]name:=value")
	command.Flags().StringVar(&options.junit, "junit", "", "also write the results to this file, as JUnit XML")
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
	passed, reached, suite := 0, coverage{}, junitSuite{Name: "navigator test"}
	for _, path := range paths {
		report, err := app.runScenario(ctx, path, &options)
		if ctx.Err() != nil {
			return failure{errors.New("interrupted")}
		}
		suite.addScenario(path, report, err)
		if err == nil && options.json {
			err = report.WriteJSON(app.Stdout)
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
	if options.coverage || options.leastCoverage > 0 {
		reached.print(prose)
	}
	if options.leastCoverage > 0 {
		suite.add(junitCase{Name: "coverage"}, reached.judge(prose, options.leastCoverage))
	}
	if options.junit != "" {
		unusable = errors.Join(unusable, suite.write(options.junit))
	}
	if len(paths) > 1 && !options.json {
		fmt.Fprintf(prose, "%d of %d scenarios passed\n", passed, len(paths))
	}
	if unusable == nil && suite.Failures > 0 {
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
	for _, assignment := range options.overrides {
		if err := s.Override(assignment); err != nil {
			return nil, err
		}
	}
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

func (c coverage) missed() []scenario.NodeVisit {
	return slices.DeleteFunc(slices.Collect(maps.Keys(c)), func(node scenario.NodeVisit) bool { return c[node] })
}

// judge prints and returns the failure, if the coverage is too low.
func (c coverage) judge(out io.Writer, least float64) (failures []string) {
	if percent := 100 * float64(len(c)-len(c.missed())) / float64(max(len(c), 1)); percent < least {
		failures = append(failures, fmt.Sprintf("the coverage is %.1f%%, which is less than %v%%", math.Floor(percent*10)/10, least))
		fmt.Fprintln(out, "FAIL", failures[0])
	}
	return failures
}

func (c coverage) print(out io.Writer) {
	missed := c.missed()
	slices.SortFunc(missed, func(a, b scenario.NodeVisit) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	for _, node := range missed {
		fmt.Fprintf(out, "%s:%d: no scenario reached %q\n", node.File, node.Line, node.Name)
	}
	fmt.Fprintf(out, "%d of %d tree nodes were reached\n", len(c)-len(missed), len(c))
}
