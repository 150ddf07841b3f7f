// Package bag exports a recording as ROS messages in an MCAP file, for Foxglove and ros2 bag.
package bag

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"btnav/bt"
	"btnav/internal/monitor/record"
	"btnav/internal/monitor/story"
	"btnav/msgs"
	"btnav/msgs/dynamic"
)

const (
	// namespace keeps a bag that is played from being taken for a live robot, or from steering one.
	namespace = "/recording/"
	// mostChanges is about 1 GB of them.
	mostChanges   = 20_000_000
	mostNameBytes = 200
)

// Bag is a recording that can be exported.
type Bag struct {
	recording record.Recording
	distro    msgs.Distro
	// epoch is the machine's time at the recording's time 0.
	epoch msgs.Time
}

// New writes for a distro's messages. With msgs.AnyDistro, that is the robot's.
func New(recording record.Recording, distro msgs.Distro) (*Bag, error) {
	b := &Bag{recording: recording, distro: distro}
	var dated bool
	var changes float64
	for at, r := range recording.All() {
		switch r := r.(type) {
		case *record.Setup:
			recorded, _ := msgs.ParseDistro(r.Distro) // one from the future has the newest layouts
			b.distro = cmp.Or(b.distro, recorded)
		case *record.Goal:
			if !dated {
				dated, b.epoch = true, msgs.Time(r.Clock-at)
			}
		case *record.Ticks:
			changes += r.Total()
		}
	}
	if !dated {
		return nil, errors.New("the recording holds no goal")
	} else if changes > mostChanges {
		return nil, fmt.Errorf("the recording has more than the limit of %d status changes", mostChanges)
	}
	return b, nil
}

type export struct {
	*Bag
	file   *mcapWriter
	err    error
	player story.Player
	frame  string

	pose, goal func(time.Duration, *msgs.PoseStamped)
	path       func(time.Duration, *msgs.Path)
	mode       func(time.Duration, *msgs.String)
	tree       func(time.Duration, *msgs.BehaviorTreeLog)
}

func topic[T any](e *export, name string, kind msgs.Type[T]) func(time.Duration, *T) {
	definition, err := dynamic.NewResolver(e.distro).Definition(kind.Name)
	e.err = cmp.Or(e.err, err)
	id := e.file.addChannel(namespace+name, kind.Name, definition)
	return func(at time.Duration, message *T) { e.file.message(id, e.stamp(at), kind.Marshal(e.distro, message)) }
}

func (e *export) stamp(at time.Duration) msgs.Time { return max(0, e.epoch.Add(at)) }

var levels = map[string]uint8{"warning": msgs.LogWarn, "bad": msgs.LogError}

// Write writes the MCAP file.
func (b *Bag) Write(out io.Writer) error {
	e := &export{Bag: b, file: newMCAPWriter(out), frame: "map"}
	e.pose, e.goal = topic(e, "pose", msgs.PoseStampedMsg), topic(e, "goal", msgs.PoseStampedMsg)
	e.path, e.mode = topic(e, "path", msgs.PathMsg), topic(e, "mode", msgs.StringMsg)
	e.tree = topic(e, "behavior_tree_log", msgs.BehaviorTreeLogMsg)
	log := topic(e, "log", msgs.LogMsg)
	e.player.Narrate = func(line story.Line) {
		at := time.Duration(line.At * float64(time.Second))
		log(at, &msgs.Log{Stamp: e.stamp(at), Level: cmp.Or(levels[line.Tone], msgs.LogInfo), Name: "bt_navigator", Msg: line.Text})
	}
	for at, r := range b.recording.All() {
		e.convert(at, r)
		mode := e.player.Mode
		if e.player.Apply(at, r); e.player.Mode != mode {
			e.mode(at, &msgs.String{Data: e.player.Mode})
		}
	}
	return cmp.Or(e.err, e.file.close())
}

func (e *export) convert(at time.Duration, r record.Record) {
	stamped := func(pose record.Pose) *msgs.PoseStamped {
		return &msgs.PoseStamped{Header: msgs.Header{Stamp: e.stamp(at), FrameID: e.frame}, Pose: msgs.Pose2D(pose[0], pose[1], pose[2])}
	}
	switch r := r.(type) {
	case *record.Setup:
		e.frame = cmp.Or(r.Text("global_frame"), e.frame)
	case *record.Sample:
		if r.TransformAge != record.Absent && e.player.Localization.Trusted() {
			e.pose(at, stamped(r.Pose))
		}
	case *record.Goal:
		if len(r.Poses) > 0 && !r.Refused {
			e.goal(at, stamped(r.Poses[len(r.Poses)-1]))
		}
	case *record.Path:
		path, yaw := msgs.Path{Header: stamped(record.Pose{}).Header}, 0.0
		for i, point := range r.Points {
			if i+1 < len(r.Points) {
				yaw = math.Atan2(r.Points[i+1][1]-point[1], r.Points[i+1][0]-point[0])
			}
			path.Poses = append(path.Poses, *stamped(record.Pose{point[0], point[1], yaw}))
		}
		e.path(at, &path)
	case *record.Ticks:
		e.convertTicks(at, r)
	}
}

// convertTicks comes before the player has them, whose statuses are thus the previous ones.
func (e *export) convertTicks(last time.Duration, ticks *record.Ticks) {
	if len(ticks.Changes) == 0 {
		return
	}
	nodes, changed := e.player.Nodes, map[uint16]bt.Status{}
	var log msgs.BehaviorTreeLog
	for at := range ticks.Times(last) {
		log.Timestamp, log.EventLog = e.stamp(at), log.EventLog[:0]
		for uid, to := range ticks.Changes.All() {
			if uid == 0 || int(uid) > len(nodes) || to > bt.Failure {
				continue
			}
			from, known := changed[uid]
			if changed[uid] = to; !known {
				from = nodes[uid-1].Status
			}
			log.EventLog = append(log.EventLog, msgs.BehaviorTreeStatusChange{
				Timestamp: log.Timestamp, NodeName: record.Abbreviate(e.player.Tree.Nodes[uid-1].Name, mostNameBytes), UID: uid,
				PreviousStatus: from.String(), CurrentStatus: to.String(),
			})
		}
		e.tree(at, &log)
	}
}
