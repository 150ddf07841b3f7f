package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"time"

	"btnav/internal/userfile"
)

const (
	magic   = "btnav-recording "
	version = "1"
	// Header is the first line of a file; frames follow it.
	Header = magic + version + "\n"
	// Extension ends the name of a recording.
	Extension = ".btrec"
	// MostBytes is the size of the largest file that is read.
	MostBytes = 64 << 20

	// A frame is the length and the checksum of its body, and the body.
	frameHead = 8
)

// Encoder turns records into frames, without allocating.
type Encoder struct{ codec codec }

// Append adds a record's frame to frames.
func (e *Encoder) Append(frames []byte, at time.Duration, r Record) []byte {
	c := &e.codec
	c.data = append(append(frames, make([]byte, frameHead)...), byte(r.kind()))
	c.duration(&at)
	r.code(c)
	head, body := c.data[len(frames):], c.data[len(frames)+frameHead:]
	binary.LittleEndian.PutUint32(head, uint32(len(body)))
	binary.LittleEndian.PutUint32(head[4:], crc32.ChecksumIEEE(body))
	frames, c.data = c.data, nil
	return frames
}

// Reader takes the records out of frames, in their order.
type Reader struct {
	frames  []byte
	at      time.Duration
	records [kindCount]Record
	codec   codec
}

// NewReader starts at the first frame.
func NewReader(frames []byte) *Reader { return &Reader{frames: frames, records: records()} }

// Next returns the next record and its time, or nil at the end or at a frame that is cut or
// damaged. Time never goes back. The record is reused, but what its fields refer to is not.
func (r *Reader) Next() (time.Duration, Record) {
	for len(r.frames) > frameHead {
		size, rest := int64(binary.LittleEndian.Uint32(r.frames)), r.frames[frameHead:]
		if size == 0 || size > int64(len(rest)) || crc32.ChecksumIEEE(rest[:size]) != binary.LittleEndian.Uint32(r.frames[4:]) {
			break
		}
		r.frames = rest[size:]
		if kind(rest[0]) >= kindCount || r.records[rest[0]] == nil {
			continue // a later release added it
		}
		record, at := r.records[rest[0]], time.Duration(0)
		r.codec = codec{data: rest[1:size], reading: true}
		r.codec.duration(&at)
		if record.code(&r.codec); r.codec.failed {
			break
		}
		r.at = max(r.at, at)
		return r.at, record
	}
	r.frames = nil
	return r.at, nil
}

// Recording is the frames of a file.
type Recording []byte

// All yields each record with its time, as a Reader does.
func (r Recording) All() iter.Seq2[time.Duration, Record] {
	return func(yield func(time.Duration, Record) bool) {
		for reader := NewReader(r); ; {
			if at, record := reader.Next(); record == nil || !yield(at, record) {
				return
			}
		}
	}
}

// Subject is the number of the goal that it was saved for, or 0.
func (r Recording) Subject() (goal int) {
	for _, record := range r.All() {
		if subject, ok := record.(*Subject); ok {
			goal = subject.Goal
		}
	}
	return goal
}

// Sources has the source of each tree, by the tree's fingerprint.
func (r Recording) Sources() map[uint32]*Source {
	sources := map[uint32]*Source{}
	for _, record := range r.All() {
		if source, ok := record.(*Source); ok {
			sources[source.Tree] = new(*source)
		}
	}
	return sources
}

// Open reads a file.
func Open(path string) (Recording, error) {
	data, err := userfile.Read(path, MostBytes)
	if err != nil {
		return nil, err
	}
	recording, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return recording, nil
}

// Parse checks the first line of a file's content.
func Parse(data []byte) (Recording, error) {
	line, frames, _ := bytes.Cut(data, []byte("\n"))
	found, ours := bytes.CutPrefix(line, []byte(magic))
	switch {
	case bytes.HasPrefix([]byte(Header), data):
		return nil, errors.New("the recording is empty: it was cut before its first record")
	case !ours:
		return nil, errors.New("not a navigator's recording")
	case string(found) == version+"\r":
		return nil, errors.New("the recording was damaged by being copied as text; copy it again as a binary file")
	case string(found) != version:
		return nil, fmt.Errorf("the recording is in format %.20q, and this navigator reads format %s", found, version)
	}
	return frames, nil
}
