package btnodes_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"btnav/bt"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
	"btnav/ros"
)

func TestSmoothPathKeepsToWhatTheSmootherHasOfTheMap(t *testing.T) {
	for name, first := range map[string]struct {
		after time.Duration
		want  bt.Status
	}{"a map from the start": {0, R}, "a late first map": {2 * time.Second, S}} {
		t.Run(name, func(t *testing.T) {
			r := load(t, `<SmoothPath unsmoothed_path="{path}" smoothed_path="{smoothed}"/>`)
			r.Env.CostmapIsMap = true
			nodetest.ServeAction(r.Rig, msgs.SmoothPathAction, "smooth_path")
			maps := nodetest.Publisher(r.Rig, msgs.OccupancyGridMsg, "map", ros.LatchedQoS)
			draw := func(metres uint32) {
				info := msgs.MapMetaData{Resolution: 0.25, Width: 4 * metres, Height: 8, Origin: msgs.Pose2D(0, -1, 0)}
				maps(msgs.OccupancyGrid{Header: onMap, Info: info, Data: make([]int8, info.Width*info.Height)})
			}
			smoothTo := func(x float64) bt.Status {
				r.Halt()
				r.restart()
				r.set("path", line(1, x))
				return r.Tick()
			}
			r.Place(1, 0, 0)
			r.Idle(ms)
			r.Idle(first.after)
			draw(5)
			assert.Equal(t, first.want, smoothTo(4))

			r.Idle(5 * time.Second)
			draw(5)
			assert.Equal(t, R, smoothTo(4), "the same bounds")
			draw(8)
			assert.Equal(t, R, smoothTo(4), "within the old bounds")
			r.Idle(time.Second)
			draw(9)
			assert.Equal(t, S, smoothTo(7), "beyond the oldest")
			assert.Equal(t, []float64{1, 7}, r.path("smoothed"), "it is passed on as it is")
			r.Idle(3 * time.Second)
			assert.Equal(t, R, smoothTo(8.5))
		})
	}
}
