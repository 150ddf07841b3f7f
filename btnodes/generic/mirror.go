package generic

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"btnav/msgs"
	"btnav/msgs/dynamic"
)

// copier moves one field between a struct and a message.
type copier struct {
	store, load func(message *dynamic.Value, member reflect.Value) error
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
			if err := c.store(&outgoing, reflect.ValueOf(value).Elem().Field(i)); err != nil {
				panic(err) // which ends the goal: a codec has no other way to keep a wrong message from going out
			}
		}
		message.Type.Encode(e, &outgoing)
	}
	typ.Decode = func(d *msgs.Decoder, value *T) {
		message.Type.Decode(d, &incoming)
		for i, c := range copiers {
			if err := c.load(&incoming, reflect.ValueOf(value).Elem().Field(i)); err != nil {
				d.Fail(err)
			}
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
	plain, err := dynamic.BindPlain(field, member.Type)
	return copier{
		store: func(message *dynamic.Value, member reflect.Value) error {
			plain.Set(message, member)
			return nil
		},
		load: func(message *dynamic.Value, member reflect.Value) error {
			plain.Get(message, member)
			return nil
		},
	}, err
}

func messageCopier[M any](field *dynamic.Field, typ msgs.Type[M]) (copier, error) {
	binding, err := dynamic.Bind(field, typ)
	return copier{
		store: func(message *dynamic.Value, member reflect.Value) error {
			return binding.Set(message, member.Addr().Interface().(*M))
		},
		load: func(message *dynamic.Value, member reflect.Value) error {
			return binding.Get(message, member.Addr().Interface().(*M))
		},
	}, err
}
