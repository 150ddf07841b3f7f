package record_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/internal/monitor/fleet"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
)

// version1 was saved by the first release, of a robot that stayed lost. It is never made anew.
func version1(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/version1.btrec")
	require.NoError(t, err)
	return data
}

func play(t testing.TB, data []byte) *story.Player {
	recording, err := record.Parse(data)
	require.NoError(t, err)
	var player story.Player
	player.Play(recording)
	return &player
}

func TestVersion1StillOpens(t *testing.T) {
	player := play(t, version1(t))
	assert.True(t, player.Whole)
	assert.Equal(t, "RestartOnNewGoal", player.Tree.Nodes[0].ID)
	assert.Equal(t, "12", player.Values["local_survival_timeout"].Text)
	assert.Equal(t, []record.Pose{{6, 2.5, 0}}, player.Current().Poses)
	assert.Equal(t, uint16(9002), player.Current().Result.Code)
	facts := player.Explain()[0]
	assert.Equal(t, "Failed first", facts[2].Label)
	assert.Contains(t, facts[2].Text, "at 3.9 s, last localized near (3.44, 2.52), localization was lost")
}

func TestAFileOpensUpToItsCut(t *testing.T) {
	data := version1(t)
	var reached time.Duration
	for cut := len(record.Header) + 1; cut < len(data); cut += 997 {
		player := play(t, data[:cut])
		assert.False(t, player.Whole)
		assert.GreaterOrEqual(t, player.At, reached)
		reached = player.At

		// After a power loss a file may have its full length, and zeros or rubbish at its end.
		for _, filler := range []byte{0, 0xa5} {
			padded := append(bytes.Clone(data[:cut]), bytes.Repeat([]byte{filler}, len(data)-cut)...)
			assert.InDelta(t, reached, play(t, padded).At, float64(time.Second))
		}
	}
	assert.Greater(t, reached, 50*time.Second)
	facts := play(t, data[:len(data)-3000]).Explain()[0]
	assert.Contains(t, facts[2].Text, "localization was lost")
	assert.Contains(t, facts[1].Text, "cut short")
}

func TestWhatIsNoRecordingIsRefused(t *testing.T) {
	for content, reason := range map[string]string{
		"":                       "empty",
		"btnav-rec":              "empty",
		"<root/>\n":              "not a navigator's recording",
		"btnav-recording 2\n":    `format "2", and this navigator reads format 1`,
		"btnav-recording 1\r\nx": "copied as text",
	} {
		_, err := record.Parse([]byte(content))
		assert.ErrorContains(t, err, reason)
	}
}

func TestBTLogHasEveryTick(t *testing.T) {
	var encoder record.Encoder
	frames := encoder.Append(nil, 0, &record.Tree{Nodes: []record.Node{{}}, XML: []byte("<root/>")})
	frames = encoder.Append(frames, time.Second, &record.Goal{Number: 1, Clock: 258 * time.Microsecond})
	frames = encoder.Append(frames, time.Second+30*time.Microsecond, &record.Ticks{
		Count: 3, Span: 20 * time.Microsecond, Changes: record.Changes{}.With(257, bt.Success).With(257, bt.Idle),
	})
	log, err := record.Recording(frames).BTLog()
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, log.Write(&file))
	want := []byte("BTCPP4-FileLogger2\x01\x07\x00\x00\x00<root/>\x02\x01\x00\x00\x00\x00\x00\x00")
	for _, micros := range []byte{10, 20, 30} {
		want = append(want, micros, 0, 0, 0, 0, 0, 1, 1, 2, micros, 0, 0, 0, 0, 0, 1, 1, 0)
	}
	assert.Equal(t, want, file.Bytes())

	frames = encoder.Append(frames, time.Hour, &record.Ticks{Count: 1 << 50, Changes: record.Changes{}.With(1, bt.Idle)})
	_, err = record.Recording(frames).BTLog()
	assert.ErrorContains(t, err, "limit")
}

// reseal mends the checksums, which would otherwise hide every mutation from the decoder.
func reseal(frames []byte) {
	for len(frames) > 8 && int64(binary.LittleEndian.Uint32(frames)) <= int64(len(frames)-8) {
		body := frames[8:][:binary.LittleEndian.Uint32(frames)]
		binary.LittleEndian.PutUint32(frames[4:], crc32.ChecksumIEEE(body))
		frames = frames[8+len(body):]
	}
}

func FuzzRecording(f *testing.F) {
	// The first two of each kind of record, around a small tree, make a seed that is quick to run.
	var encoder record.Encoder
	seed := encoder.Append(nil, 0, &record.Tree{Nodes: []record.Node{{}, {Parent: 1, Recovery: true, Ports: []record.Port{{"a", "b"}}}}, XML: []byte("x")})
	seed = encoder.Append(seed, 0, &record.Keyframe{Opening: true, Statuses: []byte{0, 1}})
	seed = encoder.Append(seed, 0, &record.Failure{UID: 2, Text: "no"})
	seed = encoder.Append(seed, 0, &record.Selection{Plugin: "planner", Topic: "t", ID: "a"})
	seed = encoder.Append(seed, 0, &record.Setup{Robot: "r", Parameters: []record.Parameter{{Name: "a", Value: "1"}}})
	seed = encoder.Append(seed, 0, &record.Source{Files: []record.SourceFile{{Name: "a", Text: []byte("x")}}})
	seen := map[byte]int{}
	for at, r := range record.Recording(version1(f)[len(record.Header):]).All() {
		if frame := encoder.Append(nil, at, r); len(frame) < 400 && seen[frame[8]] < 2 {
			seen[frame[8]]++
			seed = append(seed, frame...)
		}
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, frames []byte) {
		frames = bytes.Clone(frames)
		reseal(frames)
		var player, again story.Player
		var encoder record.Encoder
		tally := fleet.Tally{Ended: func(fleet.Line) {}}
		var rewritten record.Recording
		for at, r := range record.Recording(frames).All() {
			player.Apply(at, r)
			tally.Apply(at, r)
			rewritten = encoder.Append(rewritten, at, r)
		}
		player.Remaining()
		again.Play(rewritten)
		require.Equal(t, player.Nodes, again.Nodes)
		require.Len(t, again.Explain(), len(player.Explain()))
		_, _ = rewritten.BTLog()
	})
}
