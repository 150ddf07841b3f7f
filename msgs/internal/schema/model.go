// Package schema describes ROS interfaces. It reads both the project's own schema files,
// which cover every distro at once, and an install's .msg, .srv and .action files.
package schema

import "slices"

// DistroNames lists the distros from the oldest. The one at index i is bit i+1 of a Distros.
var DistroNames = []string{"humble", "jazzy", "kilted", "lyrical"}

// Distros is a set of distros, laid out like msgs.Distros.
type Distros uint8

// AllDistros holds every distro.
const AllDistros Distros = 0b11110

// Kind is the type of one element of a field.
type Kind uint8

// The kinds. Nested is a message; the others are ROS's primitives.
const (
	Nested Kind = iota
	Bool
	Byte
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Int64
	Uint64
	Float32
	Float64
	String
	WString
)

var kindNames = [...]string{"message", "bool", "byte", "int8", "uint8", "int16", "uint16",
	"int32", "uint32", "int64", "uint64", "float32", "float64", "string", "wstring"}

var kindSizes = [...]int{0, 1, 1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 4, 4}

func (k Kind) String() string { return kindNames[k] }

// Size is a primitive's size and alignment on the wire; for a string, that of its length.
func (k Kind) Size() int { return kindSizes[k] }

// IsNumber reports whether k is an integer or floating-point kind.
func (k Kind) IsNumber() bool { return k >= Byte && k <= Float64 }

func kindOf(name string) Kind {
	if name == "char" {
		return Uint8
	}
	return Kind(max(0, slices.Index(kindNames[:], name)))
}

// Shape says how many elements a field has.
type Shape uint8

// The shapes.
const (
	Single   Shape = iota
	Array          // exactly Len elements
	Sequence       // a count, then at most Len elements if Len is not 0
)

// Field is one field of a message.
type Field struct {
	Name        string
	Kind        Kind
	Type        string // the full name of a Nested field's message
	Shape       Shape
	Len         int
	StringBound int
	Default     string // as written
	Distros     Distros
	GoName      string // set where the Go field is not named after Name; may be a path such as Poses.Goals
	Line        int
}

// Constant is a named value declared in a message.
type Constant struct {
	Name     string
	Kind     Kind
	Value    string
	GoPrefix string
}

// Message is a message, or one part of a service or an action.
type Message struct {
	Name      string // nav_msgs/msg/Path, nav2_msgs/action/Spin_Goal
	GoName    string
	Native    bool // the Go type and its codec are written by hand
	Fields    []Field
	Constants []Constant
}

// Interface is a message, a service or an action.
type Interface struct {
	Name     string // nav2_msgs/action/Spin
	Category string // msg, srv or action
	GoName   string
	File     string
	Distros  Distros
	Parts    []*Message
}

// PartNames gives, for each category, what its parts are called.
var PartNames = map[string][]string{
	"msg":    {""},
	"srv":    {"Request", "Response"},
	"action": {"Goal", "Result", "Feedback"},
}

func newInterface(pkg, category, name, goName, file string) *Interface {
	in := &Interface{Name: pkg + "/" + category + "/" + name, Category: category, GoName: goName, File: file, Distros: AllDistros}
	for _, part := range PartNames[category] {
		message := &Message{Name: in.Name, GoName: goName + part}
		if part != "" {
			message.Name += "_" + part
		}
		in.Parts = append(in.Parts, message)
	}
	return in
}

// Envelopes returns the messages in which an action's parts travel. Other interfaces have none.
func (in *Interface) Envelopes() []*Message {
	if in.Category != "action" {
		return nil
	}
	field := func(name string, kind Kind, typeName string) Field {
		return Field{Name: name, Kind: kind, Type: typeName, Distros: AllDistros}
	}
	envelope := func(suffix string, fields ...Field) *Message { return &Message{Name: in.Name + suffix, Fields: fields} }
	id := field("goal_id", Nested, "unique_identifier_msgs/msg/UUID")
	return []*Message{
		envelope("_SendGoal_Request", id, field("goal", Nested, in.Parts[0].Name)),
		envelope("_SendGoal_Response", field("accepted", Bool, ""), field("stamp", Nested, "builtin_interfaces/msg/Time")),
		envelope("_GetResult_Request", id),
		envelope("_GetResult_Response", field("status", Int8, ""), field("result", Nested, in.Parts[1].Name)),
		envelope("_FeedbackMessage", id, field("feedback", Nested, in.Parts[2].Name)),
	}
}
