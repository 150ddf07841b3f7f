package cli_test

import (
	"os"
	"testing"

	"github.com/beevik/etree"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheNodeReferenceIsCurrent(t *testing.T) {
	status, stdout, _ := runOffline(t, "nodes")
	require.Equal(t, 0, status)
	page, err := os.ReadFile("../docs/nodes.md")
	require.NoError(t, err)
	if string(page) != stdout {
		t.Error("docs/nodes.md is out of date; run: go run ./cmd/navigator nodes > docs/nodes.md")
	}
}

func TestNodesDescribesOneNode(t *testing.T) {
	_, stdout, _ := runOffline(t, "nodes", "RecoveryNode")
	assert.Regexp(t, "^### RecoveryNode\n\n.* It has 2 children.\n\n.*\n.*\n\\| `number_of_retries` \\| input \\| int \\| 1 \\| .+ \\|\n$", stdout)

	status, _, stderr := runOffline(t, "nodes", "Spinn")
	assert.Equal(t, 2, status)
	assert.Contains(t, stderr, `did you mean "Spin"`)
}

func TestThePaletteHasOnlyWhatTheEditorLacks(t *testing.T) {
	_, stdout, _ := runOffline(t, "nodes", "--groot")
	palette := etree.NewDocument()
	require.NoError(t, palette.ReadFromString(stdout))
	assert.NotNil(t, palette.FindElement("root/TreeNodesModel/Action[@ID='Spin']/input_port[@name='spin_dist'][@default='1.57']"))
	assert.Nil(t, palette.FindElement("//*[@ID='Sequence']"))
}
