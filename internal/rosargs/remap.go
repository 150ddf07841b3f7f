package rosargs

import (
	"fmt"
	"strings"

	"btnav/ros"
)

// The names that remap the node itself.
const (
	nodeName      = "__node"
	nodeNameAlias = "__name"
	nodeNamespace = "__ns"
)

// rule is `[node:][scheme://]from:=to`.
type rule struct {
	node string // empty for every node
	ros.Remap
}

var schemes = map[string]ros.NameKind{"rostopic://": ros.TopicName, "rosservice://": ros.ServiceName}

func (p *parser) addRule(text string) error {
	var r rule
	r.From, r.To, _ = strings.Cut(text, ":=")
	if node, rest, ok := strings.Cut(r.From, ":"); ok && node != "" && schemes[node+"://"] == ros.AnyName {
		r.node, r.From = node, rest
	}
	for scheme, kind := range schemes {
		if name, ok := strings.CutPrefix(r.From, scheme); ok && !strings.Contains(name, ":") {
			r.Kind, r.From = kind, name
		}
	}
	if r.From == nodeNameAlias {
		r.From = nodeName
	}
	switch {
	case r.From == "" || r.To == "" || strings.Contains(r.From, ":"):
		return fmt.Errorf("%q is not a remap rule: write from:=to", text)
	case r.From == nodeNamespace && !strings.HasPrefix(r.To, "/"):
		return fmt.Errorf("the namespace in %q must start with /", text)
	}
	p.rules = append(p.rules, r)
	return nil
}

// applyRules renames the node first, since rules for one node go by the name it ends up with.
func (p *parser) applyRules(name string) {
	name = p.firstRule(name, nodeName, name)
	p.Identity.Name, p.Identity.Namespace = name, p.firstRule(name, nodeNamespace, "/")
	for _, r := range p.rules {
		if r.appliesTo(name) && r.From != nodeName && r.From != nodeNamespace {
			p.Remaps = append(p.Remaps, r.Remap)
		}
	}
}

func (p *parser) firstRule(node, from, otherwise string) string {
	for _, r := range p.rules {
		if r.appliesTo(node) && r.From == from {
			return r.To
		}
	}
	return otherwise
}

func (r rule) appliesTo(node string) bool { return r.node == "" || r.node == node }
