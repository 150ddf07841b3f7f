package params

import "fmt"

// Param is a declared parameter.
type Param[T Scalar] struct {
	slot   *slot
	value  T
	checks []func(T) error
}

// Declare names a parameter with its type, default and help. The checks guard what the user
// gave and every later set; their errors continue the parameter's name: "must be …".
// Declaring a name again returns the first declaration.
func Declare[T Scalar](store *Store, name string, defaultValue T, help string, checks ...func(T) error) *Param[T] {
	s := store.slots[name]
	if s == nil {
		s = &slot{}
		store.slots[name] = s
	} else if s.declared != nil {
		return s.declared.(*Param[T])
	}
	p := &Param[T]{slot: s, value: defaultValue, checks: checks}
	override, given := s.value, s.given
	*s = slot{value: ValueOf(defaultValue), help: help, declared: p}
	if !given {
		store.announce(name)
	} else if value, err := p.admit(override); err != nil {
		s.err = faultAt(name, override, err)
	} else {
		s.assign(value)
	}
	return p
}

// Get returns the value in use.
func (p *Param[T]) Get() T { return p.value }

// Given reports whether the value in use came from the user.
func (p *Param[T]) Given() bool { return p.slot.given }

// admit returns the value in the declared type, if it passes the checks.
func (p *Param[T]) admit(offered Value) (Value, error) {
	value, err := As[T](offered)
	for _, check := range p.checks {
		if err == nil {
			err = check(value)
		}
	}
	offered.ParameterValue = ValueOf(value).ParameterValue
	return offered, err
}

func (p *Param[T]) adopt(admitted Value) { p.value, _ = As[T](admitted) }

// AtLeast is a check that refuses smaller numbers, and NaN.
func AtLeast[T int64 | float64](least T) func(T) error {
	return func(value T) error {
		if value >= least {
			return nil
		}
		return fmt.Errorf("must be at least %v, not %v", least, value)
	}
}
