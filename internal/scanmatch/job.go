package scanmatch

import "context"

// Search is a search of the map that a Witness wants done. It shares nothing with the witness
// that either of them changes.
type Search struct {
	m        *Map
	views    []view
	believed *Pose
	era      int // the witness's, when it asked

	result Result
	done   bool
}

// Run may be called on any goroutine, once. It returns soon after the context ends.
func (s *Search) Run(ctx context.Context) {
	result, err := s.m.locate(ctx, newEvidence(s.views), s.believed)
	s.result, s.done = result, err == nil
}

// odom is the robot's pose by odometry at the scan that the result's poses belong to.
func (s *Search) odom() Pose { return s.views[len(s.views)-1].odom }
