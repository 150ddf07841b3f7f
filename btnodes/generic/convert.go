package generic

import (
	"strconv"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
	"btnav/msgs/dynamic"
)

// carrier moves one field to or from the blackboard, in the type that other nodes use for it.
type carrier struct {
	// fromPort returns what copies a port into the field, and toPort the reverse.
	fromPort, toPort func(*setting) (transfer, error)
	// geometric says that the type has literals of Nav2's own, as in 0;map;1;2;0;0;0;0;1.
	geometric bool
}

type transfer func(message *dynamic.Value) error

// carry makes a carrier for blackboard type T. A field that is not there empties the port.
func carry[T any](set func(*dynamic.Value, T) error, get func(*dynamic.Value) (T, bool)) carrier {
	return carrier{
		fromPort: func(s *setting) (transfer, error) {
			port := new(bt.In[T])
			return func(message *dynamic.Value) error {
				value, ok := port.Get()
				if !ok {
					return kit.Unset(port)
				}
				return set(message, value)
			}, s.bind(port)
		},
		toPort: func(s *setting) (transfer, error) {
			port := new(bt.Out[T])
			return func(message *dynamic.Value) error {
				if value, ok := get(message); ok {
					port.Set(value)
				} else {
					port.Unset()
				}
				return nil
			}, s.bind(port)
		},
	}
}

// carryMessage is for a field of generated type M, which the blackboard holds as a T.
func carryMessage[M, T any](field *dynamic.Field, typ msgs.Type[M], unwrap func(T) M, wrap func(M) T) carrier {
	binding, _ := dynamic.Bind(field, typ) // carrierOf has compared the types
	c := carry(func(message *dynamic.Value, value T) error {
		source := unwrap(value)
		return binding.Set(message, &source)
	}, func(message *dynamic.Value) (T, bool) {
		var fresh M // what is on the blackboard is never written to again
		err := binding.Get(message, &fresh)
		return wrap(fresh), err == nil
	})
	c.geometric = true
	return c
}

func same[T any](value T) T { return value }

func pathOf(path *msgs.Path) msgs.Path {
	if path == nil {
		return msgs.Path{}
	}
	return *path
}

var poseList = dynamic.ListOf(msgs.PoseStampedMsg)

func carrierOf(field *dynamic.Field) carrier {
	switch field.TypeName() {
	case msgs.PoseStampedMsg.Name:
		return carryMessage(field, msgs.PoseStampedMsg, same, same)
	case msgs.PoseMsg.Name:
		return carryMessage(field, msgs.PoseMsg,
			func(stamped msgs.PoseStamped) msgs.Pose { return stamped.Pose },
			func(pose msgs.Pose) msgs.PoseStamped { return msgs.PoseStamped{Pose: pose} })
	case msgs.PathMsg.Name:
		return carryMessage(field, msgs.PathMsg, pathOf, func(path msgs.Path) *msgs.Path { return &path })
	case msgs.GoalsMsg.Name:
		return carryMessage(field, msgs.GoalsMsg, same, same)
	case poseList.Name:
		return carryMessage(field, poseList,
			func(goals msgs.Goals) []msgs.PoseStamped { return goals.Goals },
			func(poses []msgs.PoseStamped) msgs.Goals { return msgs.Goals{Goals: poses} })
	}
	switch field.Kind() {
	case dynamic.KindBool:
		return carry(func(message *dynamic.Value, value bool) error { return field.Set(message, strconv.FormatBool(value)) }, field.Bool)
	case dynamic.KindInteger:
		return carry(func(message *dynamic.Value, value int64) error {
			return field.Set(message, strconv.FormatInt(value, 10))
		},
			func(message *dynamic.Value) (int64, bool) { return integer(field, message) })
	case dynamic.KindFloat, dynamic.KindTime:
		return carry(field.SetNumber, field.Number)
	}
	return carry(func(message *dynamic.Value, text string) error { return setText(field, message, text) }, field.Text)
}

const exactIntegers = 1 << 53

// integer goes through text only for what a float64 cannot hold exactly.
func integer(field *dynamic.Field, message *dynamic.Value) (int64, bool) {
	if number, ok := field.Number(message); -exactIntegers < number && number < exactIntegers {
		return int64(number), ok
	}
	text, _ := field.Text(message)
	whole, err := strconv.ParseInt(text, 10, 64)
	return whole, err == nil
}
