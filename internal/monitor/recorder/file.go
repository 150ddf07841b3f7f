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
	mostFiles   = 200
	stampLayout = "20060102-150405.000"
	// savedName matches the files that a recorder made. One that a user renamed is theirs to keep.
	savedName = "????????-??????.???-*" + record.Extension
	// unfinished ends the name of a file while it is written, and for ever after a crash.
	unfinished = "-unfinished" + record.Extension
	// roomStep is how far ahead of a growing file room is made.
	roomStep = 128 << 10
)

// Folder is where recordings go, and how much room they may take.
type Folder struct {
	Path  string
	Bytes int64
}

// DefaultFolder is for one node, under the ROS log folder.
func DefaultFolder(nodeName string) string {
	logs := cmp.Or(os.Getenv("ROS_LOG_DIR"), filepath.Join(cmp.Or(os.Getenv("ROS_HOME"), "~/.ros"), "log"))
	return filepath.Join(logs, strings.ReplaceAll(strings.TrimPrefix(nodeName, "/"), "/", ".")+"_recordings")
}

// Make creates the folder if need be, and returns its path with any ~ expanded.
func (f Folder) Make() (string, error) {
	if rest, ok := strings.CutPrefix(f.Path+"/", "~/"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		f.Path = filepath.Join(home, rest)
	}
	return f.Path, os.MkdirAll(f.Path, 0o755)
}

// File is a recording that is being written. Its methods wait for the disk.
type File struct {
	Folder Folder
	// Path is "" until the first write.
	Path string
	Size int64

	file    *os.File
	encoder fileEncoder
	room    int64 // the size that it may grow to before more is made
}

// Write adds what is new in a clip. With a reason, that is the end of the run, and names the file.
func (f *File) Write(clip Clip, reason string) error {
	data := f.encoder.next(clip)
	if reason != "" {
		data = appendEnd(data, clip.subject)
	}
	size := f.Size + int64(len(data))
	if size == f.Size {
		return nil
	} else if size > min(f.Folder.Bytes, record.MostBytes) {
		return fmt.Errorf("its %d bytes are more than recordings may take", size)
	}
	folder, err := f.Folder.Make()
	if err != nil {
		return err
	}
	if size > f.room {
		f.room = size + roomStep
		f.makeRoom(folder)
	}
	created := f.file == nil
	if created {
		if err := f.create(folder); err != nil {
			return err
		}
	}
	written, err := f.file.Write(data)
	f.Size += int64(written)
	if err = cmp.Or(err, f.file.Sync()); err == nil && reason != "" {
		err = f.rename(reason)
	}
	if err == nil && (created || reason != "") {
		syncFolder(folder)
	}
	return err
}

// Close keeps any part of a recording, since that opens, but no empty file.
func (f *File) Close() {
	if f.file == nil {
		return
	}
	_ = f.file.Close() // each write was synced
	if f.Size == 0 {
		_ = os.Remove(f.Path)
	}
}

func (f *File) create(folder string) (err error) {
	for stamp := time.Now().UTC(); ; stamp = stamp.Add(time.Millisecond) {
		f.Path = filepath.Join(folder, stamp.Format(stampLayout)+unfinished)
		// A finished file may have this stamp, and the name that this one will get.
		if alike, _ := filepath.Glob(strings.TrimSuffix(f.Path, unfinished) + "-*"); len(alike) > 0 {
			continue
		}
		if f.file, err = os.OpenFile(f.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); !errors.Is(err, os.ErrExist) {
			return err
		}
	}
}

func (f *File) rename(reason string) error {
	path := strings.TrimSuffix(f.Path, unfinished) + "-" + reason + record.Extension
	err := os.Rename(f.Path, path)
	if err == nil {
		f.Path = path
	}
	return err
}

// syncFolder lets a new name outlast a power loss, on the file systems that can.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// makeRoom deletes the oldest other recordings. What cannot be read or deleted is left alone.
func (f *File) makeRoom(folder string) {
	entries, _ := os.ReadDir(folder)
	needed, files := f.room, 1
	for _, entry := range slices.Backward(entries) {
		info, err := entry.Info()
		if ours, _ := filepath.Match(savedName, entry.Name()); err != nil || !ours || entry.Name() == filepath.Base(f.Path) {
			continue
		}
		if needed, files = needed+info.Size(), files+1; needed > f.Folder.Bytes || files > mostFiles {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}
