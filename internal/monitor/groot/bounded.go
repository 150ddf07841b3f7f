package groot

import (
	"bufio"
	"encoding/binary"
	"errors"
	"net"
)

// Limits on one message from a client.
const (
	maxMessageSize = 256 << 10
	maxFrames      = 16
)

// The framing of ZMTP 3: a greeting, then frames of a flag byte, a size and a body.
const (
	greetingSize = 64
	flagMore     = 1
	flagLong     = 2
)

var errTooLarge = errors.New("the message is too large")

// boundedConn fails a read at the header of a frame that would make its message too large.
// zmq4 allocates whatever size a header claims.
type boundedConn struct {
	net.Conn
	reader       *bufio.Reader
	approved     int // bytes that may be read before the next header
	size, frames int // of the message so far
}

func newBoundedConn(conn net.Conn) *boundedConn {
	return &boundedConn{Conn: conn, reader: bufio.NewReader(conn), approved: greetingSize}
}

func (c *boundedConn) Read(p []byte) (int, error) {
	if c.approved == 0 {
		if err := c.approveFrame(); err != nil {
			return 0, err
		}
	}
	n, err := c.reader.Read(p[:min(len(p), c.approved)])
	c.approved -= n
	return n, err
}

func (c *boundedConn) approveFrame() error {
	header, err := c.reader.Peek(2)
	if err != nil {
		return err
	}
	size := uint64(header[1])
	if header[0]&flagLong != 0 {
		if header, err = c.reader.Peek(9); err != nil {
			return err
		}
		size = binary.BigEndian.Uint64(header[1:])
	}
	if size > uint64(maxMessageSize-c.size) || c.frames == maxFrames {
		return errTooLarge
	}
	c.approved, c.size, c.frames = len(header)+int(size), c.size+int(size), c.frames+1
	if header[0]&flagMore == 0 {
		c.size, c.frames = 0, 0
	}
	return nil
}
