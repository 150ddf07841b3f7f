//go:build linux && cgo && (!(amd64 || arm64) || go1.27)

package inbox

import "unsafe"

func callQuietly(_, _ unsafe.Pointer) bool { return false }
