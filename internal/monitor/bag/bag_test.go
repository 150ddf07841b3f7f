package bag_test

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/monitor/bag"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
	"btnav/msgs"
)

func decoded[T any](t *testing.T, kind msgs.Type[T], messages [][]byte) []T {
	values := make([]T, len(messages))
	for i, data := range messages {
		require.NoError(t, kind.Unmarshal(msgs.Jazzy, data, &values[i]))
	}
	require.NotEmpty(t, values)
	return values
}

func TestABagHoldsTheRun(t *testing.T) {
	recording, err := record.Open("../record/testdata/version1.btrec")
	require.NoError(t, err)
	exported, err := bag.New(recording, msgs.Jazzy)
	require.NoError(t, err)
	var file bytes.Buffer
	require.NoError(t, exported.Write(&file))

	const magic = "\x89MCAP0\r\n"
	data, order := file.Bytes(), binary.LittleEndian
	require.Equal(t, magic+magic, string(data[:8])+string(data[len(data)-8:]))
	topics, messages := map[uint16]string{}, map[string][][]byte{}
	var count, latest uint64
	for rest := data[8 : len(data)-8]; len(rest) > 0; {
		opcode, body := rest[0], rest[9:][:order.Uint64(rest[1:])]
		switch rest = rest[9+len(body):]; opcode {
		case 0x02:
			assert.EqualValues(t, 0x03, data[order.Uint64(body)], "the footer points at the summary's first schema")
		case 0x04:
			topics[order.Uint16(body)] = string(body[8:][:order.Uint32(body[4:])])
		case 0x05:
			require.GreaterOrEqual(t, order.Uint64(body[6:]), latest)
			topic := topics[order.Uint16(body)]
			count, latest, messages[topic] = count+1, order.Uint64(body[6:]), append(messages[topic], body[22:])
		case 0x0b:
			assert.Equal(t, count, order.Uint64(body))
		}
	}
	assert.Contains(t, file.String(), "std_msgs/Header header\ngeometry_msgs/PoseStamped[] poses\n====")

	var player story.Player
	player.Play(recording)
	assert.InDelta(t, player.Current().Clock+player.At-player.Current().From, latest, 1e6)
	poses := decoded(t, msgs.PoseStampedMsg, messages["/recording/pose"])
	assert.InDelta(t, 3.44, poses[len(poses)-1].Pose.Position.X, 0.01, "none is given while the robot is lost")
	assert.Contains(t, decoded(t, msgs.StringMsg, messages["/recording/mode"]), msgs.String{Data: "surviving"})
	path := decoded(t, msgs.PathMsg, messages["/recording/path"][1:])[0]
	assert.InDelta(t, 6, path.Poses[len(path.Poses)-1].Pose.Position.X, 0.1)
	log := decoded(t, msgs.LogMsg, messages["/recording/log"])
	assert.Len(t, log, player.Told)
	assert.Equal(t, msgs.LogError, log[len(log)-1].Level)

	statuses := map[uint16]string{}
	for _, tick := range decoded(t, msgs.BehaviorTreeLogMsg, messages["/recording/behavior_tree_log"]) {
		for _, change := range tick.EventLog {
			if known, seen := statuses[change.UID]; seen && known != change.PreviousStatus {
				require.Equal(t, known, change.PreviousStatus, change.NodeName)
			}
			statuses[change.UID] = change.CurrentStatus
		}
	}
	assert.Equal(t, "IDLE", statuses[1])
}
