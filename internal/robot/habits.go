package robot

import (
	"slices"
	"time"

	"btnav/internal/paths"
	"btnav/msgs"
)

const (
	// toleratedGaps is how many of its usual gaps a localizer may be silent for.
	toleratedGaps = 3
	// firstGap is how long it may take over its second transform, before any gap is known.
	firstGap = 5 * time.Second
	// The robot stands once odometry has not moved by leastMotion, in metres or radians, for leastStand.
	leastMotion = 0.01
	leastStand  = 500 * time.Millisecond
	// stampsInOneStand show that the localizer publishes whether or not the robot moves.
	stampsInOneStand = 3
)

// habits learns when this robot's localizer publishes.
type habits struct {
	stamp     msgs.Time
	stampedAt time.Duration
	gaps      [7]time.Duration
	counted   int
	usualGap  time.Duration

	anchor  msgs.Pose
	movedAt time.Duration
	// stood is how long the robot has stood since the last stamp, before the present stand.
	stood             time.Duration
	stampsInStand     int
	publishesStanding bool
}

func (h *habits) update(now time.Duration, stamp msgs.Time, odometry msgs.Pose) {
	if h.stamp == 0 {
		h.anchor, h.movedAt = odometry, now-leastStand
	}
	if odometry.Position.DistanceXY(h.anchor.Position) > leastMotion || paths.Turn(odometry.Orientation, h.anchor.Orientation) > leastMotion {
		h.stood = h.standing(now)
		h.anchor, h.movedAt, h.stampsInStand = odometry, now, 0
	}
	if stamp == h.stamp {
		return
	}
	if now-h.movedAt >= leastStand {
		h.stampsInStand++
		h.publishesStanding = h.publishesStanding || h.stampsInStand >= stampsInOneStand
	}
	// A gap that ends while the robot still stands was not caused by its standing.
	if gap := now - h.stampedAt; h.stamp != 0 && h.stampsInStand > 0 {
		h.count(gap)
	} else if h.stamp != 0 {
		h.count(gap - h.standing(now))
	}
	h.stamp, h.stampedAt, h.stood = stamp, now, 0
}

// count keeps the median, so that an outage does not lengthen the usual gap.
func (h *habits) count(gap time.Duration) {
	h.gaps[h.counted%len(h.gaps)] = gap
	h.counted++
	all := h.gaps
	known := all[:min(h.counted, len(all))]
	slices.Sort(known)
	h.usualGap = known[(len(known)-1)/2]
}

// standing is how long the robot has stood since the last stamp, unless this localizer publishes during a
// stand too.
func (h *habits) standing(now time.Duration) time.Duration {
	switch {
	case h.publishesStanding:
		return 0
	case now-h.movedAt < leastStand:
		return h.stood
	}
	return h.stood + now - max(h.movedAt, h.stampedAt)
}

// patience is how long the localizer may be silent while the robot moves.
func (h *habits) patience() time.Duration {
	if h.counted == 0 {
		return firstGap
	}
	return toleratedGaps * min(h.usualGap, firstGap)
}

func (h *habits) skip(span time.Duration) { h.stampedAt, h.movedAt = h.stampedAt+span, h.movedAt+span }
