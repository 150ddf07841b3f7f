package sim

import (
	"math"
	"slices"
	"strings"

	"btnav/internal/grid"
	"btnav/msgs"
)

const inscribedCost = lethalCost - 1

// shape is how the global costmap sees the robot, and how it inflates obstacles. Only the validity
// check uses a footprint: the planner assumes a circle, as NavFn does, and the body is one.
type shape struct {
	footprint                []grid.Point // nil for a circle
	inscribed                float64
	inflationRadius, falloff float64
	// layers are those with a grid of their own; nil if the file lists none.
	layers []string
}

func readShape(costmap *section) shape {
	s := shape{
		footprint: grid.ParseFootprint(declare(costmap, "footprint", "")), inscribed: grid.RobotRadius,
		inflationRadius: declare(costmap, "inflation_layer.inflation_radius", 0.55), falloff: declare(costmap, "inflation_layer.cost_scaling_factor", 10.0),
	}
	listed, _ := costmap.given["plugins"].Strings()
	s.layers = slices.DeleteFunc(slices.Clone(listed), func(id string) bool {
		return strings.HasSuffix(declare(costmap, id+".plugin", ""), "InflationLayer")
	})
	if s.footprint != nil {
		s.inscribed = math.Inf(1)
		eachOnOutline(s.footprint, 0.01, func(p grid.Point) { s.inscribed = min(s.inscribed, p.Distance(grid.Point{})) })
	}
	return s
}

func (s *shape) lacks(layer string) bool {
	return layer != "" && s.layers != nil && !slices.Contains(s.layers, layer)
}

func eachOnOutline(corners []grid.Point, spacing float64, visit func(grid.Point)) {
	for i, from := range corners {
		to := corners[(i+1)%len(corners)]
		steps := max(math.Ceil(from.Distance(to)/spacing), 1)
		for step := 0.0; step < steps; step++ {
			visit(grid.Point{X: from.X + (to.X-from.X)*step/steps, Y: from.Y + (to.Y-from.Y)*step/steps})
		}
	}
}

// reachOf is the distance from an obstacle within which a cell has at least this cost.
func (s *shape) reachOf(cost uint8) float64 {
	switch cost {
	case lethalCost, lethalCost + 1:
		return 0
	case inscribedCost:
		return s.inscribed
	case 0:
		return math.Inf(1)
	}
	return max(s.inscribed, min(s.inflationRadius, s.inscribed+math.Log((inscribedCost-1)/float64(cost))/s.falloff))
}

// collides returns the test of a pose that a request asks for. A circle is judged by the cost at
// its centre, and a polygon by the highest on its outline. A single layer is not inflated.
func (s *Sim) collides(request *msgs.IsPathValidRequest, footprint []grid.Point) func(grid.Point, *msgs.Quaternion) bool {
	reach, floor := 0.0, s.costmap
	if s.distro() >= msgs.Kilted && request.LayerName == "" {
		reach = s.planner.shape.reachOf(request.MaxCost)
	}
	costly := func(p grid.Point) bool {
		return request.ConsiderUnknownAsObstacle && floor.Map.CellAt(p) == grid.Unknown
	}
	if footprint == nil && request.LayerName != "" {
		footprint = []grid.Point{{}}
	}
	if footprint == nil {
		reach = max(reach, grid.RobotRadius)
		return func(p grid.Point, _ *msgs.Quaternion) bool { return floor.Clearance(p) < reach || costly(p) }
	}
	var outline []grid.Point
	widest := 0.0
	eachOnOutline(footprint, floor.Map.Resolution, func(p grid.Point) {
		outline, widest = append(outline, p), max(widest, p.Distance(grid.Point{}))
	})
	return func(centre grid.Point, facing *msgs.Quaternion) bool {
		if floor.SurelyClear(centre) > widest+reach && !request.ConsiderUnknownAsObstacle {
			return false
		}
		sin, cos := math.Sincos(facing.Yaw())
		for _, local := range outline {
			p := grid.Point{X: centre.X + local.X*cos - local.Y*sin, Y: centre.Y + local.X*sin + local.Y*cos}
			if floor.Clearance(p) <= reach || costly(p) {
				return true
			}
		}
		return false
	}
}

// isPathValid checks from the pose nearest the robot on. Like Nav2 before Lyrical, it calls a
// path valid when it does not know where the robot is.
func (s *Sim) isPathValid(request *msgs.IsPathValidRequest, response *msgs.IsPathValidResponse) bool {
	points, _, err := s.pointsOf(s.planner.scratch[:0], &request.Path)
	footprint := s.planner.shape.footprint
	if request.Footprint != "" {
		footprint = grid.ParseFootprint(request.Footprint)
	}
	if err != nil || footprint == nil && request.Footprint != "" || s.planner.shape.lacks(request.LayerName) {
		return false
	}
	robot, known := s.latestPose()
	if !known {
		response.IsValid = s.distro() < msgs.Lyrical
		return response.IsValid
	}
	response.Success, response.IsValid = true, true
	collides, ahead := s.collides(request, footprint), 0.0
	for i := nearest(points, robot.Point); i < len(points); i++ {
		if collides(points[i], &request.Path.Poses[i].Pose.Orientation) {
			if response.IsValid = false; s.distro() < msgs.Lyrical {
				break
			}
			if response.InvalidPoseIndices = append(response.InvalidPoseIndices, int32(i)); request.StopAtFirstCollision {
				break
			}
		}
		if request.MaxLookaheadDistance > 0 && i+1 < len(points) {
			if ahead += points[i].Distance(points[i+1]); ahead > request.MaxLookaheadDistance {
				break
			}
		}
	}
	return response.IsValid
}
