package ros

import (
	"fmt"
	"time"

	"btnav/msgs"
)

// warningInterval keeps a peer that sends nonsense at 100 Hz from filling the log.
const warningInterval = 5 * time.Second

// encode returns bytes that are valid until the next call.
func encode[T any](n *Node, t msgs.Type[T], value *T) []byte {
	n.encoder.Reset(n.Distro)
	t.Encode(&n.encoder, value)
	return n.encoder.Bytes()
}

func decode[T any](n *Node, t msgs.Type[T], data []byte, value *T) error {
	n.decoder.Reset(data, n.Distro)
	t.Decode(&n.decoder, value)
	if err := n.decoder.Err(); err != nil {
		return fmt.Errorf("not a %s of ROS %s (does the sender run another distro?): %w", t.Name, n.Distro, err)
	}
	return nil
}

// warn logs a fault that the caller can do nothing about.
func (n *Node) warn(name string, err error) {
	if err == nil {
		return
	}
	if now := n.Steady(); now-n.warnedAt >= warningInterval {
		n.warnedAt = now
		n.Log.Warn(fmt.Sprintf("%s: %v", name, err))
	}
}
