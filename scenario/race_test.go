//go:build race

package scenario_test

import "btnav/msgs"

// The race detector slows virtual time tenfold, so it gets two distros of the four.
const lastDistro = msgs.Jazzy
