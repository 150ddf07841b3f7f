package generic

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"btnav/msgs"
	"btnav/msgs/dynamic"
)

// copier moves one field between a struct and a message. The types match, so neither way fails.
type copier struct {
	store, load func(message *dynamic.Value, member reflect.Value)
}

// mirror makes typ the codec of a struct whose tagged fields stand for fields of the message.
func mirror[T any](typ *msgs.Type[T], message *dynamic.Message) error {
	goType := reflect.TypeFor[T]()
	if goType.Kind() != reflect.Struct {
		return fmt.Errorf("%s must be a struct", goType)
	}
	copiers := make([]copier, goType.NumField())
	for i := range copiers {
		var err error
		if copiers[i], err = copierOf(goType.Field(i), message); err != nil {
			return fmt.Errorf("%s.%s: %w", goType.Name(), goType.Field(i).Name, err)
		}
	}
	var outgoing, incoming dynamic.Value
	*typ = msgs.Type[T]{Name: message.Type.Name, Distros: message.Type.Distros}
	typ.Encode = func(e *msgs.Encoder, value *T) {
		for i, c := range copiers {
			c.store(&outgoing, reflect.ValueOf(value).Elem().Field(i))
		}
		message.Type.Encode(e, &outgoing)
	}
	typ.Decode = func(d *msgs.Decoder, value *T) {
		message.Type.Decode(d, &incoming)
		for i, c := range copiers {
			c.load(&incoming, reflect.ValueOf(value).Elem().Field(i))
		}
	}
	return nil
}

func copierOf(member reflect.StructField, message *dynamic.Message) (copier, error) {
	path, tagged := member.Tag.Lookup("ros")
	if !tagged || !member.IsExported() || strings.Contains(path, "[") {
		return copier{}, errors.New("it must be exported, with a tag such as `ros:\"pose.position.x\"` that has no index")
	}
	field, err := message.Field(path)
	if err != nil {
		return copier{}, err
	}
	if field.Bounded() {
		return copier{}, fmt.Errorf("%s has a bound that a Go value could break; use SendGoal or CallService for this type", path)
	}
	switch member.Type {
	case reflect.TypeFor[msgs.Point]():
		return messageCopier(field, msgs.PointMsg)
	case reflect.TypeFor[msgs.Pose]():
		return messageCopier(field, msgs.PoseMsg)
	case reflect.TypeFor[msgs.PoseStamped]():
		return messageCopier(field, msgs.PoseStampedMsg)
	case reflect.TypeFor[[]msgs.PoseStamped]():
		return messageCopier(field, poseList)
	case reflect.TypeFor[msgs.Path]():
		return messageCopier(field, msgs.PathMsg)
	case reflect.TypeFor[msgs.Time]():
		return messageCopier(field, msgs.TimeMsg)
	case reflect.TypeFor[time.Duration]():
		return messageCopier(field, msgs.DurationMsg)
	}
	if rosName(member.Type) != field.TypeName() {
		return copier{}, fmt.Errorf("%s is a %s, which a Go %s cannot stand for", path, field.TypeName(), member.Type)
	}
	return plainCopier(field), nil
}

// rosName works because Go and ROS call their numbers, bools and strings the same.
func rosName(typ reflect.Type) string {
	if typ.Kind() == reflect.Slice {
		return typ.Elem().Kind().String() + "[]"
	}
	return typ.Kind().String()
}

func messageCopier[M any](field *dynamic.Field, typ msgs.Type[M]) (copier, error) {
	binding, err := dynamic.Bind(field, typ)
	return copier{
		store: func(message *dynamic.Value, member reflect.Value) {
			_ = binding.Set(message, member.Addr().Interface().(*M))
		},
		load: func(message *dynamic.Value, member reflect.Value) {
			_ = binding.Get(message, member.Addr().Interface().(*M))
		},
	}, err
}

func plainCopier(field *dynamic.Field) copier {
	return copier{
		store: func(message *dynamic.Value, member reflect.Value) { _ = field.Set(message, textOf(member)) },
		load:  func(message *dynamic.Value, member reflect.Value) { loadPlain(field, message, member) },
	}
}

func loadPlain(field *dynamic.Field, message *dynamic.Value, member reflect.Value) {
	switch number, _ := field.Number(message); {
	case member.Kind() == reflect.Slice:
		length, _ := field.Len(message)
		member.Set(reflect.MakeSlice(member.Type(), length, length))
		for i := range length {
			loadPlain(field.Element(i), message, member.Index(i))
		}
	case member.Kind() == reflect.String:
		text, _ := field.Text(message)
		member.SetString(text)
	case member.Kind() == reflect.Bool:
		member.SetBool(number != 0)
	case member.CanFloat():
		member.SetFloat(number)
	case member.CanInt():
		whole, _ := integer(field, message)
		member.SetInt(whole)
	case number < exactIntegers:
		member.SetUint(uint64(number))
	default:
		text, _ := field.Text(message)
		whole, _ := strconv.ParseUint(text, 10, 64)
		member.SetUint(whole)
	}
}

// textOf is the text that Field.Set takes, whatever String method the type may have.
func textOf(value reflect.Value) string {
	switch {
	case value.Kind() == reflect.String:
		return value.String()
	case value.Kind() == reflect.Bool:
		return strconv.FormatBool(value.Bool())
	case value.CanFloat():
		return strconv.FormatFloat(value.Float(), 'g', -1, 64)
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10)
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10)
	}
	items := make([]string, value.Len())
	for i := range items {
		items[i] = strconv.Quote(textOf(value.Index(i)))
	}
	return "[" + strings.Join(items, ", ") + "]"
}
