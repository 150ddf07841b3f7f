package params

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"btnav/internal/suggest"
	"btnav/msgs"
	"btnav/ros"
)

// Store holds the parameters of one node, and serves them.
type Store struct {
	node       *ros.Node
	slots      map[string]*slot
	version    uint64
	useSimTime *Param[bool]
	endpoints  ros.Group
	events     *ros.Publisher[msgs.ParameterEvent]
}

type slot struct {
	value    Value
	given    bool
	help     string
	declared declaration // nil for a name that was only given
	err      error       // why what was given is not in use
}

// declaration is a Param of any type.
type declaration interface {
	admit(offered Value) (Value, error)
	adopt(admitted Value)
}

func (s *slot) assign(admitted Value) {
	s.value, s.given, s.err = admitted, true, nil
	if s.declared != nil {
		s.declared.adopt(admitted)
	}
}

// NewStore opens the parameter services. Every override is a parameter from the start, declared
// or not. The store itself declares use_sim_time, and has the node follow it.
func NewStore(node *ros.Node, overrides map[string]Value) (*Store, error) {
	s := &Store{node: node, slots: map[string]*slot{}}
	for name, value := range overrides {
		s.slots[name] = &slot{value: value, given: true}
		if errors.Is(value.fault, errStray) {
			s.slots[name] = &slot{err: faultAt(name, value, errStray)}
		}
	}
	if err := s.serve(); err != nil {
		return nil, err
	}
	s.useSimTime = Declare(s, "use_sim_time", false, "Take the time from /clock.")
	if err := node.UseSimTime(s.useSimTime.Get()); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close withdraws the services.
func (s *Store) Close() { s.endpoints.Close() }

// Err returns the faults of the overrides that do not fit their declarations, one a line.
func (s *Store) Err() error {
	var faults []error
	for _, name := range s.namesWhere(func(s *slot) bool { return s.err != nil }) {
		faults = append(faults, s.slots[name].err)
	}
	return errors.Join(faults...)
}

// Lookup returns the value in use.
func (s *Store) Lookup(name string) (Value, bool) {
	if slot := s.slots[name]; slot != nil {
		return slot.value, slot.hasValue()
	}
	return Value{}, false
}

// All returns every value in use.
func (s *Store) All() map[string]Value {
	all := map[string]Value{}
	for name, slot := range s.slots {
		if slot.hasValue() {
			all[name] = slot.value
		}
	}
	return all
}

// Names returns the declared names, sorted.
func (s *Store) Names() []string {
	return s.namesWhere(func(s *slot) bool { return s.declared != nil })
}

// Undeclared returns the names that were given and that nobody declared, sorted.
func (s *Store) Undeclared() []string {
	return s.namesWhere(func(s *slot) bool { return s.declared == nil && s.given })
}

// Version changes with every set.
func (s *Store) Version() uint64 { return s.version }

// Set changes a parameter as the set_parameters service would.
func (s *Store) Set(name string, value Value) error {
	return s.setAll([]msgs.Parameter{{Name: name, Value: value.ParameterValue}})
}

// setAll changes all of the parameters or none.
func (s *Store) setAll(changes []msgs.Parameter) error {
	for i, change := range changes {
		value, err := s.admit(change.Name, Value{ParameterValue: change.Value})
		if err != nil {
			return fmt.Errorf("parameter %.256s %w", change.Name, err)
		}
		changes[i].Value = value.ParameterValue
	}
	for _, change := range changes {
		s.slots[change.Name].assign(Value{ParameterValue: change.Value})
	}
	s.version++
	s.publish(msgs.ParameterEvent{ChangedParameters: changes})
	return s.node.UseSimTime(s.useSimTime.Get())
}

func (s *Store) admit(name string, offered Value) (Value, error) {
	switch found := s.slots[name]; {
	case found == nil:
		return offered, fmt.Errorf("does not exist%s", suggest.Hint(name, s.namesWhere((*slot).hasValue)))
	case found.declared != nil:
		return found.declared.admit(offered)
	}
	return offered, offered.Err()
}

func (s *Store) announce(name string) {
	s.publish(msgs.ParameterEvent{NewParameters: []msgs.Parameter{{Name: name, Value: s.slots[name].value.ParameterValue}}})
}

func (s *Store) publish(event msgs.ParameterEvent) {
	event.Stamp, event.Node = s.node.Now(), s.node.FullName()
	s.events.Publish(&event)
}

func (s *Store) namesWhere(wanted func(*slot) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.slots)), func(name string) bool { return !wanted(s.slots[name]) })
}

func (s *slot) hasValue() bool { return s.value.Type != msgs.ParameterNotSet }

func faultAt(name string, value Value, fault error) error {
	if value.File == "" {
		return fmt.Errorf("parameter %s %w", name, fault)
	}
	return fmt.Errorf("%s: parameter %s %w", value.Where(), name, fault)
}
