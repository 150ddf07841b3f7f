package scanmatch_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
)

// inOffice is a robot that has driven a little with a right pose.
func inOffice(t *testing.T) *robot {
	r := newRobot(t, office().mapped(t), office(), grid.At(2, 2, 0))
	r.drive(5, 2)
	require.Equal(t, scanmatch.Agrees, r.state())
	return r
}

// requireMends checks that the witness offers the true pose, and agrees once the localizer has it.
func requireMends(t *testing.T, r *robot) {
	t.Helper()
	report := r.Report()
	require.True(t, report.Found, "%+v", report)
	require.Len(t, report.Candidates, 1)
	requireNear(t, r.truth, report.Candidates[0].Pose)
	r.frozen, r.offset, r.unlocalized = nil, grid.Pose{}, false
	r.step(0, 0)
	require.Equal(t, scanmatch.Agrees, r.state())
	require.False(t, r.Report().Found)
}

func TestHealthyRobotAgreesFromItsFirstScanAndNeverSearches(t *testing.T) {
	r := newRobot(t, office().mapped(t), office(), grid.At(2, 2, 0))
	r.offset = grid.At(0.2, -0.2, 3*degree)
	r.drive(10, 2)
	r.drive(10, 8)
	r.drive(20, 8)
	assert.Equal(t, int(r.now/r.period), r.agreements)
	assert.Zero(t, r.searches)
}

func TestCarriedRobotIsCaughtAndFound(t *testing.T) {
	for name, to := range map[string]grid.Pose{"far": grid.At(19, 8, 2), "ahead": grid.At(6.2, 2, 0), "turned": grid.At(5, 2, 25*degree)} {
		t.Run(name, func(t *testing.T) {
			r := inOffice(t)
			r.carry(to)
			r.stand(time.Second)
			require.Equal(t, scanmatch.Misplaced, r.state())
			requireMends(t, r)
		})
	}
}

func TestRobotPushedOrTurnedAtAnyPaceIsCaught(t *testing.T) {
	for _, pace := range []float64{0.1, 0.3, 0.45, 0.6, 1} { // metres, or radians, a second
		for _, way := range []grid.Pose{grid.At(1, 0, 0), grid.At(0, 0, 1)} {
			r := inOffice(t)
			for range int(12 / pace) {
				r.carry(r.truth.Compose(grid.At(way.X*pace/10, 0, way.Yaw*pace/10)))
				r.step(0, 0)
			}
			r.stand(time.Second)
			require.Equal(t, scanmatch.Misplaced, r.state(), "%v at %v", way, pace)
			r.stand(time.Second)
			requireMends(t, r)
		}
	}
}

func TestCarriedRobotStopsBeforeASlowSearchEnds(t *testing.T) {
	r := inOffice(t)
	r.searchSpan = 5 * time.Second
	r.carry(grid.At(19, 8, 2))
	r.stand(1500 * time.Millisecond)
	require.Equal(t, scanmatch.Misplaced, r.state())
	assert.Empty(t, r.Report().Candidates)
	r.stand(5 * time.Second)
	requireMends(t, r)
}

func TestDriftIsCaughtWithinTwoMetres(t *testing.T) {
	for name, drift := range map[string]grid.Pose{"ahead": grid.At(1, 0, 0), "aside": grid.At(0, 1, 0), "turning": grid.At(0, 0, 20*degree)} {
		for _, over := range []float64{0.01, 2, 12} {
			t.Run(name, func(t *testing.T) {
				r := inOffice(t)
				r.beforeScan = func() {
					share := min((r.truth.X-5)/over, 1)
					r.offset = grid.At(drift.X*share, drift.Y*share, drift.Yaw*share)
				}
				r.driveUntil(5+over+2, 2, r.lost)
				require.Equal(t, scanmatch.Misplaced, r.state())
				r.beforeScan = nil
				requireMends(t, r)
				assert.Zero(t, r.searches)
			})
		}
	}
}

func TestSlippingWheelsAreCaught(t *testing.T) {
	r := inOffice(t)
	r.freezeLocalizer()
	r.odomScale = 1.25
	r.driveUntil(5+4+2, 2, r.lost) // it is 1 m off after 4 m
	require.Equal(t, scanmatch.Misplaced, r.state())
	requireMends(t, r)
}

func TestWrongPoseIsKnownWhileParked(t *testing.T) {
	r := newRobot(t, office().mapped(t), office(), grid.At(2, 2, 0))
	r.offset = grid.At(2, 0, 0)
	r.step(0, 0)
	assert.Equal(t, scanmatch.Searching, r.state())
	r.stand(time.Second)
	require.Equal(t, scanmatch.Misplaced, r.state())
	requireMends(t, r)
}

func TestCandidatesNarrowAsTheRobotMoves(t *testing.T) {
	r := newRobot(t, twinRooms().mapped(t), twinRooms(), grid.At(8, 1.5, 0))
	r.stand(time.Second)
	r.carry(grid.At(14, 6.5, -1.57))
	r.stand(3 * time.Second)
	report := r.Report()
	require.Equal(t, scanmatch.Misplaced, report.State)
	require.False(t, r.everFound)
	require.Len(t, report.Candidates, 2)
	assert.InDelta(t, 4+14, report.Candidates[0].Pose.X+report.Candidates[1].Pose.X, 0.2)

	r.driveUntil(14, 2, func() bool {
		require.True(t, r.lost())
		return r.everFound
	})
	r.stand(2 * time.Second)
	requireMends(t, r)
}

func TestNothingFitsAfterBeingCarriedOffTheMap(t *testing.T) {
	r := inOffice(t)
	r.world = hall()
	r.carry(grid.At(5, 4, 1))
	r.stand(2 * time.Second)
	require.Equal(t, scanmatch.NothingFits, r.state())

	r.stand(2 * time.Minute)
	assert.Equal(t, scanmatch.NothingFits, r.state())
	assert.False(t, r.everFound)
	assert.LessOrEqual(t, r.searches, 10, "searches that say nothing grow rarer")

	r.world = office()
	r.carry(grid.At(19, 8, 2))
	r.stand(time.Second)
	requireMends(t, r)
}

func TestMapThatNeverMatchedLosesNobody(t *testing.T) {
	r := newRobot(t, office().mapped(t), hall(), grid.At(5, 4, 1))
	r.stand(3 * time.Second)
	r.carry(grid.At(9.5, 7, -2))
	r.stand(5 * time.Second)
	assert.False(t, r.everLost)
	assert.Zero(t, r.agreements)
}

func TestNewMapResetsTheWitness(t *testing.T) {
	r := inOffice(t)
	r.world = hall()
	r.carry(grid.At(5, 4, 1))
	r.stand(2 * time.Second)
	require.True(t, r.lost())

	r.SetMap(hall().mapped(t))
	assert.Equal(t, scanmatch.Report{}, r.Report())
	r.frozen = nil
	r.step(0, 0)
	assert.Equal(t, scanmatch.Agrees, r.state())
}

func TestTrackEndsWithAMapOfAnotherPlace(t *testing.T) {
	r := newRobot(t, hall().mapped(t), hall(), grid.At(5, 4, 1))
	r.stand(time.Second)
	r.SetMap(office().mapped(t))
	r.step(0, 0)
	assert.Equal(t, scanmatch.Searching, r.state())
}

func TestRestartedLocalizerIsOfferedTheTrackedPoseAmongLookAlikes(t *testing.T) {
	r := newRobot(t, twinRooms().mapped(t), twinRooms(), grid.At(14, 6.5, 0))
	r.stand(time.Second)
	r.unlocalized = true
	r.drive(15, 7)
	assert.Equal(t, scanmatch.CannotTell, r.state())
	requireMends(t, r)
}

func TestRobotWithNoPoseIsFound(t *testing.T) {
	r := newRobot(t, office().mapped(t), office(), grid.At(19, 8, 2))
	r.unlocalized = true
	r.stand(time.Second)
	assert.False(t, r.everLost)
	requireMends(t, r)
}

func TestJumpToALookAlikeIsCaughtWhenTheScansCanTell(t *testing.T) {
	r := newRobot(t, twinRooms().mapped(t), twinRooms(), grid.At(14, 6.5, -1.57))
	r.stand(time.Second)
	r.offset.X = -10
	r.stand(3 * time.Second)
	require.Equal(t, scanmatch.CannotTell, r.state())
	r.driveUntil(14, 1.5, r.lost)
	requireMends(t, r)
}

func TestOperatorsPoseIsPreferredToALookAlike(t *testing.T) {
	r := newRobot(t, twinRooms().mapped(t), twinRooms(), grid.At(14, 6.5, -1.57))
	r.offset.X = -10
	r.stand(time.Second)
	r.Placed()
	r.step(0, 0)
	r.offset.X = 0
	r.stand(time.Second)
	assert.Equal(t, scanmatch.Agrees, r.state())
	r.drive(14, 1.5)
	assert.False(t, r.everLost)
}

func TestResultOfASearchFromBeforeABreakIsDropped(t *testing.T) {
	r := inOffice(t)
	r.searchSpan = time.Second
	r.carry(grid.At(19, 8, 2))
	r.stand(time.Second)
	r.carry(grid.At(10, 11, -1))
	r.stand(time.Second)
	require.False(t, r.everFound)
	r.stand(time.Second)
	requireMends(t, r)
}

func TestCancelledSearchIsAskedForAgain(t *testing.T) {
	var w scanmatch.Witness
	w.SetMap(office().mapped(t))
	seen := scanmatch.Observation{Scan: allRound.scan(office(), grid.At(2, 2, 0), seeded(1))}
	w.Observe(seen)
	search := w.TakeSearch()
	require.NotNil(t, search)
	assert.Nil(t, w.TakeSearch(), "one at a time")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	search.Run(ctx)
	w.Finish(search)
	assert.False(t, w.Observe(seen).Found)
	assert.NotNil(t, w.TakeSearch())
}

func TestRobotCarriedWithItsScannerCoveredIsCaught(t *testing.T) {
	r := inOffice(t)
	r.afterScan = func(scan *scanmatch.Scan) { clear(scan.Ranges) }
	r.stand(time.Second)
	r.carry(grid.At(19, 8, 2))
	r.stand(time.Second)
	assert.Equal(t, scanmatch.CannotTell, r.state())
	r.afterScan = nil
	r.stand(time.Second)
	requireMends(t, r)
}

func TestRobotWithAShortScannerIsCaughtWhenCarriedToOpenFloor(t *testing.T) {
	w := newWorld(30, 20, box(4, 0, 0.5, 0.4), box(22, 9, 2, 0.3), box(23, 9, 0.3, 1.5), box(22.5, 12, 0.8, 0.5), box(20, 7, 0.6, 0.9))
	r := newRobot(t, w.mapped(t), w, grid.At(2.5, 2.5, 0))
	r.scanner.reach = 3.5
	r.drive(4, 2.5)
	require.Equal(t, scanmatch.Agrees, r.state())
	r.carry(grid.At(14, 10.5, 0))
	r.drive(21.5, 10.5)
	r.stand(5 * time.Second)
	requireMends(t, r)
}

func TestOdometryErrorAlongABareCorridorIsCaughtAtItsEnd(t *testing.T) {
	corridor := newWorld(70, 2.5, box(3, 0, 0.6, 0.6), box(66, 0, 0.6, 0.7), box(67.5, 1.8, 0.5, 0.7), box(64.5, 1.9, 0.4, 0.6))
	r := newRobot(t, corridor.mapped(t), corridor, grid.At(2, 1.25, 0))
	r.scanner.reach, r.speed, r.odomScale = 6, 1.5, 1.03
	r.beforeScan = func() { r.offset.X = 0.03 * max(r.truth.X-8, 0) }
	r.drive(58, 1.25)
	require.False(t, r.everLost)
	r.driveUntil(66, 1.25, r.lost)
	r.beforeScan = nil
	requireMends(t, r)
}
