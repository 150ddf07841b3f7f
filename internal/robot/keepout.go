package robot

import (
	"math"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
)

const (
	keepoutFilterType = 0
	// forbiddenValue is the least in a mask that planners do not cross; lower ones are preferences.
	forbiddenValue = 99
)

// keepout has the masks of Nav2's keep-out filters, by topic.
type keepout map[string]*mask

// mask is one bit for each cell.
type mask struct {
	subscription *ros.Subscription
	received     bool
	info         msgs.MapMetaData
	bits         []uint64
}

func (r *Robot) openKeepout() {
	masks := keepout{}
	r.Localization.maps.keepout = masks
	for _, topic := range r.FilterInfoTopics {
		r.endpoints.Add(ros.Subscribe(r.node, msgs.CostmapFilterInfoMsg, topic, ros.LatchedQoS, ros.Prompt, func(info *msgs.CostmapFilterInfo) {
			if info.Type != keepoutFilterType {
				return
			}
			if old := masks[topic]; old != nil && old.subscription != nil {
				old.subscription.Close()
			}
			m := &mask{}
			var err error
			if m.subscription, err = ros.Subscribe(r.node, msgs.OccupancyGridMsg, info.FilterMaskTopic, ros.LatchedQoS, ros.Prompt, m.receive); err != nil {
				r.node.Log.Error("The robot will not move while lost, since its keep-out zones cannot be read: " + err.Error())
			}
			masks[topic] = m
		}))
	}
}

func (k keepout) close() {
	for _, m := range k {
		if m.subscription != nil {
			m.subscription.Close()
		}
	}
}

func (m *mask) receive(message *msgs.OccupancyGrid) {
	info := message.Info
	m.received = info.Resolution > 0 && uint64(info.Width)*uint64(info.Height) == uint64(len(message.Data))
	m.info, m.bits = info, make([]uint64, len(message.Data)/64+1)
	for i, value := range message.Data {
		if value >= forbiddenValue {
			m.bits[i/64] |= 1 << (i % 64)
		}
	}
	*message = msgs.OccupancyGrid{}
}

// clear reports whether a disc is known to touch no zone.
func (k keepout) clear(centre grid.Point, radius float64) bool {
	for _, m := range k {
		if !m.received || m.touches(centre, radius) {
			return false
		}
	}
	return true
}

func (m *mask) touches(centre grid.Point, radius float64) bool {
	origin, size := m.info.Origin.Position, float64(m.info.Resolution)
	span := func(at, origin float64, cells uint32) (first, last int) {
		return int(min(max((at-radius-origin)/size, 0), float64(cells))), int(max(min(math.Floor((at+radius-origin)/size), float64(cells)-1), -1))
	}
	left, right := span(centre.X, origin.X, m.info.Width)
	bottom, top := span(centre.Y, origin.Y, m.info.Height)
	for row := bottom; row <= top; row++ {
		for column := left; column <= right; column++ {
			i, x, y := row*int(m.info.Width)+column, origin.X+float64(column)*size, origin.Y+float64(row)*size
			if m.bits[i/64]>>(i%64)&1 != 0 && grid.NewBox(x, y, x+size, y+size).Distance(centre) < radius {
				return true
			}
		}
	}
	return false
}
