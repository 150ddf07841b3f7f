package recorder

import (
	"slices"
	"time"

	"btnav/internal/monitor/record"
)

const (
	// tapeBytes bounds the tape, before packing. It is dropped a chunk at a time.
	tapeBytes  = 4 << 20
	chunkBytes = 64 << 10
	// nodeBytes is about what a node of a tree costs, which a chunk keeps alive.
	nodeBytes = 256
)

// tape is the most recent records, in memory.
type tape struct {
	chunks  []chunk
	encoder record.Encoder
	at      time.Duration
	full    int // the length at which the last chunk is
}

func (t *tape) last() *chunk { return &t.chunks[len(t.chunks)-1] }

func (t *tape) write(at time.Duration, r record.Record) {
	t.at = max(t.at, at)
	last := t.last()
	last.frames = t.encoder.Append(last.frames, t.at, r)
}

// begin starts a chunk, and makes room for it. The chunk numbered keep stays, since the start of
// a long goal says more than its middle.
func (t *tape) begin(next chunk, keep int) {
	if len(t.chunks) > 0 {
		last := t.last()
		next.number = last.number + 1
		last.pack()
	}
	t.chunks = append(t.chunks, next)
	for len(t.chunks) > 3 && t.weight() > tapeBytes {
		drop := 0
		if t.chunks[0].number == keep {
			drop = 1
		}
		t.chunks = slices.Delete(t.chunks, drop, drop+1)
		// What is left of an older episode could not be told without its start.
		for t.chunks[0].number < keep && !t.chunks[0].opening {
			t.chunks = slices.Delete(t.chunks, 0, 1)
		}
	}
}

func (t *tape) weight() (bytes int) {
	var tree *treeInfo
	for _, c := range t.chunks {
		bytes += max(c.size, chunkBytes/8)
		if c.tree != tree {
			tree, bytes = c.tree, bytes+nodeBytes*len(c.tree.Nodes())
		}
	}
	return bytes
}

// since copies the chunks from that number on.
func (t *tape) since(number int) []chunk {
	first, _ := slices.BinarySearchFunc(t.chunks, number, func(c chunk, number int) int { return c.number - number })
	return slices.Clone(t.chunks[first:])
}

// Cursor is how far a reader has come. The zero value is before everything.
type Cursor struct {
	started       bool
	chunk, offset int
	tree          *treeInfo
	setup         *record.Setup
}

// Clip is a stretch of the tape. Any goroutine may use it.
type Clip struct {
	// Map, if set, is saved with it.
	Map *record.Map

	subject int
	chunks  []chunk
}

// Frames returns what lies beyond a cursor, and moves the cursor to the end.
func (c Clip) Frames(cursor *Cursor) record.Recording {
	var frames []byte
	var encoder record.Encoder
	for _, next := range c.chunks {
		if cursor.started && next.number < cursor.chunk {
			continue
		}
		if !cursor.started || next.number > cursor.chunk {
			if cursor.started && next.number > cursor.chunk+1 {
				frames = encoder.Append(frames, next.at, &record.Gap{})
			}
			if next.setup != cursor.setup {
				frames = encoder.Append(frames, next.at, next.setup)
			}
			if next.tree != cursor.tree {
				frames = encoder.Append(frames, next.at, next.tree.describe())
			}
			*cursor = Cursor{started: true, chunk: next.number, tree: next.tree, setup: next.setup}
		}
		if content := next.content(); cursor.offset < len(content) {
			frames, cursor.offset = append(frames, content[cursor.offset:]...), len(content)
		}
	}
	return frames
}

// File is the content of a recording file.
func (c Clip) File() []byte {
	var encoder fileEncoder
	return appendEnd(encoder.next(c), c.subject)
}

// fileEncoder makes a file from clips that each go further than the last.
type fileEncoder struct {
	cursor  Cursor
	mapped  bool
	sourced []*treeInfo
}

// next puts what is bulky behind the run, so that a file that is cut short can still be explained.
func (e *fileEncoder) next(clip Clip) []byte {
	var data []byte
	var encoder record.Encoder
	if !e.cursor.started {
		data = []byte(record.Header)
	}
	data = append(data, clip.Frames(&e.cursor)...)
	if clip.Map != nil && !e.mapped {
		data, e.mapped = encoder.Append(data, 0, clip.Map), true
	}
	for _, c := range clip.chunks {
		if c.tree != nil && !slices.Contains(e.sourced, c.tree) {
			data, e.sourced = encoder.Append(data, 0, c.tree.source()), append(e.sourced, c.tree)
		}
	}
	return data
}

func appendEnd(data []byte, subject int) []byte {
	var encoder record.Encoder
	return encoder.Append(encoder.Append(data, 0, &record.Subject{Goal: subject}), 0, &record.End{})
}
