package cli_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/beevik/etree"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/cli"
)

func TestScenarioCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("TMPDIR", t.TempDir())
	for name, text := range map[string]string{
		"good.yaml":  "{goal: [3, 2], expect: {result: succeeded}}",
		"wrong.yaml": "{goal: [3, 2], expect: {result: aborted}}",
		"slow.yaml":  "{goal: [9, 2], timeout: 1}",
		"mute.yaml":  "goal: [60, 2]",
		"loose.yaml": "{goal: [5, 2], params: {bt_navigator: {ros__parameters: {goal_reached_tol: 0.2}}}, expect: {final_pose: {near: [4, 2]}}}",
		"bad.yaml":   "gaol: [3, 2]",
	} {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	for _, c := range []struct {
		args           string
		status         int
		stdout, stderr string
	}{
		{"test good.yaml", 0, "PASS good.yaml", ""},
		{"test -v --coverage good.yaml", 0, `no scenario reached "NavigationRecovery"`, "Goal succeeded"},
		{"test good.yaml wrong.yaml", 1, "wrong.yaml:1: expected the last goal to end as aborted", ""},
		{"test slow.yaml", 1, "timed out after 1 s", "/slow.btrec"},
		{"test bad.yaml wrong.yaml good.yaml", 2, "1 of 3 scenarios passed", `bad.yaml:1: unknown key "gaol"`},
		{"test --json --coverage -v good.yaml wrong.yaml", 1, `"passed":false`, "tree nodes were reached"},
		{"test --record out good.yaml wrong.yaml", 1, "FAIL wrong.yaml", "Recorded in out/wrong.btrec"},
		{"explain out/wrong.btrec", 0, "succeeded", ""},
		{"explain out/good.btrec", 2, "", "no such file"},
		{"test mute.yaml", 1, "FAIL mute.yaml", ""},
		{"test loose.yaml", 1, "FAIL", ""},
		{"test -p goal_reached_tol:=1.0 loose.yaml", 0, "PASS", ""},
		{"test -p bt_navigator:goal_reached_tol:=1.0 loose.yaml", 0, "PASS", ""},
		{"test -p goal_reached_tol=1 loose.yaml", 2, "", `"goal_reached_tol=1" is not a parameter assignment`},
		{"test --min-coverage 5 good.yaml", 0, "tree nodes were reached", ""},
		{"test --min-coverage 99 good.yaml", 1, "which is less than 99%", ""},
		{"test --min-coverage 200 good.yaml", 2, "", "from 0 to 100"},
		{"test --junit none/out.xml good.yaml", 2, "PASS", "none/out.xml"},
		{"test --junit out.xml --min-coverage 99 good.yaml wrong.yaml bad.yaml", 2, "1 of 3", ""},
		{"sim --start 7,5", 2, "", "inside an obstacle"},
		{"sim --localizer gps", 2, "", `unknown localizer "gps"`},
	} {
		var stdout, stderr strings.Builder
		app := cli.New(nil)
		app.Stdout, app.Stderr = &stdout, &stderr
		assert.Equal(t, c.status, app.Run(t.Context(), strings.Fields(c.args)), c.args)
		assert.Contains(t, stdout.String(), c.stdout, c.args)
		assert.Contains(t, stderr.String(), c.stderr, c.args)
		for line := range strings.Lines(stdout.String()) {
			assert.Equal(t, strings.Contains(c.args, "--json"), json.Valid([]byte(line)), line)
		}
	}
	junit := etree.NewDocument()
	require.NoError(t, junit.ReadFromFile("out.xml"))
	assert.NotNil(t, junit.FindElement("/testsuite[@tests='4'][@failures='2'][@errors='1']"))
	assert.Empty(t, junit.FindElement("//testcase[@name='good.yaml']").ChildElements())
	assert.Contains(t, junit.FindElement("//testcase[@name='wrong.yaml']/failure").Text(), "to end as aborted")
	assert.Contains(t, junit.FindElement("//testcase[@name='bad.yaml']/error").Text(), `unknown key "gaol"`)
}
