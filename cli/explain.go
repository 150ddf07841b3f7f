package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"btnav/internal/grid"
	"btnav/internal/monitor/bag"
	"btnav/internal/monitor/fleet"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
	"btnav/internal/monitor/web"
	"btnav/msgs"
)

// usualPort is where the demo and replays are served, unless it is taken.
const usualPort = "8177"

type explainOptions struct {
	timeline, web, json   bool
	address, mapFile      string
	btlog, mcap, scenario string
	distro                msgs.Distro // AnyDistro leaves the recording's own
}

func init() { commands = append(commands, (*App).explainCommand) }

func (app *App) explainCommand() *cobra.Command {
	var options explainOptions
	command := &cobra.Command{
		Use:   "explain RECORDING|FOLDER…",
		Short: "Tell why a recorded run ended, or sum up many",
		Long: "For one recording, tell what ended the goal, what led to that and what was tried.\n" +
			"For several, or for folders, give the success rate, the times, the commonest causes and where they happen.\n" +
			"The navigator's log names each recording that it saves (docs/recordings.md).\n\n" +
			"The JSON has goals, results, success_rate (0 to 1), seconds (median, p95, max), recoveries, robots and\n" +
			"skipped, and for one recording its stories. causes is about the goals that failed and troubles about the\n" +
			"others; each lists text, goals, places (with lost if some are only beliefs) and the latest recording.\n" +
			"Canceled, replaced and unfinished goals do not count toward the rate.\n\n" +
			"A bag's topics are under /recording/, so that playing it steers no robot: pose (unless lost or in doubt),\n" +
			"goal, path, mode, behavior_tree_log, and the timeline as log. Its times are the robot's system clock, and\n" +
			"its messages those of the robot's distro, or of --distro.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) (err error) {
			if command.Flags().Changed("distro") {
				if options.distro, err = app.chosenDistro(); err != nil {
					return err
				}
			}
			options.web = options.web || options.address != "" || options.mapFile != "" && options.scenario == ""
			if info, err := os.Stat(paths[0]); len(paths) == 1 && !fleet.IsLog(paths[0]) && (err != nil || !info.IsDir()) {
				return app.explain(command.Context(), paths[0], options)
			}
			if options != (explainOptions{json: options.json, distro: options.distro}) {
				return errors.New("every option but --json needs exactly one recording")
			}
			return app.sumUp(paths, options.json, nil)
		},
	}
	flags := command.Flags()
	flags.BoolVar(&options.json, "json", false, "print JSON, and nothing else, on standard output")
	flags.BoolVar(&options.timeline, "timeline", false, "list every event first")
	flags.BoolVar(&options.web, "web", false, "replay the run in the web view, until Ctrl-C")
	flags.StringVar(&options.mapFile, "map", "", "use this map, in map_server's format, in place of the recording's")
	flags.StringVar(&options.btlog, "btlog", "", "write the tree's status changes to this .btlog file, for Groot2")
	flags.StringVar(&options.mcap, "mcap", "", "write the run to this MCAP file, for Foxglove and ros2 bag")
	flags.StringVar(&options.scenario, "scenario", "", "write a scenario that replays the run, with its map, tree and parameters, to this folder")
	addAddressFlag(command, &options.address)
	return command
}

func addAddressFlag(command *cobra.Command, address *string) {
	command.Flags().StringVar(address, "address", "", "the web view's port on loopback, or address:port; default: "+usualPort+", or any port if that is taken")
}

func serveView(address string, source web.Source, simulation web.Simulation) (*web.Server, error) {
	if address != "" {
		return web.Serve(address, source, simulation)
	}
	if server, err := web.Serve(usualPort, source, simulation); err == nil {
		return server, nil
	}
	return web.Serve("0", source, simulation)
}

func (app *App) explain(ctx context.Context, path string, options explainOptions) error {
	recording, err := record.Open(path)
	if err != nil {
		return err
	}
	floor, err := loadFloor(options.mapFile)
	if err != nil {
		return err
	}
	prose := app.Stdout
	if options.json {
		prose = app.Stderr
	}
	var player story.Player
	if options.timeline {
		player.Narrate = func(line story.Line) { printLine(prose, line.Elapsed, line.Text) }
	}
	if player.Play(recording); !options.json {
		printStories(prose, &player, options.timeline)
	} else if err := app.sumUp([]string{path}, true, player.Explain()); err != nil {
		return err
	}
	err = errors.Join(
		export(prose, path, options.btlog, recording.BTLog),
		export(prose, path, options.mcap, func() (*bag.Bag, error) { return bag.New(recording, options.distro) }),
	)
	if err == nil && options.scenario != "" {
		err = app.writeScenario(ctx, prose, path, recording, floor, options)
	}
	if err != nil || !options.web {
		return err
	}
	server, err := serveView(options.address, web.Replay(filepath.Base(path), recording, floor), nil)
	if err != nil {
		return err
	}
	defer server.Close()
	fmt.Fprintf(prose, "\nThe replay is at %s; Ctrl-C ends it.\n", server.URL)
	<-ctx.Done()
	return nil
}

func printLine(out io.Writer, seconds float64, text string) {
	fmt.Fprintf(out, "%7.1f s  %s\n", seconds, record.Printable(text))
}

func printStories(out io.Writer, player *story.Player, apart bool) {
	stories := player.Explain()
	if len(stories) == 0 {
		fmt.Fprintln(out, "The recording holds no goal.")
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for i, facts := range stories {
		if i > 0 || apart {
			fmt.Fprintln(table)
		}
		for _, fact := range facts {
			fmt.Fprintf(table, "%s:\t%s\n", fact.Label, record.Printable(fact.Text))
		}
	}
	_ = table.Flush() // like the other prints
	if !player.Whole {
		fmt.Fprintln(out, "The file is cut short, damaged or still being written; this is what it holds up to there.")
	}
}

// export writes a recording in another format, unless there is no file to write to.
func export[T interface{ Write(io.Writer) error }](prose io.Writer, from, to string, convert func() (T, error)) error {
	if to == "" {
		return nil
	}
	converted, err := convert()
	if err != nil {
		return fmt.Errorf("%s: %w", from, err)
	}
	source, _ := os.Stat(from)
	if target, err := os.Stat(to); err == nil && os.SameFile(source, target) {
		return fmt.Errorf("%s: the export would overwrite the recording itself", to)
	}
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	if err = errors.Join(converted.Write(file), file.Close()); err == nil {
		fmt.Fprintln(prose, "\nWrote", to)
	}
	return err
}

// loadFloor is nil without a file.
func loadFloor(mapFile string) (*record.Map, error) {
	if mapFile == "" {
		return nil, nil
	}
	loaded, err := grid.Load(mapFile)
	if err != nil {
		return nil, err
	}
	return pictureOf(loaded), nil
}

func pictureOf(m *grid.Map) *record.Map {
	return record.NewMap(m.Image(), m.Resolution, record.Pose{m.Origin.X, m.Origin.Y})
}
