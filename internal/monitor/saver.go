package monitor

import (
	"errors"
	"slices"
	"time"

	"btnav/internal/monitor/fleet"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/recorder"
	"btnav/ros"
)

const (
	// writePeriod, and the time that the disk takes, is the most that a crash loses.
	writePeriod = time.Second
	// mapWithin is how long a short recording waits for the topic map.
	mapWithin = 3 * time.Second
	// mostWaiting and mostLines bound the memory that a stalled disk can tie up.
	mostWaiting = 8
	mostLines   = 1000

	// The share of the disk space that a recording, its map, and each of the two goal logs may take.
	recordingShare, mapShare, goalLogShare = 4, 8, 20
	mostRecordingBytes                     = 16 << 20
)

// saver writes recordings as they grow, and the goal log. It belongs to the node's goroutine, and
// has at most one batch of writes under way beside that.
type saver struct {
	node   *ros.Node
	folder func() recorder.Folder
	// logging says whether goals are logged.
	logging func() bool
	maps    *mapWatch
	timer   *ros.Timer

	recordings []*recording
	tally      fleet.Tally
	goalLog    fleet.GoalLog
	lines      []fleet.Line // of goals that have ended since the last batch
	// linesDue says that a goal has started or ended since then, and urgent that an excerpt has.
	linesDue, urgent bool
	busy, closing    bool
	goalLogFailing   bool
}

type recording struct {
	excerpt *recorder.Excerpt
	saved   func(path string, err error) // may be nil
	since   time.Duration
	// begun says that it has been in a batch, and ended that its end has.
	begun, ended, mapped bool

	file recorder.File // belongs to the batch while there is one
	err  error
}

func newSaver(node *ros.Node, folder func() recorder.Folder, maps *mapWatch) *saver {
	s := &saver{node: node, folder: folder, maps: maps}
	s.timer = node.NewTimer(s.write)
	s.tally.Ended = func(line fleet.Line) {
		if s.logging() && len(s.lines) < mostLines {
			s.lines = append(s.lines, line)
		}
	}
	return s
}

// note feeds the goal log.
func (s *saver) note(at time.Duration, r record.Record) {
	s.tally.Apply(at, r)
	switch r.(type) {
	case *record.Goal, *record.Result:
		s.linesDue = s.linesDue || s.logging()
		s.schedule()
	}
}

// has reports whether an excerpt's file has been started.
func (s *saver) has(excerpt *recorder.Excerpt) bool {
	return slices.ContainsFunc(s.recordings, func(r *recording) bool { return r.excerpt == excerpt })
}

// save starts an excerpt's file, or hastens its end.
func (s *saver) save(excerpt *recorder.Excerpt, saved func(path string, err error)) {
	if !s.has(excerpt) {
		next := &recording{excerpt: excerpt, saved: saved, since: s.node.Steady(), file: recorder.File{Folder: s.recordingsFolder()}}
		if n := len(s.recordings); n >= mostWaiting && !s.recordings[n-mostWaiting].begun {
			s.report(next, errors.New("the disk is still busy with earlier recordings"))
			return
		}
		s.recordings = append(s.recordings, next)
	}
	s.urgent = true
	s.schedule()
}

func (s *saver) recordingsFolder() recorder.Folder {
	folder := s.folder()
	folder.Bytes -= 2 * (folder.Bytes / goalLogShare)
	return folder
}

func (s *saver) schedule() {
	switch {
	case s.idle() || s.busy:
	case s.urgent || s.closing:
		s.timer.After(0)
	case !s.timer.Armed():
		s.timer.After(writePeriod)
	}
}

func (s *saver) idle() bool { return !s.busy && !s.linesDue && len(s.recordings) == 0 }

// write hands all that is new to another goroutine.
func (s *saver) write() {
	s.busy = true
	var steps []step
	for _, r := range s.recordings {
		steps = append(steps, s.advance(r))
	}
	if s.linesDue {
		steps = append(steps, s.advanceGoalLog())
	}
	s.urgent = false
	s.node.Background(func() {
		for _, step := range steps {
			step.work()
		}
	}, func() {
		for _, step := range steps {
			step.done()
		}
		s.busy = false
		s.schedule()
	})
}

// step is work for the disk, and what follows it on the node's goroutine.
type step struct{ work, done func() }

func (s *saver) advance(r *recording) step {
	if r.file.Size > min(r.file.Folder.Bytes/recordingShare, mostRecordingBytes) {
		r.excerpt.Split()
	}
	clip, reason := r.excerpt.Clip(), r.excerpt.Reason
	if r.ended {
		reason = ""
	}
	var floor func() *record.Map
	if !r.mapped {
		floor = s.maps.latest()
	}
	r.begun, r.ended = true, r.excerpt.Reason != ""
	r.mapped = r.mapped || floor != nil
	last := s.closing || r.ended && (r.mapped || s.node.Steady()-r.since >= mapWithin)
	return step{func() {
		if floor != nil {
			if m := floor(); m != nil && int64(len(m.PNG)) <= min(r.file.Folder.Bytes/mapShare, mostRecordingBytes) {
				clip.Map = m
			}
		}
		if r.err = r.file.Write(clip, reason); r.err != nil || last {
			r.file.Close()
		}
	}, func() {
		if r.err != nil || reason != "" {
			s.report(r, r.err)
		}
		if r.err != nil || last {
			s.recordings = slices.DeleteFunc(s.recordings, func(other *recording) bool { return other == r })
		}
	}}
}

func (s *saver) report(r *recording, err error) {
	if err != nil {
		s.node.Log.Warn("Could not save the recording: " + err.Error())
	} else {
		s.node.Log.Info("Saved a recording; for its story, run: navigator explain " + r.file.Path)
	}
	if r.saved != nil {
		r.saved(r.file.Path, err)
		r.saved = nil
	}
}

func (s *saver) advanceGoalLog() step {
	folder, ended, running := s.folder(), s.lines, s.tally.Running()
	s.lines, s.linesDue = nil, false
	var err error
	return step{func() {
		var path string
		if path, err = folder.Make(); err == nil {
			err = s.goalLog.Write(path, min(folder.Bytes/goalLogShare, fleet.MostLogBytes), ended, running)
		}
	}, func() {
		if err != nil && !s.goalLogFailing {
			s.node.Log.Warn("Could not write the goal log: " + err.Error())
		}
		s.goalLogFailing = err != nil
	}}
}

// close writes what is left, and reports whether the disk took it within the limit.
func (s *saver) close(limit time.Duration) bool {
	s.closing = true
	s.schedule()
	defer func() { s.closing = false }()
	return s.idle() || s.node.SpinUntil(limit, s.idle)
}
