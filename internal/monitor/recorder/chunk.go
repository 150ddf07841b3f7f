package recorder

import (
	"bytes"
	"compress/lzw"
	"io"
	"slices"
	"time"

	"btnav/internal/monitor/record"
)

// chunk is frames that begin with a keyframe. It is only appended to, so other goroutines may
// read a copy of it.
type chunk struct {
	number  int
	opening bool
	at      time.Duration
	tree    *treeInfo // nil until the first goal
	setup   *record.Setup
	// frames gives way to packed once the next chunk has begun. size is then the length that it had.
	frames, packed []byte
	size           int
}

// pack uses LZW, which halves a chunk. Flate does better, but its tables take all that it would gain.
func (c *chunk) pack() {
	var packed bytes.Buffer
	writer := lzw.NewWriter(&packed, lzw.LSB, 8)
	_, _ = writer.Write(c.frames) // a buffer does not fail
	_ = writer.Close()
	c.frames, c.packed, c.size = nil, slices.Clone(packed.Bytes()), len(c.frames)
}

func (c *chunk) content() []byte {
	if c.packed == nil {
		return c.frames
	}
	frames := make([]byte, c.size)
	_, _ = io.ReadFull(lzw.NewReader(bytes.NewReader(c.packed), lzw.LSB, 8), frames) // pack wrote it
	return frames
}
