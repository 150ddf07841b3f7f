package userfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRead(t *testing.T) {
	dir := t.TempDir()
	small, large, pipe := filepath.Join(dir, "small"), filepath.Join(dir, "large"), filepath.Join(dir, "pipe")
	require.NoError(t, os.WriteFile(small, []byte("text"), 0o600))
	require.NoError(t, os.WriteFile(large, make([]byte, 1<<20+1), 0o600))
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))

	data, err := Read(small, 1<<20)
	require.NoError(t, err)
	assert.Equal(t, "text", string(data))
	_, err = Read(large, 1<<20)
	assert.EqualError(t, err, large+": larger than the limit of 1 MiB")
	_, err = Read(pipe, 1<<20)
	assert.EqualError(t, err, pipe+": not a regular file")
	_, err = Read(filepath.Join(dir, "absent"), 1<<20)
	assert.ErrorIs(t, err, fs.ErrNotExist)
}
