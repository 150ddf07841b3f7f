package recorder

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/monitor/record"
)

// mostEntries is how many blackboard entries are watched, and how many clients listed.
const mostEntries = 1000

// treeInfo is a tree, and the parts of it that samples look at.
type treeInfo struct {
	*bt.Tree

	surveyed  bool
	retriers  []retrier
	followers []follower
	selectors []selector
	clients   record.Clients
	window    *bt.Port  // the length of the survival window
	followed  *bt.Entry // the path of the follower that ran last
	entries   []watchedEntry
}

type follower struct {
	node *bt.Node
	path *bt.Entry
}

// selector is a node that outputs the id of a plugin, as named on a topic.
type selector struct {
	node     *bt.Node
	plugin   string
	selected *bt.Entry
	version  uint64
	id       string
}

func (s *selector) selection() *record.Selection {
	text := func(name string) (text string) {
		if port := s.node.Port(name); port != nil {
			text, _ = port.Text()
		}
		return text
	}
	return &record.Selection{
		Plugin: s.plugin, Topic: record.Shorten(cmp.Or(text("topic_name"), s.plugin+"_selector"), mostValueBytes),
		ID: record.Shorten(s.id, mostValueBytes), Default: s.id == text("default_"+s.plugin),
	}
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
		if path := n.Port("path"); path != nil && path.Entry != nil && n.Role().Is(bt.Follows) {
			t.followers = append(t.followers, follower{n, path.Entry})
		}
		if client := clientOf(n); client.Server != "" && len(t.clients.Nodes) < mostEntries {
			t.clients.Nodes = append(t.clients.Nodes, client)
		}
		for p := range n.Ports() {
			port := &n.Ports()[p] // a copy would read what ticks write
			if plugin, ok := strings.CutPrefix(port.Name, "selected_"); ok && port.Entry != nil && n.Port("topic_name") != nil {
				t.selectors = append(t.selectors, selector{node: n, plugin: plugin, selected: port.Entry})
			}
		}
	}
	t.watchEntries()
}

func clientOf(n *bt.Node) record.Client {
	client := record.Client{UID: n.UID(), Follows: n.Role().Is(bt.Follows)}
	switch leaf := n.Behavior().(type) {
	case interface{ Service() string }:
		client.Server, client.Brief = leaf.Service(), true
	case interface {
		Server() string
		Traits() kit.Traits
	}:
		if !n.Role().Is(bt.Cancels) {
			client.Server, client.Brief = leaf.Server(), leaf.Traits().Pace == kit.Brief
		}
	}
	client.Server = record.Shorten(client.Server, mostValueBytes)
	return client
}

// watchEntries gives each entry a key of its own, however alike or long the subtrees' names are.
func (t *treeInfo) watchEntries() {
	taken := map[string]int{}
	for _, subtree := range t.Subtrees() {
		for _, entry := range subtree.Blackboard.Entries() {
			if len(t.entries) == mostEntries {
				return
			}
			key := record.Abbreviate(entry.Key(), mostValueBytes/2)
			if subtree.Node != nil {
				key = scope(subtree.Path()) + "/" + key
			}
			if taken[key]++; taken[key] > 1 {
				key += fmt.Sprintf(" (%d)", taken[key])
			}
			t.entries = append(t.entries, watchedEntry{Entry: entry, key: key})
		}
	}
}

// scope shortens the path of a subtree by shortening each name in it.
func scope(path string) string {
	const mostNameBytes = 40
	names := strings.Split(path, "/")
	for i, name := range names {
		names[i] = record.Abbreviate(name, mostNameBytes)
	}
	return record.Abbreviate(strings.Join(names, "/"), mostValueBytes)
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
	tree := &record.Tree{Title: t.Root().File(), Nodes: make([]record.Node, len(t.Nodes()))}
	for i, n := range t.Nodes() {
		node := &tree.Nodes[i]
		*node = record.Node{Kind: n.Kind(), ID: n.ID(), Name: n.Name(), File: n.File(), Line: n.Line(), Recovery: n.Role().Is(bt.Recovers)}
		if n.Parent() != nil {
			node.Parent = n.Parent().UID()
		}
		for p := range n.Ports() {
			port := &n.Ports()[p] // a copy would read what ticks write
			if port.Given() {
				node.Ports = append(node.Ports, record.Port{cmp.Or(port.Attr, port.Name), record.Shorten(port.Raw, mostValueBytes)})
			}
		}
	}
	return tree
}

// source may be called by any goroutine too.
func (t *treeInfo) source() *record.Source {
	source := &record.Source{Tree: t.describe().Fingerprint(), Main: t.ID(), XML: t.CompactXML()}
	for i, text := range t.Texts() {
		source.Files = append(source.Files, record.SourceFile{Name: t.Files()[i], Text: text})
	}
	return source
}
