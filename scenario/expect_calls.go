package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"btnav/internal/yamlfile"
	"btnav/sim"
)

// CallExpectation is about the calls that its matcher picks out.
type CallExpectation struct {
	CallMatcher
	Count *Range `yaml:"count"` // nil means one or more
	// Each must match every one of them.
	Each *CallMatcher `yaml:"each"`
	// Spacing is the seconds between the arrivals of two in a row.
	Spacing *Range `yaml:"spacing"`
	// Gap is the seconds to each one's arrival from the end of the latest earlier call that After matches.
	After *CallMatcher `yaml:"after"`
	Gap   *Range       `yaml:"gap"`
	// InTurn lists the servers that they go to, round and round.
	InTurn []string `yaml:"in_turn"`
}

// Check vets what was read from YAML.
func (e *CallExpectation) Check() error {
	if (e.After == nil) != (e.Gap == nil) {
		return e.Require("after", "gap")
	}
	return e.CallMatcher.Check()
}

func (e *CallExpectation) judge(r *Report) {
	calls, which := e.pick(r.Calls), e.String()
	if count := cmp.Or(e.Count, &atLeastOne); !count.Holds(float64(len(calls))) {
		r.failf(e.Place, "count", "expected %v calls%s, but there were %d%s", count, which, len(calls), e.evidence(r, calls))
	}
	e.judgeFields(r)
	// Of each kind of fault, the first is enough.
	first := func(faulty func(i int) bool) int {
		for i := range calls {
			if faulty(i) {
				return i
			}
		}
		return -1
	}
	if i := first(func(i int) bool { return e.Each != nil && !e.Each.matches(calls[i]) }); i >= 0 {
		r.failf(e.Place, "each", "expected each call%s to be one%v, but there was %s", which, e.Each, e.Each.describe(calls[i]))
	}
	if i := first(func(i int) bool { return i > 0 && !e.Spacing.holdsTime(calls[i].At-calls[i-1].At) }); i >= 0 {
		r.failf(e.Place, "spacing", "expected the calls%s to be %v s apart, but there were two at %s and %s",
			which, e.Spacing, seconds(calls[i-1].At), seconds(calls[i].At))
	}
	turn := func(i int) string { return strings.TrimPrefix(e.InTurn[i%len(e.InTurn)], "/") }
	if i := first(func(i int) bool { return len(e.InTurn) > 0 && calls[i].Server != turn(i) }); i >= 0 {
		r.failf(e.Place, "in_turn", "expected call %d of those%s to go to %s, but it was %s", i+1, which, turn(i), e.describe(calls[i]))
	}
	if e.After != nil {
		e.judgeGaps(r)
	}
}

// evidence shows the calls that matched or, with none, those that the servers did get then.
func (e *CallExpectation) evidence(r *Report, calls []*sim.Call) string {
	if len(calls) > 0 {
		return examples(calls, e.describe)
	}
	for _, loose := range []CallMatcher{{Server: e.Server, At: cmp.Or(e.At, e.RunningAt)}, {Server: e.Server}} {
		if others := loose.pick(r.Calls); len(others) > 0 {
			return "; there was only" + examples(others, e.describe)
		}
	}
	return ""
}

// judgeFields catches a misspelt field, for which "no calls" would always hold.
func (e *CallExpectation) judgeFields(r *Report) {
	if e.Request == nil {
		return
	}
	calls := (&CallMatcher{Server: e.Server}).pick(r.Calls)
	for _, name := range slices.Sorted(maps.Keys(e.Request)) {
		if len(calls) > 0 && !slices.ContainsFunc(calls, func(call *sim.Call) bool { return call.Request[name] != nil }) {
			r.failf(e.Place, "request", "no request to %s has a field %q%s", calls[0].Server, name,
				yamlfile.Choices(name, slices.Sorted(maps.Keys(calls[0].Request))))
		}
	}
}

func (e *CallExpectation) judgeGaps(r *Report) {
	var before *sim.Call
	for i := range r.Calls {
		call := &r.Calls[i]
		if e.matches(call) {
			if before == nil {
				r.failf(e.Place, "after", "expected a call%v before %s, but there was none", e.After, e.describe(call))
				return
			}
			if !e.Gap.holdsTime(call.At - endOf(before.Outcome, before.EndedAt)) {
				r.failf(e.Place, "gap", "expected %s to come %v s after the end of %s", e.describe(call), e.Gap, e.describe(before))
				return
			}
		}
		if e.After.matches(call) {
			before = call
		}
	}
}

// judgeOrder looks for the calls in the order given; others may come between them.
func judgeOrder(r *Report, order []CallMatcher) {
	rest, since := r.Calls, "the start"
	for i := range order {
		m := &order[i]
		found := slices.IndexFunc(rest, func(call sim.Call) bool { return m.matches(&call) })
		if found < 0 {
			r.failf(m.Place, "server", "expected a call%v after %s, but there was none", m, since)
			return
		}
		rest, since = rest[found+1:], (&CallMatcher{}).describe(&rest[found])
	}
}
