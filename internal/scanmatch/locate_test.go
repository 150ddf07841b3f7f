package scanmatch_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
)

// approach is three scans on the way to a pose, with odometry in a frame of its own.
func approach(s scanner, w world, to grid.Pose) (scans []scanmatch.Scan) {
	random := seeded(1)
	for _, back := range []float64{-0.6, -0.3, 0} {
		scan := s.scan(w, to.Compose(grid.At(back, 0, back)), random)
		scan.Odom = grid.At(5, -8, 2).Compose(grid.At(1.03*back, 0, 1.02*back))
		scans = append(scans, scan)
	}
	return scans
}

func locate(tb testing.TB, m *scanmatch.Map, scans []scanmatch.Scan, believed *grid.Pose) scanmatch.Result {
	result, err := m.Locate(tb.Context(), scans, believed)
	require.NoError(tb, err)
	return result
}

func requireFound(t *testing.T, want grid.Pose, result scanmatch.Result) {
	t.Helper()
	require.True(t, result.Found, "%+v", result)
	requireNear(t, want, result.Candidates[0].Pose)
}

func TestVerdicts(t *testing.T) {
	m, truth := office().mapped(t), grid.At(10, 8, 0.3)
	scans := approach(allRound, office(), truth)

	healthy := grid.At(10.25, 7.75, 0.3+4*degree)
	result := locate(t, m, scans, &healthy)
	assert.Equal(t, scanmatch.Right, result.Verdict)
	assert.False(t, result.Found)
	requireNear(t, truth, m.Check(scans, healthy).Pose)

	for _, believed := range []grid.Pose{grid.At(11, 8, 0.3), grid.At(10, 8, 0.3+20*degree), grid.At(3, 2, 0), grid.At(-90, 0, 0), grid.At(1e300, 0, 0)} {
		assert.Less(t, m.Check(scans, believed).Score, 0.6)
		result = locate(t, m, scans, &believed)
		assert.Equal(t, scanmatch.Wrong, result.Verdict)
		requireFound(t, truth, result)
	}

	result = locate(t, m, approach(allRound, hall(), grid.At(5, 4, 1)), &truth)
	assert.Equal(t, scanmatch.Unsure, result.Verdict)
	assert.False(t, result.Found)
}

func TestAnyScannerWillDo(t *testing.T) {
	m, truth := office().mapped(t), grid.At(10, 8, 2.5)
	for name, s := range map[string]scanner{
		"upside down at a corner": {grid.At(0.5, -0.3, -0.8), 811, -270 * degree, 25},
		"facing back":             {grid.At(-0.4, 0, math.Pi), 180, 180 * degree, 12},
		"narrow":                  {grid.At(0.2, 0, 0), 640, 90 * degree, 15},
		"dense":                   {grid.Pose{}, 3600, 360 * degree, 40},
		"short":                   {grid.Pose{}, 360, 360 * degree, 6},
	} {
		t.Run(name, func(t *testing.T) {
			scans := approach(s, office(), truth)
			bad := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, -1, s.reach}
			for _, scan := range scans {
				for i := 0; i < len(scan.Ranges); i += 7 {
					scan.Ranges[i] = float32(bad[i%len(bad)])
				}
			}
			requireFound(t, truth, locate(t, m, scans, nil))
		})
	}
}

func TestAnyResolutionAndOriginWillDo(t *testing.T) {
	truth, frame := grid.At(10, 8, 2.5), grid.At(-400, 3000, 0.7)
	for _, resolution := range []float64{0.02, 0.03, 0.1, 0.25} {
		t.Run(fmt.Sprint(resolution), func(t *testing.T) {
			g := office().grid(resolution)
			g.Origin = frame.Compose(g.Origin)
			requireFound(t, frame.Compose(truth), locate(t, newMap(t, g), approach(allRound, office(), truth), nil))
		})
	}
}

func TestLookAlikesAreAllNamedAndNoneIsHandedOn(t *testing.T) {
	m, truth := twinRooms().mapped(t), grid.At(15, 7, 0)
	scans := approach(scanner{rays: 180, view: math.Pi, reach: 4}, twinRooms(), truth)
	result := locate(t, m, scans, nil)
	assert.False(t, result.Found)
	for _, place := range []grid.Pose{truth, grid.At(5, 7, 0)} {
		assert.True(t, slices.ContainsFunc(result.Candidates, func(c scanmatch.Candidate) bool { return near(c.Pose, place, 0.2, 3) }), "%v", place)
	}
}

// A bare room is the same when turned by half a turn, so neither pose may win by how its walls are drawn.
func TestNoPoseIsFoundInABareRoom(t *testing.T) {
	for seed := range 500 {
		random := seeded(seed)
		wall, margin := 1+random.IntN(8), random.IntN(2)*random.IntN(20) // in cells; many maps end at their outer walls
		edge, width, depth := wall+margin, 80+random.IntN(200), 80+random.IntN(100)
		g := scanmatch.Grid{Width: width + 2*edge, Height: depth + 2*edge, Resolution: 0.05, Origin: grid.At(-0.05*float64(edge), -0.05*float64(edge), 0)}
		for i := range g.Width * g.Height {
			x, y, cell := i%g.Width, i/g.Width, int8(-1)
			if inset := min(x, y, g.Width-1-x, g.Height-1-y); inset >= edge {
				cell = 0
			} else if inset >= margin {
				cell = 100
			}
			g.Cells = append(g.Cells, cell)
		}
		room, s := newWorld(0.05*float64(width), 0.05*float64(depth)), allRound
		s.reach = between(random, 4, 12)
		result := locate(t, newMap(t, g), approach(s, room, freePose(room, random)), nil)
		assert.False(t, result.Found, "seed %d: walls of %d cells, a margin of %d", seed, wall, margin)
	}
}

func TestBareCorridorHasMorePosesThanAreListed(t *testing.T) {
	corridor := newWorld(200, 2)
	result := locate(t, corridor.mapped(t), approach(allRound, corridor, grid.At(100, 1, 0)), nil)
	assert.False(t, result.Found)
	assert.Len(t, result.Candidates, scanmatch.MostCandidates)
	assert.True(t, result.More)
}

func TestScansThatShowNothingSayNothing(t *testing.T) {
	m, believed := office().mapped(t), grid.At(3, 2, 0)
	good := allRound.scan(office(), grid.At(10, 8, 0), seeded(1))
	for name, spoil := range map[string]func(*scanmatch.Scan){
		"no rays":      func(s *scanmatch.Scan) { s.Ranges = nil },
		"covered":      func(s *scanmatch.Scan) { s.Ranges = slices.Repeat([]float32{0.15}, 360) },
		"no increment": func(s *scanmatch.Scan) { s.AngleIncrement = 0 },
		"NaN angle":    func(s *scanmatch.Scan) { s.AngleMin = math.NaN() },
		"NaN odometry": func(s *scanmatch.Scan) { s.Odom.X = math.NaN() },
		"far mount":    func(s *scanmatch.Scan) { s.Mount.X = 1e9 },
	} {
		scan := good
		spoil(&scan)
		assert.Zero(t, locate(t, m, []scanmatch.Scan{scan}, &believed), name)
		w := newWatch(t, m)
		for range 10 {
			w.observe(w.searchSpan, scanmatch.Observation{Scan: scan, Believed: believed, Localized: true})
		}
		assert.False(t, w.everLost, name)
	}
	assert.Zero(t, locate(t, m, nil, &believed))
	assert.Zero(t, m.Check(nil, believed).Score)
}

func TestCancelledSearchGivesNoAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := office().mapped(t).Locate(ctx, approach(allRound, office(), grid.At(10, 8, 0)), nil)
	require.ErrorIs(t, err, context.Canceled)
	assert.Zero(t, result)
}
