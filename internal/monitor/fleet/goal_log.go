package fleet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
)

const (
	// LogName is the goal log in a folder of recordings, and OlderLogName what it becomes when full.
	LogName, OlderLogName = "goals.jsonl", "goals.older.jsonl"
	// MostLogBytes is the size at which it is full, whatever the room.
	MostLogBytes = 32 << 20
)

// GoalLog writes a line for each goal. Those of running goals come last and are written over, so
// that they stay only if the navigator dies. Its method waits for the disk.
type GoalLog struct {
	path string
	// size is the file's as it was left, and settled its size without the running goals.
	size, settled int64
}

// Write adds the goals that have ended.
func (l *GoalLog) Write(folder string, mostBytes int64, ended, running []Line) error {
	path := filepath.Join(folder, LogName)
	file, size, err := l.open(path)
	if err != nil {
		return err
	}
	settled, passing := encode(ended), encode(running)
	if size > 0 && size+int64(len(settled)+len(passing)) > mostBytes {
		if err := cmp.Or(file.Close(), os.Rename(path, filepath.Join(folder, OlderLogName))); err != nil {
			return err
		}
		if file, size, err = l.open(path); err != nil {
			return err
		}
	}
	_, err = file.Write(append(settled, passing...))
	l.path, l.settled = path, size+int64(len(settled))
	l.size = l.settled + int64(len(passing))
	return cmp.Or(err, file.Sync(), file.Close())
}

// open returns the file ready for the next line, and its size then.
func (l *GoalLog) open(path string) (file *os.File, size int64, err error) {
	if file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644); err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil {
		size, err = l.prepare(file, path, info.Size())
	}
	if err != nil {
		_ = file.Close()
	}
	return file, size, err
}

func (l *GoalLog) prepare(file *os.File, path string, size int64) (int64, error) {
	if size == 0 {
		return 0, nil
	}
	if path == l.path && size == l.size { // nobody else has written since
		return l.settled, file.Truncate(l.settled)
	}
	// A power loss may have left half a line.
	var last [1]byte
	if _, err := file.ReadAt(last[:], size-1); err != nil || last[0] == '\n' {
		return size, err
	}
	_, err := file.WriteString("\n")
	return size + 1, err
}

func encode(lines []Line) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, line := range lines {
		_ = encoder.Encode(line) // its numbers are finite
	}
	return text.Bytes()
}
