package navigator

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"btnav/internal/userfile"
)

const mostKeyFileBytes = 1 << 20

// KeyStore holds the persistent keys between two runs of a navigator. It gets one call at a time,
// off the node's goroutine.
type KeyStore interface {
	// Load returns what was saved last, and false if nothing has been.
	Load() (data []byte, saved bool, err error)
	// Save replaces that in whole or not at all.
	Save(data []byte) error
	// String names it in the log.
	String() string
}

type keyFile string

func (p *persistentKeys) file() keyFile {
	path := p.path.Get()
	if path == "" {
		name := strings.ReplaceAll(strings.TrimPrefix(p.nav.node.FullName(), "/"), "/", ".")
		path = filepath.Join(cmp.Or(os.Getenv("ROS_HOME"), "~/.ros"), name+"_keys.json")
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[1:])
	}
	return keyFile(p.nav.besideParameter(keyFileParameter, path))
}

func (f keyFile) String() string { return string(f) }

func (f keyFile) Load() ([]byte, bool, error) {
	data, err := userfile.Read(string(f), mostKeyFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, nil
	}
	return data, true, err
}

// Save syncs the new file before it takes the old one's name, and the folder after.
func (f keyFile) Save(data []byte) error {
	if len(data) > mostKeyFileBytes {
		return fmt.Errorf("they take %d bytes, more than the limit of %d", len(data), mostKeyFileBytes)
	}
	folder, draft := filepath.Dir(string(f)), string(f)+".new"
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	file, err := os.Create(draft)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err = os.Rename(draft, string(f)); err != nil {
		return err
	}
	if file, err = os.Open(folder); err != nil {
		return err
	}
	return cmp.Or(file.Sync(), file.Close())
}
