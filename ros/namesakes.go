package ros

import (
	"encoding/hex"
	"slices"

	"btnav/msgs"
)

// mostNamesakes bounds the processes remembered; the oldest gives way.
const mostNamesakes = 64

// Namesakes are the other processes that run under a node's full name. Each publishes its mark
// once, latched. Discovery lists a killed process until its lease ends, but only a live one can
// deliver that message.
type Namesakes struct{ marks []string }

func processMark(id msgs.UUID) string { return hex.EncodeToString(id[processMarkAt:nameMarkAt]) }

// WatchNamesakes makes this process known to them, and listens, for as long as the node lives.
func WatchNamesakes(n *Node) (*Namesakes, error) {
	const topic = "~/_processes"
	w, own := &Namesakes{}, processMark(n.signature)
	publisher, err := NewPublisher(n, msgs.StringMsg, topic, LatchedQoS)
	if err != nil {
		return nil, err
	}
	publisher.Publish(&msgs.String{Data: own})
	_, err = Subscribe(n, msgs.StringMsg, topic, QoS{Depth: mostNamesakes, Latched: true}, Prompt, func(mark *msgs.String) {
		if mark.Data != own && len(mark.Data) == len(own) && !slices.Contains(w.marks, mark.Data) {
			w.marks = append(w.marks[max(0, len(w.marks)+1-mostNamesakes):], mark.Data)
			n.Log.Warn("Another process is running as " + n.FullName() + "; stop one of them, or give it another name")
		}
	})
	return w, err
}

// Sent reports whether a goal is from a namesake that has been heard.
func (w *Namesakes) Sent(id msgs.UUID) bool { return slices.Contains(w.marks, processMark(id)) }
