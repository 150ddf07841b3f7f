package sim

import (
	"maps"
	"path"
	"slices"
	"strings"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

// section is one node's part of the parameter file. As in a real node, a parameter exists only
// once it is declared, whatever the file gives.
type section struct {
	name            string
	given, declared map[string]params.Value
}

func (s *Sim) section(name string) *section {
	return &section{name, s.config.Params.For(path.Join(s.node.Namespace, name)), map[string]params.Value{}}
}

// mentions reports whether the file gives a name that starts with one of the prefixes.
func (f *section) mentions(prefixes ...string) bool {
	for name := range f.given {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			return true
		}
	}
	return false
}

// declare returns what the file gives or, if that is nothing of the type, the default.
func declare[T params.Scalar](f *section, name string, otherwise T) T {
	value, err := params.As[T](f.given[name])
	if err != nil {
		value = otherwise
	}
	f.declared[name] = params.ValueOf(value)
	return value
}

func (f *section) serve(node *ros.Node, group *ros.Group) {
	group.Add(ros.Serve(node, msgs.ListParametersSrv, f.name+"/list_parameters",
		func(request *msgs.ListParametersRequest, reply func(*msgs.ListParametersResponse)) {
			reply(&msgs.ListParametersResponse{Result: params.List(slices.Sorted(maps.Keys(f.declared)), request)})
		}))
	group.Add(ros.Serve(node, msgs.GetParametersSrv, f.name+"/get_parameters",
		func(request *msgs.GetParametersRequest, reply func(*msgs.GetParametersResponse)) {
			reply(&msgs.GetParametersResponse{Values: f.values(request.Names)})
		}))
}

// values is empty if one of the names is not declared, as rclcpp's answer is.
func (f *section) values(names []string) (values []msgs.ParameterValue) {
	for _, name := range names {
		value, declared := f.declared[name]
		if !declared {
			return nil
		}
		values = append(values, value.ParameterValue)
	}
	return values
}

// plugins is a server's plugins of one kind. Unless the file lists them, any id means the first.
type plugins[T any] struct {
	kind   string
	listed []string
	byID   map[string]T
	first  T
}

// loadPlugins reads the list <kind>_plugins. With no list, Nav2 loads one plugin of a default class.
func loadPlugins[T any](f *section, kind, defaultID, defaultClass string, read func(f *section, id, class string) T) plugins[T] {
	p := plugins[T]{kind: strings.ReplaceAll(kind, "_", " "), byID: map[string]T{}}
	p.listed, _ = f.given[kind+"_plugins"].Strings()
	ids := p.listed
	if len(ids) == 0 {
		ids = []string{defaultID}
	}
	f.declared[kind+"_plugins"] = params.ValueOf(ids)
	for _, id := range ids {
		p.byID[id] = read(f, id, declare(f, id+".plugin", defaultClass))
	}
	p.first = p.byID[ids[0]]
	return p
}

func withoutSettings(*section, string, string) struct{} { return struct{}{} }

// vet refuses an id that is not listed. No id at all will do where there is no choice.
func (p *plugins[T]) vet(id string, code uint16) error {
	if len(p.listed) == 0 || slices.Contains(p.listed, id) || id == "" && len(p.listed) == 1 {
		return nil
	}
	return fail(code, "there is no %s %q; the server has %q", p.kind, id, p.listed)
}

func (p *plugins[T]) get(id string) T {
	if plugin, known := p.byID[id]; known {
		return plugin
	}
	return p.first
}
