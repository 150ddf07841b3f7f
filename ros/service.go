package ros

import (
	"fmt"
	"io"

	"btnav/msgs"
)

// Server answers the requests of a service.
type Server struct {
	node      *Node
	name      string
	responder io.Closer
}

// Serve calls handle for each request, which handle may keep. It replies once, now or later.
func Serve[Q, R any](n *Node, kind msgs.Service[Q, R], name string, handle func(request *Q, reply func(*R))) (*Server, error) {
	decode, encode := kind.Request.Decode, kind.Response.Encode
	return n.serve(kind.Name, name, func(d *msgs.Decoder) answering {
		request := new(Q)
		decode(d, request)
		return func(reply func(writing)) {
			handle(request, func(response *R) { reply(func(e *msgs.Encoder) { encode(e, response) }) })
		}
	})
}

// answering handles a request that has been read without fault.
type answering func(reply func(writing))

func (n *Node) serve(typeName, name string, read func(*msgs.Decoder) answering) (*Server, error) {
	service, err := n.endpoint(name, ServiceName, typeName, ServiceQoS)
	if err != nil {
		return nil, err
	}
	requestType := typeName + "_Request"
	responder, err := n.transport.NewResponder(service, func(data []byte, reply func([]byte) error) {
		defer n.rescue()
		var answer answering
		if err := n.decode(requestType, data, func(d *msgs.Decoder) { answer = read(d) }); err != nil {
			n.warn(service.Name, err)
			return
		}
		answer(func(write writing) { n.warn(service.Name, reply(n.encode(write))) })
	})
	if err != nil {
		return nil, fmt.Errorf("serving %s: %w", service.Name, err)
	}
	return &Server{node: n, name: service.Name, responder: responder}, nil
}

// Close withdraws the service.
func (s *Server) Close() { s.node.warn(s.name, s.responder.Close()) }
