package ros

import (
	"fmt"
	"time"

	"btnav/msgs"
)

// warningInterval keeps a peer that sends nonsense at 100 Hz from filling the log.
const warningInterval = 5 * time.Second

// writing and reading are a codec bound to one value. Go compiles generic code anew for each message
// type, so the generic types here only make these, and leave the work to types that are not generic.
type (
	writing func(*msgs.Encoder)
	reading func(*msgs.Decoder)
)

// encode returns bytes that are valid until the next call.
func (n *Node) encode(write writing) []byte {
	n.encoder.Reset(n.Distro)
	write(&n.encoder)
	return n.encoder.Bytes()
}

func (n *Node) decode(typeName string, data []byte, read reading) error {
	n.decoder.Reset(data, n.Distro)
	read(&n.decoder)
	if err := n.decoder.Err(); err != nil {
		return fmt.Errorf("not a %s of ROS %s (does the sender run another distro?): %w", typeName, n.Distro, err)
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
