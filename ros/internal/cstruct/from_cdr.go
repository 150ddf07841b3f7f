package cstruct

import (
	"errors"
	"unsafe"

	"btnav/msgs"
)

// alignment suits every type that a message can hold.
const alignment = 8

var errNoRoom = errors.New("the block is full")

// Block is a struct, followed by the strings and sequences that it points to. To Go it is plain
// bytes, so it may be passed to C, which must neither keep nor free any part of it.
type Block struct {
	bytes   []byte
	used    int
	decoder msgs.Decoder
}

// Bytes begin with the struct.
func (b *Block) Bytes() []byte { return b.bytes[:b.used] }

// Fill replaces the block's contents with a message, and fails if that ends too early.
func (b *Block) Fill(l *Layout, message []byte) error {
	// Growing moves the block from under its own pointers, so it means starting over.
	for room := l.size + len(message) + len(message)/2; ; room = 2 * len(b.bytes) {
		if len(b.bytes) < room {
			words := make([]uint64, room/alignment+1)
			b.bytes = unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(words)*alignment)
		}
		b.used = 0
		b.decoder.Reset(message, msgs.AnyDistro)
		b.read(l, b.allocate(l.size))
		if err := b.decoder.Err(); !errors.Is(err, errNoRoom) {
			return err
		}
	}
}

// allocate returns zeroed bytes, because a struct can hold more than the layout knows of: from
// Lyrical on, a sequence ends in flags that, if set, make rosidl take its data for a C++ object.
// It returns nil, and fails the decoder, if there is no room.
func (b *Block) allocate(size int) []byte {
	start := (b.used + alignment - 1) &^ (alignment - 1)
	if size > len(b.bytes)-start {
		b.decoder.Fail(errNoRoom)
		return nil
	}
	b.used = start + size
	clear(b.bytes[start:b.used])
	return b.bytes[start:b.used]
}

func (b *Block) read(l *Layout, message []byte) {
	for i := 0; i < len(l.steps) && b.decoder.Err() == nil; i++ {
		s := &l.steps[i]
		switch value := message[s.offset:]; {
		case s.width > 0:
			b.decoder.Words(s.width, value[:s.size])
		case s.element != nil:
			b.readSequence(s.element, value)
		default:
			text := b.decoder.StringBytes()
			if data := b.allocate(len(text) + 1); data != nil {
				copy(data, text)
				setList(value, data, len(text), len(data))
			}
		}
	}
}

func (b *Block) readSequence(element *Layout, value []byte) {
	count := b.decoder.Count(1)
	if count == 0 {
		return
	}
	data := b.allocate(count * element.size)
	setList(value, data, count, count)
	if width := element.plainWidth(); width > 0 {
		b.decoder.Words(width, data)
		return
	}
	for ; len(data) > 0; data = data[element.size:] {
		b.read(element, data)
	}
}

// setList writes the address as a number, since the collector takes the block to hold no pointers.
func setList(value, data []byte, size, capacity int) {
	*(*[3]uintptr)(unsafe.Pointer(&value[0])) = [3]uintptr{uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(size), uintptr(capacity)}
}
