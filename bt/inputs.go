package bt

import "reflect"

// InputVersion changes whenever an entry behind one of the node's input ports does.
func (n *Node) InputVersion() (sum uint64) {
	for i := range n.ports {
		if p := &n.ports[i]; p.Entry != nil && p.Direction != Output {
			sum += p.Entry.version
		}
	}
	return sum
}

// EntriesOf returns the entries of type T on all of a tree's blackboards.
func EntriesOf[T any](t *Tree) []*Entry {
	var entries []*Entry
	seen := map[*Blackboard]bool{}
	for _, subtree := range t.subtrees {
		if seen[subtree.Blackboard] {
			continue
		}
		seen[subtree.Blackboard] = true
		for _, entry := range subtree.Blackboard.Entries() {
			if entry.value.IsValid() && entry.value.Type() == reflect.TypeFor[T]() {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}
