package navigator

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"btnav/bt"
	"btnav/config"
	"btnav/internal/shield"
	"btnav/ros/params"
)

// TreeSource says where a tree comes from and how to read it.
type TreeSource struct {
	// Name is a file, or the id of a tree in one of the Directories. "" means Builtin.
	Name        string
	Builtin     string
	Directories []string
	// Globals are the keys that every subtree sees.
	Globals []string
	// Replace is as in bt.Options.
	Replace func(id, name string) bt.Behavior
	// Advice follows the names of unknown nodes.
	Advice string
	// Spare, if set, is for a built-in tree that does not load with the nodes that plugins have replaced.
	Spare *bt.Registry
}

func (nav *Navigator) treeSource(m *goalKind, name string) TreeSource {
	if m.name == missionAction && strings.HasSuffix(name, ".xml") {
		name = nav.besideParameter(missionTreeParameter, name)
	}
	return TreeSource{
		Name: name, Builtin: m.builtinTree, Directories: nav.params.searchDirectories.Get(),
		Globals: append(nav.params.globalKeys(), nav.userKeys.declared()...), Replace: nav.standIns, Advice: nav.plugins.advice(), Spare: nav.plugins.without,
	}
}

func (s TreeSource) String() string {
	if s.Name == "" {
		return "the built-in " + path.Base(s.Builtin)
	}
	return s.Name
}

// Load reads the tree. It touches nothing shared, so any goroutine may call it.
func (s TreeSource) Load(registry *bt.Registry) (tree *bt.Tree, err error) {
	err = shield.Run(func() (err error) {
		tree, err = s.load(registry)
		return err
	})
	if _, ok := errors.AsType[*bt.UnknownNodesError](err); ok && s.Advice != "" {
		err = fmt.Errorf("%w. %s (docs/custom-nodes.md)", err, s.Advice)
	}
	return tree, err
}

func (s TreeSource) load(registry *bt.Registry) (*bt.Tree, error) {
	options := bt.Options{FindPackage: params.FindPackage, Globals: s.Globals, Replace: s.Replace, Builtin: config.Files}
	if s.Name == "" {
		data, err := config.Files.ReadFile(s.Builtin)
		if err != nil {
			return nil, err
		}
		tree, misfit := bt.Load(registry, path.Base(s.Builtin), data, options)
		if misfit == nil || s.Spare == nil {
			return tree, misfit
		}
		if tree, err = bt.Load(s.Spare, path.Base(s.Builtin), data, options); err == nil {
			tree.Root().Warn("this built-in tree uses no plugin's node, since one does not fit it: %v", misfit)
		}
		return tree, err
	}
	for _, directory := range s.Directories {
		entries, _ := os.ReadDir(directory) // as in Nav2, a folder that is not there holds no trees
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".xml" {
				options.Library = append(options.Library, filepath.Join(directory, entry.Name()))
			}
		}
	}
	if s.isID() {
		return bt.LoadID(registry, "bt_search_directories", s.Name, options)
	}
	return bt.LoadFile(registry, s.Name, options)
}

// isID follows Lyrical's rule, but leaves a file its name: earlier distros take any for a tree.
func (s TreeSource) isID() bool {
	if strings.HasSuffix(s.Name, ".xml") || strings.Contains(s.Name, "/") {
		return false
	}
	info, err := os.Stat(s.Name)
	return err != nil || info.IsDir()
}
