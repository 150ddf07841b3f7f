package bt

import "fmt"

func registerParallels(reg *Registry) {
	Register(reg, Spec{ID: "Parallel", Kind: Control, Role: Role{Flow: FlowParallel}, Help: "Ticks all its children until enough have succeeded or failed."},
		func() *parallel { return &parallel{} })
	Register(reg, Spec{ID: "ParallelAll", Kind: Control, Role: Role{Flow: FlowParallel}, Help: "Ticks all its children until every one has finished."},
		func() *parallelAll { return &parallelAll{} })
}

// tally remembers which children have finished, and how.
type tally struct {
	results             []Status
	successes, failures int
}

// tick ticks a child unless it has finished, and reports whether it was skipped.
func (t *tally) tick(n *Node, i int) bool {
	if t.results[i] != Idle {
		return false
	}
	result := n.children[i].Tick()
	switch result {
	case Success:
		t.results[i] = result
		t.successes++
	case Failure:
		t.results[i] = result
		t.failures++
	}
	return result == Skipped
}

func (t *tally) finish(n *Node, result Status) Status {
	t.Halt(n)
	n.ResetChildren()
	return result
}

func (t *tally) Halt(*Node) {
	clear(t.results)
	t.successes, t.failures = 0, 0
}

func (t *tally) Restart(n *Node) { t.Halt(n) }

// prepare sizes the tally, and refuses at load a literal threshold that could never be met.
func (t *tally) prepare(n *Node, thresholds ...*In[int]) error {
	t.results = make([]Status, len(n.children))
	for _, port := range thresholds {
		if port.Or(0) > len(n.children) {
			return tooFewChildren(n, port)
		}
	}
	return nil
}

func tooFewChildren(n *Node, port *In[int]) error {
	return fmt.Errorf("%s is %d, but there are only %d children", port.port.Attr, port.Or(0), len(n.children))
}

// threshold reads a count of children, in which -1 means all, -2 all but one, and so on.
func threshold(n *Node, port *In[int]) int {
	count := need(n, port)
	if count > len(n.children) {
		n.Abort(tooFewChildren(n, port))
	}
	if count < 0 {
		return max(len(n.children)+count+1, 0)
	}
	return count
}

// need reads a port without which the node cannot go on.
func need[T any](n *Node, port *In[T]) T {
	value, ok := port.Get()
	if !ok {
		n.Abort(fmt.Errorf("port %q: {%s} has no usable value", port.port.Name, port.Key()))
	}
	return value
}

type parallel struct {
	Successes In[int] `port:"success_count,success_threshold" default:"-1" help:"Successes that make it succeed; -1 means all"`
	Failures  In[int] `port:"failure_count,failure_threshold" default:"1" help:"Failures that make it fail; -1 means all"`
	tally
}

func (p *parallel) Init(n *Node) error { return p.prepare(n, &p.Successes, &p.Failures) }

func (p *parallel) Tick(n *Node) Status {
	enough, tooMany := threshold(n, &p.Successes), threshold(n, &p.Failures)
	n.SetRunning()
	if n.format == 3 {
		return p.tickFormat3(n, enough, tooMany)
	}
	skipsCount := p.Successes.Or(0) < 0
	skipped := 0
	for i := range n.children {
		if p.tick(n, i) {
			skipped++
		}
		if p.successes >= enough || skipsCount && p.successes+skipped >= enough {
			return p.finish(n, Success)
		}
		if len(n.children)-p.failures < enough || p.failures == tooMany {
			return p.finish(n, Failure)
		}
	}
	if skipped == len(n.children) {
		return Skipped
	}
	return Running
}

// tickFormat3 counts afresh on each tick, so a child that finished earlier counts only in its turn.
func (p *parallel) tickFormat3(n *Node, enough, tooMany int) Status {
	successes, failures := 0, 0
	for i := range n.children {
		if p.tick(n, i) || p.results[i] == Success {
			if successes++; successes == enough {
				return p.finish(n, Success)
			}
		} else if p.results[i] == Failure {
			if failures++; failures == tooMany || len(n.children)-failures < enough {
				return p.finish(n, Failure)
			}
		}
	}
	return Running
}

type parallelAll struct {
	MaxFailures In[int] `port:"max_failures" default:"1" help:"It fails if at least this many children do; -1 means all"`
	tally
}

func (p *parallelAll) Init(n *Node) error { return p.prepare(n, &p.MaxFailures) }

func (p *parallelAll) Tick(n *Node) Status {
	tooMany := threshold(n, &p.MaxFailures)
	n.SetRunning()
	skipped := 0
	for i := range n.children {
		if p.tick(n, i) {
			skipped++
		}
	}
	switch {
	case skipped == len(n.children):
		return Skipped
	case skipped+p.successes+p.failures < len(n.children):
		return Running
	}
	return p.finish(n, StatusOf(p.failures < tooMany))
}
