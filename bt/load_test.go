package bt_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/internal/sharedtest"
)

func TestLoadErrors(t *testing.T) {
	for body, want := range map[string]string{
		`<Ports reel="1"/>`:                              `Ports: unknown port "reel"; did you mean "real"?`,
		`<Ports name="p" small="256"/>`:                  `Ports "p": port "small": "256" is no uint8: out of range`,
		`<Ports list="1;x"/>`:                            `Ports: port "list": "1;x" is no vector<int>: item 2: expected a whole number`,
		`<Ports real="1" old_real="2"/>`:                 `Ports: "real" and "old_real" are two names of one port; keep one`,
		`<Ports real="{point}"/>`:                        `Ports: port "real": {point} is used as double here and as Point elsewhere`,
		`<Ports _skipIf="1 +"/>`:                         `Ports: _skipIf: at character 4: expected a value`,
		`<Ports _post=""/>`:                              `Ports: _post: the script is empty`,
		`<Ports ID="x"/>`:                                `<Ports> takes no ID attribute; to label it, use name`,
		`<Action/>`:                                      `<Action> needs an ID attribute`,
		`<Cond><Cond/></Cond>`:                           `Cond: takes no children, but has 1`,
		`<Inverter/>`:                                    `Inverter: needs exactly 1 child, but has 0`,
		`<Control ID="Sequence"/>`:                       `Sequence: needs 1 or more children, but has 0`,
		`<IfThenElse><Cond/></IfThenElse>`:               `IfThenElse: needs 2 to 3 children, but has 1`,
		`<Repeat><Cond/></Repeat>`:                       `Repeat: the port "num_cycles" is required`,
		`<SubTree ID="Main"/>`:                           `SubTree "Main": the tree "Main" contains itself`,
		`<SubTree ID="Mian"/>`:                           `SubTree "Mian": there is no tree with the ID "Mian"; did you mean "Main"?`,
		`<Dock/>`:                                        `Dock: needs Jazzy`,
		`<Sequence><Cond/></Fallback>`:                   `</Fallback> does not close <Sequence> of line 2`,
		`<Cond script=S/>`:                               `bad XML: unquoted or missing attribute value in element`,
		`<Cond script="S" script="F"/>`:                  `<Cond> has the attribute "script" twice`,
		`<Parallel success_count="2"><Cond/></Parallel>`: `Parallel: success_count is 2, but there are only 1 children`,
	} {
		r := withPorts(t)
		r.reg.Refuse("Dock", "needs Jazzy")
		assert.EqualError(t, r.try(document(4, "\n"+body)), "tree.xml:2: "+want)
	}
}

func TestUnknownNodesComeInOneError(t *testing.T) {
	err := newRig(t).try(document(4, "<Sequense>\n<Mine/><Mine/></Sequense>", subtree("Unused", "\n<Action ID=\"Yours\"/>")))
	require.EqualError(t, err, `tree.xml:1: unknown nodes "Sequense" (did you mean "Sequence"?), "Mine" (line 2), "Yours" (line 3)`)
	unknown, ok := errors.AsType[*bt.UnknownNodesError](err)
	require.True(t, ok)
	assert.Len(t, unknown.Nodes, 3)
}

func TestReplace(t *testing.T) {
	r := withPorts(t)
	calls := 0
	r.options.Replace = func(id, name string) bt.Behavior {
		if id != "Mine" && name != "p" {
			return nil
		}
		calls++
		return &cond{rig: r}
	}
	r.loadDocument(document(4, `<Sequence><Mine any="thing"/><Ports name="p" real="2" script="F"/></Sequence>`))
	r.expect("Mine:S p:F FAILURE")
	assert.Equal(t, 2, calls)
}

func TestMainTreeIsTheOneThatNoOtherUses(t *testing.T) {
	trees := subtree("Sub", `<Cond/>`) + subtree("Top", `<SubTree ID="Sub"/>`)
	assert.Equal(t, "Top", newRig(t).loadDocument("<root>"+trees+"</root>").tree.ID())
	assert.ErrorContains(t, newRig(t).try("<root>"+trees+subtree("Third", `<Cond/>`)+"</root>"), "main_tree_to_execute")
}

func writeFiles(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return dir
}

func TestIncludesAndLibrary(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"main.xml": document(4, `<Sequence><SubTree ID="A"/><SubTree ID="B"/><SubTree ID="C"/></Sequence>`,
			`<include ros_pkg="pkg" path="a.xml"/><include path="pkg/b.xml"/>`),
		"pkg/a.xml":  `<root><include path="b.xml"/>` + subtree("A", `<Cond name="a"/>`) + `</root>`,
		"pkg/b.xml":  `<root>` + subtree("B", `<Cond name="b"/>`) + `</root>`,
		"broken.xml": `<root>`,
		"c.xml":      `<root>` + subtree("C", `<Cond name="c"/>`) + subtree("Other", `<Unknown/>`) + `</root>`,
	})
	in := func(name string) string { return filepath.Join(dir, name) }
	r := newRig(t)
	var err error
	r.tree, err = bt.LoadFile(r.reg, in("main.xml"), bt.Options{
		FindPackage: func(pkg string) (string, error) { return in(pkg), nil },
		Library:     []string{in("broken.xml"), in("c.xml")},
	})
	require.NoError(t, err)
	r.expect("a:S b:S c:S SUCCESS")
	assert.Equal(t, []string{in("main.xml"), in("pkg/a.xml"), in("pkg/b.xml"), in("c.xml")}, r.tree.Files())
}

func TestFilesThatAreRefused(t *testing.T) {
	dir := writeFiles(t, map[string]string{
		"a.xml":      `<root><include path="b.xml"/></root>`,
		"b.xml":      `<root><include path="./a.xml"/></root>`,
		"secret.txt": "password=hunter2",
		"secret.xml": `<root><hunter2 hunter2></root>`,
		"secret.h":   "#include <hunter2> <include",
		"leak.xml":   `<root><include path="secret.txt"/></root>`,
		"large.xml":  strings.Repeat(" ", bt.MaxFileSize+1),
	})
	for name, want := range map[string]string{
		"a.xml": "includes itself", "secret.txt": "not a behavior tree", "secret.xml": "not a behavior tree",
		"secret.h": "not a behavior tree", "leak.xml": "not a behavior tree", "large.xml": "limit of 4 MiB",
		".": "not a regular file", "absent.xml": "no such file",
	} {
		_, err := bt.LoadFile(bt.NewRegistry(), filepath.Join(dir, name), bt.Options{})
		require.ErrorContains(t, err, want, name)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

// chain returns trees T0 to Tn, each of which but the last is made by formatting body with the next's number.
func chain(n int, body, last string) string {
	var trees strings.Builder
	for i := range n {
		trees.WriteString(subtree(fmt.Sprint("T", i), fmt.Sprintf(body, i+1)))
	}
	return document(4, `<SubTree ID="T0"/>`, trees.String(), subtree(fmt.Sprint("T", n), last))
}

func TestLimits(t *testing.T) {
	const doubling = `<Sequence><SubTree ID="T%[1]d"/><SubTree ID="T%[1]d"/></Sequence>`
	for want, xml := range map[string]string{
		"nested deeper than the limit of 260": document(4, strings.Repeat("<Inverter>", 300)),
		"more elements than the limit":        document(4, strings.Repeat("<a/>", 100_001)),
		"1000 for one element":                document(4, `<Cond`+strings.Repeat(` a=""`, 1001)+`/>`),
		"more nodes than the limit of 65535":  chain(40, doubling, `<Cond/>`),
		"deeper than the limit of 1024":       chain(1100, `<SubTree ID="T%d"/>`, `<Cond/>`),
		"more attribute text than the limit":  chain(10, doubling, `<Cond script="`+strings.Repeat("S", 100_000)+`"/>`),
		"scripts are longer than the limit":   chain(10, doubling, `<Script code="'`+strings.Repeat("x", 50_000)+`'"/>`),
		"nested deeper than the limit of 128": document(4, `<Script code="`+strings.Repeat("(", 1000)+`"/>`),
	} {
		assert.ErrorContains(t, newRig(t).try(xml), want)
	}
}

func TestXMLForGroot(t *testing.T) {
	r := withPorts(t).loadDocument(document(4, `<Sequence><SubTree ID="Sub" name="s" k="{x}"/></Sequence>`,
		subtree("Sub", `<Ports old_real="2" _skipIf="1<2"/>`)))
	xml := string(r.tree.XML())
	for _, want := range []string{
		`<BehaviorTree ID="Main" _fullpath="">`,
		`<SubTree ID="Sub" _fullpath="s" _uid="2" k="{x}"/>`,
		`<BehaviorTree ID="Sub" _fullpath="s">`,
		`<Ports name="Ports" _uid="3" point="{point}" real="2" frame="map" _skipIf="1&lt;2"/>`,
		`<inout_port name="point" type="Point" default="{point}">The point</inout_port>`,
	} {
		assert.Contains(t, xml, want)
	}
	assert.Equal(t, "s/Ports::3", r.tree.Nodes()[2].Path())
}

// TestPublicTreesLoad stands in for every node that is not built in.
func TestPublicTreesLoad(t *testing.T) {
	reg, corpus := bt.NewRegistry(), sharedtest.Path(t, "corpus/trees")
	options := bt.Options{
		FindPackage: func(pkg string) (string, error) { return filepath.Join(corpus, pkg), nil },
		Replace: func(id, _ string) bt.Behavior {
			if _, known := reg.Model(id); known {
				return nil
			}
			return bt.TickFunc(func(*bt.Node) bt.Status { return bt.Success })
		},
	}
	for _, dir := range []string{corpus, sharedtest.Path(t, "nav2")} {
		require.NoError(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if filepath.Ext(path) == ".xml" && filepath.Base(path) != "nav2_tree_nodes.xml" {
				_, err := bt.LoadFile(reg, path, options)
				assert.NoError(t, err)
			}
			return err
		}))
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(document(4, `<Sequence _while="1<2"><Ports real="{k}" out="{k}"/><Script code="k:=2"/><SubTree ID="S" a="{k}" b="1"/></Sequence>`,
		subtree("S", `<LoopInt queue="1;2" value="{a}"><Timeout msec="1"><Sleep msec="{b}"/></Timeout></LoopInt>`)))
	f.Add(document(3, `<Parallel success_threshold="1"><!-- -- --><SetBlackboard output_key="a" value="&#65;"/><Repeat num_cycles="2"><AlwaysFailure/></Repeat></Parallel>`))
	reg := bt.NewRegistry()
	bt.Register(reg, bt.Spec{ID: "Ports", Vars: map[string]string{"what": "point"}}, func() *ports { return &ports{} })
	f.Fuzz(func(t *testing.T, xml string) {
		if strings.Contains(xml, "include") {
			t.Skip("it would read files outside the test")
		}
		tree, err := bt.Load(reg, "fuzz.xml", []byte(xml), bt.Options{})
		if err == nil {
			require.NotEmpty(t, tree.XML())
			_, err = tree.Tick(0)
			err = errors.Join(err, tree.Restart())
		}
		_, panicked := errors.AsType[*bt.PanicError](err)
		require.False(t, panicked, err)
	})
}
