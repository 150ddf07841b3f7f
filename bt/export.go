package bt

import (
	"bytes"
	"strconv"

	"github.com/beevik/etree"
)

// XML returns the tree as Groot2 and .btlog files want it: one <BehaviorTree> for each subtree
// instance, every node with its _uid, and a model of every registered node.
func (t *Tree) XML() []byte { return t.xml(t.registry.Models()) }

// CompactXML is XML with a model of only the nodes that the tree uses.
func (t *Tree) CompactXML() []byte { return t.xml(nil) }

// Texts returns what each of the Files held when it was loaded.
func (t *Tree) Texts() [][]byte { return t.texts }

func (t *Tree) xml(models []Model) []byte {
	doc, root := newDocument()
	for _, subtree := range t.subtrees {
		e := root.CreateElement("BehaviorTree")
		e.CreateAttr("ID", subtree.ID)
		e.CreateAttr("_fullpath", subtree.Path())
		writeNode(e, subtree.Root)
	}
	listed := map[string]bool{}
	for _, model := range models {
		listed[model.ID] = true
	}
	for _, n := range t.nodes {
		if id := n.ID(); n.subtree == nil && !listed[id] {
			listed[id] = true
			models = append(models, *n.model)
		}
	}
	writeModels(root, append(models, *subtreeModel))
	return render(doc)
}

// ModelsXML returns a <TreeNodesModel> document, the palette that Groot2 imports.
func ModelsXML(models []Model) []byte {
	doc, root := newDocument()
	writeModels(root, models)
	return render(doc)
}

func newDocument() (*etree.Document, *etree.Element) {
	doc := etree.NewDocument()
	root := doc.CreateElement("root")
	root.CreateAttr("BTCPP_format", "4")
	return doc, root
}

func render(doc *etree.Document) []byte {
	var out bytes.Buffer
	doc.Indent(2)
	_, _ = doc.WriteTo(&out) // a Buffer never fails
	return out.Bytes()
}

func writeNode(parent *etree.Element, n *Node) {
	e := parent.CreateElement(n.ID())
	if n.subtree != nil {
		e.CreateAttr("ID", n.subtree.ID)
		e.CreateAttr("_fullpath", n.Path())
	} else {
		e.CreateAttr("name", n.name)
	}
	e.CreateAttr("_uid", strconv.Itoa(int(n.UID())))
	for _, port := range n.ports {
		// Appending skips CreateAttr's search for a duplicate; the loader has refused those.
		if port.Given() {
			e.Attr = append(e.Attr, etree.Attr{Key: port.Name, Value: port.Raw})
		} else if port.Default != "" {
			e.Attr = append(e.Attr, etree.Attr{Key: port.Name, Value: port.Default})
		}
	}
	if n.conditions != nil {
		for which, program := range n.conditions {
			if program != nil {
				e.CreateAttr(conditionNames[which], program.Source)
			}
		}
	}
	if n.subtree == nil {
		for _, child := range n.children {
			writeNode(e, child)
		}
	}
}

func writeModels(root *etree.Element, models []Model) {
	list := root.CreateElement("TreeNodesModel")
	for _, model := range models {
		e := list.CreateElement(model.Kind.String())
		e.CreateAttr("ID", model.ID)
		for _, port := range model.Ports {
			p := e.CreateElement(port.Direction.String() + "_port")
			p.CreateAttr("name", port.Name)
			if port.Type != "" {
				p.CreateAttr("type", port.Type)
			}
			if port.Default != "" {
				p.CreateAttr("default", port.Default)
			}
			p.SetText(port.Help)
		}
	}
}
