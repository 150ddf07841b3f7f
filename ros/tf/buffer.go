// Package tf keeps the transforms between frames, and knows how old each link is.
//
// Every `now` is the node's Elapsed time. Stamps are compared only with each other, so skew
// between the machines' clocks does no harm.
//
// A [Chain] is interpolated at the newest moment that all its links share. It is stale if its frames are
// not connected, if that moment has stood still for the limit or trails odometry by more, or if a link has
// had no newer stamp for the limit plus 10 s. Static links never age.
//
// A stamp that is over 0.5 s ahead of the time that passed, or over 1 s back, is held until another confirms
// the jump. A confirmed jump back clears the link's history, or all dynamic history if a chain uses the link.
// A new parent clears the link's history too. A transform is ignored if it has a NaN or a quaternion far from
// unit length, or makes a frame its own parent.
package tf

import (
	"strings"
	"time"

	"btnav/msgs"
)

// The buffer's limits.
const (
	// MaxFrames is how many frames are kept. Past it, a new frame takes the place of one that
	// has been silent for History and that no chain uses, or is ignored.
	MaxFrames = 1024
	// MaxDepth is how many links lie at most between a frame and the ancestor a chain meets at.
	MaxDepth = 128
	// MaxNameLength is the longest frame name, in bytes.
	MaxNameLength = 256
	// History is how far a link's samples reach back from its newest.
	History = 10 * time.Second

	// maxSharedChains bounds what goals, whose frames come from the network, can make us keep.
	maxSharedChains = 256
)

// Buffer holds the tree of frames.
type Buffer struct {
	frames   map[string]*frame
	chains   map[[2]string]*Chain
	topology uint64 // counts the changes of who is whose parent
	sweepAt  time.Duration
	// leaptAt is when time last leapt ahead. The links catch up one by one, so for a while one may trail
	// another without being stale.
	leaptAt time.Duration
}

// NewBuffer returns an empty buffer.
func NewBuffer() *Buffer {
	return &Buffer{frames: map[string]*frame{}, chains: map[[2]string]*Chain{}, leaptAt: -Never / 2}
}

// Set adds a transform that arrived at now. One that makes no sense is ignored.
func (b *Buffer) Set(transform msgs.TransformStamped, static bool, now time.Duration) {
	parent, child := frameName(transform.Header.FrameID), frameName(transform.ChildFrameID)
	b.setNamed(parent, child, sample{transform.Header.Stamp, now, transform.Transform}, static)
}

// Skip takes a span that ended at now off every link's age. It is for time in which nobody listened.
func (b *Buffer) Skip(span, now time.Duration) {
	b.leaptAt = now
	for _, f := range b.frames {
		for i := range f.store {
			f.store[i].reached += span
		}
		f.held.reached += span
		f.version++
	}
}

// Chain returns the path that gives the pose of child in parent. Neither need exist yet.
func (b *Buffer) Chain(parent, child string) *Chain {
	key := [2]string{frameName(parent), frameName(child)}
	c, ok := b.chains[key]
	if !ok {
		c = &Chain{buffer: b, parent: key[0], child: key[1]}
		c.shared = len(b.chains) < maxSharedChains && validName(c.parent) && validName(c.child)
		if c.shared {
			b.chains[key] = c
		}
		c.bind()
	}
	return c
}

func frameName(name string) string { return strings.TrimPrefix(name, "/") }

func validName(name string) bool { return name != "" && len(name) <= MaxNameLength }

func (b *Buffer) setNamed(parentName, childName string, s sample, static bool) {
	if parentName == childName || !validName(parentName) || !validName(childName) {
		return
	}
	if len(b.frames) > MaxFrames-2 {
		b.sweep(s.reached)
	}
	if parent, child := b.admit(parentName), b.admit(childName); parent != nil && child != nil {
		b.set(parent, child, &s, static)
	}
}

func (b *Buffer) admit(name string) *frame {
	f := b.frames[name]
	if f == nil && len(b.frames) < MaxFrames {
		f = &frame{name: name}
		b.frames[name] = f
	}
	return f
}

// sweep forgets frames that came and went, such as those of detected objects.
func (b *Buffer) sweep(now time.Duration) {
	if now < b.sweepAt {
		return
	}
	b.sweepAt = now + time.Second
	parents := map[*frame]bool{}
	for _, f := range b.frames {
		parents[f.parent] = true
	}
	for name, f := range b.frames {
		if !parents[f] && !f.static && len(f.users) == 0 && (f.empty() || now-f.newest().reached > History) {
			delete(b.frames, name)
		}
	}
	b.rebind()
}

func (b *Buffer) set(parent, f *frame, s *sample, static bool) {
	if f.malformed = !normalize(&s.value); f.malformed {
		return
	}
	if !static && !f.static && !b.screen(f, s) {
		return
	}
	if f.parent != parent || f.static != static {
		if !static && !f.static && !f.empty() && s.stamp < f.newest().stamp {
			return // a straggler from before the frame changed its parent
		}
		f.parent, f.static = parent, static
		f.clear()
		b.rebind()
	}
	if static {
		f.clear()
	}
	f.insert(s)
}

// screen reports whether a sample may be used. One that jumps in time is held back until a
// later stamp jumps the same way, so that a single wild stamp changes nothing.
func (b *Buffer) screen(f *frame, s *sample) bool {
	if f.empty() {
		return !f.voided || s.stamp != f.voidedStamp
	}
	jump := f.jumpTo(s)
	if jump != noJump && jump == f.heldJump && s.stamp > f.held.stamp {
		if jump == backward {
			b.rewind(f)
		} else if len(f.users) > 0 {
			b.leaptAt = s.reached
		}
		f.insert(&f.held)
		jump = f.jumpTo(s)
	}
	if f.heldJump = jump; jump != noJump {
		f.held = *s
	}
	return jump == noJump
}

// rewind drops the stamps from before time went back, which would now pass for fresh. A link that no chain
// uses clears only its own history: a camera with a bad clock must not stop the robot.
func (b *Buffer) rewind(jumped *frame) {
	jumped.clear()
	if len(jumped.users) == 0 {
		return
	}
	for _, f := range b.frames {
		if !f.static && !f.empty() {
			stamp := f.newest().stamp
			f.clear()
			f.voided, f.voidedStamp = true, stamp
		}
	}
	b.rebind()
}

func (b *Buffer) rebind() {
	b.topology++
	for _, c := range b.chains {
		c.bind()
	}
}
