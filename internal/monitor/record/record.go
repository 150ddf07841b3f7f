package record

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"iter"
	"time"

	"btnav/bt"
)

// Record is one thing that was recorded. Its code method both writes and reads it.
type Record interface {
	kind() kind
	code(*codec)
}

type kind uint8

// The numbers are part of the format.
const (
	kindSubject kind = iota + 1
	kindMap
	kindTree
	kindKeyframe
	kindTicks
	kindSample
	kindPath
	kindValue
	kindGoal
	kindResult
	kindFailure
	kindLocalization
	kindMode
	kindGap
	kindEnd
	kindSetup
	kindSource
	kindSelection
	kindRejectedEdit
	kindClients
	kindScan
	kindGuess
	kindCount
)

// records has one of each kind, for a reader to decode into.
func records() [kindCount]Record {
	var all [kindCount]Record
	for _, r := range []Record{
		&Subject{}, &Map{}, &Tree{}, &Keyframe{}, &Ticks{}, &Sample{}, &Path{}, &Value{},
		&Goal{}, &Result{}, &Failure{}, &Localization{}, &Mode{}, &Gap{}, &End{},
		&Setup{}, &Source{}, &Selection{}, &RejectedEdit{}, &Clients{}, &Scan{}, &Guess{},
	} {
		all[r.kind()] = r
	}
	return all
}

// Point is a position in the global frame, in metres. Files keep millimetres.
type Point [2]float64

// Pose is x, y and yaw.
type Pose [3]float64

// Subject is the number of the goal that a file was saved for. Without one, or with 0, it is about all.
type Subject struct{ Goal int }

func (*Subject) kind() kind      { return kindSubject }
func (s *Subject) code(c *codec) { whole(c, &s.Goal) }

// Map is a picture of the floor.
type Map struct {
	// Origin is the pose of the lower left corner, and Size the extent in metres.
	Origin Pose   `json:"origin"`
	Size   Point  `json:"size"`
	PNG    []byte `json:"-"`
}

// NewMap takes a picture with +y up, and the side of its cells in metres.
func NewMap(picture *image.Gray, resolution float64, origin Pose) *Map {
	var encoded bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if encoder.Encode(&encoded, picture) != nil {
		return nil // it has no cells
	}
	size := picture.Bounds().Size()
	return &Map{Origin: origin, Size: Point{float64(size.X) * resolution, float64(size.Y) * resolution}, PNG: encoded.Bytes()}
}

func (*Map) kind() kind { return kindMap }
func (m *Map) code(c *codec) {
	c.reals(m.Origin[:])
	c.reals(m.Size[:])
	c.bytes(&m.PNG)
}

// Keyframe restates what later records build on, so that earlier ones can be dropped.
type Keyframe struct {
	// Opening marks the start of an episode: a goal, and those that replace it within seconds.
	Opening bool
	// Statuses has one bt.Status for each node.
	Statuses []byte
}

func (*Keyframe) kind() kind { return kindKeyframe }
func (k *Keyframe) code(c *codec) {
	c.flag(&k.Opening)
	c.bytes(&k.Statuses)
}

// Ticks is Count ticks that each made the same changes. The record has the time of the last.
type Ticks struct {
	Count   int
	Span    time.Duration // from the first to the last
	Changes Changes
}

func (*Ticks) kind() kind { return kindTicks }
func (t *Ticks) code(c *codec) {
	whole(c, &t.Count)
	c.duration(&t.Span)
	c.bytes((*[]byte)(&t.Changes))
	c.require(t.Count > 0 && t.Span >= 0 && len(t.Changes)%changeSize == 0)
}

// Total is how many status changes it stands for.
func (t *Ticks) Total() float64 { return float64(t.Count) * float64(len(t.Changes)/changeSize) }

// Times spreads the ticks evenly up to the record's time.
func (t *Ticks) Times(last time.Duration) iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		step := t.Span / time.Duration(max(t.Count-1, 1))
		for later := t.Count - 1; later >= 0 && yield(last-step*time.Duration(later)); later-- {
			continue
		}
	}
}

// Changes are status changes in their order, each a node's UID and its new status.
type Changes []byte

const changeSize = 3

// With appends a change.
func (c Changes) With(uid uint16, to bt.Status) Changes {
	return append(c, byte(uid), byte(uid>>8), byte(to))
}

// All yields each change.
func (c Changes) All() iter.Seq2[uint16, bt.Status] {
	return func(yield func(uint16, bt.Status) bool) {
		for ; len(c) >= changeSize && yield(binary.LittleEndian.Uint16(c), bt.Status(c[2])); c = c[changeSize:] {
			continue
		}
	}
}

// Absent stands for a duration that does not apply.
const Absent = -time.Second

// Sample is the robot's state, taken several times a second.
type Sample struct {
	// TransformAge is Absent, and Pose means nothing, while there is no transform.
	TransformAge time.Duration
	Pose         Pose
	// SurvivalLeft is Absent if the tree has no survival window.
	SurvivalLeft time.Duration
	Retries      []Retries
}

// Retries is what a running node has left.
type Retries struct {
	UID  uint16 `json:"uid"`
	Left int    `json:"left"`
}

func (*Sample) kind() kind { return kindSample }
func (s *Sample) code(c *codec) {
	c.duration(&s.TransformAge)
	c.reals(s.Pose[:])
	c.duration(&s.SurvivalLeft)
	list(c, &s.Retries, func(r *Retries) {
		whole(c, &r.UID)
		whole(c, &r.Left)
	})
}

// Path is the outline of the path on the blackboard.
type Path struct{ Points []Point }

func (*Path) kind() kind      { return kindPath }
func (p *Path) code(c *codec) { list(c, &p.Points, func(p *Point) { c.reals(p[:]) }) }

// Value is a blackboard entry that has changed.
type Value struct {
	Key  string `json:"key"`
	Type string `json:"type"`
	Text string `json:"text"`
	Set  bool   `json:"-"`
}

func (*Value) kind() kind { return kindValue }
func (v *Value) code(c *codec) {
	c.text(&v.Key, &v.Type, &v.Text)
	c.flag(&v.Set)
}

// Goal is a goal that starts or, if Refused, never does. A navigator numbers its goals from 1.
type Goal struct {
	Number     int
	ID, Action string
	Clock      time.Duration // the machine's time, since 1970
	Refused    bool
	Poses      []Pose
	// Tree is the tree that runs or, for a refused goal, the one that was asked for.
	Tree string
	// Frame is that of the poses. Only a refused goal's may differ from the global frame.
	Frame string
}

func (*Goal) kind() kind { return kindGoal }
func (g *Goal) code(c *codec) {
	whole(c, &g.Number)
	c.text(&g.ID, &g.Action)
	c.duration(&g.Clock)
	c.flag(&g.Refused)
	list(c, &g.Poses, func(p *Pose) { c.reals(p[:]) })
	added(c, &g.Tree, c.oneText)
	added(c, &g.Frame, c.oneText)
}

// Result is how a goal ended. It may follow the start of the next goal.
type Result struct {
	Goal          int
	Status, Error string
	Code          uint16
	Recoveries    int
}

// The statuses of a Result.
const (
	Succeeded = "succeeded"
	Canceled  = "canceled"
	Aborted   = "aborted"
	Replaced  = "replaced"
)

func (*Result) kind() kind { return kindResult }
func (r *Result) code(c *codec) {
	whole(c, &r.Goal)
	c.text(&r.Status, &r.Error)
	whole(c, &r.Code)
	whole(c, &r.Recoveries)
}

// Failure is a node's reason for failing. A Secondary one is a recovery's.
type Failure struct {
	UID          uint16
	Server, Text string
	Code         uint16
	Secondary    bool
}

func (*Failure) kind() kind { return kindFailure }
func (f *Failure) code(c *codec) {
	whole(c, &f.UID)
	c.text(&f.Server, &f.Text)
	whole(c, &f.Code)
	c.flag(&f.Secondary)
}

// Mode is the navigator's mode.
type Mode struct{ Name string }

func (*Mode) kind() kind      { return kindMode }
func (m *Mode) code(c *codec) { c.text(&m.Name) }

// Gap says that records were dropped, from the one before until this one's time.
type Gap struct{}

func (*Gap) kind() kind  { return kindGap }
func (*Gap) code(*codec) {}

// End says that the run was written in full. Only a Map that came late follows it.
type End struct{}

func (*End) kind() kind  { return kindEnd }
func (*End) code(*codec) {}
