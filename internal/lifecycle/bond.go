package lifecycle

import (
	"fmt"
	"time"

	"btnav/msgs"
	"btnav/ros"
)

// heartbeatTimeout, in seconds, is what Nav2's nodes announce. Managers go by their own.
const heartbeatTimeout = 4

// peersQoS spares acknowledging every node's heartbeats. If a manager's last message is lost, the
// heartbeats merely go on.
var peersQoS = ros.QoS{Depth: 100, BestEffort: true}

// Bond tells Nav2's lifecycle manager that the node is alive. It never gives up on a manager
// that is silent or has not appeared.
type Bond struct {
	node      *ros.Node
	endpoints ros.Group
	publisher *ros.Publisher[msgs.BondStatus]
	peers     *ros.Subscription
	timer     *ros.Timer
	status    msgs.BondStatus // Active while the bond is formed
	// The manager's instance ids: of this bond, and of the last, whose goodbye may come late.
	manager, formerManager string
}

// heard is the little that matters of a message on the topic that all bonds share.
type heard struct {
	ours     bool
	instance []byte
	active   bool
}

// NewBond opens the endpoints. Call it well before Form, so that discovery is done by then.
func NewBond(node *ros.Node) (*Bond, error) {
	b := &Bond{node: node, status: msgs.BondStatus{ID: node.Name, HeartbeatTimeout: heartbeatTimeout}}
	b.timer = node.NewTimer(b.beat)
	kind := msgs.Type[heard]{Name: msgs.BondStatusMsg.Name, Decode: b.decode}
	ros.Into(&b.endpoints, &b.publisher)(ros.NewPublisher(node, msgs.BondStatusMsg, "bond", ros.QoS{Depth: 5}))
	ros.Into(&b.endpoints, &b.peers)(ros.Subscribe(node, kind, "bond", peersQoS, ros.Stream, b.hear))
	if err := b.endpoints.Check(); err != nil {
		return nil, err
	}
	return b, nil
}

// Form starts a new bond that beats every period. A period of zero or less means no bond.
func (b *Bond) Form(period time.Duration) {
	b.Break()
	if period <= 0 {
		return
	}
	b.peers.Drain() // what was said before now is not about this bond
	id := b.node.NewUUID()
	b.status.InstanceID = fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
	b.status.Active, b.status.HeartbeatPeriod = true, float32(period.Seconds())
	b.manager, b.formerManager = "", b.manager
	b.publish()
	b.timer.Every(period)
}

// Break says goodbye and stops beating, if the bond is formed.
func (b *Bond) Break() {
	if b.status.Active {
		b.status.Active = false
		b.timer.Stop()
		b.publish()
	}
}

// Close breaks the bond and closes the endpoints.
func (b *Bond) Close() {
	b.Break()
	b.endpoints.Close()
}

func (b *Bond) beat() {
	b.peers.Drain()
	if b.status.Active {
		b.publish()
	}
}

func (b *Bond) publish() {
	b.status.Header.Stamp = msgs.Time(b.node.Steady())
	b.publisher.Publish(&b.status)
}

func (b *Bond) decode(d *msgs.Decoder, message *heard) {
	d.Raw(8)        // the stamp
	d.StringBytes() // the frame
	if message.ours = string(d.StringBytes()) == b.status.ID; message.ours {
		message.instance, message.active = d.StringBytes(), d.Bool()
	}
}

func (b *Bond) hear(message *heard) {
	if !message.ours || string(message.instance) == b.status.InstanceID || string(message.instance) == b.formerManager {
		return
	}
	if string(message.instance) != b.manager {
		b.manager = string(message.instance)
	}
	if !message.active && b.status.Active {
		b.node.Log.Info("the lifecycle manager ended the bond")
		b.Break()
	}
}
