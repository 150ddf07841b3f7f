package main

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSkipsOfARealRunAreGroupedByReason(t *testing.T) {
	events, err := exec.Command("go", "test", "-json", "-vet=off", "./testdata/skipper").Output()
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, summarize(&out, bytes.NewReader(events), []string{"the linter"}))
	assert.Equal(t, `
Skipped:
  - the linter
  - no camera is here
      TestHandsOver/camera
  - no reason was given
      TestSilent
  - no robot is here
      TestDrives/east, TestDrives/north, TestDrives/south, and 1 more
`, strings.ReplaceAll(out.String(), "internal/testrig/skips/testdata/skipper.", ""))
}

func TestAPackageWithoutTestsIsNoSkip(t *testing.T) {
	var out strings.Builder
	require.NoError(t, summarize(&out, strings.NewReader(`{"Action":"skip","Package":"btnav/config"}`), nil))
	assert.Equal(t, "\nNothing was skipped.\n", out.String())
	assert.Error(t, summarize(&out, strings.NewReader("ok  btnav/bt"), nil))
}
