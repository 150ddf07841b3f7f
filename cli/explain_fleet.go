package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"btnav/internal/monitor/fleet"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
)

// The text lists this many causes, places and robots; the JSON has more.
const mostCauses, mostPlaces, mostRobots = 8, 3, 20

func (app *App) sumUp(paths []string, inJSON bool, stories [][]story.Fact) error {
	collection, err := fleet.Collect(paths)
	if err != nil {
		return err
	}
	summary := collection.Summary()
	for _, skipped := range summary.Skipped {
		fmt.Fprintln(app.Stderr, "Skipped", record.Printable(skipped))
	}
	if !inJSON {
		printSummary(app.Stdout, summary)
		return nil
	}
	encoder := json.NewEncoder(app.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		*fleet.Summary
		Stories [][]story.Fact `json:"stories,omitempty"`
	}{summary, stories})
}

func printSummary(out io.Writer, s *fleet.Summary) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintf(table, "Read:\t%s and %s\n", story.Count(s.Recordings, "recording", "recordings"), story.Count(s.Logs, "goal log", "goal logs"))
	if s.Goals == 0 {
		fmt.Fprintln(table, "Goals:\tnone")
		return
	}
	fmt.Fprintf(table, "Goals:\t%d, from %s to %s UTC\n", s.Goals, s.From.Format(time.DateTime), s.To.Format(time.DateTime))
	var results []string
	for _, result := range []string{record.Succeeded, record.Aborted, fleet.Refused, record.Canceled, record.Replaced, fleet.Unfinished} {
		if s.Results[result] > 0 {
			results = append(results, fmt.Sprint(s.Results[result], " ", result))
		}
	}
	fmt.Fprintf(table, "Results:\t%s; %s\n", strings.Join(results, ", "), story.Count(s.Recoveries, "recovery", "recoveries"))
	fmt.Fprintf(table, "Success rate:\t%s of the goals that succeeded, aborted or were refused\n", rate(s.Outcomes))
	if s.Logs == 0 {
		fmt.Fprintf(table, "\tClean goals leave no recording; for the true rate, include each robot's %s\n", fleet.LogName)
	}
	if t := s.Seconds; t != nil {
		fmt.Fprintf(table, "Time to succeed:\tmedian %.1f s, 95%% within %.1f s, longest %.1f s\n", t.Median, t.P95, t.Max)
	}
	_ = table.Flush() // like the other prints
	printCauses(out, "Why goals failed", s.Causes)
	printCauses(out, "What other goals ran into first", s.Troubles)
	if len(s.Robots) > 1 {
		fmt.Fprintln(table, "\nGoals\tFailed\tSuccess\tRobot")
		for _, robot := range s.Robots[:min(len(s.Robots), mostRobots)] {
			fmt.Fprintf(table, "%d\t%d\t%s\t%s\n", robot.Goals, robot.Failures(), rate(robot.Outcomes), record.Printable(strings.TrimSpace(robot.Name+" in "+robot.Folder)))
		}
		printRest(table, len(s.Robots)-mostRobots)
	}
}

func rate(outcomes fleet.Outcomes) string {
	if outcomes.SuccessRate == nil {
		return "none"
	}
	return fmt.Sprintf("%.1f%%", 100**outcomes.SuccessRate)
}

func printCauses(out io.Writer, title string, causes []fleet.Cause) {
	if len(causes) > 0 {
		fmt.Fprintf(out, "\n%s:\n", title)
	}
	for _, cause := range causes[:min(len(causes), mostCauses)] {
		fmt.Fprintf(out, "%6d  %s\n", cause.Goals, record.Printable(cause.Text))
		var places []string
		near := "near"
		if cause.Lost {
			near = "last believed near"
		}
		for _, place := range cause.Places[:min(len(cause.Places), mostPlaces)] {
			places = append(places, fmt.Sprintf("%d %s (%.1f, %.1f)", place.Goals, near, place.Near[0], place.Near[1]))
		}
		if len(places) > 0 {
			fmt.Fprintf(out, "%8s%s\n", "", strings.Join(places, ", "))
		}
		if cause.Recording != "" {
			fmt.Fprintf(out, "%8slatest: %s\n", "", record.Printable(cause.Recording))
		}
	}
	printRest(out, len(causes)-mostCauses)
}

func printRest(out io.Writer, more int) {
	if more > 0 {
		fmt.Fprintf(out, "and %d more, which --json lists\n", more)
	}
}
