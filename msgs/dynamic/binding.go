package dynamic

import (
	"fmt"

	"btnav/msgs"
	"btnav/msgs/internal/schema"
)

// Binding copies a generated struct, such as a pose or a path, into and out of a field.
// It keeps a buffer, so only one goroutine may use it at a time.
type Binding[T any] struct {
	field   *Field
	typ     msgs.Type[T]
	encoder msgs.Encoder
	decoder msgs.Decoder
}

// Bind ties a field to the generated type of the same name, and fails for any other type.
func Bind[T any](field *Field, typ msgs.Type[T]) (*Binding[T], error) {
	if field.TypeName() != typ.Name {
		return nil, field.wrap(fmt.Errorf("its type is %s, not %s", field.TypeName(), typ.Name))
	}
	return &Binding[T]{field: field, typ: typ}, nil
}

// ListOf describes a sequence of a generated type, to Bind a field such as PoseStamped[].
func ListOf[T any](element msgs.Type[T]) msgs.Type[[]T] {
	return msgs.Type[[]T]{
		Name:    element.Name + "[]",
		Distros: element.Distros,
		Encode: func(e *msgs.Encoder, list *[]T) {
			e.Uint32(uint32(len(*list)))
			for i := range *list {
				element.Encode(e, &(*list)[i])
			}
		},
		Decode: func(d *msgs.Decoder, list *[]T) {
			count := d.Count(1)
			// The elements' size is unknown here, so room is made only for those that do arrive.
			for *list = (*list)[:0]; len(*list) < count && d.Err() == nil; {
				*list = resized(*list, len(*list)+1)
				element.Decode(d, &(*list)[len(*list)-1])
			}
		},
	}
}

// Set copies source into the field.
func (b *Binding[T]) Set(message *Value, source *T) error {
	l := b.field.layout
	v, err := b.field.reach(message)
	if err != nil {
		return b.field.wrap(err)
	}
	b.encoder.Reset(b.field.message.distro)
	b.typ.Encode(&b.encoder, source)
	if l.shape == schema.Sequence {
		if err := l.checkCount(int(b.reread().Uint32())); err != nil {
			return b.field.wrap(err)
		}
	}
	l.decode(b.reread(), v)
	return b.field.wrap(b.decoder.Err())
}

// Get copies the field into target, reusing its slices.
func (b *Binding[T]) Get(message *Value, target *T) error {
	v, ok := b.field.locate(message)
	if !ok {
		return fmt.Errorf("field %s: the list is too short", b.field.path)
	}
	b.encoder.Reset(b.field.message.distro)
	b.field.layout.encode(&b.encoder, v)
	b.typ.Decode(b.reread(), target)
	return b.field.wrap(b.decoder.Err())
}

func (b *Binding[T]) reread() *msgs.Decoder {
	b.decoder.Reset(b.encoder.Bytes(), b.field.message.distro)
	return &b.decoder
}
