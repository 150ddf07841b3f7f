package navigator

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"btnav/bt"
	"btnav/internal/lint"
	"btnav/internal/shield"
)

// cachedTrees is how many trees each action keeps loaded.
const cachedTrees = 8

// loadedTree is a tree that is ready to run.
type loadedTree struct {
	*bt.Tree
	name  string // as a goal or parameter gave it; "" is the built-in tree
	title string
	files fileStamps
	keys  keys
}

func (m *goalKind) cached(name string) *loadedTree {
	if i := slices.IndexFunc(m.trees, func(t *loadedTree) bool { return t.name == name }); i >= 0 {
		return m.trees[i]
	}
	return nil
}

func (m *goalKind) remember(tree *loadedTree) {
	m.trees = append(slices.DeleteFunc(m.trees, func(t *loadedTree) bool { return t.name == tree.name }), tree)
	if len(m.trees) > cachedTrees {
		// The default tree stays, as the last good version of a file that may have been broken since.
		oldest := slices.IndexFunc(m.trees, func(t *loadedTree) bool { return t.name != m.defaultTree.Get() })
		m.trees = slices.Delete(m.trees, oldest, oldest+1)
	}
}

// load reads a tree off the node's goroutine. If an edit has broken a tree that was loaded before,
// that is reported and the last good version stays in use.
func (nav *Navigator) load(m *goalKind, name string, done func(*loadedTree, error)) {
	source, registry := nav.treeSource(m, name), nav.registry
	tree, previous := &loadedTree{name: name, title: source.String()}, m.cached(name)
	var watched []string
	if previous != nil {
		watched = previous.files.paths()
	}
	var err error
	var warnings []*bt.Error
	finish := func() {
		nav.logPanic(err)
		switch {
		case !slices.Contains(nav.kinds, m):
			done(nil, errors.New("the navigator was cleaned up"))
		case err == nil:
			if previous != nil && previous.files.changed() {
				nav.node.Log.Info("Reloaded " + tree.title)
			}
			for _, warning := range warnings {
				nav.node.Log.Warn(warning.Error())
			}
			m.remember(tree)
			nav.tellPlugins(tree)
			nav.emit(Event{Kind: TreeLoaded, Action: m.name, Tree: tree.Tree})
			done(tree, nil)
		case previous != nil:
			nav.node.Log.Error(fmt.Sprintf("%v; the last good version of the tree stays in use", err))
			nav.emit(Event{Kind: TreeEditRejected, Action: m.name, Err: err})
			done(previous, nil)
		default:
			done(nil, err)
		}
	}
	nav.node.Background(func() {
		// Stamps taken before reading cannot miss an edit made meanwhile.
		tree.files = tree.files.with(watched)
		if tree.Tree, err = source.Load(registry); err == nil && name != "" {
			tree.files = tree.files.with(tree.Files())
		}
	}, func() {
		if err == nil && slices.Contains(nav.kinds, m) {
			if err = shield.Run(func() error { return nav.prepare(m, tree) }); err == nil {
				// Only now do generic nodes know their types, and whether they move the robot.
				setting := nav.lintSetting(m)
				nav.node.Background(func() { warnings = lint.Check(tree.Tree, setting) }, finish)
				return
			}
		}
		finish()
	})
}

func (nav *Navigator) prepare(m *goalKind, tree *loadedTree) error {
	if err := nav.host.Attach(tree.Tree); err != nil {
		return err
	}
	if err := nav.checkSelfCalls(m, tree.Tree); err != nil {
		return err
	}
	if err := nav.bindKeys(m, tree); err != nil {
		return fmt.Errorf("%s: %w", tree.title, err)
	}
	tree.Observe(func(n *bt.Node, from, to bt.Status) {
		if nav.treeLog.wanted {
			nav.treeLog.record(n, from, to)
		}
	})
	return nil
}

// fileStamps tell whether the files of a tree have been edited.
type fileStamps []fileStamp

type fileStamp struct {
	path string
	info os.FileInfo // nil if it is missing
}

func (s fileStamps) with(paths []string) fileStamps {
	for _, path := range paths {
		if !slices.ContainsFunc(s, func(stamp fileStamp) bool { return stamp.path == path }) {
			info, _ := os.Stat(path)
			s = append(s, fileStamp{path: path, info: info})
		}
	}
	return s
}

func (s fileStamps) paths() []string {
	paths := make([]string, len(s))
	for i, stamp := range s {
		paths[i] = stamp.path
	}
	return paths
}

func (s fileStamps) changed() bool {
	return slices.ContainsFunc(s, func(stamp fileStamp) bool {
		now, _ := os.Stat(stamp.path)
		then := stamp.info
		if now == nil || then == nil {
			return now != then
		}
		return !os.SameFile(now, then) || now.Size() != then.Size() || !now.ModTime().Equal(then.ModTime())
	})
}
