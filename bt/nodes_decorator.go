package bt

func registerDecorators(reg *Registry) {
	for _, d := range []struct {
		id, help string
		remap
		flow Flow
	}{
		{"Inverter", "Swaps its child's success and failure.", remap{Failure, Success}, FlowInverter},
		{"ForceSuccess", "Succeeds when its child finishes.", remap{Success, Success}, FlowForceSuccess},
		{"ForceFailure", "Fails when its child finishes.", remap{Failure, Failure}, FlowForceFailure},
	} {
		Register(reg, Spec{ID: d.id, Kind: Decorator, Role: Role{Flow: d.flow}, Help: d.help}, func() *remap { return &d.remap })
	}
	Register(reg, Spec{ID: "KeepRunningUntilFailure", Kind: Decorator, Role: Role{Flow: FlowUntilFailure}, Help: "Runs its child again on each tick until it fails."},
		func() TickFunc { return keepRunningUntilFailure })
	Register(reg, Spec{
		ID: "Repeat", Kind: Decorator, Role: Role{Flow: FlowRepeat, Count: "num_cycles"}, Help: "Runs its child until it has succeeded a number of times, or fails.",
		Vars: map[string]string{"port": "num_cycles", "what": "Successes needed"},
	}, func() *repeat { return &repeat{again: Success} })
	Register(reg, Spec{
		ID: "RetryUntilSuccessful", Kind: Decorator, Role: Role{Flow: FlowRetry, Count: "num_attempts"}, Help: "Runs its child until it succeeds, or has failed a number of times.",
		Vars: map[string]string{"port": "num_attempts", "what": "Attempts, counting the first"},
	}, func() *repeat { return &repeat{again: Failure} })
	Register(reg, Spec{ID: "RunOnce", Kind: Decorator, Help: "Runs its child to the end only once."},
		func() *runOnce { return &runOnce{} })
	Register(reg, Spec{ID: "AlwaysSuccess", Waits: true, Role: Role{Flow: FlowSucceeding}, Help: "Succeeds."}, func() always { return always(Success) })
	Register(reg, Spec{ID: "AlwaysFailure", Waits: true, Role: Role{Flow: FlowFailing}, Help: "Fails."}, func() always { return always(Failure) })
}

type always Status

func (a always) Tick(*Node) Status { return Status(a) }

// tickChild marks a decorator running, ticks its child, and resets the child if it has finished.
func tickChild(n *Node) Status {
	n.SetRunning()
	result := n.children[0].Tick()
	if result.Done() {
		n.children[0].Reset()
	}
	return result
}

// remap replaces its child's final result.
type remap struct{ onSuccess, onFailure Status }

func (r *remap) Tick(n *Node) Status {
	switch result := tickChild(n); result {
	case Success:
		return r.onSuccess
	case Failure:
		return r.onFailure
	default:
		return result
	}
}

func keepRunningUntilFailure(n *Node) Status {
	switch tickChild(n) {
	case Failure:
		return Failure
	case Success:
		n.WakeIn(0)
	}
	return Running
}

// repeat is Repeat and RetryUntilSuccessful.
type repeat struct {
	Limit In[int] `port:"$port" required:"true" help:"$what; -1 means no limit"`
	again Status  // the result that is counted and runs the child again
	count int
}

func (r *repeat) Tick(n *Node) Status {
	limit := need(n, &r.Limit)
	more := func() bool { return r.count < limit || limit == -1 }
	n.SetRunning()
	for child := n.children[0]; more(); {
		wasIdle := child.status == Idle
		switch result := tickChild(n); result {
		case Running:
			return Running
		case Skipped:
			child.Reset()
			return Skipped
		case r.again:
			r.count++
			if more() && (n.format == 4 && wasIdle || n.Overworked()) {
				n.Wake()
				return Running
			}
		default:
			r.count = 0
			return result
		}
	}
	r.count = 0
	return r.again
}

func (r *repeat) Halt(*Node) { r.count = 0 }

func (r *repeat) Restart(*Node) { r.count = 0 }

type runOnce struct {
	ThenSkip In[bool] `port:"then_skip" default:"true" help:"Afterwards be skipped; if false, repeat the child's result"`
	result   Status
}

func (r *runOnce) Tick(n *Node) Status {
	switch {
	case !r.result.Done():
		r.result = tickChild(n)
	case r.ThenSkip.Or(true):
		return Skipped
	}
	return r.result
}

func (r *runOnce) Restart(*Node) { r.result = Idle }
