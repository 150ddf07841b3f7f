//go:build dds

package dds

import (
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/solo"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/transporttest"
)

func soloNode(t *testing.T) *ros.Node {
	transporttest.Loopback(t)
	t.Setenv("GOMAXPROCS", "")
	t.Cleanup(solo.Begin())
	node, err := ros.NewNode(Dial, ros.Config{Identity: ros.Identity{Name: "soloist", Distro: msgs.Humble}})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, node.Close()) })
	return node
}

func TestASoloNodeAnswersWhileBackgroundWorkComputes(t *testing.T) {
	node := soloNode(t)
	var heard atomic.Bool
	_, err := ros.Subscribe(node, msgs.StringMsg, "stop", ros.DefaultQoS, ros.Prompt, func(*msgs.String) { heard.Store(true) })
	require.NoError(t, err)
	publisher, err := ros.NewPublisher(node, msgs.StringMsg, "stop", ros.DefaultQoS)
	require.NoError(t, err)
	node.NewTimer(func() { publisher.Publish(&msgs.String{}) }).Every(10 * time.Millisecond)

	var shared, done bool
	node.Background(func() {
		shared = !solo.Alone()
		for !heard.Load() {
			continue
		}
	}, func() { done = true })
	require.True(t, node.SpinUntil(10*time.Second, func() bool { return done }))
	assert.True(t, shared)
	assert.True(t, node.SpinUntil(10*time.Second, solo.Alone))
	heard.Store(false)
	assert.True(t, node.SpinUntil(10*time.Second, heard.Load), "messages also flow while it is alone")
}

func TestASoloNodeThatNeverSleepsStarvesNobody(t *testing.T) {
	node := soloNode(t)
	var ran atomic.Bool
	var busy *ros.Timer
	busy = node.NewTimer(func() { busy.After(0) }).After(0)
	go ran.Store(true)
	steps := 0
	assert.True(t, node.SpinUntil(10*time.Second, func() bool { steps++; return ran.Load() }))
	assert.Less(t, steps, 100)
}
