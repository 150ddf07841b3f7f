//go:build linux && cgo && (amd64 || arm64) && !go1.27

package inbox

import "unsafe"

// asmcgocall is the part of a cgo call that changes stacks, and how the runtime itself calls C.
// It is no public interface, so the build constraint names the Go releases that it was tried with.
//
//go:linkname asmcgocall runtime.asmcgocall
//go:noescape
func asmcgocall(function, argument unsafe.Pointer) int32

// callQuietly calls C without telling the scheduler, and reports whether this build can.
func callQuietly(function, argument unsafe.Pointer) bool {
	asmcgocall(function, argument)
	return true
}
