package sim

import (
	"cmp"
	"math"
	"slices"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
)

const (
	smoothingPasses = 6
	// longestUnsmoothable is the number of poses up to which an old smoother fails.
	longestUnsmoothable = 10
)

type smoother struct {
	plugins     plugins[struct{}]
	cutsCorners bool
}

func (s *Sim) addSmoother() {
	s.smoother.plugins = loadPlugins(s.section("smoother_server"), "smoother", "simple_smoother", "nav2_smoother::SimpleSmoother", withoutSettings)
	vet := func(goal *msgs.SmoothPathGoal) error {
		return cmp.Or(s.smoother.plugins.vet(goal.SmootherID, msgs.SmoothPathInvalidSmoother), vetPath(&goal.Path, msgs.SmoothPathInvalidPath))
	}
	addVettingAction(s, "smooth_path", msgs.SmoothPathAction, habits{unknownError: msgs.SmoothPathUnknown, computes: true}, vet, s.smoothPath)
}

func (s *Sim) smoothPath(goal *msgs.SmoothPathGoal) cycle[msgs.SmoothPathResult, msgs.SmoothPathFeedback] {
	return func(_ time.Duration, result *msgs.SmoothPathResult, _ *msgs.SmoothPathFeedback) error {
		points, finalYaw, err := s.pointsOf(s.planner.scratch[:0], &goal.Path)
		if err != nil {
			return fail(msgs.SmoothPathInvalidPath, "%v", err)
		}
		switch {
		case s.config.OldSmoother && len(points) <= longestUnsmoothable:
			return fail(msgs.SmoothPathFailedToSmoothPath, "no segment of the path is long enough to smooth")
		case s.smoother.cutsCorners:
			straighten(points)
		default:
			s.smooth(points)
		}
		blocked := slices.ContainsFunc(points, func(p grid.Point) bool { return !s.costmap.Fits(p) })
		if goal.CheckForCollisions && blocked {
			return fail(msgs.SmoothPathSmoothedPathInCollision, "the smoothed path is blocked")
		}
		result.Path, result.WasCompleted = s.pathAlong(points, finalYaw), !blocked || s.distro() > msgs.Humble
		return nil
	}
}

// smooth draws each point toward its neighbours, but leaves the ends and any place where the
// path doubles back, and moves no point to where the robot does not fit.
func (s *Sim) smooth(points []grid.Point) {
	for range smoothingPasses {
		for i := 1; i+1 < len(points); i++ {
			a, p, b := points[i-1], points[i], points[i+1]
			drawn := grid.Point{X: (a.X + 2*p.X + b.X) / 4, Y: (a.Y + 2*p.Y + b.Y) / 4}
			onward := (p.X-a.X)*(b.X-p.X)+(p.Y-a.Y)*(b.Y-p.Y) >= 0
			if bent := math.Abs(drawn.X-p.X)+math.Abs(drawn.Y-p.Y) > 1e-3; bent && onward && s.costmap.Fits(drawn) {
				points[i] = drawn
			}
		}
	}
}

// straighten lays the points on the line between the first and the last.
func straighten(points []grid.Point) {
	first, last := points[0], points[len(points)-1]
	for i := 1; i+1 < len(points); i++ {
		share := float64(i) / float64(len(points)-1)
		points[i] = grid.Point{X: first.X + share*(last.X-first.X), Y: first.Y + share*(last.Y-first.Y)}
	}
}
