package groot

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/vmihailenco/msgpack/v5"

	"btnav/bt"
)

const (
	// rootName stands for the main tree's blackboard in a reply about a subtree.
	rootName = "ROOT"
	// longestValue bounds the characters shown of one entry.
	longestValue = 1024
)

func blackboardNames(list []byte) []string {
	return slices.Compact(slices.Sorted(strings.SplitSeq(string(list), ";")))
}

// values is a blackboard's set entries, in types that MessagePack has.
type values map[string]any

func (v *view) blackboards(names []string) payload {
	if v.boards == nil {
		v.boards = map[string]*bt.Blackboard{}
		for _, subtree := range v.tree.Subtrees() {
			v.boards[cmp.Or(subtree.Path(), subtree.ID)] = subtree.Blackboard
		}
	}
	dump, root := map[string]values{}, v.tree.Blackboard()
	// Subtrees of format 3 can share one blackboard.
	copied := map[*bt.Blackboard]values{}
	add := func(name string, board *bt.Blackboard) {
		if _, ok := copied[board]; !ok {
			copied[board] = copyValues(board)
		}
		dump[name] = copied[board]
	}
	for _, name := range names {
		if board := v.boards[name]; board != nil {
			if add(name, board); board != root {
				add(rootName, root)
			}
		}
	}
	return func() []byte {
		if len(dump) == 0 {
			dump = nil // BehaviorTree.CPP sends nil in place of any empty map
		}
		data, _ := msgpack.Marshal(dump) // it holds only maps, strings, numbers and bools
		return data
	}
}

func copyValues(board *bt.Blackboard) values {
	var copied values
	for _, entry := range board.Entries() {
		if content, isSet := entry.Value(); isSet {
			if copied == nil {
				copied = values{}
			}
			copied[entry.Key()] = plainValue(entry, reflect.ValueOf(content))
		}
	}
	return copied
}

// plainValue gives a message its one-line text form: a path may have thousands of poses.
func plainValue(entry *bt.Entry, content reflect.Value) any {
	switch {
	case content.CanInt():
		return content.Int()
	case content.CanUint():
		return content.Uint()
	case content.CanFloat():
		return content.Float()
	case content.Kind() == reflect.Bool:
		return content.Bool()
	}
	text := strings.ToValidUTF8(fmt.Sprintf("%.*s", longestValue, entry.Text()), "?")
	if content.Kind() == reflect.String {
		return text
	}
	return map[string]string{"__type": entry.TypeName(), "value": text}
}
