package bt

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"btnav/bt/internal/xmldoc"
	"btnav/internal/suggest"
)

// Limits on a tree with its subtrees expanded.
const (
	MaxNodes          = 1<<16 - 1 // UIDs have 16 bits
	MaxDepth          = 1024
	maxPorts          = 200_000
	maxAttributeBytes = 4 << 20
)

// builder turns the elements of a catalog into nodes.
type builder struct {
	reg          *Registry
	opts         *Options
	catalog      *catalog
	library      []*catalog
	builtin      *catalog
	libraryFault *Error
	tree         *Tree

	checked   map[*definition]bool
	expanding map[*definition]bool
	standIns  map[*xmldoc.Element]Behavior // made while looking for unknown nodes, and not yet used
	named     map[instanceName]bool
	spare     []Node

	depth, ports, attributeBytes int
}

// place is where a node is being built.
type place struct {
	def    *definition
	scope  *Subtree
	parent *Node
}

func build(reg *Registry, c *catalog, top *document) (*Tree, *Error) {
	b := &builder{
		reg: reg, opts: c.opts, catalog: c,
		tree:    &Tree{current: noNode, registry: reg, files: c.files, texts: c.texts},
		checked: map[*definition]bool{}, expanding: map[*definition]bool{},
		standIns: map[*xmldoc.Element]Behavior{}, named: map[instanceName]bool{},
	}
	if fault := b.checkKnown(c.all...); fault != nil {
		return nil, fault
	}
	main, fault := b.mainTree(top)
	if fault != nil {
		return nil, fault
	}
	if fault := b.instantiate(main, &Subtree{ID: main.id, Blackboard: newBlackboard(b.tree, c.opts.Globals)}); fault != nil {
		return nil, fault
	}
	return b.tree, nil
}

func (b *builder) instantiate(def *definition, instance *Subtree) (fault *Error) {
	if !b.checked[def] {
		if fault := b.checkKnown(def); fault != nil {
			return fault
		}
		for i, file := range def.catalog.files {
			if !slices.Contains(b.tree.files, file) {
				b.tree.files, b.tree.texts = append(b.tree.files, file), append(b.tree.texts, def.catalog.texts[i])
			}
		}
	}
	b.tree.subtrees = append(b.tree.subtrees, instance)
	b.expanding[def] = true
	instance.Root, fault = b.node(def.element.Children[0], place{def, instance, instance.Node})
	b.expanding[def] = false
	return fault
}

// identify returns the ID that an element names, and whether it does so as in <Action ID="Spin">.
func identify(e *xmldoc.Element) (id string, explicit bool) {
	if isSubtreeTag(e.Tag) || slices.Contains(kindNames, e.Tag) {
		return e.Attr("ID"), true
	}
	return e.Tag, false
}

func isSubtreeTag(tag string) bool { return tag == "SubTree" || tag == "SubTreePlus" }

// isSubtree also accepts format 3's use of a tree's ID as if it were a node's.
func (b *builder) isSubtree(e *xmldoc.Element, id string, def *definition) bool {
	return isSubtreeTag(e.Tag) || def.doc.format == 3 && b.reg.models[id] == nil && def.catalog.trees[id] != nil
}

func (b *builder) standIn(e *xmldoc.Element, id string) Behavior {
	if b.opts.Replace == nil {
		return nil
	}
	if made := b.standIns[e]; made != nil {
		delete(b.standIns, e)
		return made
	}
	return b.opts.Replace(id, cmp.Or(e.Attr("name"), id))
}

// checkKnown reports all the unknown nodes of some trees at once.
func (b *builder) checkKnown(defs ...*definition) *Error {
	var unknown []UnknownNode
	listed := map[string]bool{}
	for _, def := range defs {
		b.checked[def] = true
		walk(def.element.Children[0], func(e *xmldoc.Element) {
			id, _ := identify(e)
			if b.reg.models[id] != nil || id == "" || listed[id] || b.reg.refused[id] != "" || b.isSubtree(e, id, def) {
				return
			}
			if b.standIns[e] = b.standIn(e, id); b.standIns[e] == nil {
				listed[id] = true
				unknown = append(unknown, UnknownNode{ID: id, File: def.doc.file, Line: e.Line})
			}
		})
	}
	if unknown == nil {
		return nil
	}
	known := b.reg.ids()
	for i := range min(len(unknown), mostUnknownShown) {
		unknown[i].Nearest, _ = suggest.Nearest(unknown[i].ID, known)
	}
	cause := &UnknownNodesError{unknown}
	return &Error{File: unknown[0].File, Line: unknown[0].Line, Msg: cause.Error(), Err: cause}
}

// newNode takes nodes from blocks, so that those ticked together lie together.
func (b *builder) newNode(e *xmldoc.Element, id string, at place) *Node {
	if len(b.spare) == 0 {
		b.spare = make([]Node, min(256, 16+len(b.tree.nodes)))
	}
	n := &b.spare[0]
	b.spare = b.spare[1:]
	n.tree, n.index, n.parent, n.scope, n.board = b.tree, int32(len(b.tree.nodes)), at.parent, at.scope, at.scope.Blackboard
	n.name, n.file, n.line, n.format = cmp.Or(e.Attr("name"), id), at.def.doc.file, int32(e.Line), uint8(at.def.doc.format)
	b.tree.nodes = append(b.tree.nodes, n)
	return n
}

func (b *builder) countText(e *xmldoc.Element) {
	for i := range e.Attrs {
		b.attributeBytes += len(e.Attrs[i].Key) + len(e.Attrs[i].Value)
	}
}

func (b *builder) checkLimits(e *xmldoc.Element, doc *document) *Error {
	b.countText(e)
	const expanded = "with its subtrees expanded, the tree "
	switch {
	case len(b.tree.nodes) >= MaxNodes:
		return doc.fault(e, expanded+"has more nodes than the limit of %d", MaxNodes)
	case b.depth >= MaxDepth:
		return doc.fault(e, expanded+"is deeper than the limit of %d", MaxDepth)
	case b.ports > maxPorts:
		return doc.fault(e, expanded+"has more ports than the limit of %d", maxPorts)
	case b.attributeBytes > maxAttributeBytes:
		return doc.fault(e, expanded+"has more attribute text than the limit of %d MiB", maxAttributeBytes>>20)
	}
	return nil
}

func (b *builder) node(e *xmldoc.Element, at place) (*Node, *Error) {
	if fault := b.checkLimits(e, at.def.doc); fault != nil {
		return nil, fault
	}
	id, explicit := identify(e)
	if id == "" {
		return nil, at.def.doc.fault(e, "<%s> needs an ID attribute", e.Tag)
	}
	if _, hasID := e.Lookup("ID"); hasID && !explicit {
		return nil, at.def.doc.fault(e, "<%s> takes no ID attribute; to label it, use name", e.Tag)
	}
	n := b.newNode(e, id, at)
	at.parent = n
	b.depth++
	var fault *Error
	if standIn := b.standIn(e, id); standIn != nil {
		n.model, n.behavior = b.standInModel(e, id, standIn), standIn
		fault = b.fill(n, e, at)
	} else if b.isSubtree(e, id, at.def) {
		fault = b.subtree(n, e, id, at)
	} else if reason := b.reg.refused[id]; reason != "" || b.reg.models[id] == nil {
		fault = at.def.doc.fault(e, "%s: %s", id, cmp.Or(reason, "unknown node"))
	} else {
		n.model = b.reg.models[id]
		n.behavior = n.model.create()
		fault = b.fill(n, e, at)
	}
	if fault != nil {
		return nil, fault
	}
	b.depth--
	n.end = int32(len(b.tree.nodes))
	n.choosePath()
	return n, nil
}

// standInModel keeps the kind and the ports of the node that is replaced, where those are known.
func (b *builder) standInModel(e *xmldoc.Element, id string, standIn Behavior) *Model {
	spec := Spec{ID: id, Kind: []Kind{Action, Decorator, Control}[min(len(e.Children), 2)], AnyPort: true}
	original := b.reg.models[id]
	if original != nil {
		spec.Kind = original.Kind
	}
	model := newModel(spec, reflect.TypeOf(standIn))
	model.standIn = true
	if original != nil {
		for _, port := range original.Ports {
			if port.field, port.Required = nil, false; model.portIndex(port.Name) < 0 {
				model.Ports = append(model.Ports, port)
			}
		}
	}
	return model
}

// fill gives a node its ports and children, and initialises it.
func (b *builder) fill(n *Node, e *xmldoc.Element, at place) *Error {
	if err := checkChildren(n.model, len(e.Children)); err != nil {
		return n.fault(err)
	}
	if err := n.readAttributes(e); err != nil {
		return n.fault(err)
	}
	if err := n.bindPorts(); err != nil {
		return n.fault(err)
	}
	b.ports += len(n.ports)
	n.children = make([]*Node, len(e.Children))
	for i, child := range e.Children {
		var fault *Error
		if n.children[i], fault = b.node(child, at); fault != nil {
			return fault
		}
	}
	if initializer, ok := n.behavior.(Initializer); ok {
		b.tree.shield(n, func(n *Node) {
			if err := initializer.Init(n); err != nil {
				b.tree.fail(n.fault(err))
			}
		})
	}
	return b.tree.err
}

func checkChildren(m *Model, count int) error {
	least, most := m.MinChildren, m.MaxChildren
	switch {
	case count >= least && (most < 0 || count <= most):
		return nil
	case most == 0:
		return fmt.Errorf("takes no children, but has %d", count)
	case most == 1:
		return fmt.Errorf("needs exactly 1 child, but has %d", count)
	case most == least:
		return fmt.Errorf("needs exactly %d children, but has %d", least, count)
	case most > 0:
		return fmt.Errorf("needs %d to %d children, but has %d", least, most, count)
	}
	return fmt.Errorf("needs %d or more children, but has %d", least, count)
}

// readSpecial takes the attributes that are no ports, and reports whether this is one.
func (n *Node) readSpecial(name, value string) (bool, error) {
	if name == "name" || name == "ID" || name == "_description" {
		return true, nil
	}
	if !strings.HasPrefix(name, "_") {
		return false, nil
	}
	which := slices.Index(conditionNames, name)
	if which < 0 {
		return false, nil
	}
	if n.conditions == nil {
		n.conditions = new(conditions)
	}
	var err error
	n.conditions[which], err = n.compile(name, value)
	return true, err
}

// ignore passes over an attribute that cannot be a port, unless it looks like a misspelt condition.
func (n *Node) ignore(name string) {
	if hint := suggest.Hint(name, conditionNames); hint != "" {
		n.Warn("the attribute %q is ignored%s", name, hint)
	}
}

func (n *Node) readAttributes(e *xmldoc.Element) error {
	model := n.model
	n.ports = make([]Port, len(model.Ports))
	for i := range n.ports {
		n.ports[i].PortModel = &model.Ports[i]
	}
	for i := range e.Attrs {
		name, value := e.Attrs[i].FullKey(), e.Attrs[i].Value
		if special, err := n.readSpecial(name, value); err != nil {
			return err
		} else if special {
			continue
		}
		switch index := model.portIndex(name); {
		case index >= 0:
			port := &n.ports[index]
			if port.Given() && value != "" && value != port.Raw {
				return fmt.Errorf("%q and %q are two names of one port; keep one", port.Attr, name)
			} else if !port.Given() {
				port.Attr, port.Raw = name, value
			}
		case (name[0] == '_' || e.Attrs[i].Space != "") && (n.format == 4 || model.AnyPort):
			n.ignore(name)
		case model.AnyPort:
			n.ports = append(n.ports, Port{PortModel: &PortModel{Name: name}, Attr: name, Raw: value})
		default:
			return unknownPort(model, name)
		}
	}
	return nil
}

func unknownPort(model *Model, name string) error {
	var names []string
	for _, port := range model.Ports {
		names = append(names, port.Name)
	}
	hint := suggest.Hint(name, slices.Concat(names, conditionNames, []string{"name"}))
	if hint == "" && names != nil {
		hint = "; its ports are " + strings.Join(names, ", ")
	}
	return fmt.Errorf("unknown port %.80q%s", name, hint)
}

func (n *Node) bindPorts() error {
	for i := range n.ports {
		p := &n.ports[i]
		p.resolve(n, cmp.Or(p.Raw, p.Default))
		if p.Required && !p.Given() {
			return fmt.Errorf("the port %q is required", p.Name)
		}
		if p.field == nil {
			continue
		}
		field := reflect.ValueOf(n.behavior).Elem().FieldByIndex(p.field).Addr().Interface().(Field)
		if err := field.bind(n, p); err != nil {
			return fmt.Errorf("port %q: %w", cmp.Or(p.Attr, p.Name), err)
		}
	}
	return nil
}
