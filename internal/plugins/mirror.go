package plugins

import (
	"errors"
	"math"
	"slices"
	"strings"

	"btnav/bt"
	"btnav/msgs"
)

// mirror keeps a tree's blackboards in the process the same as ours. Every entry is mirrored, since
// a plugin may read or write any without a port; only those that changed are sent.
type mirror struct {
	session *session
	id      int64
	nodes   []*node
	boards  []*bt.Blackboard
	entries []mirrored
}

type mirrored struct {
	*bt.Entry
	// sent is the version that the process has.
	sent uint64
}

const neverSent = math.MaxUint64

func nodesOf(tree *bt.Tree) (nodes []*node) {
	for _, n := range tree.Nodes() {
		if p, ok := n.Behavior().(*node); ok {
			nodes = append(nodes, p)
		}
	}
	return nodes
}

// mirror has the process make a tree's nodes, in the order in which BehaviorTree.CPP would.
func (s *session) mirror(tree *bt.Tree) {
	if s.mirrors[tree] != nil {
		return
	}
	s.treeIDs++
	m := &mirror{session: s, id: s.treeIDs, nodes: nodesOf(tree)}
	s.mirrors[tree] = m
	m.writeLayout(&s.enqueue(&call{request: mirrorRequest, tree: m, detached: true}).body, tree)
	for _, p := range m.nodes {
		p.mirror, p.created, p.call = m, false, nil
		p.create().detached = true
	}
}

func (s *session) drop(tree *bt.Tree) {
	s.enqueue(&call{request: dropRequest, tree: s.mirrors[tree], detached: true})
	delete(s.mirrors, tree)
}

func (m *mirror) distro() msgs.Distro { return m.session.host.Env.Node.Distro }

func (m *mirror) boardIndex(board *bt.Blackboard) int64 { return int64(slices.Index(m.boards, board)) }

// writeLayout gives the blackboards their remappings too, for the values that only plugins hold.
func (m *mirror) writeLayout(w *writer, tree *bt.Tree) {
	w.nested(func() {
		for _, subtree := range tree.Subtrees() {
			if board := subtree.Blackboard; !slices.Contains(m.boards, board) {
				m.boards = append(m.boards, board)
				m.writeBoard(w, subtree)
			}
		}
	})
	for i, board := range m.boards {
		for _, entry := range board.Entries() {
			m.entries = append(m.entries, mirrored{Entry: entry})
			w.number(int64(i)).text(entry.Key())
		}
	}
}

func (m *mirror) writeBoard(w *writer, subtree *bt.Subtree) {
	board := subtree.Blackboard
	if subtree.Node == nil {
		w.number(-1).flag(false).text("")
		return
	}
	parent := subtree.Node.Blackboard()
	w.number(m.boardIndex(parent)).flag(board.Forwards()).nested(func() {
		for _, port := range subtree.Node.Ports() {
			if port.Key != "" {
				w.text(port.Name).text(m.keyOn(parent, port.Key))
			}
		}
		for _, key := range m.session.host.Globals {
			if board.Entry(key).Blackboard() != board {
				w.text(key).text(key)
			}
		}
		// Version 3 knows nothing of @.
		for _, entry := range m.boards[0].Entries() {
			w.text("@" + entry.Key()).text(m.keyOn(parent, "@"+entry.Key()))
		}
	})
}

func (m *mirror) keyOn(board *bt.Blackboard, key string) string {
	if board == m.boards[0] {
		return strings.TrimPrefix(key, "@")
	}
	return key
}

func (m *mirror) writeChanges(w *writer) {
	for i := range m.entries {
		e := &m.entries[i]
		if e.sent == e.Version() {
			continue
		}
		e.sent = e.Version()
		value, _ := e.Value()
		if c := codecFor(value, m.distro()); c != nil {
			w.number(int64(i)).text(c.name).nested(func() { c.write(w, m.distro(), value) })
		} else {
			w.number(int64(i)).text("").text("")
		}
	}
}

// readChanges takes in what a plugin wrote. If the navigator has written the entry meanwhile, as
// for a new goal, its value stands: Nav2 would have written it after the tick.
func (m *mirror) readChanges(r *reader, origin bt.Origin, stale bool) (misfit error) {
	for r.more() {
		index, c, content := r.number(), codecNamed(r.text()), reader{bytes: r.blob()}
		var value any // stays nil for a type of the plugin's own, which leaves our entry unset
		if c != nil {
			value = c.read(&content, m.distro())
		}
		if r.failed || content.failed || uint64(index) >= uint64(len(m.entries)) {
			r.fail()
			break
		}
		e := &m.entries[index]
		if stale || e.sent != e.Version() {
			e.sent = neverSent
		} else if err := e.SetValue(value); err != nil {
			e.sent, misfit = neverSent, errors.Join(misfit, err)
		} else {
			e.SetOrigin(origin)
			e.sent = e.Version()
		}
	}
	return misfit
}
