package ros

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

// NameKind tells topics from services, since a remap rule may be limited to either.
type NameKind uint8

// The kinds of name.
const (
	AnyName NameKind = iota
	TopicName
	ServiceName
)

// Remap is one `from:=to` rule. Both sides may be relative.
type Remap struct {
	Kind     NameKind
	From, To string
}

// longestName is the middleware's limit, less the room it keeps for its own prefixes.
const longestName = 247

var fullNamePattern = regexp.MustCompile(`^(/[A-Za-z_][A-Za-z0-9_]*)+$`)

// FullName is the node's name with its namespace.
func (id Identity) FullName() string { return path.Join(id.Namespace, id.Name) }

// Expand makes a relative or private (~/x) name absolute.
func (id Identity) Expand(name string) (string, error) {
	root := strings.TrimSuffix(id.Namespace, "/")
	full := name
	if strings.Contains(name, "{") {
		full = strings.NewReplacer("{node}", id.Name, "{ns}", root, "{namespace}", root).Replace(name)
	}
	switch {
	case full == "~" || strings.HasPrefix(full, "~/"):
		full = id.FullName() + full[1:]
	case !strings.HasPrefix(full, "/"):
		full = root + "/" + full
	}
	if len(full) > longestName {
		return "", fmt.Errorf("a ROS name has at most %d characters, not %d", longestName, len(full))
	}
	if !fullNamePattern.MatchString(full) {
		return "", fmt.Errorf("%q is not a ROS name: use letters, digits and _ between single slashes, with no digit first", name)
	}
	return full, nil
}

func (id Identity) validate() error {
	if strings.Contains(id.Name, "/") || !fullNamePattern.MatchString("/"+id.Name) {
		return fmt.Errorf("%q is not a node name: use letters, digits and _, with no digit first", id.Name)
	}
	if id.Namespace != "/" && !fullNamePattern.MatchString(id.Namespace) {
		return fmt.Errorf("%q is not a namespace: it must look like /robot1", id.Namespace)
	}
	return nil
}

func (id Identity) expandRemaps(rules []Remap) ([]Remap, error) {
	expanded := make([]Remap, len(rules))
	for i, rule := range rules {
		from, err := id.Expand(rule.From)
		if err == nil {
			expanded[i] = Remap{Kind: rule.Kind, From: from}
			expanded[i].To, err = id.Expand(rule.To)
		}
		if err != nil {
			return nil, fmt.Errorf("remap %s:=%s: %w", rule.From, rule.To, err)
		}
	}
	return expanded, nil
}

// Remaps returns the rules, with absolute names.
func (n *Node) Remaps() []Remap { return n.remaps }

// Resolve expands a name and applies the first remap rule that matches it.
func (n *Node) Resolve(name string, kind NameKind) (string, error) {
	full, err := n.Expand(name)
	if err != nil {
		return "", err
	}
	for _, rule := range n.remaps {
		if rule.From == full && (rule.Kind == AnyName || rule.Kind == kind) {
			return rule.To, nil
		}
	}
	return full, nil
}

func (n *Node) endpoint(name string, kind NameKind, typeName string, qos QoS) (Endpoint, error) {
	resolved, err := n.Resolve(name, kind)
	return Endpoint{Name: resolved, Type: typeName, QoS: qos}, err
}
