package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"regexp"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"btnav/bt"
)

func init() { commands = append(commands, (*App).checkCommand) }

func (app *App) checkCommand() *cobra.Command {
	var paramsFiles []string
	var strict bool
	command := &cobra.Command{
		Use:   "check [--params P] TREE.xml…",
		Short: "Load and lint trees without a robot",
		Long: "Load each tree as the navigator would, and warn of what it will not do as its author expects.\n" +
			"The exit status is 1 if a tree has an error, 0 on warnings alone (unless --strict), and 2 if an input cannot be read.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, trees []string) error { return app.check(paramsFiles, trees, strict) },
	}
	command.Flags().StringArrayVar(&paramsFiles, "params", nil, "the robot's parameter file, to check the trees against its servers too")
	command.Flags().BoolVar(&strict, "strict", false, "exit with 1 on a warning too")
	return command
}

func (app *App) check(paramsFiles, trees []string, strict bool) error {
	report := &findings{out: app.Stdout, place: "parameters"}
	if len(paramsFiles) > 0 {
		report.place = paramsFiles[0]
	}
	nav, err := app.offlineNavigator(paramsFiles, slog.New(report))
	if err != nil {
		return err
	}
	var unreadable []error
	for _, tree := range trees {
		report.place = tree
		warnings, err := nav.Check(tree)
		if errors.Is(err, bt.ErrUnreadable) {
			unreadable = append(unreadable, err)
		} else if err != nil {
			report.add(severityError, err.Error())
		}
		for _, warning := range warnings {
			report.add(severityWarning, warning.Error())
		}
	}
	fmt.Fprintf(app.Stderr, "Checked %s: %s, %s\n",
		countOf(len(trees)-len(unreadable), "tree"), countOf(report.counts[severityError], "error"), countOf(report.counts[severityWarning], "warning"))
	if unreadable == nil && (report.counts[severityError] > 0 || strict && report.counts[severityWarning] > 0) {
		return failure{}
	}
	return errors.Join(unreadable...)
}

func countOf(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

type severity uint8

const (
	severityError severity = iota
	severityWarning
)

func (s severity) String() string { return [...]string{"error", "warning"}[s] }

// findings prints one finding a line. As a log handler it takes the navigator's own warnings.
type findings struct {
	out io.Writer
	// place is the input at hand, for a finding that has no line.
	place  string
	counts [severityWarning + 1]int
}

var placed = regexp.MustCompile(`(?s)^(.+?:\d+): (.*)`)

func (f *findings) add(kind severity, text string) {
	place, message := f.place, strings.TrimPrefix(text, f.place+": ")
	if match := placed.FindStringSubmatch(text); match != nil && message == text {
		place, message = match[1], match[2]
	}
	f.counts[kind]++
	fmt.Fprintln(f.out, strings.Map(printable, fmt.Sprintf("%s: %s: %s", place, kind, message)))
}

// printable keeps a name in a tree from starting a line of its own, or steering the terminal.
func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

func (f *findings) Enabled(_ context.Context, level slog.Level) bool { return level == slog.LevelWarn }
func (f *findings) WithAttrs([]slog.Attr) slog.Handler               { return f }
func (f *findings) WithGroup(string) slog.Handler                    { return f }

func (f *findings) Handle(_ context.Context, record slog.Record) error {
	f.add(severityWarning, record.Message)
	return nil
}
