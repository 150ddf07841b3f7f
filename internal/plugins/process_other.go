//go:build !linux

package plugins

import "errors"

func launch(string, bool) (Conn, error) { return nil, errors.New("the plugin host runs only on Linux") }
