package cli

import (
	"encoding/xml"
	"os"
	"strings"

	"btnav/scenario"
)

// junitSuite is a run of scenarios in the form that CI servers read. Its times are simulated.
type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Seconds float64       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Log     string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// addScenario takes the report of a file, or the reason why there is none.
func (s *junitSuite) addScenario(path string, report *scenario.Report, unusable error) {
	if unusable != nil {
		s.Errors++
		s.add(junitCase{Name: path, Error: &junitProblem{unusable.Error(), unusable.Error()}}, nil)
		return
	}
	c := junitCase{Name: path, Seconds: float64(report.Length.Milliseconds()) / 1000}
	if !report.Passed() {
		var log strings.Builder
		for _, line := range report.Log {
			log.WriteString(line.String() + "\n")
		}
		c.Log = log.String()
	}
	s.add(c, report.Failures)
}

func (s *junitSuite) add(c junitCase, failures []string) {
	if c.Class = "scenarios"; len(failures) > 0 {
		s.Failures++
		c.Failure = &junitProblem{failures[0], strings.Join(failures, "\n")}
	}
	s.Tests, s.Cases = s.Tests+1, append(s.Cases, c)
}

func (s *junitSuite) write(path string) error {
	text, err := xml.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(xml.Header+string(text)+"\n"), 0o666)
}
