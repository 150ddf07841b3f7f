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
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
	"btnav/internal/monitor/web"
)

type explainOptions struct {
	timeline, web           bool
	address, mapFile, btlog string
}

func init() { commands = append(commands, (*App).explainCommand) }

func (app *App) explainCommand() *cobra.Command {
	var options explainOptions
	command := &cobra.Command{
		Use:   "explain RECORDING",
		Short: "Tell what a recorded run did and why it ended",
		Long: "Tell what failed first, what was tried and why the goal ended.\n" +
			"The navigator's log names each recording that it saves (docs/monitoring.md).",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			options.web = options.web || command.Flags().Changed("address") || options.mapFile != ""
			return app.explain(command.Context(), args[0], options)
		},
	}
	flags := command.Flags()
	flags.BoolVar(&options.timeline, "timeline", false, "list every event first")
	flags.BoolVar(&options.web, "web", false, "replay the run in the web view, until Ctrl-C")
	flags.StringVar(&options.mapFile, "map", "", "replay it on this map, in map_server's format")
	flags.StringVar(&options.btlog, "btlog", "", "write the tree's status changes to this .btlog file, for Groot2")
	addAddressFlag(command, &options.address)
	return command
}

func addAddressFlag(command *cobra.Command, address *string) {
	command.Flags().StringVar(address, "address", "0", "the web view's port on loopback, or address:port; port 0 is any free one")
}

func (app *App) explain(ctx context.Context, path string, options explainOptions) error {
	recording, err := record.Open(path)
	if err != nil {
		return err
	}
	var player story.Player
	if options.timeline {
		player.Narrate = func(line story.Line) { printLine(app.Stdout, line.Elapsed, line.Text) }
	}
	player.Play(recording)
	printStories(app.Stdout, &player, options.timeline)
	if options.btlog != "" {
		if err := exportBTLog(recording, path, options.btlog); err != nil {
			return err
		}
		fmt.Fprintln(app.Stdout, "\nWrote", options.btlog)
	}
	if options.web {
		return app.replay(ctx, filepath.Base(path), recording, options)
	}
	return nil
}

func printLine(out io.Writer, seconds float64, text string) {
	fmt.Fprintf(out, "%7.1f s  %s\n", seconds, story.Printable(text))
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
			fmt.Fprintf(table, "%s:\t%s\n", fact.Label, story.Printable(fact.Text))
		}
	}
	_ = table.Flush() // like the other prints
	if !player.Whole {
		fmt.Fprintln(out, "The file is cut short or damaged; this is what it holds up to there.")
	}
}

func exportBTLog(recording record.Recording, from, to string) error {
	log, err := recording.BTLog()
	if err != nil {
		return fmt.Errorf("%s: %w", from, err)
	}
	source, _ := os.Stat(from)
	if target, err := os.Stat(to); err == nil && os.SameFile(source, target) {
		return fmt.Errorf("%s: --btlog would overwrite the recording itself", to)
	}
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	return errors.Join(log.Write(file), file.Close())
}

func (app *App) replay(ctx context.Context, name string, recording record.Recording, options explainOptions) error {
	var floor *record.Map
	if options.mapFile != "" {
		loaded, err := grid.Load(options.mapFile)
		if err != nil {
			return err
		}
		floor = pictureOf(loaded)
	}
	server, err := web.Serve(options.address, web.Replay(name, recording, floor), nil)
	if err != nil {
		return err
	}
	defer server.Close()
	fmt.Fprintf(app.Stdout, "\nThe replay is at %s; Ctrl-C ends it.\n", server.URL)
	<-ctx.Done()
	return nil
}

func pictureOf(m *grid.Map) *record.Map {
	return record.NewMap(m.Image(), m.Resolution, record.Pose{m.Origin.X, m.Origin.Y})
}
