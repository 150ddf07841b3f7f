package control

import "btnav/bt"

func init() {
	addAs(bt.Role{Flow: bt.FlowSequence, Purpose: bt.Overlaps}, "PipelineSequence", "A sequence that keeps ticking the children before the furthest running one.",
		func() *pipelineSequence { return &pipelineSequence{} })
}

type pipelineSequence struct{ furthest int }

func (p *pipelineSequence) Tick(n *bt.Node) bt.Status {
	n.SetRunning()
	verdict := bt.Skipped
	for i, child := range n.Children() {
		switch child.Tick() {
		case bt.Failure:
			return p.finish(n, bt.Failure)
		case bt.Success:
			verdict = bt.Success
		case bt.Running:
			if i >= p.furthest {
				p.furthest = i
				return bt.Running
			}
			verdict = bt.Success
		}
	}
	return p.finish(n, verdict)
}

func (p *pipelineSequence) finish(n *bt.Node, verdict bt.Status) bt.Status {
	p.furthest = 0
	n.ResetChildren()
	return verdict
}

func (p *pipelineSequence) Halt(*bt.Node)    { p.furthest = 0 }
func (p *pipelineSequence) Restart(*bt.Node) { p.furthest = 0 }

func (p *pipelineSequence) Rewind(child int) { p.furthest = min(p.furthest, child) }
