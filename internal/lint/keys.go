package lint

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"sort"

	"btnav/bt"
	"btnav/internal/suggest"
)

// use is one mention of an entry by a node.
type use struct {
	entry  *bt.Entry
	key    string // as the node spells it
	attr   string
	writes bool
	script bool
}

// namesItsTarget reports whether a port holds the name of the entry to write, or a script.
func namesItsTarget(n *bt.Node, port *bt.Port) bool {
	switch n.ID() {
	case "SetBlackboard":
		return port.Name == "output_key" && n.Format() == 4 && port.Raw != port.Key
	case "Script", "ScriptCondition", "Precondition":
		return port.Name != "else"
	}
	return false
}

func uses(n *bt.Node) iter.Seq[use] {
	return func(yield func(use) bool) {
		// A subtree's ports only connect keys.
		for i := 0; i < len(n.Ports()) && n.Subtree() == nil; i++ {
			port := &n.Ports()[i]
			writes := port.Direction != bt.Input && !namesItsTarget(n, port)
			// Nodes that watch both {goal} and {goals} by default expect one to be missing.
			counts := writes || port.Given() || n.Role().Is(bt.ChecksArrival) && port.Name == "goal" && !given(n, "goals")
			if port.Entry != nil && counts && !yield(use{entry: port.Entry, key: port.Key, attr: cmp.Or(port.Attr, port.Name), writes: writes}) {
				return
			}
		}
		for _, script := range n.Scripts() {
			for i, key := range slices.Concat(script.Writes, script.Reads) {
				if !yield(use{entry: n.Blackboard().Entry(key), key: key, attr: script.Attr, writes: i < len(script.Writes), script: true}) {
					return
				}
			}
		}
	}
}

func (l *linter) findWriters() {
	l.writers = map[*bt.Entry][]*bt.Node{}
	for _, n := range l.tree.Nodes() {
		for u := range uses(n) {
			if u.writes {
				l.writers[u.entry] = append(l.writers[u.entry], n)
			}
		}
	}
}

func (l *linter) fromNavigator(entry *bt.Entry) bool {
	_, isParameter := l.Parameters[entry.Key()]
	return entry.Blackboard() == l.tree.Blackboard() && (isParameter || slices.Contains(l.Keys, entry.Key()))
}

func (l *linter) isWritten(entry *bt.Entry) bool {
	return l.writers[entry] != nil || entry.IsSet() || l.fromNavigator(entry)
}

func (l *linter) checkKeys() {
	if !slices.ContainsFunc(l.live, l.writesAnyKey) {
		l.checkReads()
	}
	l.checkParallelWrites()
}

// writesAnyKey reports whether the keys that a node writes cannot be told from the tree.
func (l *linter) writesAnyKey(n *bt.Node) bool {
	return n.StandIn() || n.Role().Is(bt.WritesAnyKey) || slices.ContainsFunc(n.Ports(), func(port bt.Port) bool {
		return port.Entry != nil && namesItsTarget(n, &port) && l.isWritten(port.Entry)
	})
}

func (l *linter) checkReads() {
	reported := map[*bt.Entry]bool{}
	// Each instance of a subtree has its own entries, and finding the fix takes a search.
	places := map[remark]bool{}
	for _, n := range l.live {
		for u := range uses(n) {
			if l.full() || reported[u.entry] || l.isWritten(u.entry) {
				continue
			}
			reported[u.entry] = true
			if place := (remark{n.File(), n.Line(), u.key}); !places[place] {
				places[place] = true
				l.warn(n, "reads {%.80s} in %s, but nothing writes that key, so %s. %s", u.key, u.attr, effectOfNoValue(n, u), l.fixForNoValue(n, u))
			}
		}
	}
}

func effectOfNoValue(n *bt.Node, u use) string {
	if port := n.Port(u.attr); u.script || port != nil && namesItsTarget(n, port) {
		return "the goal is aborted when that is evaluated"
	}
	return "the port gets no value: the node fails, or goes on as if the port were left out"
}

func (l *linter) fixForNoValue(n *bt.Node, u use) string {
	if port := n.Port(u.attr); n.ID() == "SetBlackboard" && port != nil && namesItsTarget(n, port) {
		return "To write the key itself, drop the braces"
	}
	board, key := u.entry.Blackboard(), u.entry.Key()
	for _, subtree := range l.tree.Subtrees() {
		if subtree.Blackboard != board || subtree.Node == nil || subtree.Node.Blackboard() == board {
			continue
		}
		outer := subtree.Node.Blackboard()
		if entry, ok := outer.Lookup(key); ok && l.isWritten(entry) || outer == l.tree.Blackboard() && slices.Contains(l.Keys, key) {
			return fmt.Sprintf(`A subtree has its own keys: add %.80s="{%.80[1]s}" or _autoremap="true" to %s`, key, cite(subtree.Node, n))
		}
	}
	var known []string
	if board == l.tree.Blackboard() {
		known = slices.AppendSeq(slices.Clone(l.Keys), maps.Keys(l.Parameters))
	}
	for entry := range l.writers {
		if entry.Blackboard() == board {
			known = append(known, entry.Key())
		}
	}
	if nearest, ok := suggest.Nearest(key, known); ok {
		return fmt.Sprintf("Write it first, or correct the name: the nearest is {%s}", nearest)
	}
	return "Write it first, or give a value in its place"
}

// checkParallelWrites compares each writer with the one before it. If any two writers of an entry
// part ways at a parallel node, then two that follow each other do.
func (l *linter) checkParallelWrites() {
	latest := map[*bt.Entry]*bt.Node{}
	var ancestors []*bt.Node
	for _, n := range l.live {
		for len(ancestors) > 0 && ancestors[len(ancestors)-1] != n.Parent() {
			ancestors = ancestors[:len(ancestors)-1]
		}
		ancestors = append(ancestors, n)
		for u := range uses(n) {
			if !u.writes {
				continue
			}
			other := cmp.Or(latest[u.entry], n)
			latest[u.entry] = n
			fork := ancestors[sort.Search(len(ancestors), func(i int) bool { return ancestors[i].UID() > other.UID() })-1]
			if fork != other && flowOf(fork) == bt.FlowParallel {
				l.warn(n, "and %s both write {%.80s} in branches that %s runs side by side, so whichever writes last wins. Give each branch its own key",
					cite(other, n), u.key, cite(fork, n))
			}
		}
	}
}

func given(n *bt.Node, port string) bool { return n.Port(port) != nil && n.Port(port).Given() }
