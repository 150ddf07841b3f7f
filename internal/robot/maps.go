package robot

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
	"btnav/internal/scanmatch/rosinput"
	"btnav/msgs"
	"btnav/ros"
)

const (
	// costmapLag is how long a map may take to reach the servers that subscribe to the global costmap,
	// which is updated and published once a second.
	costmapLag = 3 * time.Second
	// lateMap is how long after the first transform a first map counts as new to the costmap too.
	lateMap = 500 * time.Millisecond
)

// formerBounds are those of a map that has been replaced.
type formerBounds struct {
	grid.Box
	until time.Duration
}

// maps follows the localizer's map.
type maps struct {
	subscription *ros.Subscription
	bounds       grid.Box
	heard        bool
	// growing says that the bounds have changed, as they do under SLAM.
	growing bool
	former  []formerBounds
	// fingerprint tells a new map from the last one sent again, as it is when the localizer restarts.
	fingerprint uint64

	floor    *scanmatch.Map // nil until one is ready, or if it is unusable
	unusable error
	// next waits while another map is being made ready.
	next      *msgs.OccupancyGrid
	preparing bool

	keepout keepout
}

func (r *Robot) openMaps() {
	ros.Into(&r.endpoints, &r.Localization.maps.subscription)(ros.Subscribe(r.node, msgs.OccupancyGridMsg, "map", ros.LatchedQoS, ros.Prompt, r.receiveMap))
	r.openKeepout()
}

func (r *Robot) receiveMap(message *msgs.OccupancyGrid) {
	m, bounds := &r.Localization.maps, boundsOf(message.Info)
	now, l := r.node.Elapsed(), &r.Localization
	m.former = slices.DeleteFunc(m.former, func(f formerBounds) bool { return now >= f.until })
	if bounds != m.bounds && (m.heard || l.seen && now-l.scans.expectedAt > lateMap) {
		m.former = append(m.former, formerBounds{m.bounds, now + costmapLag})
	}
	m.growing = m.growing || m.heard && bounds != m.bounds
	m.bounds, m.heard = bounds, true
	m.next, *message = new(*message), msgs.OccupancyGrid{} // or the subscription would keep the cells
	r.prepareMap()
}

func boundsOf(info msgs.MapMetaData) grid.Box {
	at, cell := info.Origin.Position, float64(info.Resolution)
	return grid.NewBox(at.X, at.Y, at.X+cell*float64(info.Width), at.Y+cell*float64(info.Height))
}

func fingerprintOf(message *msgs.OccupancyGrid) uint64 {
	hash := fnv.New64a()
	fmt.Fprint(hash, message.Header.FrameID, boundsOf(message.Info), message.Info.Width)
	_ = binary.Write(hash, binary.LittleEndian, message.Data) // a hash takes anything
	return hash.Sum64()
}

func (r *Robot) prepareMap() {
	m := &r.Localization.maps
	if m.preparing || m.next == nil {
		return
	}
	message, source, global := m.next, m.subscription, r.GlobalFrame
	m.next, m.preparing = nil, true
	var floor *scanmatch.Map
	var err error
	last, fingerprint := m.fingerprint, uint64(0)
	r.node.Background(func() {
		if fingerprint = fingerprintOf(message); fingerprint == last {
			return
		}
		if frame := strings.TrimPrefix(message.Header.FrameID, "/"); frame != "" && frame != strings.TrimPrefix(global, "/") {
			err = fmt.Errorf("the map is in the frame %.80q, not %q", frame, global)
		} else {
			floor, err = rosinput.Map(message)
		}
	}, func() {
		if m.subscription != source || r.transforms == nil { // it was cleaned up meanwhile
			return
		}
		if m.preparing = false; fingerprint != last {
			r.useMap(floor, err, fingerprint)
		}
		r.prepareMap()
	})
}

func (r *Robot) useMap(floor *scanmatch.Map, unusable error, fingerprint uint64) {
	l, m := &r.Localization, &r.Localization.maps
	if unusable != nil && m.floor != nil {
		r.node.Log.Info("The pose is no longer checked against the map: " + unusable.Error())
	}
	if m.fingerprint != 0 {
		l.initialPoses.quietUntil = r.node.Elapsed() + othersTurn
	}
	m.floor, m.unusable, m.fingerprint = floor, unusable, fingerprint
	l.scans.use(floor, r.CheckScans)
}

// OffMap reports whether a point is known to lie outside the global costmap, for good.
func (l *Localization) OffMap(point msgs.Point) bool {
	m := &l.maps
	return l.robot.CostmapIsMap && m.heard && !m.growing && m.bounds.Distance(grid.Point{X: point.X, Y: point.Y}) > 0
}

// NewlyMapped reports whether any pose came onto the map so lately that a copy of the global costmap may lack it.
func (l *Localization) NewlyMapped(poses []msgs.PoseStamped) bool {
	return l.robot.CostmapIsMap && slices.ContainsFunc(l.maps.former, func(f formerBounds) bool {
		return l.now < f.until && slices.ContainsFunc(poses, func(p msgs.PoseStamped) bool {
			return f.Distance(grid.Point{X: p.Pose.Position.X, Y: p.Pose.Position.Y}) > 0
		})
	})
}
