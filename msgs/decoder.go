package msgs

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// ErrShort means that a sample ended before its last field.
var ErrShort = errors.New("the data ends too early")

// Decoder reads one CDR sample at a time, in either byte order. Call Reset before each.
// After the first error every read returns zero, so Err need only be checked at the end.
type Decoder struct {
	body      []byte // the sample after its encapsulation; nil after an error
	offset    int
	err       error
	bigEndian bool
	distro    Distro
	previous  string   // the last string read, which an equal one shares
	scratch   [64]byte // holds the largest block that words is asked for
}

// Reset starts on a sample, which begins with its 4-byte encapsulation.
func (d *Decoder) Reset(data []byte, distro Distro) {
	d.offset, d.err, d.distro = 0, nil, distro.Layout()
	switch {
	case len(data) < headerSize:
		d.Fail(ErrShort)
	case data[0] != 0 || data[1] > 1:
		d.Fail(fmt.Errorf("the encapsulation %x is not plain CDR", data[:2]))
	default:
		d.body, d.bigEndian = data[headerSize:], data[1] == 0
	}
}

// Err returns the first error since Reset. Bytes left unread are no error.
func (d *Decoder) Err() error { return d.err }

// Fail ends the sample with err, unless it has failed already.
func (d *Decoder) Fail(err error) {
	if d.err == nil {
		d.err = err
	}
	d.body, d.offset = nil, 0
}

// Raw returns the next n bytes of the input without aligning or copying; nil if there are fewer.
func (d *Decoder) Raw(n int) []byte {
	rest := d.body[d.offset:]
	if uint(n) > uint(len(rest)) {
		d.Fail(ErrShort)
		return nil
	}
	d.offset += n
	return rest[:n:n]
}

// Words fills b with numbers of one width, as little-endian bytes. After an error it leaves b alone.
func (d *Decoder) Words(width int, b []byte) {
	start := (d.offset + width - 1) &^ (width - 1)
	if start+len(b) > len(d.body) {
		d.Fail(ErrShort)
		return
	}
	d.offset = start + copy(b, d.body[start:])
	for i := 0; d.bigEndian && i < len(b); i += width {
		slices.Reverse(b[i : i+width])
	}
}

// words returns n bytes of little-endian words of the given size, or zeros if the input has none.
func (d *Decoder) words(size, n int) []byte {
	start := (d.offset + size - 1) &^ (size - 1)
	if start+n > len(d.body) || d.bigEndian {
		return d.copiedWords(size, n)
	}
	d.offset = start + n
	return d.body[start : start+n]
}

func (d *Decoder) copiedWords(size, n int) []byte {
	block := d.scratch[:n]
	clear(block)
	d.Words(size, block)
	return block
}

// Bool reads a bool.
func (d *Decoder) Bool() bool { return d.Uint8() != 0 }

// Uint8 reads a uint8, a byte or a char.
func (d *Decoder) Uint8() uint8 { return d.words(1, 1)[0] }

// Uint16 reads a uint16.
func (d *Decoder) Uint16() uint16 { return le.Uint16(d.words(2, 2)) }

// Uint32 reads a uint32.
func (d *Decoder) Uint32() uint32 { return le.Uint32(d.words(4, 4)) }

// Uint64 reads a uint64.
func (d *Decoder) Uint64() uint64 { return le.Uint64(d.words(8, 8)) }

// Int8 reads an int8.
func (d *Decoder) Int8() int8 { return int8(d.Uint8()) }

// Int16 reads an int16.
func (d *Decoder) Int16() int16 { return int16(d.Uint16()) }

// Int32 reads an int32.
func (d *Decoder) Int32() int32 { return int32(d.Uint32()) }

// Int64 reads an int64.
func (d *Decoder) Int64() int64 { return int64(d.Uint64()) }

// Float32 reads a float32.
func (d *Decoder) Float32() float32 { return math.Float32frombits(d.Uint32()) }

// Float64 reads a float64.
func (d *Decoder) Float64() float64 { return math.Float64frombits(d.Uint64()) }

// Count reads the length of a sequence whose elements take at least elementSize bytes each.
// A length that the rest of the input could not hold is an error, so it is safe to allocate.
func (d *Decoder) Count(elementSize int) int {
	count := d.Uint32()
	if left := len(d.body) - d.offset; uint64(count)*uint64(elementSize) > uint64(left) {
		d.Fail(fmt.Errorf("%w: %d elements cannot fit in %d bytes", ErrShort, count, left))
		return 0
	}
	return int(count)
}

var errUnterminated = errors.New("a string lacks its final NUL")

// StringBytes reads a string without copying: the result is part of the input.
func (d *Decoder) StringBytes() []byte {
	b := d.Raw(int(d.Uint32()))
	if len(b) == 0 {
		return nil
	}
	if b[len(b)-1] != 0 {
		d.Fail(errUnterminated)
		return nil
	}
	return b[:len(b)-1]
}

// String reads a string.
func (d *Decoder) String() string {
	var s string
	d.StringInto(&s)
	return s
}

// StringInto reads a string into s. It allocates only if the text is neither s nor the string before.
func (d *Decoder) StringInto(s *string) {
	switch b := d.StringBytes(); {
	case string(b) == *s:
	case string(b) == d.previous:
		*s = d.previous
	default:
		*s = string(b)
		d.previous = *s
	}
}

func getFloat64(b []byte) float64 { return math.Float64frombits(le.Uint64(b)) }

// resize returns n elements to decode into: those of s, if it has room.
func resize[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return make([]T, n)
}

func setZero[T any](v *T) { *v = *new(T) }
