package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate()
	require.NoError(t, err)
	present, err := filepath.Glob("../../*_gen*.go")
	require.NoError(t, err)
	assert.Len(t, present, len(files), "a generated file is missing or left over")
	for _, path := range present {
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, string(files[filepath.Base(path)]), string(source), "run: go generate ./msgs")
	}
}
