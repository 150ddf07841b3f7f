package bt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"btnav/bt/internal/xmldoc"
	"btnav/internal/suggest"
	"btnav/internal/userfile"
)

// Limits on the files of one load.
const (
	MaxFileSize = 4 << 20 // of a file, and of a file together with its includes
	MaxFiles    = 256
)

// Options adjusts a load. The zero value is ready to use.
type Options struct {
	// Main is the ID of the tree to run, in place of the file's own choice.
	Main string
	// Format is assumed for a file without BTCPP_format. Zero means 3.
	Format int
	// FindPackage returns a package's share directory, for <include ros_pkg>.
	FindPackage func(pkg string) (dir string, err error)
	// Library lists more files whose trees may be used by ID. They are read only if an ID is missing.
	Library []string
	// Builtin holds .xml files whose trees may be used by ID if no other file has that ID.
	Builtin fs.FS
	// Globals are keys that mean the main tree's entry in every subtree that does not remap them.
	Globals []string
	// Replace may return a stand-in for any node, registered or not, or nil to leave the node alone.
	// A stand-in accepts any attribute.
	Replace func(id, name string) Behavior
}

// ErrUnreadable is a cause of LoadFile's error if it could not read the file itself.
var ErrUnreadable = errors.New("the file cannot be read")

// LoadFile loads the tree in a file. An error is an *Error.
func LoadFile(reg *Registry, path string, opts Options) (*Tree, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, &Error{File: path, Msg: err.Error(), Err: errors.Join(ErrUnreadable, err)}
	}
	return Load(reg, path, data, opts)
}

// Load loads the tree in data. name stands for its file, in messages and for relative includes.
func Load(reg *Registry, name string, data []byte, opts Options) (*Tree, error) {
	c := newCatalog(&opts)
	top, fault := c.add(name, data, cmp.Or(opts.Format, 3))
	if fault != nil {
		return nil, fault
	}
	tree, fault := build(reg, c, top)
	if fault != nil {
		return nil, fault
	}
	return tree, nil
}

// LoadID loads the tree of the given ID from opts.Library. name stands for the library in messages.
func LoadID(reg *Registry, name, id string, opts Options) (*Tree, error) {
	opts.Main = id
	tree, fault := build(reg, newCatalog(&opts), &document{file: name, root: &xmldoc.Element{}})
	if fault != nil {
		return nil, fault
	}
	return tree, nil
}

// readFile returns an error that does not repeat the path.
func readFile(path string) ([]byte, error) {
	data, err := userfile.Read(path, MaxFileSize)
	return data, cmp.Or(errors.Unwrap(err), err)
}

type document struct {
	file   string
	format int
	root   *xmldoc.Element
	trees  []*definition
}

func (d *document) fault(at *xmldoc.Element, format string, args ...any) *Error {
	return &Error{File: d.file, Line: at.Line, Msg: fmt.Sprintf(format, args...)}
}

// definition is a <BehaviorTree> element.
type definition struct {
	id      string
	doc     *document
	element *xmldoc.Element
	catalog *catalog
}

// catalog is a file with all that it includes.
type catalog struct {
	opts   *Options
	files  []string
	texts  [][]byte // of the files
	size   int
	open   map[string]bool // by resolved path: true while being read, false once read
	all    []*definition
	trees  map[string]*definition
	models map[string]*xmldoc.Element // <SubTree> entries of TreeNodesModel
}

func newCatalog(opts *Options) *catalog {
	return &catalog{
		opts: opts, open: map[string]bool{}, trees: map[string]*definition{}, models: map[string]*xmldoc.Element{},
	}
}

func identity(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	absolute, _ := filepath.Abs(path)
	return absolute
}

func (c *catalog) add(file string, data []byte, format int) (*document, *Error) {
	if c.size += len(data); c.size > MaxFileSize {
		return nil, &Error{File: file, Msg: fmt.Sprintf("the tree's files are larger than the limit of %d MiB", MaxFileSize>>20)}
	}
	root, bad := xmldoc.Parse(data)
	if bad != nil {
		return nil, &Error{File: file, Line: bad.Line, Msg: bad.Msg}
	}
	if declared := strings.TrimSpace(root.Attr("BTCPP_format")); strings.HasPrefix(declared, "3") {
		format = 3
	} else if declared != "" {
		format = 4
	}
	doc := &document{file: file, format: format, root: root}
	c.files, c.texts = append(c.files, file), append(c.texts, data)
	for _, step := range []struct {
		tag  string
		read func(*document, *xmldoc.Element) *Error
	}{{"include", c.include}, {"TreeNodesModel", c.addModels}, {"BehaviorTree", c.addTree}} {
		for _, e := range root.Children {
			if e.Tag != step.tag {
				continue
			}
			if fault := step.read(doc, e); fault != nil {
				return nil, fault
			}
		}
	}
	return doc, nil
}

func (c *catalog) include(doc *document, e *xmldoc.Element) *Error {
	path, err := c.includePath(doc, e)
	if err != nil {
		return doc.fault(e, "include: %v", err)
	}
	if len(c.open) == 0 {
		c.open[identity(doc.file)] = true
	}
	id := identity(path)
	if reading, seen := c.open[id]; reading {
		return doc.fault(e, "include: %s includes itself, directly or through other files", path)
	} else if seen {
		return nil
	}
	if len(c.files) >= MaxFiles {
		return doc.fault(e, "include: more files than the limit of %d", MaxFiles)
	}
	data, err := readFile(path)
	if err != nil {
		return doc.fault(e, "include: %s: %v", path, err)
	}
	c.open[id] = true
	_, fault := c.add(path, data, doc.format)
	c.open[id] = false
	return fault
}

func (c *catalog) includePath(doc *document, e *xmldoc.Element) (string, error) {
	path, pkg := e.Attr("path"), e.Attr("ros_pkg")
	switch {
	case path == "":
		return "", errors.New("the path attribute is missing")
	case filepath.IsAbs(path):
		return path, nil
	case pkg == "":
		return filepath.Join(filepath.Dir(doc.file), path), nil
	case c.opts.FindPackage == nil:
		return "", fmt.Errorf("package %q: no ROS packages are known", pkg)
	}
	dir, err := c.opts.FindPackage(pkg)
	if err != nil {
		return "", fmt.Errorf("package %q: %w", pkg, err)
	}
	return filepath.Join(dir, path), nil
}

func (c *catalog) addModels(_ *document, models *xmldoc.Element) *Error {
	for _, e := range models.Children {
		if e.Tag == "SubTree" {
			c.models[e.Attr("ID")] = e
		}
	}
	return nil
}

func (c *catalog) addTree(doc *document, e *xmldoc.Element) *Error {
	if len(e.Children) != 1 {
		return doc.fault(e, "<BehaviorTree> needs exactly one child, but has %d", len(e.Children))
	}
	def := &definition{id: e.Attr("ID"), doc: doc, element: e, catalog: c}
	if len(doc.trees) > 0 && (def.id == "" || doc.trees[0].id == "") {
		return doc.fault(e, "each <BehaviorTree> needs an ID when a file has several")
	}
	doc.trees = append(doc.trees, def)
	c.all = append(c.all, def)
	c.trees[def.id] = def
	return nil
}

func (c *catalog) ids() []string { return slices.Sorted(maps.Keys(c.trees)) }

// mainTree returns the tree to run: the one that is named, or the only one that no other uses.
func (b *builder) mainTree(top *document) (*definition, *Error) {
	if id := cmp.Or(b.opts.Main, top.root.Attr("main_tree_to_execute")); id != "" {
		if def := b.find(id, b.catalog); def != nil {
			return def, nil
		}
		return nil, top.fault(top.root, "%v", b.noSuchTree(id))
	}
	used := map[string]bool{}
	candidates := top.trees
	if len(candidates) == 0 {
		candidates = b.catalog.all
	}
	if len(candidates) == 0 {
		return nil, top.fault(top.root, "the file has no <BehaviorTree>")
	}
	if len(candidates) > 1 {
		for _, def := range b.catalog.all {
			walk(def.element.Children[0], func(e *xmldoc.Element) {
				if isSubtreeTag(e.Tag) {
					used[e.Attr("ID")] = true
				}
			})
		}
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(def *definition) bool {
		return used[def.id] || b.catalog.trees[def.id] != def
	})
	if len(candidates) != 1 {
		return nil, top.fault(top.root, "the file has several trees; name the one to run with main_tree_to_execute on <root>")
	}
	return candidates[0], nil
}

func walk(e *xmldoc.Element, visit func(*xmldoc.Element)) {
	visit(e)
	for _, child := range e.Children {
		walk(child, visit)
	}
}

// find returns the tree that an ID means to a tree from the given catalog, or nil.
func (b *builder) find(id string, from *catalog) *definition {
	if def := cmp.Or(b.catalog.trees[id], from.trees[id]); def != nil {
		return def
	}
	for i, path := range b.opts.Library {
		if i == len(b.library) {
			b.library = append(b.library, b.readLibrary(path))
		}
		if def := b.library[i].trees[id]; def != nil {
			return def
		}
	}
	if b.builtin == nil && b.opts.Builtin != nil {
		b.builtin = b.readBuiltin()
		b.library = append(b.library, b.builtin)
	}
	if b.builtin == nil {
		return nil
	}
	return b.builtin.trees[id]
}

func (b *builder) readBuiltin() *catalog {
	c := newCatalog(b.opts)
	_ = fs.WalkDir(b.opts.Builtin, ".", func(path string, _ fs.DirEntry, _ error) error { // the function returns no error
		if data, err := fs.ReadFile(b.opts.Builtin, path); err == nil && strings.HasSuffix(path, ".xml") {
			_, fault := c.add(filepath.Base(path), data, 4)
			b.libraryFault = cmp.Or(b.libraryFault, fault)
		}
		return nil
	})
	c.files, c.texts = nil, nil // they cannot be edited
	return c
}

// noSuchTree is the error for an ID that find has not found.
func (b *builder) noSuchTree(id string) error {
	ids := b.catalog.ids()
	for _, c := range b.library {
		ids = append(ids, c.ids()...)
	}
	hint := suggest.Hint(id, ids)
	if hint == "" && b.libraryFault != nil {
		hint = "; it may be in a file that does not load: " + b.libraryFault.Error()
	}
	return fmt.Errorf("there is no tree with the ID %.80q%s", id, hint)
}

// readLibrary gives a faulty file an empty catalog: it may have nothing to do with this tree.
func (b *builder) readLibrary(path string) *catalog {
	c := newCatalog(b.opts)
	data, err := readFile(path)
	var fault *Error
	if err != nil {
		fault = &Error{File: path, Msg: err.Error(), Err: err}
	} else {
		_, fault = c.add(path, data, cmp.Or(b.opts.Format, 3))
	}
	if fault != nil {
		b.tree.warnings = append(b.tree.warnings, fault)
		b.libraryFault = cmp.Or(b.libraryFault, fault)
		return newCatalog(b.opts)
	}
	return c
}
