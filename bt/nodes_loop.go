package bt

import "reflect"

func registerLoops(reg *Registry) {
	RegisterLoop[int](reg, "LoopInt")
	RegisterLoop[bool](reg, "LoopBool")
	RegisterLoop[float64](reg, "LoopDouble")
	RegisterLoop[string](reg, "LoopString")
}

// Queue is a list that a loop node consumes in place when an entry holds a pointer to it.
type Queue[T any] struct{ Items []T }

// RegisterLoop adds a node like LoopInt for items of type T.
func RegisterLoop[T any](reg *Registry, id string) {
	Register(reg, Spec{
		ID: id, Kind: Decorator, Help: "Runs its child once for each item of a list, until the child fails.",
		Ports: []PortModel{{Name: "queue", Required: true, Help: "The items, as a;b;c or a {key}"}},
	}, func() *loop[T] { return &loop[T]{} })
}

type loop[T any] struct {
	IfEmpty In[Status] `port:"if_empty" default:"SUCCESS" help:"The result when no item is left"`
	Value   Out[T]     `port:"value" help:"The current item"`

	list         In[[]T]
	private      Queue[T]
	childRunning bool
}

func (l *loop[T]) Init(n *Node) error {
	port := n.Port("queue")
	if port.Entry == nil {
		return Bind(n, "queue", &l.list)
	}
	// The entry may hold a list, text or a Queue, so the port reads it without giving it a type.
	l.list.entry, l.list.port = port.Entry, port
	return nil
}

func (l *loop[T]) queue(n *Node) *Queue[T] {
	if e := l.list.entry; e != nil && e.set && e.value.Kind() == reflect.Pointer {
		if shared, ok := reflect.TypeAssert[*Queue[T]](e.value); ok && shared != nil {
			return shared
		}
	}
	if n.status == Idle {
		l.private.Items, _ = l.list.Get()
	}
	return &l.private
}

func (l *loop[T]) Tick(n *Node) Status {
	if n.status == Idle || !l.childRunning {
		queue := l.queue(n)
		if l.childRunning = false; len(queue.Items) == 0 {
			return need(n, &l.IfEmpty)
		}
		l.Value.Set(queue.Items[0])
		queue.Items = queue.Items[1:]
	}
	result := tickChild(n)
	if l.childRunning = result == Running; result == Failure {
		return Failure
	}
	return Running
}
