package bt

import (
	"errors"
	"fmt"
	"strings"

	"btnav/bt/internal/literal"
	"btnav/bt/internal/script"
	"btnav/bt/internal/xmldoc"
)

var subtreeModel = &Model{ID: "SubTree", Kind: SubTree, Role: Role{Flow: FlowPassing}, Builtin: true}

// instanceName identifies a named subtree among its siblings, as their paths must differ.
type instanceName struct {
	scope *Subtree
	name  string
}

func (b *builder) subtree(n *Node, e *xmldoc.Element, id string, at place) *Error {
	n.model, n.behavior = subtreeModel, &remap{Success, Failure}
	n.subtree = &Subtree{ID: id, Node: n}
	if n.format == 3 {
		n.name = id
	}
	def := b.find(id, at.def.catalog)
	name := instanceName{at.scope, n.name}
	switch {
	case len(e.Children) > 0:
		return n.fault(checkChildren(subtreeModel, len(e.Children)))
	case def == nil:
		return n.fault(b.noSuchTree(id))
	case b.expanding[def]:
		return n.fault(fmt.Errorf("the tree %.80q contains itself", id))
	case n.name != id && b.named[name]:
		return n.fault(errors.New("another subtree here has the same name"))
	}
	b.named[name] = true
	model := def.catalog.models[id]
	if model != nil {
		walk(model, func(port *xmldoc.Element) {
			b.ports++
			b.countText(port)
		})
	}
	if err := n.openScope(e, model); err != nil {
		return n.fault(err)
	}
	b.ports += len(n.ports)
	fault := b.instantiate(def, n.subtree)
	n.children = []*Node{n.subtree.Root}
	return fault
}

// openScope gives a subtree its blackboard, with the remappings that its element and model ask for.
func (n *Node) openScope(e, model *xmldoc.Element) error {
	board := n.board.child(forwardNone)
	n.subtree.Blackboard = board
	bareNames := n.format == 3 && e.Tag != "SubTreePlus"
	var remaps []Port
	for _, attr := range e.Attrs {
		name := attr.FullKey()
		if special, err := n.readSpecial(name, attr.Value); err != nil {
			return err
		} else if special {
			continue
		}
		switch {
		case name == "_autoremap" || name == "__autoremap" || name == "__shared_blackboard":
			on, err := literal.Bool(attr.Value)
			if err != nil && attr.Value != "" {
				return fmt.Errorf("%s: %w", name, err)
			}
			if name == "__shared_blackboard" && on {
				n.subtree.Blackboard = n.board
			} else if name == "__autoremap" && on {
				board.forward = forwardAll
			} else if on {
				board.forward = forwardPublic
			}
			bareNames = bareNames && name == "__shared_blackboard"
		case name[0] == '_' && n.format == 4:
			n.ignore(name)
		default:
			remaps = append(remaps, Port{PortModel: &PortModel{Name: name, Direction: InputOutput}, Attr: name, Raw: attr.Value})
		}
	}
	if n.subtree.Blackboard != board {
		return nil
	}
	n.ports = remaps
	if model != nil && n.format == 4 && board.forward == forwardNone {
		if err := n.applyModel(model); err != nil {
			return err
		}
	}
	for i := range n.ports {
		n.remapPort(&n.ports[i], bareNames, e.Tag == "SubTree" && n.format == 4)
	}
	return nil
}

// applyModel declares the subtree's ports as its TreeNodesModel entry does.
func (n *Node) applyModel(model *xmldoc.Element) error {
	written := make(map[string]*PortModel, len(n.ports))
	for _, port := range n.ports {
		written[port.Name] = port.PortModel
	}
	for _, e := range model.Children {
		direction, isPort := map[string]Direction{"input_port": Input, "output_port": Output, "inout_port": InputOutput}[e.Tag]
		name := e.Attr("name")
		if !isPort || name == "" || strings.HasPrefix(name, "_") {
			continue
		}
		declared := PortModel{Name: name, Direction: direction, Type: e.Attr("type")}
		declared.Default, declared.HasDefault = e.Lookup("default")
		if port := written[name]; port != nil {
			*port = declared
		} else if declared.HasDefault {
			n.ports = append(n.ports, Port{PortModel: &declared})
		} else {
			return fmt.Errorf("the port %.80q is required: TreeNodesModel gives it no default", name)
		}
	}
	return nil
}

// remapPort makes a key of the subtree mean one of the parent's entries, or gives it a constant.
func (n *Node) remapPort(p *Port, bareNames, guessNumbers bool) {
	text := p.Raw
	if text == "" {
		text = p.Default
	}
	key, isKey := keyOf(text, p.Name)
	if !isKey && bareNames {
		key, isKey = text, text != ""
	}
	board := n.subtree.Blackboard
	if isKey {
		p.Key, p.Entry = key, n.board.Entry(key)
		board.entries[p.Name] = p.Entry
		return
	}
	if p.Literal = text; text == "" {
		return // Groot writes the ports that were left blank
	}
	constant := board.local(p.Name)
	if constant.loose = script.Text(text); guessNumbers {
		constant.loose = script.Guess(text)
	}
	constant.written()
}
