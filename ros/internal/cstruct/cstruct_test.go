package cstruct_test

import (
	"bytes"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros/internal/cstruct"
)

// These structs lie in memory as rosidl's do.
type (
	list[T any] struct {
		data           *T
		size, capacity int
	}
	header struct {
		seconds, nanoseconds int32
		frame                list[byte]
	}
	pose struct {
		header  header
		numbers [7]float64
	}
	path struct {
		header header
		poses  list[pose]
	}
	mixed struct {
		flag    bool
		count   int16
		padded  [2]padded
		doubles list[float64]
		names   list[list[byte]]
		last    uint8
	}
	padded struct {
		wide   int64
		narrow int32
	}
)

func (l list[T]) items() []T { return unsafe.Slice(l.data, l.size) }

func one(offset uintptr, kind *cstruct.Layout) cstruct.Field { return array(offset, kind, 1) }

func array(offset uintptr, kind *cstruct.Layout, count int) cstruct.Field {
	return cstruct.Field{Offset: int(offset), Type: kind, Count: count}
}

func sequence(offset uintptr, kind *cstruct.Layout) cstruct.Field {
	return cstruct.Field{Offset: int(offset), Type: kind, Sequence: true}
}

func layoutOf[T any](fields ...cstruct.Field) *cstruct.Layout {
	return cstruct.Struct(int(unsafe.Sizeof(*new(T))), fields)
}

var (
	headerLayout = layoutOf[header](one(0, cstruct.Number(4)), one(4, cstruct.Number(4)), one(unsafe.Offsetof(header{}.frame), cstruct.String()))
	poseLayout   = layoutOf[pose](one(0, headerLayout), array(unsafe.Offsetof(pose{}.numbers), cstruct.Number(8), 7))
	pathLayout   = layoutOf[path](one(0, headerLayout), sequence(unsafe.Offsetof(path{}.poses), poseLayout))
	mixedLayout  = layoutOf[mixed](
		one(0, cstruct.Number(1)),
		one(unsafe.Offsetof(mixed{}.count), cstruct.Number(2)),
		array(unsafe.Offsetof(mixed{}.padded), layoutOf[padded](one(0, cstruct.Number(8)), one(8, cstruct.Number(4))), 2),
		sequence(unsafe.Offsetof(mixed{}.doubles), cstruct.Number(8)),
		sequence(unsafe.Offsetof(mixed{}.names), cstruct.String()),
		one(unsafe.Offsetof(mixed{}.last), cstruct.Number(1)))
)

// convert returns the message as a struct, having checked that the struct gives the same bytes again.
func convert[T any](t *testing.T, block *cstruct.Block, layout *cstruct.Layout, message []byte) *T {
	require.NoError(t, block.Fill(layout, message))
	converted := unsafe.Pointer(&block.Bytes()[0])
	var e msgs.Encoder
	e.Reset(msgs.Jazzy)
	layout.ToCDR(&e, converted)
	assert.Equal(t, message, e.Bytes())
	return (*T)(converted)
}

func encodePath(poses int) []byte {
	sent := msgs.Path{Header: msgs.Header{Stamp: 3e9 + 4, FrameID: "map"}, Poses: make([]msgs.PoseStamped, poses)}
	for i := range sent.Poses {
		sent.Poses[i].Header.FrameID = "odom_frame"[:i%10] // every alignment
		sent.Poses[i].Pose.Position.Y = float64(i)
	}
	return msgs.PathMsg.Marshal(msgs.Jazzy, &sent)
}

func encodeMixed(doubles []float64, names []string) []byte {
	var e msgs.Encoder
	e.Reset(msgs.Jazzy)
	e.Bool(true)
	e.Int16(-2)
	for i := range 2 {
		e.Int64(int64(10 + i))
		e.Int32(int32(20 + i))
	}
	e.Uint32(uint32(len(doubles)))
	for _, double := range doubles {
		e.Float64(double)
	}
	e.Uint32(uint32(len(names)))
	for _, name := range names {
		e.String(name)
	}
	e.Uint8(9)
	return e.Bytes()
}

func TestPathsOfAnyLengthShareABlock(t *testing.T) {
	var block cstruct.Block
	for _, poses := range []int{3, 1000, 0, 11} {
		converted := convert[path](t, &block, pathLayout, encodePath(poses))
		assert.Equal(t, [2]int32{3, 4}, [2]int32{converted.header.seconds, converted.header.nanoseconds})
		require.Len(t, converted.poses.items(), poses)
		for i, pose := range converted.poses.items() {
			frame := pose.header.frame
			require.Equal(t, "odom_frame"[:i%10]+"\x00", string(unsafe.Slice(frame.data, frame.capacity)))
			require.Equal(t, float64(i), pose.numbers[1])
		}
	}
}

func TestPaddingDiffersBetweenStructAndMessage(t *testing.T) {
	var block cstruct.Block
	converted := convert[mixed](t, &block, mixedLayout, encodeMixed([]float64{1.5, -2}, []string{"", "né"}))
	assert.Equal(t, []float64{1.5, -2}, converted.doubles.items())
	assert.Equal(t, "né", string(converted.names.items()[1].items()))

	converted = convert[mixed](t, &block, mixedLayout, encodeMixed(nil, nil))
	assert.Equal(t, mixed{flag: true, count: -2, padded: [2]padded{{10, 20}, {11, 21}}, last: 9}, *converted)
}

func TestLyricalsSequenceFlagsAreFalseInAReusedBlock(t *testing.T) {
	type request struct {
		bytes                list[byte]
		isBuffer, ownsBuffer bool
	}
	var block cstruct.Block
	convert[[64]byte](t, &block, layoutOf[[64]byte](array(0, cstruct.Number(1), 64)), append([]byte{0, 1, 0, 0}, bytes.Repeat([]byte{1}, 64)...))

	converted := convert[request](t, &block, layoutOf[request](sequence(0, cstruct.Number(1))), []byte{0, 1, 0, 0, 4, 0, 0, 0, 5, 6, 7, 8})
	assert.Equal(t, []byte{5, 6, 7, 8}, converted.bytes.items())
	assert.False(t, converted.isBuffer)
	assert.False(t, converted.ownsBuffer)
}

func TestAStructMuchLargerThanItsMessage(t *testing.T) {
	converted := convert[mixed](t, new(cstruct.Block), mixedLayout, encodeMixed(nil, make([]string, 500)))
	assert.Len(t, converted.names.items(), 500)
}

func TestAMessageThatEndsEarlyIsRefused(t *testing.T) {
	var block cstruct.Block
	message := encodeMixed([]float64{1}, []string{"a", "bc"})
	for length := range bytes.LastIndexByte(message, 9) + 1 {
		require.ErrorIs(t, block.Fill(mixedLayout, message[:length]), msgs.ErrShort, "%d bytes", length)
	}
}

func BenchmarkPathOf20000Poses(b *testing.B) {
	var block cstruct.Block
	var e msgs.Encoder
	message := encodePath(20000)
	for b.Loop() {
		require.NoError(b, block.Fill(pathLayout, message))
		e.Reset(msgs.Jazzy)
		pathLayout.ToCDR(&e, unsafe.Pointer(&block.Bytes()[0]))
	}
}
