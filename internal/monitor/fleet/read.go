package fleet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"btnav/internal/monitor/record"
	"btnav/internal/userfile"
)

const logExtension = ".jsonl"

// Goal is a line, and where it was found.
type Goal struct {
	Line
	Folder string
	// Recording is the file that tells its story, if there is one.
	Recording string
}

// Collection is the goals of many files.
type Collection struct {
	Goals            []Goal
	Recordings, Logs int
	// Skipped says what could not be read.
	Skipped []string

	index map[goalKey]int
}

// goalKey finds a goal that is both in a folder's log and in its recordings.
type goalKey struct {
	folder, robot, id string
	started           time.Time
}

// IsLog reports whether a file's name is that of a goal log.
func IsLog(path string) bool { return strings.EqualFold(filepath.Ext(path), logExtension) }

// Collect reads recordings and goal logs, and those anywhere under folders. It fails if a path is
// not there, or if nothing could be read.
func Collect(paths []string) (*Collection, error) {
	c := &Collection{index: map[goalKey]int{}}
	read := map[string]bool{}
	add := func(path string) {
		if absolute, _ := filepath.Abs(path); !read[absolute] {
			read[absolute] = true
			c.skip(c.read(path))
		}
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
		} else if !info.IsDir() {
			add(path)
			continue
		}
		_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				c.skip(fmt.Errorf("%s: %w", path, err))
			} else if ours, _ := filepath.Match("goals*"+logExtension, entry.Name()); !entry.IsDir() && (ours || filepath.Ext(name) == record.Extension) {
				add(filepath.Join(path, name))
			}
			return nil // what cannot be read is skipped
		})
	}
	switch {
	case c.Recordings+c.Logs > 0:
		return c, nil
	case len(c.Skipped) > 0:
		return nil, errors.New(c.Skipped[0])
	}
	return nil, fmt.Errorf("%s holds no recording (*%s) and no goal log (%s)", paths[0], record.Extension, LogName)
}

func (c *Collection) skip(err error) {
	if err != nil {
		c.Skipped = append(c.Skipped, err.Error())
	}
}

func (c *Collection) read(path string) error {
	if IsLog(path) {
		return c.readLog(path)
	}
	recording, err := record.Open(path)
	if err != nil {
		return err
	}
	c.Recordings++
	tally := Tally{Ended: func(line Line) { c.add(Goal{Line: line, Folder: filepath.Dir(path), Recording: path}) }}
	for at, r := range recording.All() {
		tally.Apply(at, r)
	}
	for _, line := range tally.Running() {
		tally.Ended(line)
	}
	return nil
}

func (c *Collection) readLog(path string) error {
	data, err := userfile.Read(path, 2*MostLogBytes)
	if err != nil {
		return err
	}
	var number, good, bad int
	var first error
	for text := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		if number++; len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		var line Line
		if err = json.Unmarshal(text, &line); err == nil && line.Result == "" {
			err = errors.New("it has no result")
		}
		if err != nil {
			bad, first = bad+1, cmp.Or(first, fmt.Errorf("%s:%d: not a goal's line: %w", path, number, err))
			continue
		}
		good, line.Started = good+1, line.Started.UTC()
		c.add(Goal{Line: line, Folder: filepath.Dir(path)})
	}
	if good > 0 || bad == 0 {
		c.Logs++
	}
	if bad > 1 {
		return fmt.Errorf("%w (and %d more lines)", first, bad-1)
	}
	return first
}

// add keeps what knows most of a goal. Scenarios name no robot, and all draw the same ids.
func (c *Collection) add(goal Goal) {
	key := goalKey{goal.Folder, goal.Robot, goal.ID, goal.Started}
	i, known := c.index[key]
	if !known || goal.Robot == "" {
		c.index[key], c.Goals = len(c.Goals), append(c.Goals, goal)
		return
	}
	kept := &c.Goals[i]
	if kept.Result == Unfinished && (goal.Result != Unfinished || goal.Seconds > kept.Seconds) {
		kept.Line, kept.Recording = goal.Line, cmp.Or(goal.Recording, kept.Recording)
	} else {
		kept.Recording = cmp.Or(kept.Recording, goal.Recording)
	}
}
