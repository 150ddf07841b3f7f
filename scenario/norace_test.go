//go:build !race

package scenario_test

import "btnav/msgs"

const lastDistro = msgs.Lyrical
