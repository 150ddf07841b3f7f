package grid

// Occupancy returns the cells as a nav_msgs/OccupancyGrid holds them.
func (m *Map) Occupancy() []int8 {
	data := make([]int8, len(m.Cells))
	for i, cell := range m.Cells {
		data[i] = [...]int8{Free: 0, Unknown: -1, Occupied: 100}[cell]
	}
	return data
}
