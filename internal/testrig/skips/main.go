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

// Lines are read, not only events, because the interop suite prints a `go test -v` of another module.
var (
	innerTest = regexp.MustCompile(`^\s+=== (?:RUN|CONT|NAME) +(\S+)`)
	logged    = regexp.MustCompile(`^\s+\S+\.go:\d+: (.*)`) // a skip's reason is its test's last such line
	skip      = regexp.MustCompile(`^\s*--- SKIP: (\S+)`)
)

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
	skipped, lastLogged, inner := map[string][]string{}, map[string]string{}, map[string]string{}
	for decoder := json.NewDecoder(events); ; {
		var event struct{ Package, Test, Output string }
		if err := decoder.Decode(&event); errors.Is(err, io.EOF) {
			return skipped, nil
		} else if err != nil {
			return nil, err
		}
		pkg := strings.TrimPrefix(event.Package, "btnav/") + "."
		test := pkg + event.Test
		if match := innerTest.FindStringSubmatch(event.Output); match != nil {
			inner[test] = pkg + match[1]
		} else if match := logged.FindStringSubmatch(event.Output); match != nil {
			lastLogged[cmp.Or(inner[test], test)] = match[1]
		} else if match := skip.FindStringSubmatch(event.Output); match != nil {
			reason := cmp.Or(lastLogged[pkg+match[1]], "no reason was given")
			skipped[reason] = append(skipped[reason], pkg+match[1])
		}
	}
}
