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
package scanmatch

import "btnav/internal/grid"

type (
	// Point is a position in metres.
	Point = grid.Point
	// Pose is a position and a heading in radians.
	Pose = grid.Pose
)
