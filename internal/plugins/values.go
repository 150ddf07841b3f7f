package plugins

import (
	"reflect"

	"btnav/bt"
	"btnav/msgs"
)

// codec carries the values of one type to the host and back. plugin_host/values.hpp has the other half.
type codec struct {
	name   string
	goType reflect.Type
	scalar bool
	write  func(w *writer, distro msgs.Distro, value any)
	read   func(r *reader, distro msgs.Distro) any
	// field makes a port that has the type.
	field func(bt.Direction) bt.Field
}

// format is a codec that still knows its type.
type format[T any] struct {
	write func(*writer, msgs.Distro, T)
	read  func(*reader, msgs.Distro) T
}

func (f format[T]) named(name string) *codec {
	goType := reflect.TypeFor[T]()
	return &codec{
		name: name, goType: goType, scalar: goType.Kind() <= reflect.Float64,
		write: func(w *writer, distro msgs.Distro, value any) { f.write(w, distro, value.(T)) },
		read:  func(r *reader, distro msgs.Distro) any { return f.read(r, distro) },
		field: func(direction bt.Direction) bt.Field {
			return [...]bt.Field{bt.Input: new(bt.In[T]), bt.Output: new(bt.Out[T]), bt.InputOutput: new(bt.InOut[T])}[direction]
		},
	}
}

func whole[T ~int | ~int8 | ~int16 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64]() format[T] {
	return format[T]{
		func(w *writer, _ msgs.Distro, value T) { w.number(int64(value)) },
		func(r *reader, _ msgs.Distro) T { return T(r.number()) },
	}
}

func fractional[T float32 | float64]() format[T] {
	return format[T]{
		func(w *writer, _ msgs.Distro, value T) { w.real(float64(value)) },
		func(r *reader, _ msgs.Distro) T { return T(r.real()) },
	}
}

func message[T any](kind msgs.Type[T]) format[T] {
	return format[T]{
		func(w *writer, distro msgs.Distro, value T) { w.blob(kind.Marshal(distro, &value)) },
		func(r *reader, distro msgs.Distro) (value T) {
			if kind.Unmarshal(distro, r.blob(), &value) != nil {
				r.fail()
			}
			return value
		},
	}
}

func listOf[T any](item format[T]) format[[]T] {
	return format[[]T]{
		func(w *writer, distro msgs.Distro, list []T) {
			w.number(int64(len(list)))
			for _, value := range list {
				item.write(w, distro, value)
			}
		},
		func(r *reader, distro msgs.Distro) (list []T) {
			for count := r.number(); count > 0 && !r.failed; count-- {
				list = append(list, item.read(r, distro))
			}
			return list
		},
	}
}

// heldAs is for a type that the blackboard holds in another form than C++ does.
func heldAs[T, Held any](f format[T], in func(T) Held, out func(Held) T) format[Held] {
	return format[Held]{
		func(w *writer, distro msgs.Distro, value Held) { f.write(w, distro, out(value)) },
		func(r *reader, distro msgs.Distro) Held { return in(f.read(r, distro)) },
	}
}

func byPointer[T any](f format[T]) format[*T] {
	return heldAs(f, func(value T) *T { return &value }, func(pointer *T) (value T) {
		if pointer != nil {
			value = *pointer
		}
		return value
	})
}

var (
	truth = format[bool]{
		func(w *writer, _ msgs.Distro, value bool) { w.flag(value) },
		func(r *reader, _ msgs.Distro) bool { return r.number() != 0 },
	}
	text = format[string]{
		func(w *writer, _ msgs.Distro, value string) { w.text(value) },
		func(r *reader, _ msgs.Distro) string { return r.text() },
	}
	// Nav2's goals are a list of poses until Kilted.
	goalsMessage = message(msgs.GoalsMsg).named("nav_msgs::msg::Goals")
	goalsList    = heldAs(listOf(message(msgs.PoseStampedMsg)),
		func(poses []msgs.PoseStamped) (goals msgs.Goals) {
			if goals.Goals = poses; len(poses) > 0 {
				goals.Header = poses[0].Header
			}
			return goals
		},
		func(goals msgs.Goals) []msgs.PoseStamped { return goals.Goals },
	).named("vector<geometry_msgs::msg::PoseStamped>")
)

var codecs = []*codec{
	truth.named("bool"),
	whole[int]().named("int"),
	whole[int8]().named("int8"),
	whole[int16]().named("int16"),
	whole[int64]().named("int64"),
	whole[uint8]().named("uint8"),
	whole[uint16]().named("uint16"),
	whole[uint32]().named("uint32"),
	whole[uint64]().named("uint64"),
	fractional[float32]().named("float"),
	fractional[float64]().named("double"),
	text.named("string"),
	listOf(whole[int]()).named("vector<int>"),
	listOf(fractional[float64]()).named("vector<double>"),
	listOf(text).named("vector<string>"),
	message(msgs.PoseStampedMsg).named("geometry_msgs::msg::PoseStamped"),
	byPointer(message(msgs.PathMsg)).named("nav_msgs::msg::Path"),
	byPointer(message(msgs.RouteMsg)).named("nav2_msgs::msg::Route"),
	listOf(message(msgs.WaypointStatusMsg)).named("vector<nav2_msgs::msg::WaypointStatus>"),
	goalsList,
	goalsMessage,
}

// codecNamed is nil for a type of the plugin's own.
func codecNamed(name string) *codec {
	for _, c := range codecs {
		if c.name == name {
			return c
		}
	}
	return nil
}

// codecFor is nil for a type that only nodes in Go know.
func codecFor(value any, distro msgs.Distro) *codec {
	for _, c := range codecs {
		if c.goType == reflect.TypeOf(value) && (c != goalsList || distro < msgs.Kilted) {
			return c
		}
	}
	return nil
}
