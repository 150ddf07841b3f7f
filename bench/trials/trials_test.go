package main

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/sharedtest"
	"btnav/msgs"
	"btnav/scenario"
)

var sharedBench *bench

func testBench(tb testing.TB) *bench {
	shared := filepath.Dir(sharedtest.Path(tb, "nav2"))
	if sharedBench == nil {
		b, err := newBench(shared)
		require.NoError(tb, err)
		sharedBench = b
	}
	return sharedBench
}

func runSeeds(tb testing.TB, count int, trouble string) results {
	seeds, err := seedsFrom(1, count, trouble)
	require.NoError(tb, err)
	r, err := testBench(tb).run(tb.Context(), seeds)
	require.NoError(tb, err)
	return r
}

func TestRobotsKeepTheirFilesTolerances(t *testing.T) {
	tolerances := map[string][3]float64{}
	for _, r := range testBench(t).robots {
		if r.distro == msgs.Lyrical { // whose tree needs the goal checker renamed
			tolerances[r.name] = [3]float64{r.tolerances.XY, r.tolerances.Yaw, r.tolerances.Planner.Metres}
		}
	}
	assert.Len(t, tolerances, 9)
	assert.Equal(t, [3]float64{0.4, 3.14, 1.2}, tolerances["lunabot_ros"])
	assert.Equal(t, [3]float64{0.08, 0.05, 0}, tolerances["mep3"], "its file is namespaced, and Theta* has no tolerance")
}

// A comparison with a tree that cannot work on these robots would flatter ours.
func TestNav2sTreeArrivesWhenThereIsNoTrouble(t *testing.T) {
	b := testBench(t)
	seeds, err := seedsFrom(1, 20, "none")
	require.NoError(t, err)
	for _, seed := range seeds {
		trip := b.draw(seed)
		report, err := b.drive(t.Context(), trip, nav2, nil)
		require.NoError(t, err)
		// It may skip a pose that its route passes by twice.
		for _, failure := range report.Failures {
			assert.Contains(t, failure, "to pass through", trip)
		}
	}
}

func TestTripsCoverEveryDistroPlaceAndAction(t *testing.T) {
	b, seen := testBench(t), map[any]bool{}
	for seed := range uint64(60) {
		trip := b.draw(seed)
		assert.Equal(t, string(trip.scenario(ours, b.shared)), string(b.draw(seed).scenario(ours, b.shared)))
		_, canBeMade := trip.shortfall()
		if trip.trouble.name != "goal at a wall" {
			assert.Equal(t, trip.trouble.name != "goal off the map", canBeMade, trip)
		}
		seen[trip.robot.distro], seen[trip.place], seen[trip.several] = true, true, true
	}
	assert.Len(t, seen, 4+4+2)
}

func TestDumpedTripEndsAsTheTrialDid(t *testing.T) {
	b := testBench(t)
	for _, p := range runSeeds(t, len(troubles), "") {
		folder := t.TempDir()
		require.NoError(t, b.dump(b.draw(p.seed), folder))
		s, err := scenario.Load(filepath.Join(folder, "nav2.yaml"))
		require.NoError(t, err)
		report, err := scenario.Run(s, scenario.Options{})
		require.NoError(t, err)
		assert.Equal(t, p.outcomes[nav2].arrived(), report.Passed(), p.story)
		assert.InDelta(t, p.outcomes[nav2].took.Seconds(), outcomeOf(report).took.Seconds(), 0.1, p.story)
	}
}

func TestSuccessAtTheWrongPlaceIsAFailure(t *testing.T) {
	b := testBench(t)
	trip := b.draw(10)
	trip.event(0, "finish_short, distance: 1")
	report, err := b.drive(t.Context(), trip, nav2, nil)
	require.NoError(t, err)
	assert.Contains(t, outcomeOf(report).fault, "expected the robot to end within")
}

func TestEachTargetCanBeMissed(t *testing.T) {
	arrived, slow, failed := outcome{took: 20 * time.Second}, outcome{took: 22 * time.Second}, outcome{fault: "it is stuck"}
	trip := func(nav2, ours outcome) pair {
		return pair{seed: 7, trouble: "hiccup", canBeMade: true, outcomes: [2]outcome{nav2, ours}}
	}
	hopeless := pair{trouble: "goal off the map", outcomes: [2]outcome{failed, {"it gave up late", 9 * time.Second}}}
	assert.Empty(t, results{trip(arrived, arrived), trip(failed, slow)}.misses())
	for wanted, r := range map[string]results{
		"on 1 trips Nav2's tree arrives":                {trip(arrived, failed)},
		"ours fail 1 trips that can be made":            {trip(failed, failed), trip(failed, arrived)},
		"hiccup: our median time is 1.100":              {trip(arrived, slow)},
		"goal off the map: our median time is 9.000 of": {hopeless},
	} {
		assert.Contains(t, strings.Join(r.misses(), "\n"), wanted)
	}
	var out strings.Builder
	r := results{trip(arrived, failed), trip(arrived, slow), hopeless}
	r.printTable(&out)
	r.printFailures(&out, 5)
	assert.Regexp(t, `hiccup +2 +2 +0 +1 +1 +20.0 +22.0 +1.100`, out.String())
	assert.Contains(t, out.String(), "it is stuck\n    go run ./bench/trials --seed 7\n")
}

func BenchmarkPair(b *testing.B) {
	bench, seed := testBench(b), uint64(0)
	for b.Loop() {
		seed++
		_, err := bench.runPair(b.Context(), seed)
		require.NoError(b, err)
	}
}

// So few trips give no median worth the name.
func TestOurTreesArriveWheneverNav2sDo(t *testing.T) {
	r := runSeeds(t, 40, "")
	assert.Empty(t, r.onlyOursFailed())
	assert.Zero(t, r.failures(ours))
	assert.NotZero(t, r.failures(nav2))
}
