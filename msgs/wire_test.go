package msgs_test

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
)

func unhex(t *testing.T, text string) []byte {
	data, err := hex.DecodeString(strings.Join(strings.Fields(text), ""))
	require.NoError(t, err)
	return data
}

// assertWire checks both directions against the bytes after a little-endian encapsulation.
func assertWire[T any](t *testing.T, typ msgs.Type[T], distro msgs.Distro, value T, body string) {
	t.Helper()
	data := unhex(t, "00010000"+body)
	assert.Equal(t, data, typ.Marshal(distro, &value), "%s in %s", typ.Name, distro)
	var decoded T
	require.NoError(t, typ.Unmarshal(distro, data, &decoded))
	assert.Equal(t, value, decoded, "%s in %s", typ.Name, distro)
}

var stamped = msgs.PoseStamped{
	Header: msgs.Header{Stamp: 1e9 + 2, FrameID: "odom"},
	Pose:   msgs.Pose{Position: msgs.Point{X: 1, Y: -2}, Orientation: msgs.Quaternion{W: 1}},
}

func TestAlignmentCountsFromAfterTheEncapsulation(t *testing.T) {
	assertWire(t, msgs.PoseStampedMsg, msgs.Humble, stamped, `01000000 02000000 05000000 6f646f6d00 00000000000000
		000000000000f03f 00000000000000c0 0000000000000000
		0000000000000000 0000000000000000 0000000000000000 000000000000f03f`)
}

func TestBigEndianInput(t *testing.T) {
	var pose msgs.PoseStamped
	require.NoError(t, msgs.PoseStampedMsg.Unmarshal(msgs.Jazzy, unhex(t, `00000000
		00000001 00000002 00000005 6f646f6d00 ffffffffffffff
		3ff0000000000000 c000000000000000 0000000000000000
		0000000000000000 0000000000000000 0000000000000000 3ff0000000000000`), &pose))
	assert.Equal(t, stamped, pose)
}

func TestLayoutsFollowTheDistro(t *testing.T) {
	assertWire(t, msgs.FollowPathAction.Result, msgs.Humble, msgs.FollowPathResult{}, "00 000000")
	assertWire(t, msgs.FollowPathAction.Result, msgs.Jazzy, msgs.FollowPathResult{ErrorCode: 105, ErrorMsg: "x"}, "00 00 6900 02000000 7800 0000")
	assertWire(t, msgs.NavigateToPoseAction.Result, msgs.Jazzy, msgs.NavigateToPoseResult{ErrorCode: 105}, "6900 0000 01000000 00 000000")

	assertWire(t, msgs.IsPathValidSrv.Response, msgs.Kilted, msgs.IsPathValidResponse{IsValid: true}, "01 000000 00000000")
	assertWire(t, msgs.IsPathValidSrv.Response, msgs.Lyrical, msgs.IsPathValidResponse{IsValid: true}, "00 01 0000 00000000")
	assertWire(t, msgs.IsPathValidSrv.Response, msgs.AnyDistro, msgs.IsPathValidResponse{IsValid: true}, "00 01 0000 00000000")

	goal := msgs.NavigateThroughPosesGoal{BehaviorTree: "t"}
	assertWire(t, msgs.NavigateThroughPosesAction.Goal, msgs.Jazzy, goal, "00000000 02000000 7400 0000")
	goal.Poses.Header.FrameID = "map"
	assertWire(t, msgs.NavigateThroughPosesAction.Goal, msgs.Kilted, goal, "0000000000000000 04000000 6d617000 00000000 02000000 7400 0000")

	graph := msgs.ParticipantEntitiesInfo{Gid: msgs.Gid{0: 1, 15: 2}}
	assertWire(t, msgs.ParticipantEntitiesInfoMsg, msgs.Humble, graph, "0100000000000000 0000000000000002 0000000000000000 00000000")
	assertWire(t, msgs.ParticipantEntitiesInfoMsg, msgs.Jazzy, graph, "0100000000000000 0000000000000002 00000000")
}

func TestDurationsKeepNanosecondsPositiveAndSaturate(t *testing.T) {
	assertWire(t, msgs.DurationMsg, msgs.Jazzy, -1500*time.Millisecond, "feffffff 0065cd1d")
	assert.Equal(t, unhex(t, "00010000 ffffff7f ffc99a3b"), msgs.DurationMsg.Marshal(msgs.Jazzy, new(time.Duration(math.MaxInt64))))
	assert.Equal(t, unhex(t, "00010000 00000080 00000000"), msgs.DurationMsg.Marshal(msgs.Jazzy, new(time.Duration(math.MinInt64))))
}

func TestStringsAsOtherWritersSendThem(t *testing.T) {
	for input, want := range map[string]string{
		"00010000 00000000":                 "",  // a length of 0
		"00010000 02000000 6100":            "a", // no padding
		"00010002 02000000 6100 ffff ffff ": "a", // padding noted in the options, and bytes to spare
	} {
		text := msgs.String{Data: "old"}
		require.NoError(t, msgs.StringMsg.Unmarshal(msgs.Jazzy, unhex(t, input), &text))
		assert.Equal(t, want, text.Data)
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	for input, want := range map[string]string{
		"0001":              "ends too early",
		"00070000 00000000": "encapsulation 0007 is not plain CDR",
		"00010000 0000000000000000 02000000 6162":        "lacks its final NUL",
		"00010000 0000000000000000 ffffffff 6100":        "ends too early",
		"00010000 0000000000000000 00000000 ffffffff 00": "4294967295 elements cannot fit in 1 bytes",
		// Enough bytes for the count, but not for as many poses.
		"00010000 0000000000000000 00000000 64000000" + strings.Repeat("00", 1000): "100 elements cannot fit in 1000 bytes",
	} {
		var path msgs.Path
		err := msgs.PathMsg.Unmarshal(msgs.Jazzy, unhex(t, input), &path)
		assert.ErrorContains(t, err, "not a nav_msgs/msg/Path of jazzy")
		assert.ErrorContains(t, err, want)
		assert.Zero(t, cap(path.Poses))
	}
}

func TestAReusedEncoderLeavesNothingInThePadding(t *testing.T) {
	var e msgs.Encoder
	e.Reset(msgs.Jazzy)
	e.String(strings.Repeat("x", 40))
	e.Reset(msgs.Jazzy)
	e.Bool(true)
	assert.Equal(t, unhex(t, "00010000 01000000"), e.Bytes())
	e.Uint8(2)
	e.Int64(-1)
	assert.Equal(t, unhex(t, "00010000 0102000000000000 ffffffffffffffff"), e.Bytes())
}

func pathOf(poses int) *msgs.Path {
	path := &msgs.Path{Header: msgs.Header{Stamp: 1e18, FrameID: "map"}}
	for i := range poses {
		path.Poses = append(path.Poses, msgs.PoseStamped{Header: path.Header, Pose: msgs.Pose2D(float64(i)/20, 1, 0.5)})
	}
	return path
}

func TestAllocations(t *testing.T) {
	path := pathOf(1000)
	data := msgs.PathMsg.Marshal(msgs.Jazzy, path)
	var e msgs.Encoder
	var d msgs.Decoder
	decode := func() {
		d.Reset(data, msgs.Jazzy)
		msgs.PathMsg.Decode(&d, path)
	}
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		e.Reset(msgs.Jazzy)
		msgs.PathMsg.Encode(&e, path)
		decode()
	}))
	assert.Equal(t, 2.0, testing.AllocsPerRun(10, func() {
		d, *path = msgs.Decoder{}, msgs.Path{}
		decode()
	}), "a new path takes its poses and one frame id")
}

func BenchmarkPath(b *testing.B) {
	for _, poses := range []int{100, 20000} {
		path := pathOf(poses)
		data := msgs.PathMsg.Marshal(msgs.Jazzy, path)
		var e msgs.Encoder
		var d msgs.Decoder
		e.Reset(msgs.Jazzy)
		msgs.PathMsg.Encode(&e, path)
		run := func(name string, step func()) {
			b.Run(fmt.Sprintf("%s/%d", name, poses), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				b.ReportAllocs()
				for b.Loop() {
					step()
				}
			})
		}
		run("encode", func() { e.Reset(msgs.Jazzy); msgs.PathMsg.Encode(&e, path) })
		run("decode", func() { d.Reset(data, msgs.Jazzy); msgs.PathMsg.Decode(&d, path) })
		run("encode-new", func() { msgs.PathMsg.Marshal(msgs.Jazzy, path) })
		run("decode-new", func() { d.Reset(data, msgs.Jazzy); msgs.PathMsg.Decode(&d, new(msgs.Path)) })
	}
}
