package scanmatch

import "btnav/internal/grid"

// Each step of an alignment heeds the returns within about this many times their slack of a wall.
var (
	coarseSteps = []float64{3, 3, 2, 2, 1.5, 1}
	fineSteps   = []float64{2, 1.5, 1, 1, 0.7}
)

// stiffness makes up for returns not being independent, as the alignment takes them to be.
const stiffness = 3

// align moves a pose until the returns lie on walls, by Gauss-Newton steps on the distance field.
// What the walls leave open, such as the place along a corridor, stays near the start, whose
// standard deviation is spread.
func (m *Map) align(echoes []echo, start Pose, spread tolerance, steps []float64) Pose {
	start = relative(m.origin, start)
	pose := start
	holdXY, holdYaw := stiffness/(spread.metres*spread.metres), stiffness/(spread.radians*spread.radians)
	for _, widen := range steps {
		toCells := transformOf(pose, 1/m.resolution)
		xx, yy, tt := holdXY, holdXY, holdYaw
		var xy, xt, yt float64
		bx, by, bt := holdXY*(start.X-pose.X), holdXY*(start.Y-pose.Y), holdYaw*(start.Yaw-pose.Yaw)
		for i := range echoes {
			p := toCells.apply(echoes[i].Point)
			distance, dx, dy := m.slope(p)
			distance *= m.resolution
			slack := m.slack(&echoes[i])
			reach := slack * slack * widen * widen
			if distance*distance > 9*reach {
				continue
			}
			dt := (dy*(p.X-toCells.x) - dx*(p.Y-toCells.y)) * m.resolution
			heed := reach / (reach + distance*distance)
			weight := 4 * heed * heed / (slack * slack)
			xx, xy, xt = xx+weight*dx*dx, xy+weight*dx*dy, xt+weight*dx*dt
			yy, yt, tt = yy+weight*dy*dy, yt+weight*dy*dt, tt+weight*dt*dt
			bx, by, bt = bx-weight*dx*distance, by-weight*dy*distance, bt-weight*dt*distance
		}
		// Eliminate x, then y. The hold on the start keeps every pivot positive.
		yy, yt, by = yy-xy*xy/xx, yt-xy*xt/xx, by-xy*bx/xx
		tt, bt = tt-xt*xt/xx-yt*yt/yy, bt-xt*bx/xx-yt*by/yy
		turn := bt / tt
		y := (by - yt*turn) / yy
		pose = grid.At(pose.X+(bx-xy*y-xt*turn)/xx, pose.Y+y, pose.Yaw+turn)
	}
	return m.origin.Compose(pose)
}

// slack is how far from a wall a return may lie, in metres. A coarse map adds to it.
func (m *Map) slack(e *echo) float64 { return e.slack + max(0, m.resolution-usefulResolution) }
