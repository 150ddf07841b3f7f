// Command skips reads the output of `go test -json` and says which tests were skipped, by reason.
// Its arguments name what was left out before any test ran.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

// mostNamed is how many of a reason's tests are listed.
const mostNamed = 3

// logged matches what a test logs. A skip's reason is the last such line.
var logged = regexp.MustCompile(`^\s+\S+\.go:\d+: (.*)`)

func main() {
	if err := summarize(os.Stdout, os.Stdin, os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func summarize(out io.Writer, events io.Reader, leftOut []string) error {
	skipped, err := skipsByReason(events)
	if err != nil {
		return fmt.Errorf("reading the output of go test -json: %w", err)
	}
	lines := slices.Clone(leftOut)
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		tests := slices.Sorted(slices.Values(skipped[reason]))
		if more := len(tests) - mostNamed; more > 0 {
			tests = append(tests[:mostNamed], fmt.Sprintf("and %d more", more))
		}
		lines = append(lines, reason+"\n      "+strings.Join(tests, ", "))
	}
	if len(lines) == 0 {
		_, err = fmt.Fprintln(out, "\nNothing was skipped.")
	} else {
		_, err = fmt.Fprintf(out, "\nSkipped:\n  - %s\n", strings.Join(lines, "\n  - "))
	}
	return err
}

func skipsByReason(events io.Reader) (map[string][]string, error) {
	skipped, lastLogged := map[string][]string{}, map[string]string{}
	for decoder := json.NewDecoder(events); ; {
		var event struct{ Action, Package, Test, Output string }
		if err := decoder.Decode(&event); errors.Is(err, io.EOF) {
			return skipped, nil
		} else if err != nil {
			return nil, err
		}
		test := strings.TrimPrefix(event.Package, "btnav/") + "." + event.Test
		if match := logged.FindStringSubmatch(event.Output); match != nil {
			lastLogged[test] = match[1]
		} else if event.Action == "skip" && event.Test != "" { // a package with no tests is a skip too
			reason := cmp.Or(lastLogged[test], "no reason was given")
			skipped[reason] = append(skipped[reason], test)
		}
	}
}
