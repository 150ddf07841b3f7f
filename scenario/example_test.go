package scenario_test

import (
	"fmt"
	"log"

	"btnav/scenario"
)

// A run that does not go as expected is no error: its report says what went otherwise.
func Example() {
	s, err := scenario.Parse("pillar.yaml", []byte(`goal: [6, 2]
events: [{at: 1, do: obstacle, box: [4, 1.7, 4.4, 2.3]}]
expect:
  result: succeeded
  log: [{contains: elevator}]`))
	if err != nil {
		log.Fatal(err)
	}
	report, err := scenario.Run(s, scenario.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Goals[0].Result, report.Failures)
	// Output:
	// succeeded [pillar.yaml:5: expected 1 or more log lines with ["elevator"], but there were 0]
}
