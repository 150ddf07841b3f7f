//go:build linux && cgo

package inbox

import (
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sleeper parks a goroutine in Go's poller, on an epoll set of an eventfd and a timerfd.
//
// The time-out is the kernel's rather than Go's, whose timers wake several threads for each
// deadline and round it to a millisecond. The system calls are raw because they cannot block,
// and an ordinary one wakes the runtime's monitor thread.
type sleeper struct {
	bell, timer int
	set         *os.File
	poller      syscall.RawConn
	check       func(uintptr) bool // over, bound once so that sleep does not allocate

	state    *atomic.Uint32
	asleep   uint32
	deadline time.Time
	armed    bool
}

func newSleeper() (*sleeper, error) {
	bell, bellErr := unix.Eventfd(0, unix.EFD_NONBLOCK|unix.EFD_CLOEXEC)
	timer, timerErr := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	set, setErr := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	readable := &unix.EpollEvent{Events: unix.EPOLLIN}
	err := errors.Join(bellErr, timerErr, setErr, unix.SetNonblock(set, true),
		unix.EpollCtl(set, unix.EPOLL_CTL_ADD, bell, readable), unix.EpollCtl(set, unix.EPOLL_CTL_ADD, timer, readable))
	s := &sleeper{bell: bell, timer: timer, set: os.NewFile(uintptr(set), "inbox")}
	s.check = s.over
	if err == nil {
		s.poller, err = s.set.SyscallConn()
	}
	if err != nil {
		s.close()
		return nil, fmt.Errorf("opening the descriptors to wait on: %w", err)
	}
	return s, nil
}

// sleep returns when state no longer reads asleep, or after the timeout.
func (s *sleeper) sleep(timeout time.Duration, state *atomic.Uint32, asleep uint32) {
	s.state, s.asleep, s.deadline, s.armed = state, asleep, time.Now().Add(timeout), false
	if err := s.poller.Read(s.check); err != nil {
		time.Sleep(timeout) // closed: no input can come
	}
}

func (s *sleeper) over(uintptr) bool {
	left := time.Until(s.deadline)
	if left <= 0 {
		return true
	}
	if s.armed {
		var count uint64
		_, _, _ = unix.RawSyscall(unix.SYS_READ, uintptr(s.bell), uintptr(unsafe.Pointer(&count)), unsafe.Sizeof(count))
	}
	if s.state.Load() != s.asleep {
		return true
	}
	if !s.armed {
		s.armed = true
		once := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(left))}
		_, _, _ = unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, uintptr(s.timer), 0, uintptr(unsafe.Pointer(&once)), 0, 0, 0)
	}
	return false
}

func (s *sleeper) interrupt() {
	one := uint64(1)
	_, _, _ = unix.RawSyscall(unix.SYS_WRITE, uintptr(s.bell), uintptr(unsafe.Pointer(&one)), unsafe.Sizeof(one))
}

func (s *sleeper) close() {
	_, _, _ = s.set.Close(), unix.Close(s.bell), unix.Close(s.timer) // nothing was buffered
}
