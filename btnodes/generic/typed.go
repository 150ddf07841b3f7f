package generic

import (
	"cmp"
	"fmt"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

// Action is kit.Action for a type that package msgs lacks. G, R and F are structs of your own,
// with only the fields that you need, each tagged with its path: `ros:"target.header.frame_id"`.
// They are checked against the installed definition at load.
//
// A field is a bool, string or number of the same width, a slice of those, a time.Duration, or a Time,
// Point, Pose, PoseStamped, []PoseStamped or Path of package msgs. Strings and lists with a bound or a
// fixed length are refused.
type Action[G, R, F any] struct {
	kit.Action[G, R, F]
	typeName string
}

// NewAction returns the leaf for a node's constructor to embed.
func NewAction[G, R, F any](typeName string, traits kit.Traits) Action[G, R, F] {
	return Action[G, R, F]{Action: kit.NewAction(unresolvedAction[G, R, F](), traits), typeName: typeName}
}

// Attach implements kit.Attacher.
func (a *Action[G, R, F]) Attach(env *kit.Env, n *bt.Node) error {
	found, err := typesOf(env).action(a.typeName)
	if err != nil {
		return err
	}
	kind := msgs.Action[G, R, F]{Name: found.Type.Name, Distros: found.Type.Distros}
	if err := cmp.Or(mirror(&kind.Goal, found.Goal), mirror(&kind.Result, found.Result), mirror(&kind.Feedback, found.Feedback)); err != nil {
		return fmt.Errorf("%s: %w", kind.Name, err)
	}
	a.Retype(kind, a.Traits())
	return a.Action.Attach(env, n)
}

// Service is kit.Service for a type that package msgs lacks. Q and R are tagged as for Action.
type Service[Q, R any] struct {
	kit.Service[Q, R]
	typeName string
}

// NewService returns the leaf for a node's constructor to embed.
func NewService[Q, R any](typeName string, traits kit.Traits) Service[Q, R] {
	return Service[Q, R]{Service: kit.NewService(unresolvedService[Q, R](), traits), typeName: typeName}
}

// Attach implements kit.Attacher.
func (s *Service[Q, R]) Attach(env *kit.Env, n *bt.Node) error {
	found, err := typesOf(env).service(s.typeName)
	if err != nil {
		return err
	}
	kind := msgs.Service[Q, R]{Name: found.Type.Name, Distros: found.Type.Distros}
	if err := cmp.Or(mirror(&kind.Request, found.Request), mirror(&kind.Response, found.Response)); err != nil {
		return fmt.Errorf("%s: %w", kind.Name, err)
	}
	s.Retype(kind)
	return s.Service.Attach(env, n)
}
