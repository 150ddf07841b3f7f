//go:build dds

package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/cli"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/dds"
	"btnav/ros/transporttest"
)

// countingTransport counts the endpoints that are opened, each of which is one or two DDS entities.
type countingTransport struct {
	ros.Transport
	opened *atomic.Int64
}

func (c countingTransport) NewWriter(topic ros.Endpoint) (ros.Writer, error) {
	c.opened.Add(1)
	return c.Transport.NewWriter(topic)
}

func (c countingTransport) NewReader(topic ros.Endpoint, delivery ros.Delivery, receive func([]byte)) (ros.Reader, error) {
	if !strings.HasSuffix(topic.Name, "/scan") { // open only while the robot is lost, as on a stalled machine
		c.opened.Add(1)
	}
	return c.Transport.NewReader(topic, delivery, receive)
}

func (c countingTransport) NewCaller(service ros.Endpoint, receive func(int64, []byte)) (ros.Caller, error) {
	c.opened.Add(1)
	return c.Transport.NewCaller(service, receive)
}

func (c countingTransport) NewResponder(service ros.Endpoint, receive func([]byte, func([]byte) error)) (io.Closer, error) {
	c.opened.Add(1)
	return c.Transport.NewResponder(service, receive)
}

type usage struct{ heapKB, residentKB, goroutines, files, endpoints int }

func measure(endpoints *atomic.Int64) usage {
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	var pages, resident int
	must(fmt.Sscan(string(must(os.ReadFile("/proc/self/statm"))), &pages, &resident))
	return usage{
		heapKB: int(stats.HeapAlloc >> 10), residentKB: resident * os.Getpagesize() >> 10, goroutines: runtime.NumGoroutine(),
		files: len(must(os.ReadDir("/proc/self/fd"))), endpoints: int(endpoints.Load()),
	}
}

// soakRound is ten goals: seven that replace each other on the default tree, the last of them
// cancelled, then two on other trees and one on a tree that does not exist.
func (u *user) soakRound(round int, trees []string) {
	var goals []*sentGoal
	for i := range 7 {
		goal := u.send(float64(2+(round+i)%2*3)+0.5, "")
		u.await("the acceptance", goal.Accepted)
		u.SpinUntil(time.Duration(i)*3*time.Millisecond, goal.Done)
		goals = append(goals, goal)
	}
	goals[len(goals)-1].Cancel()
	for _, goal := range goals {
		u.await("a result", goal.Done)
		require.NoError(u.t, goal.Err)
	}
	u.expect(ros.GoalSucceeded, u.send(3, trees[2*round%len(trees)]))
	u.expect(ros.GoalSucceeded, u.send(3, trees[(2*round+1)%len(trees)]))
	u.expect(ros.GoalAborted, u.send(3, "missing.xml"))
}

func TestSoak(t *testing.T) {
	rounds := 20
	if *long {
		rounds = 1000
	}
	transporttest.Loopback(t)
	start(t, "sim")
	var endpoints atomic.Int64
	runHere(t, cli.New(func(id ros.Identity) (ros.Transport, error) {
		transport, err := dds.Dial(id)
		return countingTransport{transport, &endpoints}, err
	}), io.Discard)
	u := newUser(t, "user")
	u.awaitServers()
	status := u.watch("navigate_to_pose")
	trees := make([]string, 12) // more than stay loaded
	for i := range trees {
		trees[i] = treeFile(t, plan+`<IsPathValid path="{path}"/><Spin spin_dist="0"/>`)
	}

	// What is bounded, such as the results that are kept, fills up in the first part.
	var early usage
	for round := range rounds {
		if round == rounds*3/10 {
			early = measure(&endpoints)
		}
		u.soakRound(round, trees)
	}
	late := measure(&endpoints)
	t.Logf("after %d goals: %+v; after %d: %+v; longest status list: %d", rounds*3, early, rounds*10, late, status.longest)
	assert.Equal(t, early.endpoints, late.endpoints)
	assert.LessOrEqual(t, late.goroutines, early.goroutines+1)
	assert.LessOrEqual(t, late.files, early.files+1, "a recording may be open")
	assert.Less(t, late.heapKB, early.heapKB+4096, "the flight recorder's share comes and goes")
	assert.Less(t, status.longest, 25)
	if *long {
		assert.Less(t, late.residentKB, early.residentKB+4096)
	}
}

// flood sends goals at a steady rate, as far as its client can keep track, and returns their answers.
func (u *user) flood(count int, period time.Duration) (answers map[string]int) {
	const mostUnanswered = 200
	answers = map[string]int{}
	began, sent, answered := u.Steady(), 0, 0
	for answered < count && u.Steady()-began < time.Duration(count)*period+patience {
		for ; sent < count && sent-answered < mostUnanswered && time.Duration(sent)*period <= u.Steady()-began; sent++ {
			var goal *sentGoal
			counted := false
			pose := msgs.PoseStamped{Header: msgs.Header{FrameID: "map"}, Pose: msgs.Pose2D(2.5+float64(sent%2), 2, 0)}
			request := msgs.NavigateToPoseGoal{Pose: pose, BehaviorTree: [...]string{"", "", "", "missing.xml"}[sent%4]}
			goal = u.client.Send(&request, ros.GoalOptions{Changed: func() {
				if goal != nil && goal.Done() && !counted {
					counted, answered = true, answered+1
					answers[fmt.Sprint(goal.Status, " ", goal.Err)]++
				}
			}})
			if sent%10 == 0 {
				goal.Cancel()
			}
		}
		u.SpinUntil(period, func() bool { return false })
	}
	return answers
}

type lineCounter struct{ atomic.Int64 }

func (c *lineCounter) Write(line []byte) (int, error) {
	c.Add(1)
	return len(line), nil
}

func TestFloodOfGoals(t *testing.T) {
	const clients, period = 4, 4 * time.Millisecond
	each := 250
	if *long {
		each = 5000
	}
	transporttest.Loopback(t)
	start(t, "sim")
	var log lineCounter
	runHere(t, cli.New(dds.Dial), &log)
	manager := newUser(t, "manager")
	manager.awaitServers()
	var lastBeat, longestGap time.Duration
	must(ros.Subscribe(manager.Node, msgs.BondStatusMsg, "bond", ros.DefaultQoS, ros.Prompt, func(*msgs.BondStatus) {
		if lastBeat != 0 {
			longestGap = max(longestGap, manager.Steady()-lastBeat)
		}
		lastBeat = manager.Steady()
	}))
	manager.await("the bond", func() bool { return lastBeat != 0 })
	users := make([]*user, clients)
	for i := range users {
		users[i] = newUser(t, fmt.Sprint("client", i))
		users[i].awaitServers()
	}

	var flooding sync.WaitGroup
	var finished atomic.Int64
	answers, began := make([]map[string]int, clients), time.Now()
	manager.Step()
	longestGap = 0
	for i, u := range users {
		flooding.Go(func() {
			defer finished.Add(1)
			answers[i] = u.flood(each, period)
		})
	}
	for finished.Load() < clients {
		manager.SpinUntil(50*time.Millisecond, func() bool { return false })
	}
	flooding.Wait()
	took, recordings := time.Since(began), 0
	require.NoError(t, filepath.WalkDir(os.Getenv("ROS_LOG_DIR"), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			recordings++
		}
		return nil
	}))
	t.Logf("%d goals in %v: %v; longest gap in the bond %v, %d log lines, %d recordings", clients*each, took, answers, longestGap, log.Load(), recordings)
	for _, got := range answers {
		assert.Equal(t, each, got["aborted <nil>"]+got["canceled <nil>"]+got["succeeded <nil>"], got)
	}
	assert.Less(t, max(longestGap, manager.Steady()-lastBeat), 4*time.Second, "the lifecycle manager's limit")
	assert.Less(t, float64(log.Load()), 3*(500+10*manager.Steady().Seconds()))
	assert.LessOrEqual(t, recordings, 200)
}
