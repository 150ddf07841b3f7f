package dynamic

import (
	"encoding/binary"

	"btnav/msgs"
	"btnav/msgs/internal/schema"
)

var le = binary.LittleEndian

// isOctets reports whether a list's elements are single bytes, which are copied all at once.
func (l *layout) isOctets() bool { return l.element.kind.IsNumber() && l.element.least == 1 }

func (l *layout) encode(e *msgs.Encoder, v Value) {
	switch {
	case l.isList():
		l.encodeList(e, v)
	case l.isMessage():
		if len(l.members) == 0 {
			e.Uint8(0)
		}
		for _, m := range l.members {
			m.layout.encode(e, v.at(m.offset))
		}
	case l.kind == schema.String:
		e.String(v.texts[0])
	case l.least == 1:
		e.Uint8(v.bytes[0])
	case l.least == 2:
		e.Uint16(le.Uint16(v.bytes))
	case l.least == 4:
		e.Uint32(le.Uint32(v.bytes))
	default:
		e.Uint64(le.Uint64(v.bytes))
	}
}

func (l *layout) encodeList(e *msgs.Encoder, v Value) {
	elements, count := l.elements(v)
	if l.shape == schema.Sequence {
		e.Uint32(uint32(count))
	}
	if l.isOctets() {
		e.Raw(elements.bytes[:count])
		return
	}
	for i := range count {
		l.element.encode(e, l.element.nth(elements, i))
	}
}

func (l *layout) decode(d *msgs.Decoder, v Value) {
	switch {
	case l.isList():
		l.decodeList(d, v)
	case l.isMessage():
		if len(l.members) == 0 {
			d.Uint8()
		}
		for _, m := range l.members {
			m.layout.decode(d, v.at(m.offset))
		}
	case l.kind == schema.String:
		d.StringInto(&v.texts[0])
	case l.kind == schema.Bool:
		v.bytes[0] = min(d.Uint8(), 1)
	case l.least == 1:
		v.bytes[0] = d.Uint8()
	case l.least == 2:
		le.PutUint16(v.bytes, d.Uint16())
	case l.least == 4:
		le.PutUint32(v.bytes, d.Uint32())
	default:
		le.PutUint64(v.bytes, d.Uint64())
	}
}

func (l *layout) decodeList(d *msgs.Decoder, v Value) {
	if l.shape == schema.Sequence {
		l.setCount(v, d.Count(l.element.least))
	}
	elements, count := l.elements(v)
	if l.isOctets() {
		copy(elements.bytes, d.Raw(count))
		return
	}
	for i := range count {
		l.element.decode(d, l.element.nth(elements, i))
	}
}
