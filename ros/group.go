package ros

import "slices"

// Closer is any endpoint of a node.
type Closer interface{ Close() }

// Group opens several endpoints with one error check, and closes them together.
type Group struct {
	members []Closer
	err     error
}

// Into returns a function that takes a constructor's results and adds the endpoint to the
// group: ros.Into(&group, &field)(ros.NewPublisher(...)).
func Into[T Closer](g *Group, field *T) func(T, error) {
	return func(endpoint T, err error) {
		*field = endpoint
		g.Add(endpoint, err)
	}
}

// Add takes a constructor's results: group.Add(ros.Serve(...)).
func (g *Group) Add(endpoint Closer, err error) {
	if err == nil {
		g.members = append(g.members, endpoint)
	} else if g.err == nil {
		g.err = err
	}
}

// Check returns the first error met, having closed the group if there was one.
func (g *Group) Check() error {
	err := g.err
	if err != nil {
		g.Close()
	}
	return err
}

// Close closes every member, the newest first, and leaves the group empty.
func (g *Group) Close() {
	for _, member := range slices.Backward(g.members) {
		member.Close()
	}
	*g = Group{}
}
