// Package scanmatch compares laser scans with a map. It is pure geometry, and knows nothing of
// ROS, trees or the clock.
//
// A [Map] never changes, so any goroutine may use it. [Map.Check] says how well a few scans fit
// at a believed pose, which is cheap. [Map.Locate] also searches the whole map for poses that fit
// better. [Map.FreeDisc] and [Map.FreeFootprint] say what lies on known floor.
//
// A [Witness] does the same for a running robot. It is a deterministic state machine, which
// hands its searches to the caller:
//
//	witness.SetMap(m)                // for each new map; NewMap belongs on another goroutine
//	report := witness.Observe(seen)  // for each scan
//	if search := witness.TakeSearch(); search != nil {
//		search.Run(ctx)              // on any goroutine
//		witness.Finish(search)       // back on the witness's; the next scan confirms the result
//	}
//
// # Method
//
// The score of a pose is the share of the seen surface that lies on a wall, less 0.7 times the share
// that lies behind one. The search tries all free floor, in steps of 0.2 m and 1.5°, and then aligns the
// best poses with the walls, scan by scan, and scores them.
//
// A pose is found if it scores at least 0.6 and leads every other by 0.05 to 0.24: the worse it fits,
// the further it must lead. A believed pose is wrong if it trails such a score by 0.12 to 0.3. Within
// 0.55 m and 10° of the true pose, it counts as right. docs/localization.md has the measured results.
package scanmatch

import "btnav/internal/grid"

type (
	// Point is a position in metres.
	Point = grid.Point
	// Pose is a position and a heading in radians.
	Pose = grid.Pose
)
