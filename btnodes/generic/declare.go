package generic

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"go.yaml.in/yaml/v3"

	"btnav/bt"
	"btnav/internal/userfile"
	"btnav/internal/yamlfile"
	"btnav/msgs"
	"btnav/msgs/dynamic"
	"btnav/ros"
)

const (
	maxFileSize = 1 << 20
	maxPorts    = 256
	// ignored is what a port is for when trees set it and nothing needs it.
	ignored = "nothing"
)

// The syntax also keeps a name from being more than a name in XML.
var nameSyntax = regexp.MustCompile(`^[A-Za-z][\w.-]{0,199}$`)

type declarationFile struct {
	yamlfile.Place
	Nodes []*declaration `yaml:"nodes"`
}

func (f *declarationFile) Check() error { return f.Require("nodes") }

// declaration is a generic node under another name, with some attributes fixed and others renamed.
type declaration struct {
	yamlfile.Place
	ID       string         `yaml:"id"`
	Is       string         `yaml:"is"`
	Help     string         `yaml:"help"`
	Replaces bool           `yaml:"replaces"`
	With     yaml.Node      `yaml:"with"`
	Ports    []declaredPort `yaml:"ports"`

	file  string
	form  *form
	fixed []fixedValue
}

type declaredPort struct {
	yamlfile.Place
	Name     string `yaml:"name"`
	For      string `yaml:"for"`
	Default  string `yaml:"default"`
	Required bool   `yaml:"required"`
	Help     string `yaml:"help"`
}

func (p *declaredPort) Check() error { return p.Require("name", "for") }

type fixedValue struct {
	name, text string
	line       int
}

// Declare returns a copy of the registry with the nodes that the files declare. It checks each
// against its ROS type, as found for this distro. An error gives the file and the line.
func Declare(reg *bt.Registry, distro msgs.Distro, files ...string) (*bt.Registry, error) {
	reg, types := reg.Clone(), newTypes(dynamic.FromEnvironment(distro))
	trial := reg.Clone()
	for _, file := range files {
		data, err := userfile.Read(file, maxFileSize)
		if err != nil {
			return nil, err
		}
		var content declarationFile
		if err := yamlfile.Decode(file, data, &content); err != nil {
			return nil, err
		}
		for _, d := range content.Nodes {
			d.file = file
			if _, taken := reg.Model(d.ID); taken && !d.Replaces {
				return nil, d.Errorf("id", "there is a node %s already; to take its place, add replaces: true", d.ID)
			}
			if err := d.try(trial, types); err != nil {
				return nil, err
			}
			d.register(reg, d.ID, true)
		}
	}
	return reg, nil
}

func (d *declaration) Check() error {
	if err := d.Require("id", "is", "with"); err != nil {
		return err
	}
	if !nameSyntax.MatchString(d.ID) {
		return d.Errorf("id", "%.40q cannot be the name of a node", d.ID)
	}
	var ids []string
	for _, f := range forms {
		if ids = append(ids, f.id); f.id == d.Is {
			d.form = f
		}
	}
	switch {
	case d.form == nil:
		return d.Errorf("is", "%.40q is no generic node%s", d.Is, yamlfile.Choices(d.Is, ids))
	case d.With.Kind != yaml.MappingNode:
		return d.Errorf("with", "with must be a mapping of attributes to values, not %s", yamlfile.Describe(&d.With))
	case len(d.Ports)+len(d.With.Content)/2 > maxPorts:
		return d.Errorf("id", "%s has more ports and fixed values than the limit of %d", d.ID, maxPorts)
	}
	return nil
}

func (d *declaration) errorAt(line int, err error) error {
	return fmt.Errorf("%s:%d: %s: %w", d.file, line, d.ID, err)
}

func (d *declaration) readFixed() error {
	for pair := range slices.Chunk(d.With.Content, 2) {
		value := yamlfile.Resolve(pair[1])
		fixed := fixedValue{name: pair[0].Value, text: value.Value, line: pair[0].Line}
		err := d.form.check(fixed.name)
		switch {
		case err != nil:
		case d.fixedLine(fixed.name) > 0:
			err = fmt.Errorf("%s was already given on line %d", fixed.name, d.fixedLine(fixed.name))
		case value.Tag == "!!null":
			err = fmt.Errorf("%s has no value", fixed.name)
		case d.form.writes(fixed.name) || looksLikeKey(value):
			err = fmt.Errorf("%s: a blackboard key needs a port; declare one, with the key as its default", fixed.name)
		case value.Kind != yaml.ScalarNode:
			fixed.text, err = flowText(*value)
		case fixed.name == "topic" || fixed.name == "server_name" || fixed.name == "service_name":
			_, err = ros.Identity{Name: "any", Namespace: "/"}.Expand(fixed.text)
		}
		if err != nil {
			return d.errorAt(fixed.line, err)
		}
		d.fixed = append(d.fixed, fixed)
	}
	return nil
}

var keySyntax = regexp.MustCompile(`^\{[\w@=]+\}$`)

// looksLikeKey finds {key}, which without quotes is a YAML mapping that lacks its value.
func looksLikeKey(value *yaml.Node) bool {
	return keySyntax.MatchString(value.Value) || value.Kind == yaml.MappingNode && len(value.Content) == 2 && value.Content[1].Tag == "!!null"
}

func flowText(value yaml.Node) (string, error) {
	value.Style, value.Anchor, value.HeadComment = yaml.FlowStyle, "", ""
	text, err := yaml.Marshal(&value)
	return string(text), err
}

func (d *declaration) fixedLine(name string) int {
	if i := slices.IndexFunc(d.fixed, func(f fixedValue) bool { return f.name == name }); i >= 0 {
		return d.fixed[i].line
	}
	return 0
}

func (d *declaration) checkPort(i int) error {
	p, earlier := d.Ports[i], d.Ports[:i]
	switch {
	case !nameSyntax.MatchString(p.Name) || p.Name == "name" || p.Name == "ID":
		return fmt.Errorf("%.40q cannot be the name of a port", p.Name)
	case slices.Contains(d.form.kept, p.Name):
		return fmt.Errorf("every %s has the port %s already; its default goes under with", d.Is, p.Name)
	case slices.ContainsFunc(earlier, func(other declaredPort) bool { return other.Name == p.Name }):
		return fmt.Errorf("the port %s is declared twice", p.Name)
	case p.For == ignored:
		return nil
	case p.For == "type":
		return errors.New("the type cannot be a port; it goes under with")
	case d.fixedLine(p.For) > 0:
		return fmt.Errorf("%s is fixed on line %d; give the port a default instead", p.For, d.fixedLine(p.For))
	case !d.form.writes(p.For) && slices.ContainsFunc(earlier, func(other declaredPort) bool { return other.For == p.For }):
		return fmt.Errorf("two ports are for %s", p.For)
	}
	return d.form.check(p.For)
}

// try loads the node once, so that a fault is blamed on the declaration and not on a tree.
func (d *declaration) try(trial *bt.Registry, types *types) error {
	if err := d.readFixed(); err != nil {
		return err
	}
	for i := range d.Ports {
		if err := d.checkPort(i); err != nil {
			return d.Ports[i].Errorf("name", "%s: %w", d.ID, err)
		}
	}
	d.register(trial, "Trial", false)
	tree, err := bt.Load(trial, d.file, []byte(`<root BTCPP_format="4"><BehaviorTree ID="T"><Trial/></BehaviorTree></root>`), bt.Options{})
	if err == nil {
		err = tree.Root().Behavior().(leaf).compile(types)
	}
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[settingError](err)
	if !ok {
		return d.Errorf("with", "%s: %w", d.ID, err)
	}
	if fault.setting.fixed {
		return d.errorAt(d.fixedLine(fault.setting.name), fault)
	}
	return d.port(fault.setting.Name).Errorf("for", "%s: port %w", d.ID, fault)
}

func (d *declaration) register(reg *bt.Registry, id string, enforce bool) {
	spec := bt.Spec{ID: id, Kind: d.form.kind, Help: d.Help}
	for _, p := range d.Ports {
		model := bt.PortModel{Name: p.Name, Default: p.Default, Required: p.Required && enforce, Help: p.Help}
		if d.form.writes(p.For) {
			model.Direction = bt.Output
		}
		spec.Ports = append(spec.Ports, model)
	}
	bt.Register(reg, spec, func() leaf { return d.form.build(settings{form: d.form, declared: d}) })
}

func (d *declaration) port(name string) *declaredPort {
	if i := slices.IndexFunc(d.Ports, func(p declaredPort) bool { return p.Name == name }); i >= 0 {
		return &d.Ports[i]
	}
	return nil
}

// meaning is the attribute of the generic node that a port stands for.
func (d *declaration) meaning(port string) string {
	if p := d.port(port); p != nil {
		return p.For
	}
	return port
}

func (d *declaration) fixedSettings(n *bt.Node) []*setting {
	all := make([]*setting, len(d.fixed))
	for i, f := range d.fixed {
		all[i] = &setting{Port: &bt.Port{PortModel: &bt.PortModel{Name: f.name}, Literal: f.text}, name: f.name, node: n, fixed: true}
	}
	return all
}
