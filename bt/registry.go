package bt

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
)

// Spec describes a node to register.
type Spec struct {
	ID   string
	Kind Kind
	Help string
	Role Role
	// MinChildren and MaxChildren bound a control's children. Zero means one, and no limit.
	MinChildren, MaxChildren int
	// Vars replaces $name in the port, default and help tags.
	Vars map[string]string
	// Ports declares ports that no field does. The node finds them with Node.Port or Bind.
	Ports []PortModel
	// AnyPort accepts every other attribute as an input port.
	AnyPort bool
	// Waits promises that another tick changes nothing until input arrives or the time given to
	// Node.WakeIn has come. A tree that ticks only such nodes is ticked less often.
	Waits bool
}

// PortModel is the declaration of a port.
type PortModel struct {
	Name       string
	Aliases    []string
	Direction  Direction
	Type       string // the type's name; "" for a port that takes any
	Default    string
	HasDefault bool
	Required   bool // leaving it out is a load error
	Help       string

	goType reflect.Type
	field  []int
}

// Model is the declaration of a node.
type Model struct {
	ID                       string
	Kind                     Kind
	Help                     string
	Role                     Role
	MinChildren, MaxChildren int // MaxChildren is -1 for no limit
	Ports                    []PortModel
	AnyPort                  bool
	Builtin                  bool   // it is one of BehaviorTree.CPP's own
	Refused                  string // why using it is an error, if it is

	create  func() Behavior
	waits   bool
	standIn bool
}

// Registry holds the nodes and types that trees may use. Fill it first; any number of
// goroutines may then load from it.
type Registry struct {
	models  map[string]*Model
	refused map[string]string
	types   *typeTable
}

// NewRegistry returns a registry of BehaviorTree.CPP's own nodes.
func NewRegistry() *Registry {
	reg := &Registry{
		models:  map[string]*Model{},
		refused: map[string]string{},
		types:   &typeTable{named: map[reflect.Type]namedType{}, enums: map[string]int64{}},
	}
	RegisterType(reg, "NodeStatus", ParseStatus, Status.String)
	registerSequences(reg)
	registerParallels(reg)
	registerBranches(reg)
	registerDecorators(reg)
	registerTimers(reg)
	registerEntryNodes(reg)
	registerScriptNodes(reg)
	registerLoops(reg)
	for _, model := range reg.models {
		model.Builtin = true
		// An action that writes to the blackboard may be counting ticks, so it gets every one.
		model.waits = model.waits || model.Kind != Action
	}
	return reg
}

// Clone returns a registry that can be changed without affecting this one.
func (r *Registry) Clone() *Registry {
	return &Registry{
		models:  maps.Clone(r.models),
		refused: maps.Clone(r.refused),
		types:   &typeTable{named: maps.Clone(r.types.named), enums: maps.Clone(r.types.enums)},
	}
}

// Register adds a node, replacing any of the same ID. create returns a new instance, usually
// a pointer to a struct with port fields. A faulty declaration panics.
func Register[T Behavior](reg *Registry, spec Spec, create func() T) {
	if spec.ID == "" {
		panic("bt: a node needs an ID")
	}
	typ := reflect.TypeFor[T]()
	if typ.Kind() == reflect.Interface {
		typ = reflect.TypeOf(create())
	}
	if err := checkHooks(typ); err != nil {
		panic(fmt.Sprintf("bt: %s: %v", spec.ID, err))
	}
	model := newModel(spec, typ)
	model.create = func() Behavior { return create() }
	reg.models[spec.ID] = model
	delete(reg.refused, spec.ID)
}

// Refuse makes any use of a node, registered or not, a load error that gives the reason.
func (r *Registry) Refuse(id, reason string) { r.refused[id] = reason }

// RegisterEnum gives scripts, switches and integer literals a named constant.
func (r *Registry) RegisterEnum(name string, value int64) { r.types.enums[name] = value }

// Model returns the declaration of a node.
func (r *Registry) Model(id string) (Model, bool) {
	registered, ok := r.models[id]
	if !ok {
		return Model{}, false
	}
	model := *registered
	model.Refused, model.Ports = r.refused[id], slices.Clone(model.Ports)
	for i, port := range model.Ports {
		if port.goType != nil {
			model.Ports[i].Type = r.types.name(port.goType)
		}
	}
	return model, true
}

// Models returns every node, sorted by ID.
func (r *Registry) Models() []Model {
	models := make([]Model, 0, len(r.models))
	for _, id := range r.ids() {
		model, _ := r.Model(id)
		models = append(models, model)
	}
	return models
}

func (r *Registry) ids() []string { return slices.Sorted(maps.Keys(r.models)) }

func newModel(spec Spec, typ reflect.Type) *Model {
	model := &Model{ID: spec.ID, Kind: spec.Kind, Help: spec.Help, Role: spec.Role, AnyPort: spec.AnyPort, waits: spec.Waits}
	switch spec.Kind {
	case Control:
		model.MinChildren, model.MaxChildren = max(1, spec.MinChildren), cmp.Or(spec.MaxChildren, -1)
	case Decorator:
		model.MinChildren, model.MaxChildren = 1, 1
	}
	if typ.Kind() == reflect.Pointer {
		model.declareFields(typ.Elem(), nil, spec.Vars)
	}
	for _, port := range spec.Ports {
		port.HasDefault, port.field = port.HasDefault || port.Default != "", nil
		model.declare(port)
	}
	return model
}

func (m *Model) declareFields(typ reflect.Type, path []int, vars map[string]string) {
	if typ.Kind() != reflect.Struct {
		return
	}
	for field := range typ.Fields() {
		index := slices.Concat(path, field.Index)
		tag := func(name string) string {
			return os.Expand(field.Tag.Get(name), func(v string) string {
				if value, ok := vars[v]; ok {
					return value
				}
				return "$" + v
			})
		}
		names := strings.Split(tag("port"), ",")
		if names[0] == "" {
			if field.Anonymous {
				m.declareFields(field.Type, index, vars)
			}
			continue
		}
		prototype, ok := reflect.TypeAssert[Field](reflect.New(field.Type))
		if !ok || !field.IsExported() {
			panic(fmt.Sprintf("bt: %s.%s has a port tag, so it must be an exported In, Out or InOut", m.ID, field.Name))
		}
		port := PortModel{
			Name: names[0], Aliases: names[1:], Default: tag("default"), Help: tag("help"),
			Required: tag("required") == "true", field: index,
		}
		_, port.HasDefault = field.Tag.Lookup("default")
		port.goType, port.Direction = prototype.declaration()
		m.declare(port)
	}
}

func (m *Model) declare(port PortModel) {
	for _, name := range append([]string{port.Name}, port.Aliases...) {
		if name == "name" || name == "ID" || m.portIndex(name) >= 0 {
			panic(fmt.Sprintf("bt: %s cannot declare the port %q: the name is taken", m.ID, name))
		}
	}
	m.Ports = append(m.Ports, port)
}

func (m *Model) portIndex(name string) int {
	for i := range m.Ports {
		if m.Ports[i].Name == name || slices.Contains(m.Ports[i].Aliases, name) {
			return i
		}
	}
	return -1
}
