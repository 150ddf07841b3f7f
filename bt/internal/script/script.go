// Package script compiles BehaviorTree.CPP's scripting language to closures. Names are bound
// when a script is compiled, so running one looks nothing up.
package script

import (
	"fmt"
	"slices"
)

// Limits on one script.
const (
	MaxLength = 64 << 10 // bytes of source, and of any string that a script builds
	MaxDepth  = 128      // nested parentheses, prefixes, choices and assignments
)

// Variable is a named place that a script reads or writes.
type Variable interface {
	Load() (Value, error)
	// Store writes the value. Unless create is true, the variable must exist.
	Store(v Value, create bool) error
	// Copy is Store for another variable's content, which may be of a type that is no Value.
	Copy(from Variable, create bool) error
}

// Env gives names their meaning.
type Env interface {
	Enum(name string) (int64, bool)
	Variable(name string) Variable
}

// Program is a compiled script.
type Program struct {
	Source string
	Reads  []string // the variables it reads, sorted
	Writes []string // the variables it assigns, sorted
	run    expr
}

type expr func() Value

// failure unwinds the parser or a running script.
type failure struct{ err error }

func fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func catch(err *error) {
	if r := recover(); r != nil {
		f, ok := r.(failure)
		if !ok {
			panic(r)
		}
		*err = f.err
	}
}

// Compile parses source and binds its names in env.
func Compile(source string, env Env) (_ *Program, err error) {
	if len(source) > MaxLength {
		return nil, fmt.Errorf("the script is longer than the limit of %d KiB", MaxLength>>10)
	}
	defer catch(&err)
	p := parser{source: source, env: env}
	run := p.statements()
	return &Program{Source: source, Reads: sortedSet(p.reads), Writes: sortedSet(p.writes), run: run}, nil
}

func sortedSet(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// Run evaluates the script and returns the value of its last expression.
func (p *Program) Run() (_ Value, err error) {
	defer catch(&err)
	return p.run(), nil
}

// Test runs the script as a condition.
func (p *Program) Test() (_ bool, err error) {
	defer catch(&err)
	return p.run().Truth()
}
