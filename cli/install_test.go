package cli_test

import (
	"strings"
	"testing"

	"github.com/beevik/etree"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/cli"
	"btnav/ros/membus"
)

func TestVersionIsThePackagesAndNamesTheTransport(t *testing.T) {
	manifest := etree.NewDocument()
	require.NoError(t, manifest.ReadFromFile("../package.xml"))
	status, stdout, _ := runOffline(t, "--version")
	assert.Equal(t, 0, status)
	assert.Equal(t, "navigator version "+manifest.FindElement("package/version").Text()+", network transport: none\n", stdout)

	var out strings.Builder
	app := cli.New(membus.New().Dial)
	app.Stdout = &out
	app.Run(t.Context(), []string{"--version"})
	assert.Contains(t, out.String(), "network transport: membus\n")
}

func TestCompletion(t *testing.T) {
	for line, offered := range map[string]string{
		"ch":              "check\t",
		"check ":          "xml\n:8\n",
		"check --params ": "yaml\nyml\n:8\n",
		"demo --tree ":    "xml\n:8\n",
		"run --distro ":   "jazzy\n",
		"nodes ":          "FollowPath\n",
		"accept ":         "unreachable\n",
	} {
		_, stdout, _ := runOffline(t, append([]string{"__complete"}, strings.Split(line, " ")...)...)
		assert.Contains(t, stdout, offered, line)
	}
}

func TestAcceptRefusesBadInputBeforeItJoinsTheNetwork(t *testing.T) {
	for line, complaint := range map[string]string{
		"swop":                `"swop"`,
		"--to 1":              "two values",
		"--to 1,2,3":          "two values",
		"--to NaN,2":          `"NaN" is not a number`,
		"--from 0,0 --to 1,1": "at least 3 m apart",
		"--within 0s":         "above 0",
	} {
		status, _, stderr := runOffline(t, append([]string{"accept"}, strings.Fields(line)...)...)
		assert.Equal(t, 2, status, line)
		assert.Contains(t, stderr, complaint, line)
	}
}
