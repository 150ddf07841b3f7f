package suggest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestHint(t *testing.T) {
	known := []string{"FollowPath", "SmoothPath", "Spin"}
	assert.Equal(t, `; did you mean "FollowPath"?`, Hint("folowpath", known))
	assert.Empty(t, Hint("OpenTheDoor", known))
}
