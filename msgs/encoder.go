package msgs

import (
	"encoding/binary"
	"math"
)

// headerSize is the length of the encapsulation, after which alignment is counted.
const headerSize = 4

var le = binary.LittleEndian

// Encoder writes one sample at a time as little-endian CDR. Call Reset before each.
type Encoder struct {
	buf    []byte
	distro Distro
}

// Reset starts a sample in the buffer of the previous one.
func (e *Encoder) Reset(distro Distro) {
	e.buf = append(e.buf[:0], 0, 1, 0, 0)
	e.distro = distro.Layout()
}

// Bytes returns the sample, padded to a multiple of 4 bytes. It is valid until the next Reset.
func (e *Encoder) Bytes() []byte {
	length := len(e.buf)
	e.extend(4, 0)
	sample := e.buf
	e.buf = e.buf[:length]
	return sample
}

// extend pads to the alignment and returns room for n more bytes, which the caller must fill.
func (e *Encoder) extend(alignment, n int) []byte {
	length := len(e.buf)
	start := length + (headerSize-length)&(alignment-1)
	if start+n+8 > cap(e.buf) {
		e.grow(n)
	}
	le.PutUint64(e.buf[length:length+8], 0) // clears any padding in one store
	e.buf = e.buf[:start+n]
	return e.buf[start:]
}

// grow doubles the buffer, where append would add only a quarter to a long path's.
func (e *Encoder) grow(n int) {
	e.buf = append(make([]byte, 0, 2*len(e.buf)+n+128), e.buf...)
}

// Raw writes bytes as they are, unaligned.
func (e *Encoder) Raw(b []byte) { e.buf = append(e.buf, b...) }

// Words writes numbers of one width, given as little-endian bytes.
func (e *Encoder) Words(width int, b []byte) { copy(e.extend(width, len(b)), b) }

// Bool writes a bool.
func (e *Encoder) Bool(v bool) {
	var b uint8
	if v {
		b = 1
	}
	e.Uint8(b)
}

// Uint8 writes a uint8, a byte or a char.
func (e *Encoder) Uint8(v uint8) { e.buf = append(e.buf, v) }

// Uint16 writes a uint16.
func (e *Encoder) Uint16(v uint16) { le.PutUint16(e.extend(2, 2), v) }

// Uint32 writes a uint32 or the count of a sequence.
func (e *Encoder) Uint32(v uint32) { le.PutUint32(e.extend(4, 4), v) }

// Uint64 writes a uint64.
func (e *Encoder) Uint64(v uint64) { le.PutUint64(e.extend(8, 8), v) }

// Int8 writes an int8.
func (e *Encoder) Int8(v int8) { e.Uint8(uint8(v)) }

// Int16 writes an int16.
func (e *Encoder) Int16(v int16) { e.Uint16(uint16(v)) }

// Int32 writes an int32.
func (e *Encoder) Int32(v int32) { e.Uint32(uint32(v)) }

// Int64 writes an int64.
func (e *Encoder) Int64(v int64) { e.Uint64(uint64(v)) }

// Float32 writes a float32.
func (e *Encoder) Float32(v float32) { e.Uint32(math.Float32bits(v)) }

// Float64 writes a float64.
func (e *Encoder) Float64(v float64) { e.Uint64(math.Float64bits(v)) }

// String writes a string.
func (e *Encoder) String(v string) {
	b := e.extend(4, 4+len(v)+1)
	le.PutUint32(b, uint32(len(v)+1))
	copy(b[4:], v)
	b[len(b)-1] = 0
}

func putFloat64(b []byte, v float64) { le.PutUint64(b, math.Float64bits(v)) }
