package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"btnav/bt"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/recorder"
	"btnav/internal/monitor/rerun"
	"btnav/msgs"
	"btnav/scenario"
)

// rehearsal runs the scenarios that are made of a recording, to see how each ends.
type rehearsal struct {
	ctx   context.Context
	nodes *bt.Registry
}

func (r rehearsal) Describe(distro msgs.Distro) (servers []string, defaults []record.Parameter, err error) {
	s := scenario.New()
	s.Distro = distro
	world, err := scenario.NewWorld(s, scenario.Options{Registry: r.nodes})
	if err != nil {
		return nil, nil, err
	}
	return world.Sim.Servers(), recorder.Parameters(world.Navigator.Env().Params), nil
}

func (r rehearsal) Run(path string) (verdict rerun.Verdict, err error) {
	s, err := scenario.Load(path)
	if err != nil {
		return verdict, err
	}
	world, err := scenario.NewWorld(s, scenario.Options{Registry: r.nodes, Unrecorded: true})
	if err != nil {
		return verdict, err
	}
	report, err := world.Finish(r.ctx)
	if err != nil {
		return verdict, err
	}
	for _, goal := range report.Goals {
		verdict.EndedAt = max(verdict.EndedAt, goal.EndedAt)
	}
	verdict.Failures = report.Failures
	return verdict, nil
}

func (app *App) writeScenario(ctx context.Context, prose io.Writer, path string, recording record.Recording, floor *record.Map, options explainOptions) error {
	verdict, err := rerun.Write(options.scenario, recording, rehearsal{ctx, app.Nodes},
		rerun.Options{Name: filepath.Base(path), Registry: app.Nodes, Map: floor, Distro: options.distro})
	if err != nil {
		return fmt.Errorf("%s as a scenario: %w", path, err)
	}
	written := filepath.Join(options.scenario, rerun.ScenarioFile)
	if len(verdict.Failures) == 0 {
		fmt.Fprintf(prose, "\nWrote %s. In the simulator it ends as the recording did.\n", written)
		return nil
	}
	fmt.Fprintf(prose, "\nWrote %s, but in the simulator it ends differently:\n", written)
	for _, failure := range verdict.Failures {
		fmt.Fprintln(prose, "    "+record.Printable(failure))
	}
	return failure{}
}
