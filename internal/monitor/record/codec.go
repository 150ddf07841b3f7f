package record

import (
	"encoding/binary"
	"math"
	"time"
)

// codec appends fields to data or, when reading, takes them off its front.
type codec struct {
	data            []byte
	reading, failed bool
}

// require fails a record that is being read.
func (c *codec) require(valid bool) {
	if c.reading && !valid {
		c.data, c.failed = nil, true
	}
}

// whole stores nothing while writing, since other goroutines may be reading the record.
func whole[T ~int | ~int64 | ~uint32 | ~uint16 | ~uint8](c *codec, value *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*value))
		return
	}
	read, size := binary.Varint(c.data)
	*value, c.data = T(read), c.data[max(size, 0):]
	c.require(size > 0 && int64(*value) == read)
}

func (c *codec) flag(value *bool) {
	var number uint8
	if *value {
		number = 1
	}
	if whole(c, &number); c.reading {
		*value = number != 0
	}
}

func (c *codec) duration(value *time.Duration) {
	const most = math.MaxInt64 / 2 / int64(time.Microsecond) // so that two can be added
	micros := value.Microseconds()
	if whole(c, &micros); c.reading {
		c.require(-most < micros && micros < most)
		*value = time.Duration(micros) * time.Microsecond
	}
}

// real keeps thousandths, so that whatever is read is finite.
func (c *codec) real(value *float64) {
	var thousandths int64
	if math.Abs(*value) < 1e15 {
		thousandths = int64(math.Round(*value * 1000))
	}
	if whole(c, &thousandths); c.reading {
		*value = float64(thousandths) / 1000
	}
}

func (c *codec) reals(values []float64) {
	for i := range values {
		c.real(&values[i])
	}
}

// length is a count of items, none of which takes less than a byte.
func (c *codec) length(count int) int {
	whole(c, &count)
	if c.require(count >= 0 && count <= len(c.data)); c.failed {
		return 0
	}
	return count
}

// bytes reads without copying.
func (c *codec) bytes(value *[]byte) {
	if size := c.length(len(*value)); c.reading {
		*value, c.data = c.data[:size:size], c.data[size:]
	} else {
		c.data = append(c.data, *value...)
	}
}

func (c *codec) text(values ...*string) {
	for _, value := range values {
		c.oneText(value)
	}
}

func (c *codec) oneText(value *string) {
	if size := c.length(len(*value)); c.reading {
		*value, c.data = string(c.data[:size]), c.data[size:]
	} else {
		c.data = append(c.data, *value...)
	}
}

// added is a field that earlier releases did not write, and that then reads as zero.
func added[T any](c *codec, value *T, code func(*T)) {
	if c.reading && len(c.data) == 0 {
		*value = *new(T)
	} else {
		code(value)
	}
}

// list reads into a new slice, which grows only as its items prove to be there.
func list[T any](c *codec, items *[]T, code func(*T)) {
	count := c.length(len(*items))
	if c.reading {
		*items = nil
	}
	for i := 0; i < count && !c.failed; i++ {
		if c.reading {
			*items = append(*items, *new(T))
		}
		code(&(*items)[i])
	}
}
