// Package generic has the nodes whose ROS types are found at run time: five that a tree sets up
// with attributes, the nodes that a file declares on top of them, and leaves for nodes in Go.
package generic

import (
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs/dynamic"
)

// discoveryTime is how long after opening a topic its peers may still be unknown.
const discoveryTime = time.Second

// leaf is a generic node.
type leaf interface {
	bt.Behavior
	// compile checks the settings against the ROS type and binds them. It opens nothing.
	compile(types *types) error
}

// form is one of the generic nodes, which a declaration can give another name and other ports.
type form struct {
	id, help string
	kind     bt.Kind
	// options are the attributes that a declared node has only if its declaration says so.
	options []bt.PortModel
	// kept are the shared leaf's ports, which every declared node has too.
	kept []string
	// inputs and outputs are the parts of the type that attributes name, as in request.data.
	inputs, outputs []string
	build           func(settings) leaf
}

var forms = []*form{&callServiceForm, &checkServiceForm, &sendGoalForm, &publishForm, &checkTopicForm}

// Register adds the generic nodes to a registry.
func Register(reg *bt.Registry) {
	for _, f := range forms {
		spec := bt.Spec{ID: f.id, Kind: f.kind, Help: f.help, Ports: f.options, AnyPort: true}
		bt.Register(reg, spec, func() leaf { return f.build(settings{form: f}) })
	}
}

func typeOption(example string) bt.PortModel {
	return bt.PortModel{Name: "type", Type: "string", Required: true, Help: "The ROS type, such as " + example}
}

// types reads each definition once, however many nodes use it.
type types struct {
	message func(string) (*dynamic.Message, error)
	service func(string) (*dynamic.Service, error)
	action  func(string) (*dynamic.Action, error)
}

func newTypes(resolver *dynamic.Resolver) *types {
	return &types{message: remember(resolver.Message), service: remember(resolver.Service), action: remember(resolver.Action)}
}

// Close implements ros.Closer, so that a cleanup forgets the definitions.
func (*types) Close() {}

func typesOf(env *kit.Env) *types {
	shared, _ := kit.Shared(env, "", func() (*types, error) { return newTypes(dynamic.FromEnvironment(env.Node.Distro)), nil })
	return shared
}

func remember[T any](resolve func(string) (*T, error)) func(string) (*T, error) {
	known := map[string]*T{}
	return func(name string) (found *T, err error) {
		if found = known[name]; found == nil {
			found, err = resolve(name)
			known[name] = found
		}
		return found, err
	}
}
