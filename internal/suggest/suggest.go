// Package suggest finds the known name that a misspelt one most likely meant.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestName bounds the quadratic comparison; nobody misspells a name this long.
const longestName = 128

// Nearest returns the known name closest to name, if one is close enough to be a slip.
func Nearest(name string, known []string) (string, bool) {
	if len(name) > longestName {
		return "", false
	}
	lower := strings.ToLower(name)
	best, bestDistance := "", max(2, len(name)/3)+1
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(lower, strings.ToLower(candidate))
		if distance < bestDistance || distance == bestDistance && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	return best, best != ""
}

// Hint returns `; did you mean "x"?` for the end of a message, or "" when nothing is close.
func Hint(name string, known []string) string {
	if nearest, ok := Nearest(name, known); ok {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}
