package params_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"btnav/internal/sharedtest"
	"btnav/msgs"
	"btnav/ros/params"
)

func load(t *testing.T, text string) params.Sources {
	t.Helper()
	var sources params.Sources
	require.NoError(t, sources.AddYAML("p.yaml", []byte(text)))
	return sources
}

func texts(values map[string]params.Value) map[string]string {
	all := map[string]string{}
	for name, value := range values {
		all[name] = value.Text()
	}
	return all
}

func TestValuesAreTypedAsInRcl(t *testing.T) {
	for text, want := range map[string]struct {
		kind uint8
		text string
	}{
		"True":     {msgs.ParameterBool, "true"},
		"off":      {msgs.ParameterBool, "false"},
		`"true"`:   {msgs.ParameterString, "true"},
		"!!str 1":  {msgs.ParameterString, "1"},
		"''":       {msgs.ParameterString, ""},
		"0x10":     {msgs.ParameterInteger, "16"},
		"010":      {msgs.ParameterInteger, "8"},
		"1_2":      {msgs.ParameterString, "1_2"},
		"1e-3":     {msgs.ParameterDouble, "0.001"},
		"-.inf":    {msgs.ParameterDouble, "-Inf"},
		"0,25":     {msgs.ParameterString, "0,25"},
		"[]":       {msgs.ParameterStringArray, "[]"},
		"[a, 'b']": {msgs.ParameterStringArray, "[a, b]"},
		"[1, 2]":   {msgs.ParameterIntegerArray, "[1, 2]"},
		"[1, 2.5]": {msgs.ParameterDoubleArray, "[1, 2.5]"},
		"[on, no]": {msgs.ParameterBoolArray, "[true, false]"},
	} {
		var sources params.Sources
		require.NoError(t, sources.AddAssignment("x:="+text))
		got := sources.For("/n")["x"]
		assert.Equal(t, want.kind, got.Type, text)
		assert.Equal(t, want.text, got.Text(), text)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "nav:\n  ros__parameters:\n    rate: 5\n    inner:\n      name: Küche # é\n"
	for name, text := range map[string]string{
		"clean":            clean,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"repeated keys":    "nav:\n  ros__parameters:\n    rate: 1\n    rate: 2\n" + clean,
		"documents":        "---\nnav: {ros__parameters: {rate: 5}}\n---\nnav: {ros__parameters: {inner.name: Küche}}\n---\n",
		"anchors":          "base: &b {rate: 1, inner: {name: Küche}}\nfive: &f 5\nnav:\n  ros__parameters:\n    rate: *f\n    <<: *b\n",
		"faults of others": clean + "a:\n  ros__parameters:\nb:\n  ros__parameters:\n    x:\n    y: [1, a]\n    z: [[1], {k: v}]\nc:\n  w: 1\n/**:\n  d:\n    v: 1\n",
	} {
		assert.Equal(t, map[string]string{"rate": "5", "inner.name": "Küche"}, texts(load(t, text).For("/nav")), name)
	}
	assert.Equal(t, "p.yaml:5", load(t, clean).For("/nav")["inner.name"].Where())
	assert.Empty(t, load(t, "# nothing\n").For("/nav"))
}

func TestSectionsMatchByFullName(t *testing.T) {
	for section, want := range map[string]bool{
		"nav": false, "/r1/nav": true, "r1/nav": true, "/r1/": false, "/*": false, "/*/nav": true, "/r1/*": true,
		"/**": true, "/**/nav": true, "/**/r1/nav": true, "/r1/nav/**": true, "/**/r1": false, "/r2/**": false,
	} {
		assert.Equal(t, want, len(load(t, section+": {ros__parameters: {x: 1}}").For("/r1/nav")) == 1, section)
	}
	assert.Len(t, load(t, "/r1: {/nav: {ros__parameters: {x: 1}}}").For("/r1/nav"), 1)
}

func TestLaterSectionsWinByFirstAppearance(t *testing.T) {
	sources := load(t, "/**: {ros__parameters: {a: 1, b: 1}}\nnav: {ros__parameters: {b: 2, c: 2}}")
	before := sources
	var mapping yaml.Node
	require.NoError(t, yaml.Unmarshal([]byte("d: {e: 4}"), &mapping))
	require.NoError(t, sources.AddMapping("scenario.yaml", &mapping))
	for _, assignment := range []string{"a:=3", "b:=3", "nav:c:=3", "other:a:=9"} {
		require.NoError(t, sources.AddAssignment(assignment))
	}
	assert.Equal(t, map[string]string{"a": "3", "b": "2", "c": "3", "d.e": "4"}, texts(sources.For("/nav")))
	assert.Equal(t, map[string]string{"a": "1", "b": "2", "c": "2"}, texts(before.For("/nav")))
}

func TestSubstitutions(t *testing.T) {
	prefix := t.TempDir()
	index := filepath.Join(prefix, "share/ament_index/resource_index/packages")
	require.NoError(t, os.MkdirAll(index, 0o755))
	require.NoError(t, os.WriteFile(filepath.Join(index, "robot"), nil, 0o644))
	t.Setenv("AMENT_PREFIX_PATH", t.TempDir()+":"+prefix)
	t.Setenv("RATE", "7")
	values := load(t, `n:
  ros__parameters:
    tree: $(find-pkg-share robot)/a.xml
    absent: $(find-pkg-share other)/a.xml
    rate: $(env RATE 3)
    fallback: $(env NO_SUCH_VARIABLE 'a b')`).For("/n")
	assert.Equal(t, map[string]string{
		"tree": prefix + "/share/robot/a.xml", "absent": "$(find-pkg-share other)/a.xml", "rate": "7", "fallback": "a b",
	}, texts(values))
	assert.Equal(t, msgs.ParameterInteger, values["rate"].Type)
	_, err := params.FindPackage("other")
	assert.ErrorContains(t, err, `package "other" is not installed`)
}

func TestBadFilesAddNothing(t *testing.T) {
	laughs := "n:\n  ros__parameters:\n    l0: &l0 {a: 1, b: 1}\n"
	for i := range 25 {
		laughs += fmt.Sprintf("    l%d: &l%[1]d {a: *l%d, b: *l%[2]d}\n", i+1, i)
	}
	for text, want := range map[string]string{
		"n:\n\tros__parameters: 1":                               "p.yaml:2: not valid YAML",
		"n:\n  a: 1\n  b:\u00a01\n  c: 1":                        "line 3 has a tab or a no-break space",
		"<root/>":                                                "p.yaml:1: not a parameter file",
		"n:\n  ros_parameters:\n    x: 1":                        "p.yaml:3: not a parameter file",
		"n: {ros__parameters: &a {x: 1, y: *a}}":                 "nested deeper than the limit",
		"n: {ros__parameters: &a {<<: *a}}":                      "nested deeper than the limit",
		"n: &a {ros__parameters: {x: 1}, k: {<<: [*a, *a, *a]}}": "limit",
		strings.Repeat("{a,", 200_000):                           "limit of 100000 items",
		laughs:                                                   "limit of 100000 items",
		strings.Repeat("#", 1<<20+1):                             "limit of 1 MiB",
	} {
		var sources params.Sources
		assert.ErrorContains(t, sources.AddYAML("p.yaml", []byte(text)), want)
		assert.Empty(t, sources.For("/n"))
	}
	for _, assignment := range []string{"x", ":=1", "x:=", "x:=[1", "x:=a: b", "x:=[1, a]", ":x:=1"} {
		assert.Error(t, new(params.Sources).AddAssignment(assignment), assignment)
	}
}

func TestRealFilesLoad(t *testing.T) {
	users, _ := filepath.Glob(sharedtest.Path(t, "corpus/params") + "/*.yaml")
	stock, _ := filepath.Glob(sharedtest.Path(t, "nav2") + "/*/nav2_params.yaml")
	require.NotEmpty(t, users)
	require.NotEmpty(t, stock)
	namespaces := map[string]string{"mep3__nav2_params_big.yaml": "/big", "sar_with_turtlebot3_ros2__nav2_params_robot1.yaml": "/robot1"}
	for _, path := range append(users, stock...) {
		var sources params.Sources
		require.NoError(t, sources.AddFile(path))
		namespace := namespaces[filepath.Base(path)]
		values := sources.For(namespace + "/bt_navigator")
		assert.Contains(t, values, "robot_base_frame", path)
		assert.Contains(t, sources.For(namespace+"/local_costmap/local_costmap"), "plugins", path)
		assert.NoError(t, newRig(t, values).store.Err(), path)
	}
}

func FuzzAddYAML(f *testing.F) {
	f.Add("n: &a\n  ros__parameters:\n    x: [1, 2.0]\n    y: {<<: {z: $(env X 1)}}\n---\n/**: {m: 1}")
	f.Fuzz(func(t *testing.T, text string) {
		var sources params.Sources
		if err := sources.AddYAML("p.yaml", []byte(text)); err != nil {
			require.True(t, strings.HasPrefix(err.Error(), "p.yaml:"), err)
		}
		for _, value := range sources.For("/n") {
			require.Positive(t, value.Line)
		}
	})
}
