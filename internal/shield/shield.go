// Package shield turns a panic in a user's code into an error.
package shield

import (
	"fmt"
	"runtime/debug"
)

// Panic is a panic that was caught.
type Panic struct {
	Value string
	Stack []byte
}

func (p *Panic) Error() string { return "panic: " + p.Value }

// Caught describes what recover returned. Called in the deferred function, it has the panic's stack.
func Caught(value any) *Panic { return &Panic{Value: fmt.Sprint(value), Stack: debug.Stack()} }

// Run returns the error of f, or its panic.
func Run(f func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = Caught(value)
		}
	}()
	return f()
}
