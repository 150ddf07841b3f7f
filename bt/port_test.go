package bt_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
)

type point struct{ X, Y float64 }

type embedded[T any] struct {
	Point bt.InOut[T] `port:"$what" default:"{$what}" help:"The $what"`
}

type ports struct {
	embedded[point]
	Real   bt.In[float64]   `port:"real,old_real" default:"1.5"`
	Small  bt.In[uint8]     `port:"small"`
	Flag   bt.In[bool]      `port:"flag"`
	Text   bt.In[string]    `port:"text"`
	Frame  bt.In[string]    `port:"frame" default:"map"`
	List   bt.In[[]int]     `port:"list"`
	Status bt.In[bt.Status] `port:"status"`
	Out    bt.Out[int]      `port:"out"`
}

func (*ports) Tick(*bt.Node) bt.Status { return bt.Success }

func withPorts(t require.TestingT) *rig {
	r := newRig(t)
	bt.Register(r.reg, bt.Spec{ID: "Ports", Vars: map[string]string{"what": "point"}}, func() *ports { return &ports{} })
	bt.RegisterType(r.reg, "Point", func(text string) (p point, err error) {
		_, err = fmt.Sscanf(text, "%g;%g", &p.X, &p.Y)
		return p, err
	}, func(p point) string { return fmt.Sprintf("%g;%g", p.X, p.Y) })
	return r
}

func (r *rig) ports(index int) *ports { return r.tree.Nodes()[index].Behavior().(*ports) }

func key[T any](r *rig, name string) bt.Slot[T] {
	slot, err := bt.Key[T](r.tree.Blackboard(), name)
	require.NoError(r.t, err)
	return slot
}

func TestLiterals(t *testing.T) {
	r := withPorts(t).loadDocument(document(4,
		`<Ports old_real=".5e1" small="1.9" flag="True" text="{}" list="1;2;" status="SKIPPED" point='json:{"X":1}'/>`))
	p := r.ports(0)
	assert.Equal(t, 5.0, p.Real.Or(0))
	assert.Equal(t, uint8(1), p.Small.Or(0))
	assert.True(t, p.Flag.Or(false))
	assert.Equal(t, "{}", p.Text.Or(""))
	assert.Equal(t, []int{1, 2}, p.List.Or(nil))
	assert.Equal(t, bt.Skipped, p.Status.Or(bt.Idle))
	assert.Equal(t, point{X: 1}, p.Point.Or(point{}))
	require.Len(t, r.tree.Warnings(), 1)
	assert.EqualError(t, r.tree.Warnings()[0], `tree.xml:1: Ports: port "small": "1.9" is read as 1; the rest is ignored`)
}

func TestEmptyAttributesMeanTheDefault(t *testing.T) {
	p := withPorts(t).loadDocument(document(4, `<Ports real="" small="" text="" frame="" point="" out=""/>`)).ports(0)
	assert.Equal(t, 1.5, p.Real.Or(0))
	assert.False(t, p.Real.Given())
	assert.Equal(t, uint8(9), p.Small.Or(9))
	assert.Empty(t, p.Text.Or("absent"))
	assert.Equal(t, "map", p.Frame.Or(""))
	assert.Equal(t, "point", p.Point.Key())
}

func TestPortsOfDifferentTypesShareAKey(t *testing.T) {
	r := withPorts(t).loadDocument(document(4, `<Ports text="{k}" small="{k}" real="{k}" out="{k}"/>`))
	p := r.ports(0)
	p.Out.Set(300)
	assert.Equal(t, 300.0, p.Real.Or(0))
	assert.Equal(t, "300", p.Text.Or(""))
	assert.Equal(t, uint8(9), p.Small.Or(9), "300 does not fit")

	before := r.tree.Root().InputVersion()
	slot := key[float64](r, "k")
	assert.Equal(t, 300.0, p.Real.Or(0), "the value survives the entry's change of type")
	slot.Set(2.5)
	assert.Equal(t, "2.500000", p.Text.Or(""))
	p.Out.Set(7)
	assert.Equal(t, uint8(7), p.Small.Or(0))
	slot.Unset()
	assert.Equal(t, "unset", p.Text.Or("unset"))
	assert.Equal(t, uint64(4), p.Real.Version())
	assert.NotEqual(t, before, r.tree.Root().InputVersion())

	_, err := bt.Key[point](r.tree.Blackboard(), "k")
	assert.EqualError(t, err, "{k} is used as Point here and as double elsewhere")
}

func TestStructuredValuesAreParsedAndCopied(t *testing.T) {
	r := withPorts(t).loadDocument(document(4, `<Sequence><SetBlackboard output_key="a" value="1;2"/>
		<Ports point="{a}"/><Script code="b:=a"/><SetBlackboard output_key="point" value="{b}"/><Ports/></Sequence>`))
	r.expect("SUCCESS")
	assert.Equal(t, point{1, 2}, r.ports(5).Point.Or(point{}))
	assert.Equal(t, "Point", r.tree.Blackboard().Entry("b").TypeName())
}

func TestSubtreeScopes(t *testing.T) {
	const inner = `<Script code="k:=1; _k:=1; @top:=1; frame:=1"/>`
	for attributes, want := range map[string][]string{
		``:                     {"frame", "top"},
		`k="{outer}"`:          {"frame", "outer", "top"},
		`k="{=}"`:              {"frame", "k", "top"},
		`_autoremap="true"`:    {"frame", "k", "top"},
		`_autoremap="1" k="5"`: {"frame", "top"},
		`frame="2"`:            {"top"},
	} {
		r := newRig(t)
		r.options.Globals = []string{"frame"}
		r.loadDocument(document(4, `<SubTree ID="Sub" `+attributes+`/>`, subtree("Sub", inner))).expect("SUCCESS")
		var keys []string
		for _, entry := range r.tree.Blackboard().Entries() {
			keys = append(keys, entry.Key())
		}
		assert.Equal(t, want, keys, attributes)
	}
}

func TestSubtreeConstantsAndModelDefaults(t *testing.T) {
	more := subtree("Sub", `<Ports real="{a}" text="{b}" point="{c}"/>`) + `<TreeNodesModel><SubTree ID="Sub">
		<input_port name="a"/><input_port name="b" default="007"/><input_port name="c" default="1;2"/></SubTree></TreeNodesModel>`
	p := withPorts(t).loadDocument(document(4, `<SubTree ID="Sub" a="2" b=""/>`, more)).ports(1)
	assert.Equal(t, 2.0, p.Real.Or(0))
	assert.Equal(t, "007", p.Text.Or(""))
	assert.Equal(t, point{1, 2}, p.Point.Or(point{}))

	assert.ErrorContains(t, withPorts(t).try(document(4, `<SubTree ID="Sub"/>`, more)), `the port "a" is required`)
	assert.ErrorContains(t, withPorts(t).try(document(4, `<SubTree ID="Sub" a="x"/>`, more)), `{a} holds "x", which is no double`)
}

func TestAdopt(t *testing.T) {
	old := withPorts(t).loadDocument(document(4, `<Script code="n:=3; clash:='x'; other:='kept'"/>`))
	old.expect("SUCCESS")
	key[point](old, "point").Set(point{1, 2})
	r := withPorts(t).loadDocument(document(4, `<Ports real="{n}" small="{clash}"/>`))
	r.tree.Blackboard().Adopt(old.tree.Blackboard())
	assert.Equal(t, []string{"3", "", "kept", "1;2"}, []string{r.text("n"), r.text("clash"), r.text("other"), r.text("point")})
}

type declared struct{ speed bt.In[float64] }

func (d *declared) Init(n *bt.Node) error { return bt.Bind(n, "speed", &d.speed) }

func (d *declared) Tick(n *bt.Node) bt.Status {
	text, _ := n.Port("extra").Text()
	return bt.StatusOf(n.Port("result").Entry.SetValue(fmt.Sprint(text, d.speed.Or(0))) == nil)
}

func TestPortsDeclaredAtRunTime(t *testing.T) {
	r := newRig(t)
	bt.Register(r.reg, bt.Spec{ID: "Declared", AnyPort: true, Ports: []bt.PortModel{
		{Name: "speed", Default: "0.5"}, {Name: "result", Direction: bt.Output, Default: "{=}"},
	}}, func() *declared { return &declared{} })
	r.loadDocument(document(4, `<Declared extra="v="/>`)).expect("SUCCESS")
	assert.Equal(t, "v=0.5", r.text("result"))
}

func TestEnums(t *testing.T) {
	r := withPorts(t)
	r.reg.RegisterEnum("FAST", 2)
	r.loadDocument(document(4, `<Switch2 variable="2" case_1="1" case_2="FAST"><Cond/><Ports small="FAST" _failureIf="FAST!=2"/><Cond/></Switch2>`))
	r.expect("SUCCESS")
	assert.Equal(t, uint8(2), r.ports(2).Small.Or(0))
}

func FuzzLiteral(f *testing.F) {
	for _, seed := range []string{"1", "-1e+3x", ".", "1;2;", "json:[1]", "{a}", "+", "inf", "SUCCESS"} {
		f.Add(seed)
	}
	r := withPorts(f).loadDocument(document(4, `<Ports real="{k}" small="{k}" flag="{k}" status="{k}" list="{l}" point="{p}"/>`))
	key[string](r, "k")
	f.Fuzz(func(t *testing.T, text string) {
		p, board := r.ports(0), r.tree.Blackboard()
		require.NoError(t, board.Entry("k").SetText(text))
		p.Flag.Get()
		p.Status.Get()
		if small, ok := p.Small.Get(); ok && small > 0 && text[0] != 'j' {
			assert.Contains(t, text, fmt.Sprint(small))
		}
		p.Real.Get()
		for _, entry := range []*bt.Entry{board.Entry("l"), board.Entry("p")} {
			if entry.SetText(text) == nil {
				shown := entry.Text()
				require.NoError(t, entry.SetText(shown))
				require.Equal(t, shown, entry.Text())
			}
		}
	})
}
