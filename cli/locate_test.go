package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/cli"
	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/sim"
)

type locateAnswer struct {
	Verdict    string
	Found      []float64
	Candidates []struct{ Pose []float64 }
	Seconds    *float64
}

func parseAnswer(t *testing.T, line string) (answer locateAnswer) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(line), &answer), line)
	require.NotNil(t, answer.Seconds)
	return answer
}

func assertAt(t *testing.T, want grid.Pose, got []float64) {
	t.Helper()
	assert.InDeltaSlice(t, []float64{want.X, want.Y, want.Yaw}, got, 0.08)
}

func mapFile(t *testing.T, m *grid.Map) string {
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, m.Image()))
	return inputFile(t, "map.yaml", fmt.Sprintf("image: %s\nresolution: %v\norigin: [%v, %v, 0]\nfree_thresh: 0.196\n",
		inputFile(t, "map.png", picture.String()), m.Resolution, m.Origin.X, m.Origin.Y))
}

// recordedCase is a line with two scans in the built-in warehouse, the last of them at a pose.
func recordedCase(at grid.Pose, believed string) string {
	floor, mount := grid.NewFloor(grid.Warehouse()), grid.At(0.3, 0, 0.5)
	var scans []string
	for _, back := range []float64{-0.5, 0} {
		var ranges []string
		for i := range 180 {
			scanner := at.Compose(grid.At(back, 0, 0)).Compose(mount)
			length := floor.Range(scanner.Point, grid.At(0, 0, scanner.Yaw-1.5+0.0175*float64(i)).Ahead(1), 12)
			ranges = append(ranges, strings.Replace(fmt.Sprintf("%.2f", length), "+Inf", "null", 1))
		}
		scans = append(scans, fmt.Sprintf(`{"odom": [7, %v, %v], "mount": [0.3, 0, 0.5], "angle_min": -1.5, "angle_increment": 0.0175, "range_max": 12, "ranges": [%s]}`,
			back, math.Pi/2, strings.Join(ranges, ", ")))
	}
	return fmt.Sprintf(`{"believed": %s, "scans": [%s]}`+"\n", believed, strings.Join(scans, ", "))
}

const blindCase = `{"scans": [{"odom": [0, 0, 0], "angle_min": 0, "angle_increment": 0.1, "range_max": 9, "ranges": [null, 0, 12]}]}`

func TestLocateJudgesRecordedCases(t *testing.T) {
	truth, warehouse := grid.At(3, 3, 0.4), mapFile(t, grid.Warehouse())
	cases := inputFile(t, "cases.jsonl", "\ufeff"+recordedCase(truth, "[3.2, 3.1, 0.43]")+"\r\n"+recordedCase(truth, "[19, 9, 2]")+recordedCase(truth, "null")+blindCase)

	status, stdout, stderr := runOffline(t, "locate", "--json", "--map", warehouse, cases)
	require.Zero(t, status, stderr)
	lines := strings.Split(strings.TrimSpace(stdout), "\n")
	require.Len(t, lines, 4)
	for i, verdict := range []string{"right", "wrong", "unsure", "unsure"} {
		answer := parseAnswer(t, lines[i])
		assert.Equal(t, verdict, answer.Verdict)
		if i == 1 || i == 2 {
			assertAt(t, truth, answer.Found)
		} else {
			assert.NotContains(t, lines[i], "found")
		}
	}

	_, stdout, _ = runOffline(t, "locate", "--map", warehouse, cases)
	assert.Regexp(t, `^Line 1: The believed pose \[3.20, 3.10, 0.43\] is right \(score [\d.]+\).
Line 3: The believed pose \[19.00, 9.00, 2.00\] is wrong \(score .*\). The robot is at \[[\d., ]+\] \(score [\d.]+\).
Line 4: The robot is at .*
Line 5: No place on the map fits the scans.
$`, stdout)
}

func TestLocateNamesWhatIsWrongWithACase(t *testing.T) {
	for want, change := range map[string][2]string{
		"on a line of its own":                       {"}]}", "}]"},
		"on a line of its own; found array":          {blindCase, "[1]"},
		"null for a ray that has no return":          {"null", "Infinity"},
		"from 1 to 8 scans, not 0":                   {"scans", "scan"},
		"believed must be the three numbers":         {`{"scans"`, `{"believed": [1, null, 0], "scans"`},
		"scan 1: odom must be the three numbers":     {"[0, 0, 0]", "[0, 0]"},
		"scan 1: mount must be the three numbers":    {`"odom"`, `"mount": [], "odom"`},
		"scan 1: angle_min is missing":               {"angle_min", "angleMin"},
		"scan 1: angle_increment is missing":         {"0.1", "0"},
		"scan 1: range_max is missing":               {`"range_max": 9,`, ""},
		"scan 1: ranges is missing":                  {"ranges", "rays"},
		"angles are in radians":                      {`"angle_min": 0`, `"angle_min": -90`},
		"scans.ranges cannot take this string":       {"12", `"12"`},
		"scans.ranges cannot take this number 1e400": {"12", "1e400"},
	} {
		cases := inputFile(t, "cases.jsonl", blindCase+"\n"+strings.Replace(blindCase, change[0], change[1], 1))
		status, stdout, stderr := runOffline(t, "locate", "--map", "unread.yaml", cases)
		assert.Equal(t, 2, status)
		assert.Empty(t, stdout)
		assert.Contains(t, stderr, "cases.jsonl:2: ")
		assert.Contains(t, stderr, want)
	}
}

func TestLocateRefusesWrongUsage(t *testing.T) {
	cases := inputFile(t, "cases.jsonl", blindCase)
	coarse := mapFile(t, &grid.Map{Width: 1, Height: 1, Resolution: 0.5, Cells: []grid.Cell{grid.Free}})
	for want, args := range map[string][]string{
		"--map and a file of cases go together": {cases},
		"[map publish]":                         {"--publish", "--map", coarse, cases},
		"there is no case in the file":          {"--map", coarse, inputFile(t, "empty.jsonl", "\n")},
		"the map's resolution is 0.5 m":         {"--map", coarse, cases},
		"missing.yaml":                          {"--map", "missing.yaml", cases},
	} {
		status, _, stderr := runOffline(t, append([]string{"locate"}, args...)...)
		assert.Equal(t, 2, status)
		assert.Contains(t, stderr, want)
	}
}

// liveRobot is a simulated robot in the namespace /amy.
type liveRobot struct {
	*sim.Sim
	bus *membus.Bus
}

func newLiveRobot(t *testing.T, config sim.Config) liveRobot {
	bus := membus.New()
	bus.DiscoveryDelay = 200 * time.Millisecond
	node, err := ros.NewNode(bus.Dial, ros.Config{Identity: ros.Identity{Name: "sim", Namespace: "/amy", Distro: msgs.Jazzy}})
	require.NoError(t, err)
	robot, err := sim.New(node, config)
	require.NoError(t, err)
	bus.Run(time.Second)
	return liveRobot{robot, bus}
}

func (r liveRobot) locate(t *testing.T, flags ...string) (status int, stdout, stderr string) {
	var out, errOut bytes.Buffer
	app := cli.New(r.bus.Dial)
	app.Stdout, app.Stderr = &out, &errOut
	args := append([]string{"locate", "--distro", "jazzy"}, flags...)
	return app.Run(t.Context(), append(args, "--ros-args", "-r", "__ns:=/amy")), out.String(), errOut.String()
}

func TestLocateGivesALiveRobotItsFirstPose(t *testing.T) {
	config := sim.Config{Start: grid.At(19, 9, 2), Unlocalized: true}
	config.Lidar = sim.Lidar{Pose: grid.At(0.2, -0.1, 1), UpsideDown: true, FieldOfView: 4, Rays: 900, Noise: 0.01}
	robot := newLiveRobot(t, config)

	status, stdout, stderr := robot.locate(t, "--json")
	require.Zero(t, status, stderr)
	assertAt(t, config.Start, parseAnswer(t, stdout).Found)
	assert.False(t, robot.Localized(), "nothing is published unless asked")

	status, stdout, stderr = robot.locate(t, "--publish")
	require.Zero(t, status, stderr)
	assert.Regexp(t, `^The robot is at .*\nSent it on initialpose.\n$`, stdout)
	require.True(t, robot.Localized())
	believed := robot.BelievedPose()
	assertAt(t, config.Start, []float64{believed.X, believed.Y, believed.Yaw})
}

func TestLocateJudgesALiveLocalizer(t *testing.T) {
	robot := newLiveRobot(t, sim.Config{Start: grid.WarehouseStart})
	_, stdout, _ := robot.locate(t, "--json")
	assert.Equal(t, "right", parseAnswer(t, stdout).Verdict)

	require.NoError(t, robot.Carry(grid.At(19, 9, 2)))
	_, stdout, _ = robot.locate(t, "--json")
	answer := parseAnswer(t, stdout)
	assert.Equal(t, "wrong", answer.Verdict)
	assertAt(t, grid.At(19, 9, 2), answer.Found)
}

func TestLocatePublishesNothingWhereSeveralPlacesFit(t *testing.T) {
	room := &grid.Map{Width: 160, Height: 100, Resolution: 0.05, Cells: make([]grid.Cell, 160*100)}
	for i := range room.Cells {
		if x, y := i%room.Width, i/room.Width; min(x, y, room.Width-1-x, room.Height-1-y) < 4 {
			room.Cells[i] = grid.Occupied
		}
	}
	room, err := grid.Load(mapFile(t, room))
	require.NoError(t, err)
	robot := newLiveRobot(t, sim.Config{Map: room, Start: grid.At(2, 2, 0), Unlocalized: true})
	status, stdout, _ := robot.locate(t, "--publish", "--wait", "2s")
	assert.Equal(t, 1, status)
	assert.Regexp(t, `^Several places fit: \[.*\), \[.*\)\.\n$`, stdout)
	assert.False(t, robot.Localized())
}

func TestLocateSaysWhatALiveRobotLacks(t *testing.T) {
	for want, c := range map[string]struct {
		traits    sim.Traits
		localizer sim.Localizer
		flag      string
	}{
		"no map came on /amy/map":                {traits: sim.Traits{NoMap: true}, flag: "--json"},
		"no laser scan came on /amy/front":       {flag: "--scan-topic=front"},
		`"wheels" → "base_link"`:                 {flag: "--odom-frame=wheels"},
		"no localizer subscribes to initialpose": {localizer: sim.NoLocalizer, flag: "--publish"},
	} {
		robot := newLiveRobot(t, sim.Config{Start: grid.WarehouseStart, Traits: c.traits, Localizer: c.localizer})
		status, _, stderr := robot.locate(t, c.flag, "--wait", "2s")
		assert.Equal(t, 1, status, want)
		assert.Contains(t, stderr, want)
	}
}
