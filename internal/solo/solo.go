// Package solo lets the node's goroutine have Go's scheduler to itself while no other goroutine has
// real work. A navigator wakes a hundred times a second for a few microseconds, and with a second
// processor, or after any ordinary call into C, each of those wakes other threads too.
//
// The price is that nothing preempts a goroutine meanwhile. So whatever computes for long beside
// the node must be covered by Share.
package solo

import (
	"os"
	"runtime"
	"sync"
	"sync/atomic"
)

var (
	lock       sync.Mutex
	processors int // to go back to; 0 unless Begin is in force
	sharers    int
	alone      atomic.Bool
)

// Begin applies to the whole process, until end is called. It does nothing if GOMAXPROCS is set.
func Begin() (end func()) {
	if os.Getenv("GOMAXPROCS") != "" {
		return func() {}
	}
	change(func() { processors = max(2, runtime.GOMAXPROCS(0)) })
	return func() {
		release := Share()
		change(func() { processors = 0 })
		release()
	}
}

// Share brings back the usual scheduling until release is first called. Any goroutine may call either.
func Share() (release func()) {
	change(func() { sharers++ })
	return sync.OnceFunc(func() { change(func() { sharers-- }) })
}

// Alone reports whether the process is running solo now.
func Alone() bool { return alone.Load() }

func change(edit func()) {
	lock.Lock()
	defer lock.Unlock()
	edit()
	wanted := processors > 0 && sharers == 0
	switch {
	case alone.Swap(wanted) == wanted:
	case wanted:
		runtime.GOMAXPROCS(1)
	default:
		runtime.GOMAXPROCS(processors)
	}
}
