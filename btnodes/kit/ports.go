package kit

import (
	"errors"
	"fmt"
	"math"
	"time"

	"btnav/bt"
	"btnav/msgs"
)

// longestDuration is the most that a ROS duration holds.
const longestDuration = math.MaxInt32 * time.Second

// Seconds converts a port's seconds, saturating where a duration would overflow.
func Seconds(seconds float64) time.Duration {
	if !(math.Abs(seconds) < longestDuration.Seconds()) {
		return time.Duration(math.Copysign(float64(longestDuration), seconds))
	}
	return time.Duration(math.Round(seconds * float64(time.Second)))
}

// Reader reads the ports that a request cannot do without, and keeps the first error.
type Reader struct{ Err error }

// Read returns a port's value. If it has none, r.Err names the port and its key.
func Read[T any](r *Reader, port *bt.In[T]) T {
	value, ok := port.Get()
	if !ok && r.Err == nil {
		r.Err = Unset(port)
	}
	return value
}

// Number is Read for a quantity that goes to a server, which must be finite.
func Number(r *Reader, port *bt.In[float64]) float64 {
	value := Read(r, port)
	if r.Err == nil && (math.IsNaN(value) || math.IsInf(value, 0)) {
		r.Err = fmt.Errorf("port %s is %v", port.Name(), value)
	}
	return value
}

// Unset is the error for a port that has no value.
func Unset[T any](port *bt.In[T]) error {
	if port.Key() == "" {
		return fmt.Errorf("port %s is not given", port.Name())
	}
	return fmt.Errorf("port %s reads {%s}, which has no usable value", port.Name(), port.Key())
}

// Path is Read for a path, which must have poses.
func Path(r *Reader, port *bt.In[*msgs.Path]) msgs.Path {
	path := Read(r, port)
	if path != nil && len(path.Poses) > 0 {
		return *path
	}
	if r.Err == nil {
		r.Err = ErrEmptyPath
	}
	return msgs.Path{}
}

// ErrEmptyPath is the error for a path without poses.
var ErrEmptyPath = errors.New("the path is empty")

// Update writes a port only if that changes it, so that readers see no new input.
func Update[T comparable](port *bt.Out[T], value T) {
	if old, ok := port.Current(); !ok || old != value {
		port.Set(value)
	}
}
