package msgs

import (
	"encoding/hex"
	"math"
	"time"
)

// Time is builtin_interfaces/msg/Time, as nanoseconds on the node's clock.
type Time int64

// Add returns t+d.
func (t Time) Add(d time.Duration) Time { return t + Time(d) }

// Sub returns t-earlier.
func (t Time) Sub(earlier Time) time.Duration { return time.Duration(t - earlier) }

// Seconds returns t in seconds.
func (t Time) Seconds() float64 { return time.Duration(t).Seconds() }

// Duration is builtin_interfaces/msg/Duration.
type Duration = time.Duration

// The wire has 32 bits of seconds. Beyond them a value saturates, so that "for ever" does not wrap into the past.
const (
	second   = int64(time.Second)
	earliest = math.MinInt32 * second
	latest   = math.MaxInt32*second + second - 1
)

func encodeTime(e *Encoder, v *Time) {
	// Counting from the earliest time keeps the nanoseconds positive, as ROS has them.
	since := uint64(min(max(int64(*v), earliest), latest) - earliest)
	b := (*[8]byte)(e.extend(4, 8))
	le.PutUint32(b[:], uint32(int64(since/uint64(second))+math.MinInt32))
	le.PutUint32(b[4:], uint32(since%uint64(second)))
}

func decodeTime(d *Decoder, v *Time) {
	b := (*[8]byte)(d.words(4, 8))
	*v = Time(int64(int32(le.Uint32(b[:])))*second + int64(le.Uint32(b[4:])))
}

func encodeDuration(e *Encoder, v *Duration) { encodeTime(e, (*Time)(v)) }
func decodeDuration(d *Decoder, v *Duration) { decodeTime(d, (*Time)(v)) }

// UUID is unique_identifier_msgs/msg/UUID, which names a goal.
type UUID [16]byte

func (u UUID) String() string { return hex.EncodeToString(u[:]) }

func encodeUUID(e *Encoder, v *UUID) { e.Raw(v[:]) }
func decodeUUID(d *Decoder, v *UUID) { copy(v[:], d.Raw(len(v))) }

// Gid is rmw_dds_common/msg/Gid: a DDS GUID, which Humble follows with zeros.
type Gid [16]byte

var humbleGidPadding [8]byte

func encodeGid(e *Encoder, v *Gid) {
	e.Raw(v[:])
	if e.distro == Humble {
		e.Raw(humbleGidPadding[:])
	}
}

func decodeGid(d *Decoder, v *Gid) {
	copy(v[:], d.Raw(len(v)))
	if d.distro == Humble {
		d.Raw(len(humbleGidPadding))
	}
}
