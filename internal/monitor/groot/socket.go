package groot

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const (
	maxClients = 8 // on each port
	// clientPatience bounds a handshake, and the writing of one message.
	clientPatience = 5 * time.Second
	// requestInterval keeps one client from waking the navigator more than 200 times a second.
	requestInterval = 5 * time.Millisecond
	// acceptPause follows an error such as running out of descriptors.
	acceptPause = time.Second
	// queuedNotices is how far a subscriber may fall behind before it misses some.
	queuedNotices = 64
)

// client is one ZeroMQ peer. zmq4's own sockets would let one stalled peer block all others,
// and cannot bound what a peer sends, so each connection is served by itself.
type client struct {
	*zmq4.Conn
	tcp net.Conn
}

func (c client) send(frames [][]byte) error {
	if err := c.tcp.SetWriteDeadline(time.Now().Add(clientPatience)); err != nil {
		return err
	}
	return c.SendMsg(zmq4.NewMsgFrom(frames...))
}

// socket is a listening port and its clients.
type socket struct {
	listener net.Listener
	// closed ends when the socket is closed.
	closed context.Context
	cancel func()
}

func listen(at netip.AddrPort) (*socket, error) {
	listener, err := net.ListenTCP("tcp", net.TCPAddrFromAddrPort(at))
	if err != nil {
		return nil, err
	}
	s := &socket{listener: listener}
	s.closed, s.cancel = context.WithCancel(context.Background())
	return s, nil
}

// close frees the port at once, and waits for no client.
func (s *socket) close() {
	s.cancel()
	_ = s.listener.Close() // nothing is left to flush
}

// accept runs serve for each client until the socket is closed.
func (s *socket) accept(kind zmq4.SocketType, serve func(client)) {
	places := make(chan struct{}, maxClients)
	for s.closed.Err() == nil {
		tcp, err := s.listener.Accept()
		if err != nil {
			select {
			case <-time.After(acceptPause):
			case <-s.closed.Done():
			}
			continue
		}
		select {
		case places <- struct{}{}:
			go func() {
				s.attend(tcp, kind, serve)
				<-places
			}()
		default:
			_ = tcp.Close()
		}
	}
}

func (s *socket) attend(tcp net.Conn, kind zmq4.SocketType, serve func(client)) {
	defer tcp.Close()
	defer context.AfterFunc(s.closed, func() { _ = tcp.Close() })()
	// zmq4 panics on a malformed handshake or command. That ends the connection, not the robot.
	defer func() { _ = recover() }()

	_ = tcp.SetDeadline(time.Now().Add(clientPatience)) // fails only if closed, as the handshake then does
	conn, err := zmq4.Open(newBoundedConn(tcp), null.Security(), kind, nil, true, nil)
	if err == nil && tcp.SetDeadline(time.Time{}) == nil {
		serve(client{conn, tcp})
	}
}

// reply makes this a REP socket. answer is called on each client's own goroutine.
func (s *socket) reply(answer func(request [][]byte) [][]byte) {
	go s.accept(zmq4.Rep, func(c client) {
		for {
			message, err := c.RecvMsg()
			if err != nil {
				return
			}
			next := time.Now().Add(requestInterval)
			// An empty frame ends the envelope, which goes back with the reply.
			if body := slices.IndexFunc(message.Frames, func(frame []byte) bool { return len(frame) == 0 }) + 1; body > 0 {
				if c.send(slices.Concat(message.Frames[:body], answer(message.Frames[body:]))) != nil {
					return
				}
			}
			time.Sleep(time.Until(next))
		}
	})
}

// publish makes this a PUB socket, and returns a function that sends to every subscriber without
// waiting. Subscribers filter for themselves too, so their subscriptions are not kept.
func (s *socket) publish() func(frames ...[]byte) {
	var lock sync.Mutex
	queues := map[chan [][]byte]bool{}
	go s.accept(zmq4.Pub, func(c client) {
		queue := make(chan [][]byte, queuedNotices)
		lock.Lock()
		queues[queue] = true
		lock.Unlock()
		defer func() {
			lock.Lock()
			defer lock.Unlock()
			delete(queues, queue)
			close(queue)
		}()
		go func() {
			for frames := range queue {
				if c.send(frames) != nil {
					_ = c.Close()
				}
			}
		}()
		for _, err := c.RecvMsg(); err == nil; _, err = c.RecvMsg() {
			time.Sleep(requestInterval)
		}
	})
	return func(frames ...[]byte) {
		lock.Lock()
		defer lock.Unlock()
		for queue := range queues {
			select {
			case queue <- frames:
			default:
			}
		}
	}
}
