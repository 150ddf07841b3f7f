package rclgo

// #include "bridge.h"
import "C"

import (
	"bytes"
	"time"
	"unsafe"

	"github.com/tiiuae/rclgo/pkg/rclgo"

	"btnav/ros"
	"btnav/ros/internal/inbox"
	"btnav/ros/internal/outbox"
)

type writer struct {
	endpoint
	handle      *C.rcl_publisher_t
	queue       *outbox.Queue
	subscribers int
	askAt       time.Time
}

func (t *transport) NewWriter(topic ros.Endpoint) (ros.Writer, error) {
	kind, err := loadMessageType(topic.Type)
	if err != nil {
		return nil, err
	}
	w := &writer{}
	publisher, err := open(t, &w.endpoint, func() (*rclgo.Publisher, error) {
		return t.node.NewPublisher(topic.Name, kind, &rclgo.PublisherOptions{Qos: profile(topic.QoS)})
	})
	if err != nil {
		return nil, err
	}
	w.handle = (*C.rcl_publisher_t)(private(publisher, "rcl_publisher_t"))
	w.queue = w.newQueue(topic.QoS)
	return w, nil
}

func (w *writer) Write(message []byte) error {
	if err := w.admit(message); err != nil {
		return err
	}
	if w.queue == nil {
		return w.publish(message)
	}
	kept := bytes.Clone(message)
	return w.queue.Put(func() error { return w.publish(kept) })
}

func (w *writer) publish(message []byte) error {
	return errorOf(C.btnav_publish(w.handle, firstOf(message), C.size_t(len(message))))
}

func (w *writer) Matched() bool { return w.Subscribers() > 0 }

// Subscribers has to ask now and then, as Humble has no event for a match.
func (w *writer) Subscribers() int {
	if w.closed {
		return 0
	}
	if time.Until(w.askAt) <= 0 && (w.queue == nil || w.queue.Idle()) {
		w.subscribers, w.askAt = int(C.btnav_subscribers(w.handle)), time.Now().Add(lookPeriod)
	}
	return w.subscribers
}

type reader struct {
	endpoint
	handle *C.rcl_subscription_t
}

func (t *transport) NewReader(topic ros.Endpoint, delivery ros.Delivery, receive func([]byte)) (ros.Reader, error) {
	kind, err := loadMessageType(topic.Type)
	if err != nil {
		return nil, err
	}
	r := &reader{}
	subscription, err := open(t, &r.endpoint, func() (*rclgo.Subscription, error) {
		return t.node.NewSubscription(topic.Name, kind, &rclgo.SubscriptionOptions{Qos: profile(topic.QoS)}, nil)
	})
	if err != nil {
		return nil, err
	}
	r.handle = (*C.rcl_subscription_t)(private(subscription, "rcl_subscription_t"))
	return r, r.listen(
		inbox.Source{Endpoint: topic, Delivery: delivery, Receive: func(_ unsafe.Pointer, message []byte) { receive(message) }},
		func(flag *C.inbox_flag) *C.char { return C.btnav_watch_subscription(r.handle, flag) },
		func(batch *C.inbox_batch) error { return errorOf(C.btnav_take_messages(r.handle, batch)) })
}

func (r *reader) Drain() { r.port.Drain() }

func (r *reader) Matched() bool { return !r.closed && bool(C.btnav_has_publisher(r.handle)) }
