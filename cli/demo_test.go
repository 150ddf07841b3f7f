package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/monitor/web"
)

// demo runs in an empty folder that is also its home, and checks that it stays empty.
func demo(t *testing.T, args ...string) (status int, output string) {
	t.Helper()
	folder := t.TempDir()
	t.Chdir(folder)
	t.Setenv("HOME", folder)
	var text strings.Builder
	app := New(nil)
	app.Stdout, app.Stderr = &text, &text
	status = app.Run(t.Context(), append([]string{"demo"}, args...))
	left, err := os.ReadDir(folder)
	require.NoError(t, err)
	assert.Empty(t, left)
	return status, text.String()
}

const demoStory = `(?s)Setting off.*carries the robot off.*Localization is lost.*Localization is back.*turned out to be near.*Arrived`

func TestDemoTellsTheSameStoryTwice(t *testing.T) {
	status, output := demo(t, "--headless")
	assert.Zero(t, status)
	assert.Regexp(t, demoStory, output)
	assert.Regexp(t, `(?s)m to go.*The scans fit \d places.*Survival mode.*The scans fit one place.*initial pose.*turned out to be near \((8|9|10)\.\d\d, (9|10)\.`, output)
	assert.NotContains(t, output, "operator")
	_, again := demo(t, "--headless")
	assert.Equal(t, output, again)
}

func TestDemoServesTheViewAndExitsWhenNobodyIsAtATerminal(t *testing.T) {
	status, output := demo(t, "--speed", "100", "--address", "0")
	assert.Zero(t, status)
	assert.Regexp(t, `(?s)http://127\.0\.0\.1:\d+.*`+demoStory, output)
}

func TestDemoFindsARouteOnAnyMap(t *testing.T) {
	mapOf := func(width, height int, free func(x, y int) bool) string {
		picture := bytes.NewBufferString(fmt.Sprintf("P5 %d %d 255\n", width, height))
		for i := range width * height {
			picture.WriteByte(map[bool]byte{true: 254}[free(i%width, i/width)])
		}
		path := filepath.Join(t.TempDir(), "map.yaml")
		require.NoError(t, os.WriteFile(path+".pgm", picture.Bytes(), 0o644))
		require.NoError(t, os.WriteFile(path, []byte("image: map.yaml.pgm\nresolution: 0.05\norigin: [100, -50, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"), 0o644))
		return path
	}
	status, output := demo(t, "--headless", "--map", mapOf(200, 80, func(x, y int) bool { return x > 4 && x < 190 && (x < 30 || x > 40) && y > 9 && y < 70 }))
	assert.Zero(t, status)
	assert.Regexp(t, demoStory, output)
	assert.Regexp(t, `for \(10[2-9]\.`, output, "in the larger of two rooms")
	assert.Contains(t, output, "an operator gives it the pose", "a bare room looks the same from both ends")

	status, output = demo(t, "--headless", "--map", mapOf(100, 100, func(x, _ int) bool { return x%5 != 0 }))
	assert.Equal(t, exitUsage, status)
	assert.Contains(t, output, "no free floor")
}

func TestDemoFailsWithATreeThatDoes(t *testing.T) {
	tree := filepath.Join(t.TempDir(), "tree.xml")
	require.NoError(t, os.WriteFile(tree, []byte(`<root BTCPP_format="4"><BehaviorTree ID="Once"><Sequence>
		<ComputePathToPose goal="{goal}" path="{path}"/><FollowPath name="Follow&#155;2J" path="{path}"/></Sequence></BehaviorTree></root>`), 0o644))
	status, output := demo(t, "--headless", "--tree", tree)
	assert.Equal(t, exitFailed, status)
	assert.Regexp(t, `Ended: .*Follow`, output)
	assert.NotContains(t, output, "\u009b")

	status, output = demo(t, "--headless", "--tree", "missing.xml")
	assert.Equal(t, exitUsage, status)
	assert.Contains(t, output, "missing.xml")
}

func TestDemoRefusesCommandsThatMakeNoSense(t *testing.T) {
	app := New(nil)
	script, err := app.demoScript(demoOptions{})
	require.NoError(t, err)
	stage, err := newStage(script, app, 1)
	require.NoError(t, err)
	for reason, command := range map[string]web.Command{
		"off the map":    {Do: "goal", Pose: [3]float64{1e300, 0, 0}},
		"standing there": {Do: "obstacle", Pose: stage.Scene().Truth},
		"no room":        {Do: "carry", Pose: [3]float64{7, 5, 0}},
		"speed must be":  {Do: "speed", Speed: 1e9},
		"no planner":     {Do: "planner", Planner: "other"},
		"no command":     {Do: "kill"},
	} {
		assert.ErrorContains(t, stage.Steer(command), reason)
	}
}
