//go:build dds

package dds

import (
	"slices"
	"unsafe"

	"btnav/ros"
	"btnav/ros/internal/inbox"
)

// endpoint owns the entities and ports of one writer, reader, caller or responder. It is built
// by addPort and addEntity, and finish then says whether that worked.
type endpoint struct {
	transport *transport
	entities  []*entity
	ports     []*inbox.Port
	err       error
	closed    bool
}

func (t *transport) newEndpoint() *endpoint { return &endpoint{transport: t} }

func (e *endpoint) addPort(port *inbox.Port) *inbox.Port {
	e.ports = append(e.ports, port)
	return port
}

func (e *endpoint) addEntity(spec entitySpec) (opened *entity) {
	if e.transport.closed {
		e.err = ros.ErrClosed
	}
	if e.err == nil {
		if opened, e.err = openEntity(e.transport.participant, spec); e.err == nil {
			e.entities = append(e.entities, opened)
		}
	}
	return opened
}

// addReader opens a reader with a port of its own.
func (e *endpoint) addReader(spec entitySpec, source inbox.Source) (opened *entity) {
	source.Take = func(batch unsafe.Pointer) { opened.take(batch) }
	spec.onData = e.addPort(e.transport.Open(source))
	return e.addEntity(spec)
}

func (e *endpoint) finish() error {
	if e.err != nil {
		_ = e.Close() // never fails
		return e.err
	}
	e.transport.endpoints = append(e.transport.endpoints, e)
	e.transport.graphChanged()
	return nil
}

func (e *endpoint) Close() error {
	if e.closed {
		return nil
	}
	e.closed = true
	for _, port := range e.ports {
		port.Close()
	}
	t := e.transport
	t.endpoints = slices.DeleteFunc(t.endpoints, func(other *endpoint) bool { return other == e })
	t.graphChanged()
	t.Dispose(func() {
		for _, entity := range e.entities {
			entity.destroy()
		}
		for _, port := range e.ports {
			port.Free()
		}
	})
	return nil
}

// topicEnd is a reader or a writer.
type topicEnd struct {
	*endpoint
	entity *entity
}

func topicSpec(topic ros.Endpoint) entitySpec {
	return entitySpec{topic: "rt" + topic.Name, typeName: topic.Type, qos: topic.QoS, userData: plainUserData}
}

func (t *transport) NewWriter(topic ros.Endpoint) (ros.Writer, error) {
	w := &topicEnd{endpoint: t.newEndpoint()}
	w.entity = w.addEntity(topicSpec(topic))
	return w, w.finish()
}

func (t *transport) NewReader(topic ros.Endpoint, delivery ros.Delivery, receive func([]byte)) (ros.Reader, error) {
	r := &topicEnd{endpoint: t.newEndpoint()}
	r.entity = r.addReader(topicSpec(topic), inbox.Source{
		Endpoint: topic,
		Delivery: delivery,
		Receive:  func(_ unsafe.Pointer, message []byte) { receive(message) },
	})
	return r, r.finish()
}

func (e *topicEnd) Subscribers() int {
	if e.closed {
		return 0
	}
	return e.entity.matches()
}

func (e *topicEnd) Matched() bool { return !e.closed && e.entity.matched() }

func (e *topicEnd) Drain() { e.ports[0].Drain() }

func (e *topicEnd) Write(message []byte) error {
	if e.closed {
		return ros.ErrClosed
	}
	return e.entity.write(header{}, message)
}
