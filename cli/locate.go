package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
)

type locateOptions struct {
	json, publish        bool
	mapFile              string
	scanTopic            string
	odomFrame, baseFrame string
	wait                 time.Duration
}

func init() { commands = append(commands, (*App).locateCommand) }

func (app *App) locateCommand() *cobra.Command {
	var options locateOptions
	command := &cobra.Command{
		Use:   "locate [--map MAP.yaml CASES.jsonl]",
		Short: "Find the robot on the map from its laser scans",
		Long: "With no file, listen to the live robot's map, scans and odometry, and print where it is.\n" +
			"The exit status is 0 if one place clearly fits, and 1 if not.\n\n" +
			caseFormat,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if (len(args) == 0) != (options.mapFile == "") {
				return errors.New("--map and a file of cases go together; with neither, locate listens to the live robot")
			}
			if len(args) == 0 {
				return app.locateLive(command.Context(), options)
			}
			return app.locateCases(command.Context(), args[0], options)
		},
	}
	flags := command.Flags()
	flags.BoolVar(&options.json, "json", false, "print each answer as a line of JSON")
	flags.StringVar(&options.mapFile, "map", "", "the map of the recorded cases, in map_server's format")
	flags.BoolVar(&options.publish, "publish", false, "send the pose to the localizer on initialpose")
	flags.StringVar(&options.scanTopic, "scan-topic", "scan", "the laser scans that the localizer uses")
	flags.StringVar(&options.odomFrame, "odom-frame", "odom", "the frame of odometry")
	flags.StringVar(&options.baseFrame, "base-frame", "base_link", "the robot's frame")
	flags.DurationVar(&options.wait, "wait", 10*time.Second, "how long to listen for a clear answer")
	for _, live := range []string{"publish", "scan-topic", "odom-frame", "base-frame", "wait"} {
		command.MarkFlagsMutuallyExclusive("map", live)
	}
	return command
}

func (app *App) locateCases(ctx context.Context, path string, options locateOptions) error {
	cases, err := readCases(path)
	if err != nil {
		return err
	}
	loaded, err := grid.Load(options.mapFile)
	if err != nil {
		return err
	}
	m, err := scanmatch.NewMap(scanmatch.Grid{
		Width: loaded.Width, Height: loaded.Height, Resolution: loaded.Resolution,
		Origin: grid.Pose{Point: loaded.Origin}, Cells: loaded.Occupancy(),
	})
	if err != nil {
		return fmt.Errorf("%s: %w", options.mapFile, err)
	}
	for _, c := range cases {
		start := time.Now()
		result, err := m.Locate(ctx, c.scans, c.believed)
		if err != nil {
			return failure{err}
		}
		if !options.json {
			fmt.Fprintf(app.Stdout, "Line %d: ", c.line)
		}
		if err := app.printLocation(location{result, c.believed, time.Since(start)}, options.json); err != nil {
			return err
		}
	}
	return nil
}

// location is one answer of locate.
type location struct {
	scanmatch.Result
	believed *grid.Pose
	took     time.Duration
}

func (app *App) printLocation(l location, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(app.Stdout).Encode(l)
	}
	_, err := fmt.Fprintln(app.Stdout, l)
	return err
}

func (l location) MarshalJSON() ([]byte, error) {
	rounded := func(value float64) float64 { return math.Round(value*1e4) / 1e4 }
	type candidate struct {
		Pose  [3]float64 `json:"pose"`
		Score float64    `json:"score"`
	}
	answer := struct {
		Verdict    string      `json:"verdict"`
		Found      *[3]float64 `json:"found,omitempty"`
		Candidates []candidate `json:"candidates,omitempty"`
		More       bool        `json:"more,omitempty"`
		Seconds    float64     `json:"seconds"`
	}{Verdict: l.Verdict.String(), More: l.More, Seconds: rounded(l.took.Seconds())}
	for _, c := range l.Candidates {
		answer.Candidates = append(answer.Candidates, candidate{[3]float64{rounded(c.Pose.X), rounded(c.Pose.Y), rounded(c.Pose.Yaw)}, rounded(c.Score)})
	}
	if l.Found {
		answer.Found = &answer.Candidates[0].Pose
	}
	return json.Marshal(answer)
}

func (l location) String() string {
	const mostNamed = 4
	var text strings.Builder
	if l.believed != nil {
		says := map[scanmatch.Verdict]string{scanmatch.Right: "is right", scanmatch.Wrong: "is wrong", scanmatch.Unsure: "may be right or wrong"}
		fmt.Fprintf(&text, "The believed pose %v %s (score %.2f). ", *l.believed, says[l.Verdict], l.Believed.Score)
	}
	var named []string
	for _, c := range l.Candidates[:min(len(l.Candidates), mostNamed)] {
		named = append(named, fmt.Sprintf("%v (score %.2f)", c.Pose, c.Score))
	}
	if l.More || len(l.Candidates) > mostNamed {
		named = append(named, "and more")
	}
	switch {
	case l.Found:
		fmt.Fprintf(&text, "The robot is at %s.", named[0])
	case len(named) == 0:
		text.WriteString("No place on the map fits the scans.")
	case len(named) > 1:
		fmt.Fprintf(&text, "Several places fit: %s.", strings.Join(named, ", "))
	case l.Verdict != scanmatch.Right:
		fmt.Fprintf(&text, "The best fit is %s, which is not clear enough.", named[0])
	}
	return strings.TrimSpace(text.String())
}
