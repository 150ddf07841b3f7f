package scenario

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"go.yaml.in/yaml/v3"

	"btnav/internal/yamlfile"
)

// Range is the numbers from Min to Max. A file writes 3, [1, 4], {min: 1} or {max: 4}.
type Range struct{ Min, Max float64 }

var (
	atLeastOne = Range{1, math.Inf(1)}
	errRange   = errors.New("must be a number, [least, most], {min: least} or {max: most}")
)

// UnmarshalYAML reads any of the forms.
func (r *Range) UnmarshalYAML(node *yaml.Node) error {
	var one float64
	pair := yamlfile.Numbers(node)
	bounds := map[string]float64{"min": math.Inf(-1), "max": math.Inf(1)}
	switch {
	case node.Kind == yaml.ScalarNode && node.Decode(&one) == nil:
		*r = Range{one, one}
	case len(pair) == 2:
		*r = Range{pair[0], pair[1]}
	case node.Kind == yaml.MappingNode && node.Decode(&bounds) == nil && len(bounds) == 2:
		*r = Range{bounds["min"], bounds["max"]}
	default:
		return errRange
	}
	if r.Min <= r.Max {
		return nil
	}
	return errRange
}

// Holds is true of any value for a nil range.
func (r *Range) Holds(value float64) bool { return r == nil || value >= r.Min && value <= r.Max }

func (r *Range) holdsTime(t time.Duration) bool { return r.Holds(t.Seconds()) }

func (r *Range) meets(s span) bool {
	return r == nil || s.from.Seconds() <= r.Max && s.to.Seconds() > r.Min
}

func (r *Range) String() string {
	switch {
	case r.Min == r.Max:
		return fmt.Sprint(r.Min)
	case math.IsInf(r.Max, 1):
		return fmt.Sprint(r.Min, " or more")
	case math.IsInf(r.Min, -1):
		return fmt.Sprint("at most ", r.Max)
	default:
		return fmt.Sprint(r.Min, " to ", r.Max)
	}
}

// among is true of any value for an empty list.
func among[T comparable](list []T, value T) bool {
	return len(list) == 0 || slices.Contains(list, value)
}
