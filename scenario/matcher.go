package scenario

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"btnav/internal/yamlfile"
	"btnav/sim"
)

// numberTolerance is how near a number in a request must be to the one expected.
const numberTolerance = 1e-3

// CallMatcher picks out calls. What it leaves unsaid matches anything.
type CallMatcher struct {
	yamlfile.Place
	Server    []string      `yaml:"server"`
	At        *Range        `yaml:"at"`
	EndedAt   *Range        `yaml:"ended_at"`
	RunningAt *Range        `yaml:"running_at"`
	Outcome   []sim.Outcome `yaml:"outcome"`
	EndedBy   []sim.Ending  `yaml:"ended_by"`
	ErrorCode *Range        `yaml:"error_code"`
	Request   Pattern       `yaml:"request"`
}

// Pattern is some of a message's fields.
type Pattern sim.Fields

// UnmarshalYAML takes any mapping.
func (p *Pattern) UnmarshalYAML(node *yaml.Node) error {
	if node.Decode((*sim.Fields)(p)) != nil {
		return errors.New("must be a mapping of the message's fields to values")
	}
	return nil
}

// Check drops the slash that a name may start with.
func (m *CallMatcher) Check() error {
	for i, name := range m.Server {
		m.Server[i] = strings.TrimPrefix(name, "/")
	}
	return nil
}

func (m *CallMatcher) matches(call *sim.Call) bool {
	end := endOf(call.Outcome, call.EndedAt)
	return among(m.Server, call.Server) && m.At.holdsTime(call.At) && m.EndedAt.holdsTime(end) && m.RunningAt.meets(span{call.At, end}) &&
		among(m.Outcome, call.Outcome) && among(m.EndedBy, call.EndedBy) && m.ErrorCode.Holds(float64(call.ErrorCode)) &&
		fits(sim.Fields(m.Request), call.Request)
}

// fits compares what YAML gave with a field of a request. A number also stands for a duration.
func fits(wanted, got any) bool {
	switch wanted := wanted.(type) {
	case sim.Fields:
		fields, ok := got.(sim.Fields)
		for name, value := range wanted {
			field, exists := fields[name]
			ok = ok && exists && fits(value, field)
		}
		return ok
	case []any:
		items, ok := got.([]any)
		return ok && slices.EqualFunc(wanted, items, fits)
	case int:
		return fits(float64(wanted), got)
	case float64:
		if duration, ok := got.(sim.Fields); ok && duration["nanosec"] != nil {
			got = duration["sec"].(float64) + duration["nanosec"].(float64)/1e9
		}
		number, ok := got.(float64)
		return ok && math.Abs(number-wanted) <= numberTolerance
	case string, bool, nil:
		return wanted == got
	default:
		return false
	}
}

func (m *CallMatcher) String() string {
	text := ""
	if len(m.Server) > 0 {
		text = " to " + strings.Join(m.Server, " or ")
	}
	text += clause(" at %v s", m.At) + clause(" running at %v s", m.RunningAt) + clause(" ended at %v s", m.EndedAt) + clause(" with error code %v", m.ErrorCode)
	if len(m.Outcome) > 0 {
		text += fmt.Sprint(" with outcome ", m.Outcome)
	}
	if len(m.EndedBy) > 0 {
		text += fmt.Sprint(" ended by ", m.EndedBy)
	}
	if m.Request != nil {
		text += " with " + asJSON(sim.Fields(m.Request))
	}
	return text
}

// describe tells of a call what the matcher could care about.
func (m *CallMatcher) describe(call *sim.Call) string {
	text := fmt.Sprintf("%s at %s, %s", call.Server, seconds(call.At), call.Outcome)
	if call.Outcome != sim.Running {
		text += fmt.Sprintf(" at %s by %s", seconds(call.EndedAt), call.EndedBy)
	}
	if call.ErrorCode != 0 {
		text += fmt.Sprintf(" (%d: %s)", call.ErrorCode, call.Error)
	}
	if m.Request != nil {
		text += ", with " + asJSON(call.Request)
	}
	return text
}

func asJSON(fields sim.Fields) string {
	text, err := json.Marshal(fields)
	if err != nil {
		return fmt.Sprint(fields)
	}
	return string(text)
}

func (m *CallMatcher) pick(calls []sim.Call) (picked []*sim.Call) {
	for i := range calls {
		if m.matches(&calls[i]) {
			picked = append(picked, &calls[i])
		}
	}
	return picked
}

// checkServers refuses a misspelt server, for which "no calls" would always hold.
func (e *Expectations) checkServers(s *sim.Sim) error {
	matchers := slices.Clone(e.Order)
	for _, c := range e.Calls {
		matchers = append(matchers, c.CallMatcher, CallMatcher{Place: c.Place, Server: c.InTurn})
		for _, inner := range []*CallMatcher{c.Each, c.After} {
			if inner != nil {
				matchers = append(matchers, *inner)
			}
		}
	}
	for _, m := range matchers {
		for _, name := range m.Server {
			if _, err := s.ServerName(name); err != nil {
				return m.Errorf("server", "%w", err)
			}
		}
	}
	return nil
}
