package transporttest

import (
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/ros"
)

func readiness(p pair) {
	service := Service()
	client := p.Client(p.a, service)
	p.Client(p.b, service)
	p.Settle()
	assert.ErrorIs(p, client.Ready(), ros.ErrNoServer, "another client is no server")
	for range 2 {
		stop := p.Serve(p.b, service, Echo)
		long := strings.Repeat("long ", 20_000)
		assert.Equal(p, "re: "+long, client.AwaitServer().Ask(long))
		stop()
		p.Until("the server is missed", func() bool { return client.Ready() != nil })
		assert.ErrorIs(p, client.Ready(), ros.ErrNoServer)
	}
}

func deferredReplies(p pair) {
	service := Service()
	var answers []func()
	p.Serve(p.b, service, func(request string, reply func(string)) {
		answers = append(answers, func() { Echo(request, reply) })
	})
	client := p.Client(p.a, service).AwaitServer()
	want := map[int64]string{}
	for _, text := range numbers(3) {
		want[client.Send(text)] = "re: " + text
	}
	p.Until("the requests arrive", func() bool { return len(answers) == 3 })
	assert.Empty(p, client.Replies)
	for _, answer := range slices.Backward(answers) {
		answer()
	}
	p.Until("the replies arrive", func() bool { return len(client.Replies) == 3 })
	assert.Equal(p, want, client.Replies)
}

func separateCallers(p pair) {
	service := Service()
	p.Serve(p.b, service, Echo)
	clients := []*Client{p.Client(p.a, service), p.Client(p.a, service), p.Client(p.b, service)}
	for _, client := range clients {
		client.AwaitServer()
	}
	// The first client's reply comes to lie behind those of the others.
	var calls [3]int64
	for i, client := range slices.Backward(clients) {
		calls[i] = client.Send(numbers(3)[i])
	}
	p.Until("all are answered", func() bool {
		return !slices.ContainsFunc(clients, func(c *Client) bool { return len(c.Replies) == 0 })
	})
	p.Settle()
	for i, client := range clients {
		assert.Equal(p, map[int64]string{calls[i]: "re: " + numbers(3)[i]}, client.Replies)
	}
}

// firstCalls races discovery: the server may hear a request before it knows where to reply.
func firstCalls(p pair) {
	service := Service()
	p.Serve(p.b, service, Echo)
	for _, text := range numbers(10) {
		client := p.Client(p.a, service)
		assert.Equal(p, "re: "+text, client.AwaitServer().Ask(text))
		require.NoError(p, client.Close())
	}
}

func burstOfCalls(p pair) {
	service := Service()
	p.Serve(p.b, service, Echo)
	client := p.Client(p.a, service).AwaitServer()
	want := map[int64]string{}
	for _, text := range numbers(300) {
		want[client.Send(text)] = "re: " + text
	}
	p.Until("all are answered", func() bool { return len(client.Replies) == 300 })
	assert.Equal(p, want, client.Replies)
}

// unreachableClient asks for latching, which a server does not offer: its requests get through,
// but its reader never matches. Waiting for that reader even briefly would use up all patience.
func unreachableClient(p pair) {
	service := Service()
	served := 0
	p.Serve(p.b, service, func(request string, reply func(string)) {
		served++
		Echo(request, reply)
	})
	client := p.Client(p.a, service).AwaitServer()
	service.QoS.Latched = true
	deaf := p.Client(p.a, service)
	p.Until("its requests get through", func() bool {
		deaf.Send("hello?")
		return served > 0
	})
	for range 300 {
		deaf.Send("hello?")
	}
	p.Until("all are served", func() bool { return served > 300 })
	assert.Equal(p, "re: me", client.Ask("me"))
}

func closedResponder(p pair) {
	service := Service()
	var replies []func(string)
	stop := p.Serve(p.b, service, func(_ string, reply func(string)) { replies = append(replies, reply) })
	client := p.Client(p.a, service).AwaitServer()
	first := client.Send("first")
	client.Send("second")
	p.Until("the requests arrive", func() bool { return len(replies) == 2 })
	replies[0]("in time")
	stop()
	replies[1]("too late")
	p.Until("the reply arrives", func() bool { return len(client.Replies) > 0 })
	p.Settle()
	assert.Equal(p, map[int64]string{first: "in time"}, client.Replies)
}
