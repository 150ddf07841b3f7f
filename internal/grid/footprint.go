package grid

import (
	"math"

	"go.yaml.in/yaml/v3"
)

// ParseFootprint reads a costmap's footprint parameter. It returns nil for a text that is no
// polygon of a robot's size.
func ParseFootprint(text string) (corners []Point) {
	const longestText, farthest = 4096, 10
	var pairs [][2]float64
	if len(text) > longestText || text == "" || yaml.Unmarshal([]byte(text), &pairs) != nil || len(pairs) < 3 {
		return nil
	}
	for _, pair := range pairs {
		if !(math.Hypot(pair[0], pair[1]) <= farthest) {
			return nil
		}
		corners = append(corners, Point{X: pair[0], Y: pair[1]})
	}
	return corners
}
