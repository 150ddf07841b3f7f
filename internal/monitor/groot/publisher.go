package groot

import (
	"errors"
	"net/netip"
	"slices"

	"btnav/bt"
	"btnav/navigator"
	"btnav/ros"
)

const (
	protocolVersion = 2
	headerSize      = 6 // the version, the type of request and a number of the client's choosing
)

// The types of request, and the one type of notice.
const (
	getTree         = 'T'
	getStatuses     = 'S'
	getBlackboards  = 'B'
	toggleRecording = 'r'
	getTransitions  = 't'
	getHooks        = 'D'
	insertHooks     = 'I'
	removeHook      = 'R'
	unlockHook      = 'U'
	removeAllHooks  = 'A'
	disableAllHooks = 'X'
	hookReached     = 'N'
)

// publisher answers for the tree that one action ran last. Apart from answer, its methods run
// on the node's goroutine.
type publisher struct {
	node              *ros.Node
	requests, notices *socket
	view              *view // nil until a tree has loaded
	hooks             *hooks
}

func newPublisher(nav *navigator.Navigator, at netip.AddrPort, allowHooks bool) (*publisher, error) {
	requests, err := listen(at)
	if err != nil {
		return nil, err
	}
	notices, err := listen(netip.AddrPortFrom(at.Addr(), at.Port()+1))
	if err != nil {
		requests.close()
		return nil, err
	}
	p := &publisher{node: nav.Env().Node, requests: requests, notices: notices, hooks: newHooks(nav, allowHooks, notices.publish())}
	requests.reply(p.answer)
	return p, nil
}

func (p *publisher) close() {
	p.requests.close()
	p.notices.close()
	p.hooks.reset(nil)
	p.view = nil
}

// watch is told of each tree once. The first is shown at once, and any other from its first goal.
func (p *publisher) watch(tree *bt.Tree) {
	tree.Observe(func(n *bt.Node, from, to bt.Status) {
		if p.view != nil && p.view.tree == tree {
			p.view.record(n, from, to)
		}
	})
	if p.view == nil {
		p.show(tree)
	}
}

func (p *publisher) show(tree *bt.Tree) {
	if p.view == nil || p.view.tree != tree {
		p.view = newView(tree, p.node)
		p.hooks.reset(tree)
	}
}

// payload makes a reply's second frame. It runs on the client's goroutine, so that encoding
// never delays a tick.
type payload func() []byte

func ready(data []byte) payload { return func() []byte { return data } }

// answer runs on a client's goroutine.
func (p *publisher) answer(request [][]byte) [][]byte {
	if len(request) == 0 || len(request[0]) != headerSize {
		return refusal(errors.New("wrong request header"))
	}
	header := request[0]
	handle, err := p.decode(header[1], request[1:])
	if err != nil {
		return refusal(err)
	}
	var shown *view
	var body payload
	done := make(chan struct{})
	p.node.Post(func() {
		defer close(done)
		if shown, err = p.view, errors.New("no tree is loaded: the navigator is not active"); shown != nil {
			p.hooks.heard()
			body, err = handle()
		}
	})
	select {
	case <-done:
	case <-p.requests.closed.Done():
		return refusal(errors.New("the navigator was cleaned up"))
	}
	if err != nil {
		return refusal(err)
	}
	reply := [][]byte{slices.Concat([]byte{protocolVersion}, header[1:], shown.id[:])}
	if body != nil {
		reply = append(reply, body())
	}
	return reply
}

func refusal(err error) [][]byte { return [][]byte{[]byte("error"), []byte(err.Error())} }

// handler is the part of a request's work that needs the node's goroutine.
type handler func() (payload, error)

func (p *publisher) decode(kind byte, arguments [][]byte) (handler, error) {
	var argument []byte
	switch kind {
	case getBlackboards, toggleRecording, insertHooks, removeHook, unlockHook:
		if len(arguments) != 1 {
			return nil, errors.New("must be 2 parts message")
		}
		argument = arguments[0]
	}
	switch kind {
	case getTree:
		return func() (payload, error) { return p.view.xml, nil }, nil
	case getStatuses:
		return func() (payload, error) { return p.view.statuses(), nil }, nil
	case getBlackboards:
		names := blackboardNames(argument)
		return func() (payload, error) { return p.view.blackboards(names), nil }, nil
	case toggleRecording:
		return func() (payload, error) { return p.view.toggleRecording(string(argument)), nil }, nil
	case getTransitions:
		return func() (payload, error) { return p.view.takeTransitions(), nil }, nil
	case getHooks:
		return func() (payload, error) { return p.hooks.dump(), nil }, nil
	case removeAllHooks:
		return func() (payload, error) { p.hooks.removeAll(); return nil, nil }, nil
	case disableAllHooks:
		return func() (payload, error) { p.hooks.disableAll(); return nil, nil }, nil
	case insertHooks:
		return decodeHooks(argument, p.hooks.insert)
	case removeHook:
		return decodeHooks(argument, p.hooks.remove)
	case unlockHook:
		return decodeHooks(argument, p.hooks.unlock)
	}
	return nil, errors.New("Request not recognized") //nolint:staticcheck // the protocol's own words
}
