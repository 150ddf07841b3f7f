package outbox_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/ros/internal/outbox"
)

// congestion holds a send inside the middleware.
type congestion struct{ entered, over chan struct{} }

func congest() congestion { return congestion{make(chan struct{}), make(chan struct{})} }

func (c congestion) wait() {
	close(c.entered)
	<-c.over
}

func TestACongestedPeerHoldsUpNoPutAndGetsTheNewestInOrder(t *testing.T) {
	queue, peer := outbox.NewQueue(20), congest()
	require.NoError(t, queue.Put(func() error { peer.wait(); return nil }))
	<-peer.entered
	var sent, newest []int
	for i := range 100 {
		require.NoError(t, queue.Put(func() error { sent = append(sent, i); return nil }))
		if i >= 80 {
			newest = append(newest, i)
		}
	}
	assert.False(t, queue.Idle())
	close(peer.over)
	queue.Wait()
	assert.Equal(t, newest, sent)
	assert.True(t, queue.Idle())
}

func TestAFailedSendIsReportedOnce(t *testing.T) {
	queue, refused := outbox.NewQueue(1), errors.New("refused")
	for _, step := range []struct{ outcome, reported error }{{refused, nil}, {nil, refused}, {nil, nil}} {
		assert.Equal(t, step.reported, queue.Put(func() error { return step.outcome }))
		queue.Wait()
	}
}

func TestRepliesFindTheirCalls(t *testing.T) {
	queue, peer := outbox.NewQueue(1), congest()
	calls, replies := outbox.NewCalls(queue), map[int64]string{}
	receive := calls.Renumbering(func(call int64, reply []byte) { replies[call] += string(reply) })
	first, _ := calls.Put(func() (int64, error) { return 70, nil })
	_, _ = calls.Put(func() (int64, error) { return 0, errors.New("refused") })
	second, _ := calls.Put(func() (int64, error) { return 75, nil })
	third, _ := calls.Put(func() (int64, error) { peer.wait(); return 76, nil })
	<-peer.entered

	receive(75, []byte("second"))
	receive(75, []byte(", from another server"))
	receive(76, []byte("before its send returned"))
	close(peer.over)
	queue.Wait()
	receive(76, []byte(", from another server"))
	receive(70, []byte("first"))
	assert.Equal(t, map[int64]string{first: "first", second: "second", third: "before its send returned"}, replies)
}

func TestOnlyTheNewestUnansweredCallsAreRemembered(t *testing.T) {
	queue := outbox.NewQueue(2000)
	calls := outbox.NewCalls(queue)
	for theirs := range int64(1025) {
		_, _ = calls.Put(func() (int64, error) { return theirs + 1, nil })
	}
	queue.Wait()
	var answered []int64
	receive := calls.Renumbering(func(call int64, _ []byte) { answered = append(answered, call) })
	receive(1, nil)
	receive(2, nil)
	assert.Equal(t, []int64{2}, answered)
}
