package decorator

import (
	"fmt"
	"time"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
)

// optionalRest is how long a server that did not answer is left alone.
const optionalRest = 30 * time.Second

func init() {
	addAs(bt.Role{Purpose: bt.Tolerates}, "Optional", "Calls a server that the tree can do without. It does not wait for one that is absent, "+
		"rests one that does not answer for 30 s, and logs none of its child's failures.", func() *optional { return &optional{} })
}

type optional struct {
	kit.Base
	IfAbsent bt.In[bt.Status] `port:"if_absent" default:"FAILURE" help:"The result when the server is absent or does not answer"`
	Limit    bt.In[float64]   `port:"max_seconds" default:"3.0" help:"How long an answer may take"`
	Verdict  bt.Out[string]   `port:"verdict" help:"passed, failed or absent"`
	Reason   bt.Out[string]   `port:"reason" help:"Why it did not pass"`

	client               client
	startedAt, restUntil time.Duration
	missing              error
}

type client interface {
	Server() string
	Missing() error
}

func (o *optional) Init(n *bt.Node) error {
	o.client, _ = n.Child(0).Behavior().(client)
	if status := o.IfAbsent.Or(bt.Failure); !status.Done() {
		return fmt.Errorf("port if_absent is %s, not SUCCESS or FAILURE", status)
	}
	return nil
}

func (o *optional) Tick(n *bt.Node) bt.Status {
	child := n.Child(0)
	if n.Status() != bt.Running {
		if o.absent(n) {
			return o.finish(part.Absent, o.IfAbsent.Or(bt.Failure))
		}
		o.startedAt = n.Now()
		child.Restart() // a condition would otherwise repeat its last answer
	}
	n.SetRunning()
	switch status := child.Tick(); {
	case status == bt.Success:
		return o.finish(part.Passed, status)
	case status == bt.Failure:
		failure := o.Env.WhyFailed(child)
		if o.Reason.Given() && failure.Node != nil {
			o.Reason.Set(failure.String())
		}
		if !failure.Unanswered {
			return o.finish(part.Failed, status)
		}
	case n.Now()-o.startedAt <= max(kit.Seconds(o.Limit.Or(0)), o.Env.ServerTimeout):
		return status
	default:
		child.Reset()
		o.Reason.Set(child.Name() + " took too long")
	}
	o.restUntil = n.Now() + optionalRest
	return o.finish(part.Absent, o.IfAbsent.Or(bt.Failure))
}

func (o *optional) absent(n *bt.Node) bool {
	if o.client == nil || n.Now() < o.restUntil {
		return n.Now() < o.restUntil
	}
	err := o.client.Missing()
	if err != nil && o.missing == nil {
		o.Reason.Set(fmt.Sprintf("%s: %v", o.client.Server(), err))
	}
	o.missing = err
	return err != nil
}

func (o *optional) finish(verdict string, status bt.Status) bt.Status {
	o.Verdict.Set(verdict)
	return status
}
