package membus_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/ros/transporttest"
)

func TestContract(t *testing.T) {
	transporttest.Run(t, msgs.Jazzy, func(*testing.T) ros.Dialer { return membus.New().Dial })
}

func TestContractWithSlowDiscovery(t *testing.T) {
	transporttest.Run(t, msgs.Jazzy, func(*testing.T) ros.Dialer {
		bus := membus.New()
		bus.DiscoveryDelay = 30 * time.Millisecond
		return bus.Dial
	})
}

func newNode(t testing.TB, bus *membus.Bus, name string) *ros.Node {
	node, err := ros.NewNode(bus.Dial, ros.Config{Identity: ros.Identity{Name: name}})
	require.NoError(t, err)
	return node
}

// talk has a node publish its steady time on a topic once a period.
func talk(t testing.TB, node *ros.Node, topic string, period time.Duration) *ros.Publisher[msgs.Clock] {
	publisher, err := ros.NewPublisher(node, msgs.ClockMsg, topic, ros.QoS{Depth: 100})
	require.NoError(t, err)
	var message msgs.Clock
	node.NewTimer(func() {
		message.Clock = msgs.Time(node.Steady())
		publisher.Publish(&message)
	}).Every(period)
	return publisher
}

func listen(t testing.TB, node *ros.Node, topic string, hear func(sent time.Duration)) *ros.Subscription {
	subscription, err := ros.Subscribe(node, msgs.ClockMsg, topic, ros.QoS{Depth: 100}, ros.Prompt, func(m *msgs.Clock) { hear(time.Duration(m.Clock)) })
	require.NoError(t, err)
	return subscription
}

func TestAMessageTakesAMillisecond(t *testing.T) {
	bus := membus.New()
	talk(t, newNode(t, bus, "talker"), "beat", time.Second)
	heard := false
	listen(t, newNode(t, bus, "listener"), "beat", func(time.Duration) { heard = true })
	require.True(t, bus.RunUntil(time.Minute, func() bool { return heard }))
	assert.Equal(t, 1001*time.Millisecond, bus.Elapsed())
	assert.False(t, bus.RunUntil(time.Second, func() bool { return false }))
	assert.Equal(t, 2001*time.Millisecond, bus.Elapsed())
}

func TestRandomLatencyRepeatsAndKeepsEachTopicInOrder(t *testing.T) {
	run := func() (story []string, overtaken bool) {
		bus, random := membus.New(), rand.New(rand.NewPCG(1, 2))
		bus.Latency = func(membus.Message) time.Duration { return time.Duration(random.IntN(50)) * time.Millisecond }
		talker, listener := newNode(t, bus, "talker"), newNode(t, bus, "listener")
		var newest time.Duration
		for _, topic := range []string{"a", "b", "c"} {
			talk(t, talker, topic, 10*time.Millisecond)
			var last time.Duration
			listen(t, listener, topic, func(sent time.Duration) {
				assert.Equal(t, last+10*time.Millisecond, sent)
				overtaken = overtaken || sent < newest
				last, newest = sent, max(newest, sent)
				story = append(story, fmt.Sprint(topic, sent, bus.Elapsed(), listener.NewUUID()))
			})
		}
		bus.Run(time.Second)
		return story, overtaken
	}
	first, overtaken := run()
	second, _ := run()
	assert.True(t, overtaken)
	assert.Equal(t, first, second)
}

func TestTapSeesWhatIsLost(t *testing.T) {
	bus := membus.New()
	bus.Latency = func(m membus.Message) time.Duration {
		assert.Equal(t, "/listener", m.To)
		return membus.Lost
	}
	var seen []string
	bus.Tap(func(m membus.Message) { seen = append(seen, m.From+" "+m.Name) })
	talk(t, newNode(t, bus, "talker"), "beat", time.Second)
	listen(t, newNode(t, bus, "listener"), "beat", func(time.Duration) { t.Error("heard a lost message") })
	bus.Run(2500 * time.Millisecond)
	assert.Equal(t, []string{"/talker /beat", "/talker /beat"}, seen)
}

func TestFrozenNodeIsLostAfterTheLeaseAndFoundAgain(t *testing.T) {
	bus := membus.New()
	publisher := talk(t, newNode(t, bus, "talker"), "beat", 3*time.Second)
	var heard []float64
	listen(t, newNode(t, bus, "listener"), "beat", func(sent time.Duration) { heard = append(heard, sent.Seconds()) })
	require.True(t, bus.Freeze("/listener"))
	bus.Run(membus.Lease - time.Millisecond)
	assert.True(t, publisher.Matched())
	bus.Run(4 * time.Second)
	assert.False(t, publisher.Matched())
	assert.Empty(t, heard)

	bus.Thaw("/listener")
	bus.Run(2 * time.Second)
	assert.Equal(t, []float64{3, 6, 9, 15}, heard)

	bus.Freeze("/listener")
	bus.After(time.Second, func() { bus.Thaw("/listener") })
	assert.False(t, bus.RunUntil(time.Minute, func() bool { return !publisher.Matched() }), "a short stop costs no match")
}

func TestKilledNodeIsSilentButMatchedUntilTheLeaseEnds(t *testing.T) {
	bus := membus.New()
	talker := newNode(t, bus, "talker")
	publisher := talk(t, talker, "beat", time.Second)
	subscription := listen(t, newNode(t, bus, "listener"), "beat", func(time.Duration) { t.Error("heard the dead") })
	require.True(t, bus.Kill("/talker"))
	assert.False(t, bus.Kill("/talker"))
	publisher.Publish(&msgs.Clock{})
	require.NoError(t, talker.Close())
	bus.RunUntil(time.Minute, func() bool { return !subscription.Matched() })
	assert.Equal(t, membus.Lease, bus.Elapsed())
}

func TestClockOffset(t *testing.T) {
	bus := membus.New()
	bus.ClockOffsets["/fast"] = time.Minute
	fast, right := newNode(t, bus, "fast"), newNode(t, bus, "right")
	bus.Run(time.Second)
	assert.Equal(t, msgs.Time(membus.Epoch.Add(time.Second).UnixNano()), right.Now())
	assert.Equal(t, time.Minute, fast.Now().Sub(right.Now()))
	assert.Equal(t, time.Second, fast.Steady())
}

func TestRestlessNodeDoesNotStopTime(t *testing.T) {
	bus := membus.New()
	node := newNode(t, bus, "restless")
	var timer *ros.Timer
	timer = node.NewTimer(func() { timer.After(0) }).After(0)
	bus.Run(time.Second)
	assert.False(t, node.SpinUntil(time.Second, func() bool { return false }))
	assert.InDelta(t, 2, bus.Elapsed().Seconds(), 0.001)
}

func TestSpinningInACallbackRunsOnlyTheOthers(t *testing.T) {
	bus := membus.New()
	talk(t, newNode(t, bus, "talker"), "beat", time.Second)
	outer, inner := newNode(t, bus, "outer"), newNode(t, bus, "inner")
	var story []string
	listen(t, outer, "beat", func(time.Duration) { story = append(story, "outer") })
	listen(t, inner, "beat", func(time.Duration) { story = append(story, "inner") })
	outer.Post(func() { inner.SpinUntil(time.Minute, func() bool { return len(story) == 2 }) })
	bus.Run(time.Millisecond)
	assert.Equal(t, []string{"inner", "inner"}, story)
}

func TestPostFromAnotherGoroutine(t *testing.T) {
	bus := membus.New()
	node := newNode(t, bus, "steered")
	steered := false
	go node.Post(func() { steered = true })
	for !steered {
		bus.Run(time.Millisecond)
	}
}

func BenchmarkMessage(b *testing.B) {
	bus := membus.New()
	talk(b, newNode(b, bus, "talker"), "beat", 10*time.Millisecond)
	listen(b, newNode(b, bus, "listener"), "beat", func(time.Duration) {})
	for b.Loop() {
		bus.Run(10 * time.Millisecond)
	}
}
