package bag

import (
	"bufio"
	"encoding/binary"
	"io"

	"btnav/msgs"
)

const magic = "\x89MCAP0\r\n"

// The opcodes of the records that a file without chunks needs (mcap.dev/spec).
const (
	opHeader     = 0x01
	opFooter     = 0x02
	opSchema     = 0x03
	opChannel    = 0x04
	opMessage    = 0x05
	opStatistics = 0x0b
	opDataEnd    = 0x0f
)

// fields is the content of a record.
type fields []byte

func (f fields) u16(value uint16) fields { return binary.LittleEndian.AppendUint16(f, value) }
func (f fields) u32(value uint32) fields { return binary.LittleEndian.AppendUint32(f, value) }
func (f fields) u64(value uint64) fields { return binary.LittleEndian.AppendUint64(f, value) }

// sized is how texts, bytes and maps are written.
func sized[T ~string | ~[]byte](f fields, value T) fields {
	return append(f.u32(uint32(len(value))), value...)
}

// mcapWriter writes an MCAP file in the ros2 profile, with a summary and no chunks.
type mcapWriter struct {
	out         *bufio.Writer // it keeps its first error for Flush
	offset      uint64
	channels    []mcapChannel
	first, last msgs.Time
	messages    uint64
	scratch     fields
}

// mcapChannel has a schema of its own, with the same id.
type mcapChannel struct {
	schema, channel fields
	messages        uint64
}

func newMCAPWriter(out io.Writer) *mcapWriter {
	w := &mcapWriter{out: bufio.NewWriter(out)}
	w.write([]byte(magic))
	w.record(opHeader, sized(sized(nil, "ros2"), "btnav"))
	return w
}

func (w *mcapWriter) write(data []byte) {
	_, _ = w.out.Write(data)
	w.offset += uint64(len(data))
}

func (w *mcapWriter) record(opcode byte, content fields) {
	w.write(fields{opcode}.u64(uint64(len(content))))
	w.write(content)
}

func (w *mcapWriter) addChannel(topic, typeName, definition string) (id uint16) {
	id = uint16(len(w.channels) + 1)
	metadata := sized(sized(nil, "offered_qos_profiles"), "")
	added := mcapChannel{
		schema:  sized(sized(sized(fields{}.u16(id), typeName), "ros2msg"), definition),
		channel: sized(sized(sized(fields{}.u16(id).u16(id), topic), "cdr"), metadata),
	}
	w.channels = append(w.channels, added)
	w.record(opSchema, added.schema)
	w.record(opChannel, added.channel)
	return id
}

// message keeps times in order, since readers of a file without an index cannot sort it.
func (w *mcapWriter) message(id uint16, at msgs.Time, data []byte) {
	if w.last = max(w.last, at); w.messages == 0 {
		w.first = w.last
	}
	channel := &w.channels[id-1]
	w.messages, channel.messages = w.messages+1, channel.messages+1
	w.scratch = append(w.scratch[:0].u16(id).u32(uint32(channel.messages)).u64(uint64(w.last)).u64(uint64(w.last)), data...)
	w.record(opMessage, w.scratch)
}

// close leaves each checksum 0, which means that there is none.
func (w *mcapWriter) close() error {
	w.record(opDataEnd, fields{}.u32(0))
	summary := w.offset
	var counts fields
	for i, channel := range w.channels {
		w.record(opSchema, channel.schema)
		counts = counts.u16(uint16(i + 1)).u64(channel.messages)
	}
	for _, channel := range w.channels {
		w.record(opChannel, channel.channel)
	}
	const attachments, metadata, chunks = 0, 0, 0
	totals := fields{}.u64(w.messages).u16(uint16(len(w.channels))).u32(uint32(len(w.channels))).u32(attachments).u32(metadata).u32(chunks)
	w.record(opStatistics, sized(totals.u64(uint64(w.first)).u64(uint64(w.last)), counts))
	w.record(opFooter, fields{}.u64(summary).u64(0).u32(0))
	w.write([]byte(magic))
	return w.out.Flush()
}
