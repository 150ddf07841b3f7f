package rerun

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"btnav/internal/monitor/record"
	"btnav/ros"
)

const (
	// instant is the longest call that failed as soon as it arrived.
	instant = 200 * time.Millisecond
	// patience is more than a node waits for a server that is not there.
	patience = 2500 * time.Millisecond
	// cycle is how long before a goal's abort its server must be told to fail.
	cycle = 50 * time.Millisecond
	// leastDelay is what a server must take for that to be replayed.
	leastDelay = 100 * time.Millisecond
	// margin is the most by which a fault begins before the calls that it fails, or outlasts them.
	margin = time.Second
	// cancelGoals is the one fault that is over at once.
	cancelGoals = "cancel_goals"
)

// fault is the state of a server, as the event that brings it about. The zero value is health.
type fault struct {
	do      string
	code    uint16
	seconds time.Duration
}

func (f fault) keys() string {
	switch {
	case f.code != 0:
		return fmt.Sprint(", error_code: ", f.code)
	case f.seconds != 0:
		return ", seconds: " + seconds(f.seconds)
	}
	return ""
}

// faultOf says what fails a call as it failed, and whether that struck before it began.
func faultOf(c call) (f fault, beforehand bool) {
	has := func(err error) bool { return strings.Contains(c.failure.Text, err.Error()) }
	switch {
	case has(ros.ErrNoServer):
		return fault{do: "kill"}, true
	case has(ros.ErrServerGone), has(ros.ErrForgotten):
		return fault{do: "kill"}, false
	case strings.HasPrefix(c.failure.Text, ros.ErrTimeout.Error()), strings.HasPrefix(c.failure.Text, "not started"):
		return fault{do: "delay", seconds: c.length().Round(time.Second) + time.Second}, true
	case strings.HasPrefix(c.failure.Text, "another client cancelled"):
		return fault{do: cancelGoals}, false
	}
	return fault{do: "fail", code: c.failure.Code}, c.Brief || c.length() <= instant
}

func (s *script) addServers() {
	for _, resolved := range slices.Sorted(maps.Keys(s.calls)) {
		calls := s.calls[resolved]
		if name := s.local(resolved); slices.Contains(s.servers, name) {
			(&serverScript{script: s, name: name}).add(calls)
		} else if slices.ContainsFunc(calls, func(c call) bool { return c.failure != nil }) {
			s.omit("the failures of " + resolved + ", which the simulator does not have")
		}
	}
}

// cancelDrive cancels a goal's last drive, which the tree took for a success.
func (s *script) cancelDrive(g *goal) {
	var drive call
	for _, calls := range s.calls {
		for _, c := range calls {
			if c.Follows && !c.halted && c.failure == nil && c.to <= g.To && c.to > drive.to {
				drive = c
			}
		}
	}
	if name := s.local(drive.Server); slices.Contains(s.servers, name) {
		s.event(max(drive.to-cycle, (drive.from+drive.to)/2), cancelGoals+", server: "+name, "")
	}
}

// serverScript makes one server fail and answer late as its calls show that it did.
type serverScript struct {
	*script
	name  string
	fault fault
	delay time.Duration
	// lastEnd is that of the latest call that showed the server's state.
	lastEnd time.Duration
}

func (s *serverScript) add(calls []call) {
	s.lastEnd = s.origin
	for _, c := range calls {
		if c.to > s.origin {
			s.addCall(c)
		}
	}
	switch heal, result := "heal, server: "+s.name, s.last().Result; {
	case s.fault == fault{}:
	case result != nil && result.Status == record.Succeeded:
		s.event(s.lastEnd+margin, heal, assumed)
	default:
		s.outlasting = append(s.outlasting, heal)
	}
}

func (s *serverScript) addCall(c call) {
	// A replay does not keep time exactly, so a change goes well between two calls.
	half := min(max(0, c.from-s.lastEnd)/2, margin)
	after, before := s.lastEnd+half, max(s.lastEnd, c.from-half)
	var next fault
	var beforehand bool
	if c.failure != nil {
		if next, beforehand = faultOf(c); next.do == "fail" && !c.failure.Secondary && s.fault == (fault{}) && s.duringLoss(c.to) {
			return
		}
	} else if s.fault != next && c.halted && c.length() <= patience && (s.fault.do != "fail" || c.length() <= instant) {
		return // it was halted before it could tell
	}
	if s.fault != (fault{}) && (next != s.fault || !beforehand && !s.steady) {
		s.event(after, "heal, server: "+s.name, "")
		s.fault, s.delay = fault{}, 0
	}
	if c.Brief && next.do != "kill" && next.do != "delay" && !s.prompt && !slices.ContainsFunc(s.pauses, c.overlaps) {
		s.addDelay(before, c)
	}
	if next != s.fault {
		at := before
		if !beforehand {
			at = max(before, c.to-cycle)
		}
		s.event(at, next.do+", server: "+s.name+next.keys(), record.Shorten(c.failure.Text, mostCommentBytes))
		if next.do != cancelGoals {
			s.fault = next
		}
	}
	s.lastEnd = max(s.lastEnd, c.to)
}

// addDelay follows only the large changes in how long a server takes.
func (s *serverScript) addDelay(at time.Duration, c call) {
	took := c.length().Round(10 * time.Millisecond)
	if took < leastDelay {
		took = 0
	}
	if (took-s.delay).Abs() < max(leastDelay, s.delay/2) || c.halted && took < s.delay {
		return
	}
	do := "delay"
	if strings.HasPrefix(s.name, "compute_path_") || s.name == "smooth_path" {
		do = "slow" // these accept a goal at once, and so may take longer than a node waits for that
	}
	s.delay = took
	s.event(at, fmt.Sprintf("%s, server: %s, seconds: %s", do, s.name, seconds(took)), "")
}
