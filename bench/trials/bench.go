package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/internal/grid"
	"btnav/scenario"
	"btnav/sim"
)

// bench is what every trip is drawn from. Any number of goroutines may use it.
type bench struct {
	shared string
	robots []*robot
	places []*place
	nodes  *bt.Registry
}

func newBench(shared string) (b *bench, err error) {
	b = &bench{nodes: btnodes.NewRegistry()}
	if b.shared, err = filepath.Abs(shared); err != nil {
		return nil, err
	}
	if b.robots, err = loadRobots(b.shared); err != nil {
		return nil, err
	}
	b.places, err = loadPlaces(b.shared)
	return b, err
}

// outcome is how one side did.
type outcome struct {
	// fault is why it does not count as arrived, or "".
	fault string
	// took is the time to the last goal's result.
	took time.Duration
}

func (o outcome) arrived() bool { return o.fault == "" }

// pair is one trip under both sides' trees.
type pair struct {
	seed      uint64
	trouble   string
	story     string
	canBeMade bool
	// refused says that the robot's footprint does not fit the plan, and its controller checks for no
	// collisions. Our trees then refuse, by design. The simulator's body is round, so it cannot tell
	// whether Nav2's arrival would have been a crash, and the trip is counted apart.
	refused  bool
	outcomes [2]outcome // by side
}

func (b *bench) drive(ctx context.Context, t *trip, s side, log func(scenario.LogLine)) (*scenario.Report, error) {
	cached := func(string) (*grid.Map, error) { return t.place.plan, nil }
	script, err := scenario.ParseWith(cached, s.String()+".yaml", t.scenario(s, b.shared))
	if err != nil {
		return nil, fmt.Errorf("%v: %w", t, err)
	}
	world, err := scenario.NewWorld(script, scenario.Options{Registry: b.nodes, Log: log, Unrecorded: true})
	if err != nil {
		return nil, fmt.Errorf("%v: %w", t, err)
	}
	return world.Finish(ctx)
}

func outcomeOf(report *scenario.Report) outcome {
	last := report.Goals[len(report.Goals)-1]
	o := outcome{took: last.EndedAt}
	if last.Result == sim.Running {
		o.took = report.Length
	}
	if !report.Passed() {
		o.fault = report.Failures[0]
	}
	return o
}

func (b *bench) runPair(ctx context.Context, seed uint64) (pair, error) {
	t := b.draw(seed)
	p := pair{seed: seed, trouble: t.trouble.name, story: t.String()}
	_, p.canBeMade = t.shortfall()
	for _, s := range []side{nav2, ours} {
		report, err := b.drive(ctx, t, s, nil)
		if err != nil {
			return p, err
		}
		p.outcomes[s] = outcomeOf(report)
		p.refused = strings.Contains(report.Goals[len(report.Goals)-1].Error, "require_valid_path is set")
	}
	return p, nil
}

// run runs the seeds on every processor, and returns their pairs in order.
func (b *bench) run(ctx context.Context, seeds []uint64) (results, error) {
	pairs, errs := make(results, len(seeds)), make([]error, len(seeds))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(seeds)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				pairs[i], errs[i] = b.runPair(ctx, seeds[i])
			}
		})
	}
	workers.Wait()
	return pairs, cmp.Or(append(errs, ctx.Err())...)
}

// seedsFrom lists so many seeds, of every trouble or of the one named.
func seedsFrom(first uint64, count int, only string) (seeds []uint64, err error) {
	var names []string
	for _, t := range troubles {
		names = append(names, t.name)
	}
	if only != "" && !slices.Contains(names, only) {
		return nil, fmt.Errorf("there is no trouble %q; the choices are %q", only, names)
	}
	for seed := first; len(seeds) < count; seed++ {
		if only == "" || troubleOf(seed).name == only {
			seeds = append(seeds, seed)
		}
	}
	return seeds, nil
}

// dump writes a trip as two scenario files.
func (b *bench) dump(t *trip, folder string) error {
	err := cmp.Or(os.MkdirAll(folder, 0o777), t.place.save(folder))
	for _, s := range []side{nav2, ours} {
		err = cmp.Or(err, os.WriteFile(filepath.Join(folder, s.String()+".yaml"), t.scenario(s, b.shared), 0o666))
	}
	return err
}
