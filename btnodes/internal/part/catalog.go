// Package part has what several of the built-in nodes are made from.
package part

import "btnav/bt"

// Catalog is a package's nodes, each added by the file that defines it.
type Catalog []func(*bt.Registry)

// Add lists a node. One that measures time or distance asks for its ticks with WakeIn or Elapsed.
func Add[B bt.Behavior](c *Catalog, spec bt.Spec, build func() B) {
	spec.Waits = true
	*c = append(*c, func(reg *bt.Registry) { bt.Register(reg, spec, build) })
}

// Register adds the catalog's nodes to a registry.
func (c Catalog) Register(reg *bt.Registry) {
	for _, register := range c {
		register(reg)
	}
}
