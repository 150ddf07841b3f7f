// Package course keeps a navigation goal from succeeding on a drive that was cut short, or that
// led to an earlier goal. A replacement does not halt the tree, so a tree that plans seldom, or
// keeps a copy of its goal, can arrive at the wrong place.
package course

import "btnav/bt"

// Course knows each goal by the bt.Origin of the blackboard entries that stem from it.
type Course struct {
	goal bt.Origin
	// same is the oldest goal since which all have led to the same place, and first the one that
	// the tree began with.
	same, first bt.Origin
	// reached is the goal that the tree's work so far is good for.
	reached   bt.Origin
	arrived   bool
	offCourse bool
	cutShort  *bt.Node
}

// Begin notes a new goal, and returns its origin.
func (c *Course) Begin(sameAsBefore bool) bt.Origin {
	if c.goal++; !sameAsBefore {
		c.same, c.arrived = c.goal, false
	}
	return c.goal
}

// StartOver notes that the tree begins from nothing.
func (c *Course) StartOver() { *c = Course{goal: c.goal, same: c.same, first: c.goal, reached: c.goal} }

// Goal is the present goal's origin.
func (c *Course) Goal() bt.Origin { return c.goal }

// Drove notes a drive that ran to its end, and reports whether the tree may go on. One that stems from no
// goal, such as the way to a dock, counts neither for a goal nor against it.
func (c *Course) Drove(origin bt.Origin) bool {
	switch c.cutShort = nil; {
	case origin >= c.same:
		c.FoundAt(origin)
	case origin >= c.first:
		c.offCourse = true
	case origin != 0 && !c.arrived: // from a key that the tree kept from an earlier run
		c.reached = origin
	}
	return !c.offCourse
}

// FoundAt notes that a check found the robot at a pose of that origin.
func (c *Course) FoundAt(origin bt.Origin) {
	if origin >= c.same {
		c.reached, c.arrived, c.cutShort = origin, true, nil
	}
}

// Cancelled notes a drive that was cancelled on its way, by the tree or by another client.
func (c *Course) Cancelled(drive *bt.Node) { c.cutShort = drive }

// CutShort is the node whose drive was cancelled, unless the robot has arrived since.
func (c *Course) CutShort() *bt.Node { return c.cutShort }

// Serves reports whether a value of that origin may be meant for the present goal.
func (c *Course) Serves(origin bt.Origin) bool { return origin == 0 || origin >= c.same }

// OffCourse reports whether the robot has just arrived at a goal that was replaced.
func (c *Course) OffCourse() bool { return c.offCourse }

// Served reports whether the tree's success would be the present goal's.
func (c *Course) Served() bool { return c.reached >= c.same }

// Replaced reports whether the goal has changed since the tree began.
func (c *Course) Replaced() bool { return c.first < c.same }
