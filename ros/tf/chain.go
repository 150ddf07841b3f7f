package tf

import (
	"errors"
	"math"
	"slices"
	"time"

	"btnav/msgs"
)

// Never is the Age of a chain that is not connected.
const Never time.Duration = math.MaxInt64

// longestLead is how long a stamp in the future keeps a silent link from counting as stale.
const longestLead = 10 * time.Second

// The errors of At.
var (
	ErrNotConnected = errors.New("no transform connects the frames")
	ErrTooNew       = errors.New("the stamp is later than the newest transform")
	ErrTooOld       = errors.New("the stamp is earlier than the oldest transform kept")
)

// Chain is the path between two frames. It follows the buffer as links come, go and change.
type Chain struct {
	buffer        *Buffer
	parent, child string
	shared        bool // the buffer and the links know of it

	topology uint64
	// links run from the child up to the common ancestor, then from the parent up to it. When
	// there is no such ancestor they are the two branches as far as they go.
	links     []link
	fromChild int
	joined    bool
	odometry  *frame // the dynamic link nearest the child; nil if there is none

	version   uint64 // the sum of the links' versions that the fields below are true of
	connected bool
	moment    msgs.Time // the newest stamp that all dynamic links have reached
	slowest   *frame    // the link that holds moment back
	quietest  *frame    // the link that advanced longest ago
	advanced  time.Duration
	posed     bool
	pose      msgs.Transform
}

// link remembers a frame's last value, which outlives the frame's history if the chain freezes.
type link struct {
	*frame
	known bool
	stamp msgs.Time
	value msgs.Transform
}

// Latest returns the pose of the child in the parent at the newest moment that all links share,
// however old. The stamp is zero when all of them are static.
func (c *Chain) Latest() (pose msgs.Transform, stamp msgs.Time, ok bool) {
	if !c.refresh() {
		return identity, 0, false
	}
	if !c.posed {
		c.posed = true
		c.pose = c.compose(func(l *link) msgs.Transform {
			if l.static || !l.known || l.stamp != c.moment || c.moment >= l.oldest().stamp {
				l.known, l.stamp, l.value = true, c.moment, l.at(c.moment)
			}
			return l.value
		})
	}
	return c.pose, c.moment, true
}

// Current is Latest, but with the newest odometry where another link lags behind it. The pose of a
// robot whose localizer is slow then still follows its wheels.
func (c *Chain) Current() (pose msgs.Transform, stamp msgs.Time, ok bool) {
	if !c.refresh() || c.odometry == nil || c.odometry.newest().stamp == c.moment {
		return c.Latest()
	}
	stamp = c.odometry.newest().stamp
	return c.compose(func(l *link) msgs.Transform { return l.at(min(stamp, l.newest().stamp)) }), stamp, true
}

// OdometryFrame is the parent of the dynamic link nearest the child, or "".
func (c *Chain) OdometryFrame() string {
	if !c.refresh() || c.odometry == nil {
		return ""
	}
	return c.odometry.parent.name
}

// Depends reports whether the chain runs through the link that holds the other back.
func (c *Chain) Depends(other *Chain) bool {
	return c.refresh() && other.refresh() && slices.ContainsFunc(c.links, func(l link) bool { return l.frame == other.slowest })
}

// At returns the pose of the child in the parent at a stamp. Zero means the latest, as in tf2.
func (c *Chain) At(stamp msgs.Time) (msgs.Transform, error) {
	switch {
	case !c.refresh():
		return identity, ErrNotConnected
	case stamp == 0 || stamp == c.moment || c.odometry == nil:
		pose, _, _ := c.Latest()
		return pose, nil
	case stamp > c.moment:
		return identity, ErrTooNew
	}
	for i := range c.links {
		if l := &c.links[i]; !l.static && stamp < l.oldest().stamp {
			return identity, ErrTooOld
		}
	}
	return c.compose(func(l *link) msgs.Transform { return l.at(stamp) }), nil
}

// Age is how long the chain's newest moment has not advanced, or how far it trails odometry,
// whichever is more. A chain of static links has age zero.
func (c *Chain) Age(now time.Duration) time.Duration {
	if !c.refresh() {
		return Never
	}
	if c.odometry == nil {
		return 0
	}
	return max(now-c.advanced, min(c.trail(), now-c.buffer.leaptAt), now-c.quietest.newest().reached-longestLead)
}

// Stale reports whether the chain is not connected or is older than limit. Zero allows any age.
func (c *Chain) Stale(now, limit time.Duration) bool {
	age := c.Age(now)
	return age == Never || limit > 0 && age > limit
}

// RenewedSince reports whether the chain is connected and each dynamic link has advanced after t.
func (c *Chain) RenewedSince(t time.Duration) bool {
	return c.refresh() && (c.odometry == nil || c.quietest.newest().reached > t)
}

// Lead is how far the newest stamp of any link is ahead of the chain's newest moment.
func (c *Chain) Lead() (lead time.Duration) {
	if !c.refresh() {
		return 0
	}
	for i := range c.links {
		if f := c.links[i].frame; !f.static {
			lead = max(lead, f.newest().stamp.Sub(c.moment))
		}
	}
	return lead
}

func (c *Chain) trail() time.Duration { return c.odometry.newest().stamp.Sub(c.moment) }

func (c *Chain) compose(value func(*link) msgs.Transform) msgs.Transform {
	child, parent := identity, identity
	for i := range c.links {
		if i < c.fromChild {
			child = value(&c.links[i]).Mul(child)
		} else {
			parent = value(&c.links[i]).Mul(parent)
		}
	}
	if c.fromChild == len(c.links) {
		return child
	}
	return parent.Inverse().Mul(child)
}

// keepPoseBefore is told that a link is about to forget what came before stamp.
func (c *Chain) keepPoseBefore(stamp msgs.Time) {
	// The moment only advances, so one found earlier spares most calls the refresh.
	if c.moment < stamp && c.refresh() && c.moment < stamp {
		c.Latest()
	}
}

// refresh brings the chain's times up to date and reports whether it is connected.
func (c *Chain) refresh() bool {
	if c.topology != c.buffer.topology {
		c.bind()
	}
	version := uint64(1)
	for i := range c.links {
		version += c.links[i].version
	}
	if version != c.version {
		c.version, c.posed = version, false
		c.measure()
	}
	return c.connected
}

func (c *Chain) measure() {
	c.connected, c.moment, c.slowest, c.quietest = false, 0, nil, nil
	if !c.joined {
		return
	}
	for i := range c.links {
		f := c.links[i].frame
		if f.empty() {
			return
		}
		if f.static {
			continue
		}
		if c.slowest == nil || f.newest().stamp < c.slowest.newest().stamp {
			c.slowest = f
		}
		if c.quietest == nil || f.newest().reached < c.quietest.newest().reached {
			c.quietest = f
		}
	}
	c.connected = true
	if c.slowest == nil {
		return
	}
	c.moment, c.advanced = c.slowest.newest().stamp, c.slowest.newest().reached
	for i := range c.links {
		if f := c.links[i].frame; !f.static && f.oldest().stamp <= c.moment {
			c.advanced = max(c.advanced, f.store[f.search(c.moment)].reached)
		}
	}
}

// bind finds the path. It runs only when the shape of the tree has changed.
func (c *Chain) bind() {
	c.topology = c.buffer.topology
	child, parent := c.buffer.frames[c.child], c.buffer.frames[c.parent]
	var room [16]*frame
	path, top := climb(room[:0], child, func(f *frame) bool { return f == parent })
	up := path
	path, meeting := climb(path, parent, func(f *frame) bool { return f == top || slices.Contains(up, f) })
	fromChild := slices.Index(up, meeting)
	joined := fromChild >= 0 || meeting != nil && meeting == top || c.parent == c.child && c.child != ""
	if fromChild >= 0 {
		path = slices.Delete(path, fromChild, len(up))
	} else {
		fromChild = len(up)
	}
	if fromChild != c.fromChild || !slices.EqualFunc(c.links, path, func(l link, f *frame) bool { return l.frame == f }) {
		c.use(path)
	}
	c.fromChild, c.joined, c.version, c.moment, c.odometry = fromChild, joined, 0, 0, nil
	// The dynamic link nearest the child is the first on its own branch, or the last on the other.
	for i, f := range path {
		if !f.static {
			c.odometry = f
			if i < fromChild {
				break
			}
		}
	}
}

func (c *Chain) use(path []*frame) {
	for _, l := range c.links {
		l.users = slices.DeleteFunc(l.users, func(user *Chain) bool { return user == c })
	}
	c.links = c.links[:0]
	for _, f := range path {
		c.links = append(c.links, link{frame: f})
		if c.shared {
			f.users = append(f.users, c)
		}
	}
}

// climb appends the links above f, and returns the frame at which it stopped. It stops at a
// root, in a cycle, and where it is told to.
func climb(path []*frame, f *frame, stop func(*frame) bool) ([]*frame, *frame) {
	start := len(path)
	for f != nil && f.parent != nil && !stop(f) && len(path)-start < MaxDepth && !slices.Contains(path[start:], f.parent) {
		path, f = append(path, f), f.parent
	}
	return path, f
}
