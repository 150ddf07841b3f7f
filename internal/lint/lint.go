// Package lint finds what a tree that loads will not do as its author expects. Each rule speaks
// only when it is sure: a node that it does not know may do anything. Nor is a retry loop
// reported that stands behind the opposite of an earlier branch's condition, as survival mode does.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"btnav/bt"
)

// maxWarnings keeps a report readable, and the search for near names linear.
const maxWarnings = 100

// Setting is what surrounds a tree.
type Setting struct {
	// Keys are those that the navigator writes on the main blackboard.
	Keys []string
	// Parameters are more such keys, with their values.
	Parameters map[string]string
	Robot      Robot
}

type linter struct {
	Setting
	tree     *bt.Tree
	facts    []facts    // by UID
	live     []*bt.Node // the nodes that can run, in pre-order
	writers  map[*bt.Entry][]*bt.Node
	warnings []*bt.Error
	said     map[remark]bool
}

// remark identifies a warning, which a subtree that is used twice would repeat.
type remark struct {
	file string
	line int
	text string
}

// Check returns the loader's warnings and its own, by file and line. It only reads the tree.
func Check(tree *bt.Tree, setting Setting) []*bt.Error {
	l := &linter{Setting: setting, tree: tree, said: map[remark]bool{}}
	for _, warning := range tree.Warnings() {
		l.add(warning)
	}
	l.gatherFacts()
	l.checkBranches(tree.Root())
	l.checkKeys()
	l.checkMotions()
	l.checkResets(tree.Root(), hazards{})
	l.checkRobot()
	slices.SortStableFunc(l.warnings, func(a, b *bt.Error) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	if l.full() {
		l.warnings = append(l.warnings, &bt.Error{File: tree.Root().File(), Msg: fmt.Sprintf("no more than %d warnings are shown", maxWarnings)})
	}
	return l.warnings
}

func (l *linter) full() bool { return len(l.warnings) >= maxWarnings }

func (l *linter) add(warning *bt.Error) {
	if key := (remark{warning.File, warning.Line, warning.Msg}); !l.full() && !l.said[key] {
		l.said[key] = true
		l.warnings = append(l.warnings, warning)
	}
}

// warn's text continues the node's name.
func (l *linter) warn(n *bt.Node, format string, args ...any) {
	if !l.full() {
		l.add(&bt.Error{File: n.File(), Line: n.Line(), Node: n, Msg: n.String() + " " + fmt.Sprintf(format, args...)})
	}
}

// cite names a node in a warning about another.
func cite(n, about *bt.Node) string {
	if n.File() != about.File() {
		return fmt.Sprintf("%s (%s:%d)", n, n.File(), n.Line())
	}
	return fmt.Sprintf("%s (line %d)", n, n.Line())
}

// parameter returns the parameter that an entry mirrors, unless the tree writes it too.
func (l *linter) parameter(entry *bt.Entry) (string, bool) {
	value, ok := l.Parameters[entry.Key()]
	return value, ok && entry.Blackboard() == l.tree.Blackboard() && l.writers[entry] == nil
}

// text returns a port's value, if that is the same whenever the tree runs.
func (l *linter) text(n *bt.Node, name string) (string, bool) {
	switch port := n.Port(name); {
	case port == nil:
		return "", false
	case port.Entry == nil:
		return port.Literal, true
	case port.Entry.IsSet(): // a subtree's constant
		return port.Entry.Text(), l.writers[port.Entry] == nil
	default:
		return l.parameter(port.Entry)
	}
}

func (l *linter) number(n *bt.Node, name string) (float64, bool) {
	text, known := l.text(n, name)
	number, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return number, known && err == nil
}
