package tf

import (
	"slices"
	"sort"
	"time"

	"btnav/msgs"
)

const (
	// A stamp jumps when it is this far ahead of the time that passed, or behind the newest.
	forwardJump  = 500 * time.Millisecond
	backwardJump = time.Second

	// Fast links are thinned until neighbouring samples are at most this far apart.
	usedSpacing   = 10 * time.Millisecond
	unusedSpacing = 100 * time.Millisecond
	maxSamples    = int(2*History/usedSpacing) + 2
)

type jump uint8

const (
	noJump jump = iota
	forward
	backward
)

type sample struct {
	stamp msgs.Time
	// reached is when the link's newest stamp first was this one or a later one.
	reached time.Duration
	value   msgs.Transform
}

// frame is a frame and the link to its parent.
type frame struct {
	name    string
	parent  *frame
	static  bool
	store   []sample // the history is store[first:], oldest first
	first   int
	version uint64
	users   []*Chain

	held      sample
	heldJump  jump
	malformed bool // the last transform was refused for its numbers
	// voided says that time went back, so that a repeat of voidedStamp does not count as fresh.
	voided      bool
	voidedStamp msgs.Time
}

func (f *frame) empty() bool     { return len(f.store) == 0 }
func (f *frame) oldest() *sample { return &f.store[f.first] }
func (f *frame) newest() *sample { return &f.store[len(f.store)-1] }

func (f *frame) clear() {
	f.store, f.first, f.heldJump, f.voided = f.store[:0], 0, noJump, false
	f.version++
}

func (f *frame) jumpTo(s *sample) jump {
	newest := f.newest()
	switch step := s.stamp.Sub(newest.stamp); {
	case step > s.reached-newest.reached+forwardJump:
		return forward
	case step < -backwardJump:
		return backward
	}
	return noJump
}

// search returns the index in store of the first sample at or after stamp.
func (f *frame) search(stamp msgs.Time) int {
	history := f.store[f.first:]
	return f.first + sort.Search(len(history), func(i int) bool { return history[i].stamp >= stamp })
}

func (f *frame) insert(s *sample) {
	if len(f.store) == cap(f.store) && f.first > len(f.store)/4 {
		f.store, f.first = slices.Delete(f.store, 0, f.first), 0
	}
	spacing := unusedSpacing
	if len(f.users) > 0 {
		spacing = usedSpacing
	}
	switch last := len(f.store) - 1; {
	case last >= 0 && s.stamp <= f.store[last].stamp:
		f.insertLate(s)
	case last > f.first && s.stamp.Sub(f.store[last-1].stamp) < spacing:
		f.store[last] = *s
	default:
		f.store = append(f.store, *s)
	}
	f.version++
	for len(f.store)-f.first > maxSamples || f.newest().stamp.Sub(f.oldest().stamp) > History {
		for _, c := range f.users {
			c.keepPoseBefore(f.store[f.first+1].stamp)
		}
		f.first++
	}
}

// insertLate adds a sample that does not advance the link.
func (f *frame) insertLate(s *sample) {
	i := f.search(s.stamp)
	if next := &f.store[i]; next.stamp == s.stamp {
		next.value = s.value
	} else {
		f.store = slices.Insert(f.store, i, sample{s.stamp, next.reached, s.value})
	}
}

// at interpolates the link at a stamp that is not past its newest; before its oldest, it gives that.
func (f *frame) at(stamp msgs.Time) msgs.Transform {
	if f.static {
		return f.newest().value
	}
	i := f.search(stamp)
	after := &f.store[i]
	if i == f.first || after.stamp == stamp {
		return after.value
	}
	before := &f.store[i-1]
	return interpolate(before.value, after.value, float64(stamp.Sub(before.stamp))/float64(after.stamp.Sub(before.stamp)))
}
