package bt_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/bt"
)

// rig runs trees of scripted leaves and records what those do.
type rig struct {
	t       require.TestingT
	reg     *bt.Registry
	options bt.Options
	tree    *bt.Tree
	now     time.Duration
	events  []string
}

func newRig(t require.TestingT) *rig {
	r := &rig{t: t, reg: bt.NewRegistry()}
	bt.Register(r.reg, bt.Spec{ID: "Cond", Kind: bt.Condition}, func() *cond { return &cond{rig: r} })
	bt.Register(r.reg, bt.Spec{ID: "Leaf"}, func() *leaf { return &leaf{cond{rig: r}} })
	return r
}

// cond plays the letters of its script in a circle: R, S, F, or P to panic.
type cond struct {
	Script   bt.In[string] `port:"script"`
	rig      *rig
	position int
}

func (c *cond) Tick(n *bt.Node) bt.Status {
	script := c.Script.Or("S")
	letter := script[c.position%len(script)]
	c.position++
	c.rig.events = append(c.rig.events, fmt.Sprintf("%s:%c", n.Name(), letter))
	if letter == 'P' {
		panic("scripted")
	}
	return map[byte]bt.Status{'R': bt.Running, 'S': bt.Success, 'F': bt.Failure}[letter]
}

type leaf struct{ cond }

func (l *leaf) Tick(n *bt.Node) bt.Status  { return bt.TickStateful(n, l) }
func (l *leaf) Start(n *bt.Node) bt.Status { return l.cond.Tick(n) }
func (l *leaf) Poll(n *bt.Node) bt.Status  { return l.cond.Tick(n) }

func (l *leaf) Halt(n *bt.Node) {
	l.rig.events = append(l.rig.events, n.Name()+":H")
	if n.Name() == "fragile" {
		panic("in halt")
	}
}

// document wraps the body of the main tree, and any further children of <root>.
func document(format int, body string, more ...string) string {
	return fmt.Sprintf(`<root BTCPP_format="%d" main_tree_to_execute="Main"><BehaviorTree ID="Main">%s</BehaviorTree>%s</root>`,
		format, body, strings.Join(more, ""))
}

func subtree(id, body string) string {
	return fmt.Sprintf(`<BehaviorTree ID=%q>%s</BehaviorTree>`, id, body)
}

func (r *rig) try(xml string) (err error) {
	r.tree, err = bt.Load(r.reg, "tree.xml", []byte(xml), r.options)
	return err
}

func (r *rig) loadDocument(xml string) *rig {
	require.NoError(r.t, r.try(xml))
	return r
}

func load(tb testing.TB, format int, body string, more ...string) *rig {
	tb.Helper()
	return newRig(tb).loadDocument(document(format, body, more...))
}

// expect ticks once for each story, which is the events and then the root's status.
func (r *rig) expect(stories ...string) {
	for i, want := range stories {
		r.events = nil
		status, err := r.tree.Tick(r.now)
		require.NoError(r.t, err)
		require.Equal(r.t, want, strings.Join(append(r.events, status.String()), " "), "tick %d", i+1)
	}
}

func (r *rig) tickError() error {
	r.events = nil
	_, err := r.tree.Tick(r.now)
	return err
}

func (r *rig) text(key string) string { return r.tree.Blackboard().Entry(key).Text() }

func (r *rig) set(key, text string) {
	require.NoError(r.t, r.tree.Blackboard().Entry(key).SetText(text))
}
