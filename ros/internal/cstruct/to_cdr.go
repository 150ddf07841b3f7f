package cstruct

import (
	"unsafe"

	"btnav/msgs"
)

// ToCDR encodes the struct at message.
func (l *Layout) ToCDR(e *msgs.Encoder, message unsafe.Pointer) {
	for i := range l.steps {
		s := &l.steps[i]
		switch value := unsafe.Add(message, s.offset); {
		case s.width > 0:
			e.Words(s.width, unsafe.Slice((*byte)(value), s.size))
		case s.element != nil:
			s.element.sequenceToCDR(e, (*list)(value))
		default:
			text := (*list)(value)
			e.String(unsafe.String((*byte)(text.data), text.size))
		}
	}
}

func (l *Layout) sequenceToCDR(e *msgs.Encoder, sequence *list) {
	e.Uint32(uint32(sequence.size))
	if width := l.plainWidth(); width > 0 && sequence.size > 0 {
		e.Words(width, unsafe.Slice((*byte)(sequence.data), sequence.size*l.size))
		return
	}
	for i := range sequence.size {
		l.ToCDR(e, unsafe.Add(sequence.data, i*l.size))
	}
}
