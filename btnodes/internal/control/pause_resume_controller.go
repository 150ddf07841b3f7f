package control

import (
	"fmt"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/msgs"
	"btnav/ros"
)

func init() {
	part.Add(&Nodes, bt.Spec{
		ID: "PauseResumeController", Kind: bt.Control, MaxChildren: 4,
		Help: "Serves a pause and a resume service. Its children are, in order: the work, what to do while paused, on pausing, and on resuming. " +
			"Unlike Nav2's, it answers while it is not running too, with a refusal.",
	}, func() *pauseResume { return &pauseResume{} })
}

// phase is the index of the child that runs in it.
type phase int

const (
	resumed phase = iota
	paused
	pausing
	resuming
)

type pauseResume struct {
	kit.Base
	PauseName  bt.In[string] `port:"pause_service_name" required:"true" help:"The std_srvs/Trigger service that pauses"`
	ResumeName bt.In[string] `port:"resume_service_name" required:"true" help:"The one that resumes"`

	node          *bt.Node
	pause, resume *trigger
	phase         phase
	requested     bool
}

func (p *pauseResume) Attach(env *kit.Env, n *bt.Node) (err error) {
	p.Env, p.node = env, n
	if p.pause, err = serveTrigger(env, &p.PauseName, pausing); err == nil {
		p.resume, err = serveTrigger(env, &p.ResumeName, resuming)
	}
	return err
}

func (p *pauseResume) Tick(n *bt.Node) bt.Status {
	if n.Status() != bt.Running {
		p.phase, p.requested = resumed, false
	}
	p.pause.controller, p.resume.controller = p, p
	n.SetRunning()
	if p.requested {
		p.requested = false
		n.ResetChildren()
	}
	status := bt.Success
	if int(p.phase) < len(n.Children()) {
		status = n.Child(int(p.phase)).Tick()
	}
	switch {
	case status == bt.Running:
	case status == bt.Failure || p.phase == resumed:
		n.ResetChildren()
		return bt.StatusOf(status != bt.Failure)
	case p.phase == pausing:
		p.phase = paused
	case p.phase == resuming:
		p.phase = resumed
	}
	return bt.Running
}

// request says why it cannot enter the phase, or is "".
func (p *pauseResume) request(next phase) string {
	switch {
	case p == nil || p.node.Status() != bt.Running:
		return "no PauseResumeController is running"
	case next == pausing && (p.phase == paused || p.phase == pausing):
		return "already paused"
	case next == resuming && p.phase != paused:
		return "not paused"
	}
	p.phase, p.requested = next, true
	p.Env.Wake()
	return ""
}

// trigger is one of the two services. It outlives trees, and speaks to the controller ticked last.
type trigger struct {
	*ros.Server
	controller *pauseResume
}

func serveTrigger(env *kit.Env, port *bt.In[string], next phase) (*trigger, error) {
	name := port.Or("")
	if name == "" {
		return nil, fmt.Errorf("port %s needs a name that is known at load", port.Name())
	}
	return kit.Shared(env, port.Name()+" "+name, func() (_ *trigger, err error) {
		t := &trigger{}
		t.Server, err = ros.Serve(env.Node, msgs.TriggerSrv, name, func(_ *msgs.TriggerRequest, reply func(*msgs.TriggerResponse)) {
			refusal := t.controller.request(next)
			reply(&msgs.TriggerResponse{Success: refusal == "", Message: refusal})
		})
		return t, err
	})
}
