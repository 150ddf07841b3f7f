package bt

import (
	"fmt"

	"btnav/bt/internal/script"
)

// Script is a compiled script of a node. Its Reads and Writes are keys on the node's blackboard.
type Script struct {
	Attr string // _skipIf, _post, code and so on
	*script.Program
}

// The conditions, in the order of conditionNames.
const (
	failureIf = iota
	successIf
	skipIf
	while
	onSuccess
	onFailure
	post
	onHalted
)

var conditionNames = []string{
	"_failureIf", "_successIf", "_skipIf", "_while", "_onSuccess", "_onFailure", "_post", "_onHalted",
}

// conditions holds a node's pre- and postconditions; those it lacks are nil.
type conditions [onHalted + 1]*script.Program

// maxScriptBytes bounds the compiled scripts of a tree, with its subtrees expanded.
const maxScriptBytes = 1 << 20

func (n *Node) compile(attr, source string) (*script.Program, error) {
	if n.tree.scriptBytes += len(source); n.tree.scriptBytes > maxScriptBytes {
		return nil, fmt.Errorf("the tree's scripts are longer than the limit of %d MiB", maxScriptBytes>>20)
	}
	program, err := script.Compile(source, scriptEnv{n.board})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", attr, err)
	}
	n.scripts = append(n.scripts, Script{attr, program})
	return program, nil
}

// charged counts one run of a script against the tick's share of work.
func (n *Node) charged(program *script.Program) *script.Program {
	n.tree.work -= len(program.Source) / scriptBytesPerWork
	return program
}

func (c *conditions) tick(n *Node) Status {
	result := c.before(n)
	if result == Idle {
		result = n.behavior.Tick(n)
	}
	switch result {
	case Success:
		c.run(n, onSuccess)
		c.run(n, post)
	case Failure:
		c.run(n, onFailure)
		c.run(n, post)
	}
	return result
}

// before returns the result that a precondition forces, or Idle.
func (c *conditions) before(n *Node) Status {
	switch {
	case n.status.Done():
	case n.status == Idle && c.is(n, failureIf, true):
		return Failure
	case n.status == Idle && c.is(n, successIf, true):
		return Success
	case n.status == Idle && c.is(n, skipIf, true):
		return Skipped
	case c.is(n, while, false):
		n.Reset()
		return Skipped
	}
	return Idle
}

func (c *conditions) is(n *Node, which int, want bool) bool {
	if c[which] == nil {
		return false
	}
	holds, err := n.charged(c[which]).Test()
	n.checkScript(conditionNames[which], err)
	return holds == want
}

func (c *conditions) run(n *Node, which int) {
	if c[which] != nil {
		n.WakeIn(0) // it may count the ticks
		_, err := n.charged(c[which]).Run()
		n.checkScript(conditionNames[which], err)
	}
}

func (c *conditions) halted(n *Node) { c.run(n, onHalted) }

func (n *Node) checkScript(attr string, err error) {
	if err != nil {
		n.Abort(fmt.Errorf("%s: %w", attr, err))
	}
}
