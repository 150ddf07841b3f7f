package ros_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The nested module builds only beside ROS, so nothing else here would notice it falling behind.
func TestRclgoModuleKeepsUpWithTheRoot(t *testing.T) {
	requirement := regexp.MustCompile(`(?m)^\t\S+ v\S+`)
	nested := requirement.FindAllString(string(must(os.ReadFile("rclgo/go.mod"))), -1)
	root := requirement.FindAllString(string(must(os.ReadFile("../go.mod"))), -1)
	assert.NotEmpty(t, root)
	assert.Subset(t, nested, root, "copy the missing lines to ros/rclgo/go.mod, and theirs from go.sum")
}
