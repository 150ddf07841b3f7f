// Package sharedtest finds the public test files kept beside the checkout, in ../shared.
package sharedtest

import (
	"os"
	"path/filepath"
	"testing"
)

// Path returns the absolute path of a file or folder under ../shared, or skips the test.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		path := filepath.Join(filepath.Dir(dir), "shared", name)
		if exists(filepath.Join(dir, "go.mod")) && exists(path) {
			return path
		}
	}
	tb.Skipf("../shared/%s is not beside this checkout", name)
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
