package tf

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"btnav/internal/suggest"
)

// Explain says why the chain is stale, or returns "" if it is not.
func (c *Chain) Explain(now, limit time.Duration) string {
	if !c.Stale(now, limit) {
		return ""
	}
	if !c.connected {
		return fmt.Sprintf("no transform from %.256q to %.256q: %s", c.parent, c.child, c.explainGap())
	}
	f := c.slowest
	if now-c.advanced <= limit {
		if c.trail() > limit {
			return fmt.Sprintf("transform %s is %.1f s behind %s%s", f, c.trail().Seconds(), c.odometry, f.remark())
		}
		f = c.quietest
	}
	return fmt.Sprintf("transform %s has had no newer stamp for %.1f s%s", f, (now - f.newest().reached).Seconds(), f.remark())
}

func (c *Chain) explainGap() string {
	frames := c.buffer.frames
	if len(frames) == 0 {
		return "no transform has arrived at all"
	}
	for _, name := range []string{c.parent, c.child} {
		if frames[name] != nil {
			continue
		}
		if len(frames) >= MaxFrames {
			return fmt.Sprintf("frame %.256q is unknown, and the limit of %d frames is reached", name, MaxFrames)
		}
		return fmt.Sprintf("frame %.256q is unknown%s", name, suggest.Hint(name, slices.Sorted(maps.Keys(frames))))
	}
	for _, l := range c.links {
		if c.joined && l.empty() {
			return fmt.Sprintf("%s has had no new stamp since time jumped back%s", l.frame, l.remark())
		}
	}
	_, parentTop := climb(nil, frames[c.parent], func(*frame) bool { return false })
	_, childTop := climb(nil, frames[c.child], func(*frame) bool { return false })
	for _, top := range []*frame{childTop, parentTop} {
		if top.parent != nil {
			return fmt.Sprintf("the links above %q form a loop or are more than %d deep", top.name, MaxDepth)
		}
	}
	return fmt.Sprintf("they are in separate trees, under %q and %q%s", parentTop.name, childTop.name, childTop.remark())
}

func (f *frame) String() string { return f.parent.name + " -> " + f.name }

func (f *frame) remark() string {
	if f.malformed {
		return fmt.Sprintf(" (the last one for %q held NaN or no unit quaternion)", f.name)
	}
	return ""
}
