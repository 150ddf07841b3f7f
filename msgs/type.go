// Package msgs holds the ROS 2 messages that the navigator speaks, and their CDR codecs.
//
// Layouts differ between distros under the same type name. Each message is one struct with the
// union of the fields: a field that the distro lacks is not encoded, and decodes as zero.
//
// nav_msgs/msg/Path is the struct [Path], which [PathMsg] describes; services and actions follow suit, as
// in [IsPathValidSrv] and [SpinAction]. A new struct holds Go's zeros, not ROS's defaults. A list of goals
// is [Goals] on every distro, and its header travels from Kilted on. Package dynamic has all other types.
package msgs

import (
	"bytes"
	"fmt"
	"sync"
)

//go:generate go run ./internal/gen

// Type describes a message type whose Go value is a T.
type Type[T any] struct {
	Name    string // nav_msgs/msg/Path
	Distros Distros
	Encode  func(*Encoder, *T)
	// Decode overwrites the whole value and reuses its slices, so a copy that must
	// outlive the next Decode needs slices of its own.
	Decode func(*Decoder, *T)
}

// encoders spare Marshal from growing a buffer step by step for each message.
var encoders = sync.Pool{New: func() any { return new(Encoder) }}

// Marshal returns v in a new buffer. To send often, keep an Encoder and call Encode.
func (t Type[T]) Marshal(distro Distro, v *T) []byte {
	e := encoders.Get().(*Encoder)
	defer encoders.Put(e)
	e.Reset(distro)
	t.Encode(e, v)
	return bytes.Clone(e.Bytes())
}

// Unmarshal decodes data into v. To receive often, keep a Decoder and call Decode.
func (t Type[T]) Unmarshal(distro Distro, data []byte, v *T) error {
	var d Decoder
	d.Reset(data, distro)
	t.Decode(&d, v)
	if err := d.Err(); err != nil {
		return fmt.Errorf("not a %s of %s: %w", t.Name, d.distro, err)
	}
	return nil
}

// Service describes a service type with requests Q and responses R.
type Service[Q, R any] struct {
	Name     string // nav2_msgs/srv/IsPathValid
	Distros  Distros
	Request  Type[Q]
	Response Type[R]
}

// Action describes an action type by its bare goal G, result R and feedback F,
// without the goal id and status that wrap them on the wire.
type Action[G, R, F any] struct {
	Name     string // nav2_msgs/action/Spin
	Distros  Distros
	Goal     Type[G]
	Result   Type[R]
	Feedback Type[F]
}
