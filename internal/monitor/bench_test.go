package monitor_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/monitor"
	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/ros/params"
	"btnav/sim"
)

const tickPeriod = 10 * time.Millisecond

// timedTransport adds up the real time that a node's goroutine works.
type timedTransport struct {
	ros.Simulated
	spent *time.Duration
}

func (t timedTransport) Drive(step func() time.Duration) {
	t.Simulated.Drive(func() time.Duration {
		began := time.Now()
		sleep := step()
		*t.spent += time.Since(began)
		return sleep
	})
}

// shuttle is a robot that drives up and down the warehouse with the default tree.
type shuttle struct {
	*membus.Bus
	observers *monitor.Monitor
	spent     time.Duration // by the navigator
}

func newShuttle(b *testing.B, observed bool, assignments ...string) *shuttle {
	s := &shuttle{Bus: membus.New()}
	node := func(name string, dial ros.Dialer) *ros.Node {
		n, err := ros.NewNode(dial, ros.Config{Identity: ros.Identity{Name: name, Distro: msgs.Jazzy}})
		require.NoError(b, err)
		return n
	}
	var sources params.Sources
	for _, assignment := range assignments {
		require.NoError(b, sources.AddAssignment(assignment))
	}
	simNode := node("sim", s.Dial)
	_, err := sim.New(simNode, sim.Config{Start: grid.WarehouseStart})
	require.NoError(b, err)
	nav, err := navigator.New(node(navigator.NodeName, func(id ros.Identity) (ros.Transport, error) {
		transport, err := s.Dial(id)
		return timedTransport{transport.(ros.Simulated), &s.spent}, err
	}), navigator.Config{Params: &sources, Autostart: true})
	require.NoError(b, err)
	if observed {
		s.observers, err = monitor.Attach(nav, monitor.Options{})
		require.NoError(b, err)
		b.Cleanup(s.observers.Close)
	}
	goals, err := ros.NewPublisher(simNode, msgs.PoseStampedMsg, "goal_pose", ros.DefaultQoS)
	require.NoError(b, err)
	from, to := grid.WarehouseGoal, grid.WarehouseStart
	turnRound := func() {
		from, to = to, from
		goals.Publish(&msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(to.X, to.Y, 0)})
	}
	nav.Observe(func(event navigator.Event) {
		if event.Kind == navigator.GoalEnded {
			require.Equal(b, ros.GoalSucceeded, event.Outcome.Status)
			turnRound()
		}
	})
	s.Run(time.Second)
	turnRound()
	s.Run(time.Second)
	return s
}

// period lets one tick period pass, and returns how long the navigator worked in it.
func (s *shuttle) period() time.Duration {
	before := s.spent
	s.Run(tickPeriod)
	return s.spent - before
}

func quantile(times []time.Duration, share float64) float64 {
	return float64(slices.Sorted(slices.Values(times))[int(share*float64(len(times)-1))].Nanoseconds())
}

// BenchmarkObservers gives the navigator's work for a second of driving, without observers and
// with them but no browser. There is no middleware and no sleep here, which are most of a real
// navigator's CPU time, so compare the difference with that and not with the first figure.
func BenchmarkObservers(b *testing.B) {
	shuttles := []*shuttle{newShuttle(b, false), newShuttle(b, true)}
	var seconds [2][]time.Duration
	for b.Loop() {
		for i, s := range shuttles {
			before := s.spent
			s.Run(time.Second)
			seconds[i] = append(seconds[i], s.spent-before)
		}
	}
	bare, observed := quantile(seconds[0], 0.5), quantile(seconds[1], 0.5)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(bare/1000, "bare-µs/s")
	b.ReportMetric((observed-bare)/1000, "observers-µs/s")
}

// BenchmarkBrowsers runs in real time, and gives the navigator's work in each tick period. The
// browsers ask as the page does. The fifth keeps asking and never reads an answer.
func BenchmarkBrowsers(b *testing.B) {
	for _, browsers := range []int{0, 5} {
		b.Run(fmt.Sprint(browsers), func(b *testing.B) {
			s := newShuttle(b, true, "web_view_address:=127.0.0.1:0")
			var attached sync.WaitGroup
			defer attached.Wait()
			ctx, leave := context.WithCancel(b.Context())
			defer leave()
			for i := range browsers {
				if address := s.observers.WebView(); i == 0 {
					attached.Go(func() { stall(ctx, b, address) })
				} else {
					attached.Go(func() { browse(ctx, b, address) })
				}
			}
			var work, lateness []time.Duration
			for due := time.Now(); b.Loop(); {
				due = due.Add(tickPeriod)
				time.Sleep(time.Until(due))
				lateness, work = append(lateness, time.Since(due)), append(work, s.period())
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(quantile(work, 0.5)/1000, "work-p50-µs")
			b.ReportMetric(quantile(work, 0.99)/1000, "work-p99-µs")
			b.ReportMetric(quantile(lateness, 0.5)/1000, "late-p50-µs")
			b.ReportMetric(quantile(lateness, 0.99)/1000, "late-p99-µs")
		})
	}
}

func browse(ctx context.Context, b *testing.B, address string) {
	for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		request, _ := http.NewRequestWithContext(ctx, "GET", address+"/frame?rows=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20", nil)
		response, err := http.DefaultClient.Do(request)
		if err == nil {
			_, err = io.Copy(io.Discard, response.Body)
			response.Body.Close()
		}
		if ctx.Err() == nil && (err != nil || response.StatusCode != http.StatusOK) {
			b.Error("a browser got no frame:", err)
		}
	}
}

// stall asks for more than the connection's buffers hold.
func stall(ctx context.Context, b *testing.B, address string) {
	host := strings.TrimPrefix(address, "http://")
	connection, err := net.Dial("tcp", host)
	if err != nil {
		b.Error(err)
		return
	}
	defer connection.Close()
	_, _ = io.WriteString(connection, strings.Repeat("GET /tree HTTP/1.1\r\nHost: "+host+"\r\n\r\n", 600))
	<-ctx.Done()
}
