package recorder

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"btnav/internal/monitor/record"
)

const (
	mostFiles = 200
	// mostWaiting bounds the memory that a stalled disk can tie up.
	mostWaiting = 4
	stampLayout = "20060102-150405.000"
)

// savedName matches the files that an archive made. One that a user renamed is theirs to keep.
const savedName = "????????-??????.???-*" + record.Extension

// Shelf is where recordings go, and how much room they may take.
type Shelf struct {
	Directory string
	Bytes     int64
}

// DefaultDirectory is a folder for one node under the ROS log folder.
func DefaultDirectory(nodeName string) string {
	logs := cmp.Or(os.Getenv("ROS_LOG_DIR"), filepath.Join(cmp.Or(os.Getenv("ROS_HOME"), "~/.ros"), "log"))
	return filepath.Join(logs, strings.ReplaceAll(strings.TrimPrefix(nodeName, "/"), "/", ".")+"_recordings")
}

// Archive writes clips to disk on a goroutine of its own, one at a time.
type Archive struct {
	jobs    chan func()
	drained chan struct{}
}

// Save returns at once. done is called on any goroutine.
func (a *Archive) Save(shelf Shelf, clip Clip, reason string, done func(path string, err error)) {
	if a.jobs == nil {
		a.jobs, a.drained = make(chan func(), mostWaiting), make(chan struct{})
		go func(jobs chan func(), drained chan struct{}) {
			defer close(drained)
			for job := range jobs {
				job()
			}
		}(a.jobs, a.drained)
	}
	select {
	case a.jobs <- func() { done(shelf.put(clip.File(), reason)) }:
	default:
		done("", errors.New("the disk is still busy with earlier recordings"))
	}
}

// Flush waits until all is written, and reports whether that was within the limit.
func (a *Archive) Flush(limit time.Duration) bool {
	if a.drained == nil {
		return true
	}
	if a.jobs != nil {
		close(a.jobs)
		a.jobs = nil
	}
	select {
	case <-a.drained:
		return true
	case <-time.After(limit):
		return false
	}
}

func (s Shelf) put(data []byte, reason string) (string, error) {
	if int64(len(data)) > min(s.Bytes, record.MostBytes) {
		return "", fmt.Errorf("its %d bytes are more than recordings may take", len(data))
	}
	if rest, ok := strings.CutPrefix(s.Directory+"/", "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		s.Directory = filepath.Join(home, rest)
	}
	if err := os.MkdirAll(s.Directory, 0o755); err != nil {
		return "", err
	}
	s.makeRoom(int64(len(data)))
	for stamp := time.Now().UTC(); ; stamp = stamp.Add(time.Millisecond) {
		path := filepath.Join(s.Directory, stamp.Format(stampLayout)+"-"+reason+record.Extension)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		if errors.Is(err, os.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		written, err := file.Write(data)
		if err = errors.Join(err, file.Sync(), file.Close()); err != nil && written == 0 {
			_ = os.Remove(path) // any part of a recording opens, but an empty file is of no use
		}
		return path, err
	}
}

// makeRoom deletes the oldest recordings. What cannot be read or deleted is left alone.
func (s Shelf) makeRoom(needed int64) {
	entries, _ := os.ReadDir(s.Directory)
	files := 1
	for _, entry := range slices.Backward(entries) {
		info, err := entry.Info()
		if ours, _ := filepath.Match(savedName, entry.Name()); err != nil || !ours {
			continue
		}
		if needed, files = needed+info.Size(), files+1; needed > s.Bytes || files > mostFiles {
			_ = os.Remove(filepath.Join(s.Directory, entry.Name()))
		}
	}
}
