package plugins

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// sendWithin bounds a write. The host is always reading then, unless it has been stopped.
	sendWithin = time.Second
	// exitWithin is how long the exit status may take, once the socket has closed.
	exitWithin = 200 * time.Millisecond
	// awakeFor is how long a reply is polled for. Waking a core that has gone idle takes as long as most replies.
	awakeFor     = 100 * time.Microsecond
	largestReply = 256 << 20
	readSize     = 16 << 10
)

// process is a Conn to a child. It calls the kernel directly: a detour through Go's poller, and so
// through another thread, would cost more than the rest of a tick.
type process struct {
	command            *exec.Cmd
	socket, threadsEnd int
	exited             chan struct{}
	watching           atomic.Bool
	watchers           sync.WaitGroup

	out, in []byte
	taken   int // of in, by the last Receive
}

func launch(program string, quiet bool) (Conn, error) {
	p := &process{command: exec.Command(program, protocol), exited: make(chan struct{}), socket: -1, threadsEnd: -1}
	for _, ours := range []*int{&p.socket, &p.threadsEnd} {
		ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
		if err != nil {
			p.closeSockets()
			return nil, err
		}
		theirs := os.NewFile(uintptr(ends[1]), "navigator")
		defer theirs.Close()
		*ours, p.command.ExtraFiles = ends[0], append(p.command.ExtraFiles, theirs)
	}
	if !quiet {
		p.command.Stdout, p.command.Stderr = os.Stdout, os.Stderr
	}
	// In a group of its own it does not hear Ctrl-C, which must reach its nodes as a halt.
	p.command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	started := make(chan error)
	go p.run(started)
	if err := <-started; err != nil {
		p.closeSockets()
		return nil, err
	}
	return p, nil
}

func (p *process) run(started chan<- error) {
	runtime.LockOSThread() // the kernel sends Pdeathsig when this thread ends
	err := p.command.Start()
	if started <- err; err != nil {
		return
	}
	// Until it is reaped its id is not reused, so what its plugins started can safely go with it.
	id := p.command.Process.Pid
	for errors.Is(unix.Waitid(unix.P_PID, id, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil), unix.EINTR) {
		continue
	}
	_ = unix.Kill(-id, unix.SIGKILL)
	_ = p.command.Wait() // ProcessState has it
	close(p.exited)
}

// ready waits for ever if wait is negative.
func ready(socket int, event int16, wait time.Duration) bool {
	limit := new(unix.NsecToTimespec(int64(wait)))
	if wait < 0 {
		limit = nil
	}
	for {
		// The kernel leaves the time that remains in limit.
		if count, err := unix.Ppoll([]unix.PollFd{{Fd: int32(socket), Events: event}}, limit, nil); !errors.Is(err, unix.EINTR) {
			return count > 0
		}
	}
}

// transfer sends or receives without waiting. An ordinary system call would wake another of Go's threads.
func transfer(call uintptr, socket int, bytes []byte) (int, error) {
	count, _, errno := unix.RawSyscall6(call, uintptr(socket), uintptr(unsafe.Pointer(&bytes[0])), uintptr(len(bytes)), unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(count), nil
}

func (p *process) Send(message []byte) error         { return p.send(p.socket, message) }
func (p *process) SendToThread(message []byte) error { return p.send(p.threadsEnd, message) }

func (p *process) send(socket int, message []byte) error {
	p.out = (&writer{p.out[:0]}).blob(message).bytes
	for rest := p.out; len(rest) > 0; {
		sent, err := transfer(unix.SYS_SENDTO, socket, rest)
		if err == nil {
			rest = rest[sent:]
		} else if !errors.Is(err, unix.EAGAIN) || !ready(socket, unix.POLLOUT, sendWithin) {
			return err
		}
	}
	return nil
}

func (p *process) Receive(wait time.Duration) ([]byte, error) {
	p.in, p.taken = slices.Delete(p.in, 0, p.taken), 0
	for began := time.Now(); ; {
		if len(p.in) >= numberSize {
			size := binary.LittleEndian.Uint64(p.in)
			if size > largestReply {
				return nil, errGarbled
			}
			if end := numberSize + int(size); end <= len(p.in) {
				p.taken = end
				return p.in[numberSize:end], nil
			}
		}
		p.in = slices.Grow(p.in, readSize)
		switch count, err := transfer(unix.SYS_RECVFROM, p.socket, p.in[len(p.in):cap(p.in)]); {
		case count > 0:
			p.in = p.in[:len(p.in)+count]
		case !errors.Is(err, unix.EAGAIN):
			return nil, p.fate()
		case time.Since(began) < min(wait, awakeFor):
			_, _, _ = unix.RawSyscall(unix.SYS_SCHED_YIELD, 0, 0, 0) // the host may need this core
		case !ready(p.socket, unix.POLLIN, wait):
			return nil, nil
		}
	}
}

func (p *process) fate() error {
	select {
	case <-p.exited:
		return fmt.Errorf("crashed (%v)", p.command.ProcessState)
	case <-time.After(exitWithin):
		return errors.New("closed its socket")
	}
}

func (p *process) Notify(readable func()) {
	if !p.watching.Swap(true) {
		p.watchers.Go(func() {
			ready(p.socket, unix.POLLIN, -1)
			p.watching.Store(false)
			readable()
		})
	}
}

func (p *process) HangUp() { _ = unix.Shutdown(p.socket, unix.SHUT_WR) }

func (p *process) Close() {
	_ = p.command.Process.Kill() // fails only if it has gone
	_ = unix.Shutdown(p.socket, unix.SHUT_RDWR)
	go func() {
		p.watchers.Wait()
		p.closeSockets()
	}()
}

func (p *process) closeSockets() {
	_ = unix.Close(p.socket)
	_ = unix.Close(p.threadsEnd)
}
