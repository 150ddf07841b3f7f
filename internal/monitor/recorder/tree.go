package recorder

import (
	"cmp"
	"strconv"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/monitor/record"
)

// mostEntries is how many blackboard entries are watched.
const mostEntries = 1000

// treeInfo is a tree, and the parts of it that samples look at.
type treeInfo struct {
	*bt.Tree

	surveyed bool
	retriers []retrier
	window   *bt.Port // the length of the survival window
	entries  []watchedEntry
}

type retrier struct {
	node *bt.Node
	left func() int
}

type watchedEntry struct {
	*bt.Entry
	key     string
	version uint64
}

// survey waits for the first sample, so that it does not delay a goal's first request.
func (t *treeInfo) survey() {
	if t.surveyed {
		return
	}
	t.surveyed = true
	for _, n := range t.Nodes() {
		if counter, ok := n.Behavior().(interface{ RetriesLeft() int }); ok {
			t.retriers = append(t.retriers, retrier{n, counter.RetriesLeft})
		}
		if role := n.Role(); role.Is(bt.TimesLoss) {
			t.window = n.Port(role.Time)
		}
	}
	for _, subtree := range t.Subtrees() {
		for _, entry := range subtree.Blackboard.Entries() {
			if len(t.entries) == mostEntries {
				return
			}
			key := entry.Key()
			if subtree.Node != nil {
				key = subtree.Path() + "/" + key
			}
			t.entries = append(t.entries, watchedEntry{Entry: entry, key: shorten(key, mostValueBytes)})
		}
	}
}

// survivalWindow is record.Absent if the tree has none.
func (t *treeInfo) survivalWindow() time.Duration {
	if t.window != nil {
		text, _ := t.window.Text()
		if seconds, err := strconv.ParseFloat(text, 64); err == nil {
			return kit.Seconds(seconds)
		}
	}
	return record.Absent
}

// describe reads only what never changes after loading, so any goroutine may call it.
func (t *treeInfo) describe() *record.Tree {
	tree := &record.Tree{Title: t.Root().File(), Nodes: make([]record.Node, len(t.Nodes())), XML: t.XML()}
	for i, n := range t.Nodes() {
		node := &tree.Nodes[i]
		*node = record.Node{Kind: n.Kind(), ID: n.ID(), Name: n.Name(), File: n.File(), Line: n.Line()}
		if n.Parent() != nil {
			node.Parent = n.Parent().UID()
		}
		node.Recovery = n.Role().Is(bt.Recovers)
		for _, port := range n.Ports() {
			if port.Given() {
				node.Ports = append(node.Ports, record.Port{cmp.Or(port.Attr, port.Name), shorten(port.Raw, mostValueBytes)})
			}
		}
	}
	return tree
}
