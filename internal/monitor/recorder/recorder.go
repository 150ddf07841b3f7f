// Package recorder is the flight recorder. It writes what a navigator does to a bounded tape in
// memory, which the web view follows and of which troubled stretches are saved as files.
package recorder

import (
	"bytes"
	"slices"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/internal/monitor/record"
	"btnav/msgs"
	"btnav/navigator"
	"btnav/ros"
)

const (
	// episodeLength is how long goals that replace each other share a recording, and how long a
	// refused goal goes unsaved after another. A client that sends goals fast thus floods no disk.
	episodeLength = 10 * time.Second
	// repeatAfter is how often one failure of a node, recurring at every tick, is recorded.
	repeatAfter = 500 * time.Millisecond
)

// Recorder belongs to the node's goroutine.
type Recorder struct {
	// Save, if set, is given each excerpt as it begins, and again as it ends.
	Save func(*Excerpt)
	// Listen, if set, is told each record. It must not keep one.
	Listen func(at time.Duration, r record.Record)

	nav  *navigator.Navigator
	env  *kit.Env
	tape tape
	tree *treeInfo
	// whilePaused stands in for the ticks.
	whilePaused *ros.Timer

	setup    *record.Setup
	settings uint64 // the version of the parameters in it

	goals     int
	open      []openGoal // started, and without a result
	episode   *episode
	carryOn   bool // the next goal joins the episode
	refusedAt time.Duration
	// rejectedEdit is for the goal that is about to start.
	rejectedEdit error

	// changes are those of the tick at hand. held are earlier ticks, all alike, that are written
	// once something else happens.
	changes          record.Changes
	held             record.Ticks
	heldFrom, heldAt time.Duration

	failures           map[*bt.Node]timedFailure
	state              localizationState
	lostAt, scanDue    time.Duration
	restate            bool // the next sample of the blackboard has every entry
	sampledAt, boardAt time.Duration
	window             time.Duration
	path               *msgs.Path

	// Reused, so that writing them allocates nothing.
	localization record.Localization
	guess        record.Guess
	scan         record.Scan
	sample       record.Sample
	outline      record.Path
	value        record.Value
	failure      record.Failure
}

type openGoal struct {
	goal    *navigator.Goal
	number  int
	episode *episode
}

type timedFailure struct {
	kit.Failure
	at time.Duration
}

// New starts recording. It must come before the navigator loads a tree. robot is as in record.Setup.
func New(nav *navigator.Navigator, robot string) *Recorder {
	r := &Recorder{
		nav: nav, env: nav.Env(), episode: &episode{}, failures: map[*bt.Node]timedFailure{},
		refusedAt: -episodeLength, window: record.Absent, setup: &record.Setup{Robot: robot},
	}
	r.whilePaused = r.env.Node.NewTimer(func() {
		if now := r.env.Node.Elapsed(); len(r.open) > 0 {
			r.catchUp(now)
			r.sampleRobot(now)
		}
	})
	r.beginChunk(0, true)
	nav.Observe(r.observe)
	return r
}

// Clip brings the tape up to date and returns all of it.
func (r *Recorder) Clip() Clip {
	now := r.env.Node.Elapsed()
	r.catchUp(now)
	r.sampleAll(now)
	return Clip{chunks: r.tape.since(0)}
}

// NodeName is the name of a node of the present tree.
func (r *Recorder) NodeName(uid uint16) string { return r.tree.Nodes()[uid-1].Name() }

func (r *Recorder) observe(event navigator.Event) {
	if event.Kind == navigator.Ticked {
		r.ticked(r.env.Localization.Now())
		return
	}
	switch now := r.env.Node.Elapsed(); event.Kind {
	case navigator.TreeLoaded:
		event.Tree.Observe(func(n *bt.Node, _, to bt.Status) { r.changes = r.changes.With(n.UID(), to) })
	case navigator.TreeEditRejected:
		r.rejectedEdit = event.Err
	case navigator.Idled:
		r.catchUp(now)
	case navigator.Paused:
		r.whilePaused.Every(samplePeriod)
	case navigator.Resumed:
		r.whilePaused.Stop()
	case navigator.NodeFailed:
		r.failed(now, event.Failure)
	case navigator.GoalStarted:
		r.started(now, event.Goal, event.Tree)
	case navigator.GoalEnded:
		r.ended(now, event.Goal, event.Outcome)
	case navigator.ModeChanged:
		if r.held.Count == 1 {
			// The mode is known only after the tick that began it, but is written before it, for a clear timeline.
			r.tape.write(r.heldAt, r.mode())
		} else {
			r.write(now, r.mode())
		}
		r.catchUp(now)
		r.sampleAll(now)
		r.weighMode(now)
	}
}

func (r *Recorder) ticked(now time.Duration) {
	r.catchUp(now)
	if now-r.sampledAt >= samplePeriod {
		r.sampleRobot(now)
	}
	if now-r.boardAt >= boardPeriod || r.restate {
		r.sampleBoard(now, false)
	}
	r.noteSelections(now, false)
	r.weighMode(now)
}

// catchUp takes in what has happened without an event. It runs between ticks.
func (r *Recorder) catchUp(now time.Duration) {
	r.noteLocalization(now)
	if len(r.changes) > 0 {
		if r.held.Count == 0 || !bytes.Equal(r.changes, r.held.Changes) {
			r.release()
			r.changes, r.held.Changes, r.heldFrom = r.held.Changes, r.changes, now
		}
		r.held.Count++
		r.changes, r.heldAt = r.changes[:0], now
	}
	if len(r.tape.last().frames) >= r.tape.full {
		r.beginChunk(now, false)
	}
}

func (r *Recorder) release() {
	if r.held.Count > 0 {
		r.held.Span = max(0, r.heldAt-r.heldFrom)
		r.tape.write(r.heldAt, &r.held)
		r.held.Count = 0
	}
}

func (r *Recorder) write(now time.Duration, entry record.Record) {
	r.release()
	r.tape.write(now, entry)
	if r.Listen != nil {
		r.Listen(r.tape.at, entry)
	}
}

func (r *Recorder) beginChunk(now time.Duration, opening bool) {
	r.release()
	keep := r.episode.chunk
	if len(r.open) > 0 {
		keep = r.open[0].episode.chunk
	}
	r.tape.begin(chunk{opening: opening, at: now, tree: r.tree, setup: r.currentSetup()}, keep)
	keyframe := record.Keyframe{Opening: opening}
	if r.tree != nil {
		for _, n := range r.tree.Nodes() {
			keyframe.Statuses = append(keyframe.Statuses, byte(n.Status()))
		}
	}
	r.write(now, &keyframe)
	if opening {
		r.restate = true
	} else {
		r.sampleBoard(now, true)
		r.write(now, r.mode())
	}
	r.writeLocalization(now)
	r.tape.full = 2*len(r.tape.last().frames) + chunkBytes
}

func (r *Recorder) mode() *record.Mode { return &record.Mode{Name: r.nav.Mode().String()} }

func (r *Recorder) failed(now time.Duration, failure kit.Failure) {
	if last := r.failures[failure.Node]; last.Failure == failure && now-last.at < repeatAfter {
		return
	}
	r.failures[failure.Node] = timedFailure{failure, now}
	r.noteLocalization(now)
	r.failure = record.Failure{
		UID: failure.Node.UID(), Server: failure.Server, Text: record.Shorten(failure.Text, mostTextBytes),
		Code: failure.Code, Secondary: failure.Secondary,
	}
	r.write(now, &r.failure)
	if failure.Node.Kind() == bt.Action && !failure.Secondary {
		r.troubled(r.episode, now)
	}
}

func (r *Recorder) started(now time.Duration, goal *navigator.Goal, tree *bt.Tree) {
	r.catchUp(now)
	if r.tree == nil || r.tree.Tree != tree {
		if r.carryOn {
			r.episode.excerpt.end(0, record.Replaced)
		}
		r.tree, r.carryOn = &treeInfo{Tree: tree}, false
	}
	if !r.carryOn {
		clear(r.failures)
		r.episode = &episode{chunk: r.tape.last().number + 1, at: now}
		r.beginChunk(now, true)
	}
	r.carryOn = false
	r.sampleRobot(now)
	described := r.describeGoal(goal)
	described.Tree = record.Shorten(tree.Root().File(), mostValueBytes)
	r.write(now, described)
	r.open = append(r.open, openGoal{goal: goal, number: r.goals, episode: r.episode})
	// The mode may not change, as when a goal replaces another; an idle one is about to.
	if r.nav.Mode() != navigator.ModeIdle {
		r.write(now, r.mode())
	}
	if r.rejectedEdit != nil {
		r.write(now, &record.RejectedEdit{Error: record.Shorten(r.rejectedEdit.Error(), mostTextBytes)})
		r.rejectedEdit = nil
	}
}

func (r *Recorder) describeGoal(goal *navigator.Goal) *record.Goal {
	r.goals++
	described := &record.Goal{Number: r.goals, ID: goal.ID.String(), Action: goal.Action, Clock: time.Duration(r.env.Node.SystemTime())}
	for _, pose := range goal.Poses[max(0, len(goal.Poses)-mostPoints):] {
		described.Poses, described.Frame = append(described.Poses, planar(pose.Pose)), record.Shorten(pose.Header.FrameID, mostValueBytes)
	}
	return described
}

func (r *Recorder) ended(now time.Duration, goal *navigator.Goal, outcome navigator.Outcome) {
	r.catchUp(now)
	result := record.Result{
		Status: outcome.Status.String(), Error: record.Shorten(outcome.Error, mostTextBytes), Code: outcome.ErrorCode, Recoveries: outcome.Recoveries,
	}
	if outcome.Replaced {
		result.Status, result.Error = record.Replaced, ""
	}
	i := slices.IndexFunc(r.open, func(open openGoal) bool { return open.goal == goal })
	if i < 0 {
		r.refused(now, goal, &result)
		return
	}
	open := r.open[i]
	r.open, result.Goal = slices.Delete(r.open, i, i+1), open.number
	r.sampleAll(now)
	r.write(now, &result)
	// A recovery that an earlier file holds is no reason for another.
	if result.Status == record.Aborted || outcome.Recoveries > 0 && open.episode.savedTo == 0 {
		r.troubled(open.episode, now)
	}
	// A goal of the other action starts before the result of the one that it replaces.
	if r.carryOn = outcome.Replaced && len(r.open) == 0 && now-open.episode.at < episodeLength; !r.carryOn {
		open.episode.excerpt.end(open.number, result.Status)
	}
}

// refused saves a goal that never started by itself, since a running one has no part in that.
func (r *Recorder) refused(now time.Duration, goal *navigator.Goal, result *record.Result) {
	described := r.describeGoal(goal)
	described.Refused, described.Tree, result.Goal = true, record.Shorten(goal.Tree, mostValueBytes), described.Number
	r.rejectedEdit = nil
	r.release()
	start := len(r.tape.last().frames)
	r.sampleRobot(now)
	r.write(now, described)
	r.write(now, result)
	if r.Save != nil && result.Status == record.Aborted && now-r.refusedAt >= episodeLength {
		r.refusedAt = now
		alone := chunk{at: now, setup: r.currentSetup(), frames: r.tape.last().frames[start:]}
		r.Save(&Excerpt{Reason: "refused", final: Clip{subject: described.Number, chunks: []chunk{alone}}})
	}
}
