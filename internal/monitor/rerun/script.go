package rerun

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"btnav/bt"
	"btnav/internal/monitor/record"
)

const (
	mostCommentBytes = 100
	// fullSpeed and above is left to the simulator. Below slowest, a controller gives up.
	fullSpeed, slowest = 0.42, 0.08
	// allRound is the least field of view that counts as a full circle.
	allRound = 6.0
	// deactivated is the error of a goal that a lifecycle transition or a signal ended.
	deactivated = "the navigator was deactivated"
	assumed     = "assumed: the recording does not show when this ended"
	// cutShort is in the error of a goal whose drive another client cancelled.
	cutShort = "its drive was cancelled"
)

// script is one way to replay a run.
type script struct {
	*run
	*setting
	manner

	// origin is the recording's time at the scenario's time 0.
	origin time.Duration
	// start is where the robot really was then.
	start  record.Pose
	events []event
	// outlasting are the events that end the faults which the recording does not see the end of.
	outlasting []string
	omitted    []string
}

type event struct {
	at          time.Duration
	do, comment string
}

func newScript(r *run, set *setting, m manner) *script {
	s := &script{run: new(*r), setting: set, manner: m}
	if m.lastGoalOnly {
		s.goals = s.goals[len(s.goals)-1:]
	}
	s.origin, s.start = s.goals[0].From, *cmp.Or(s.goals[0].start, &record.Pose{})
	s.addLosses()
	s.addSpans(s.pauses, "pause", "resume")
	if !m.prompt {
		s.addSpans(s.stalls, "stall_wheels", "free_wheels")
	}
	for _, choice := range s.selections {
		s.event(choice.at-cycle, fmt.Sprintf("publish, topic: %s, data: %s", quoted(s.local(choice.Topic)), quoted(choice.ID)), "")
	}
	s.addServers()
	s.addGoals()
	if s.missing {
		s.omit("a stretch in the middle, which the recording does not hold")
	}
	return s
}

func (s *script) event(at time.Duration, do, comment string) {
	s.events = append(s.events, event{max(at, s.origin), do, comment})
}

func (s *script) omit(what string) {
	if !slices.Contains(s.omitted, what) {
		s.omitted = append(s.omitted, what)
	}
}

func (s *script) last() *goal { return s.goals[len(s.goals)-1] }

func (s *script) addSpans(spans []span, begin, end string) {
	for _, during := range spans {
		if during.to > s.goals[0].From {
			s.event(during.from, begin, "")
			s.event(during.to, end, "")
		}
	}
}

func (s *script) addGoals() {
	for _, g := range s.goals {
		s.event(g.From, s.send(g), "")
		stop, at := "cancel", g.To
		if len(g.Poses) == 0 && !g.Refused {
			stop = "stop_mission"
		}
		if g.haltedAt > g.From {
			at = min(at, g.haltedAt)
		}
		switch {
		case g.Result == nil && g == s.last():
			s.event(s.end+cycle, stop, "the recording ends here, with the goal still running")
		case g.Result == nil:
		case g.Result.Status == record.Replaced && g == s.last():
			s.event(g.To, s.send(g), "stands for the goal that replaced it, which the recording does not hold")
			s.event(g.To+instant, stop, "")
		case g.Result.Error == deactivated && g == s.last():
			s.event(max(at, g.From+cycle), "restart_navigator, clean: true", "") // once the goal has arrived
		case strings.Contains(g.Result.Error, cutShort):
			s.cancelDrive(g)
		case g.Result.Status == record.Canceled || g.Result.Error == deactivated:
			s.event(at, stop, "")
		}
	}
}

func (s *script) send(g *goal) string {
	poses := make([]string, len(g.Poses))
	for i, each := range g.Poses {
		poses[i] = pose(each)
	}
	var text string
	switch {
	case g.Action == "mission":
		return "start_mission"
	case g.Action == "navigate_to_pose" && len(poses) == 1:
		text = "goal, pose: " + poses[0]
	default:
		text = "goal, poses: [" + strings.Join(poses, ", ") + "]"
	}
	if g.Refused && g.Frame != s.text("global_frame") {
		text += ", frame: " + quoted(g.Frame)
	}
	if g.Refused && g.Tree != "" {
		text += ", tree: " + quoted(g.Tree)
	} else if first := s.goals[0]; g.tree != nil && (first.tree == nil || s.trees[g.tree] != s.trees[first.tree] || g.Action != first.Action) {
		text += ", tree: " + s.trees[g.tree]
	}
	return text
}

// yaml is the scenario file. The faults that outlast the recording end at overAt, unless that is 0.
func (s *script) yaml(overAt time.Duration) []byte {
	var out strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	line("# Replays %s.", record.Printable(s.name))
	for _, omitted := range s.omitted {
		line("# Left out: %s.", record.Printable(omitted))
	}
	line("map: %s", s.mapFile(s.manner))
	first := s.goals[0]
	if first.tree != nil && first.Action != "mission" {
		line("tree: %s", s.trees[first.tree])
	}
	line("params: %s", paramsFile)
	line("distro: %s", s.distro)
	if line("start: %s", pose(s.start)); first.start == nil && (first.Result == nil || first.Result.Error != deactivated) {
		line("localized: false")
	}
	if speed := s.speed(); speed < fullSpeed {
		line("speed: %.2f", speed)
	}
	if s.fieldOfView > 0 && s.fieldOfView < allRound {
		line("lidar: {field_of_view: %.3f}", s.fieldOfView)
	}
	line("timeout: %.0f", min(2*(s.end-s.origin)+5*time.Minute, 24*time.Hour).Seconds())
	s.writeStandIns(line)

	line("events:")
	events := slices.Clone(s.events)
	for _, do := range s.outlasting {
		if overAt > 0 {
			events = append(events, event{s.origin + overAt, do, assumed})
		}
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.at, b.at) })
	for _, e := range events {
		line("%s", strings.TrimSuffix(fmt.Sprintf("  - {at: %s, do: %s}  # %s", seconds(e.at-s.origin), e.do, record.Printable(e.comment)), "  # "))
	}
	line("# This is how the recording ended. For a test that fails until that is mended, say what should happen.")
	line("expect:")
	s.writeExpectation(line)
	return []byte(out.String())
}

func (s *script) speed() float64 {
	speed := 0.5
	if s.driving >= time.Second {
		speed = s.driven / s.driving.Seconds()
	}
	return max(speed*s.pace, slowest)
}

func (s *script) writeExpectation(line func(string, ...any)) {
	switch result := s.last().Result; {
	case result == nil:
		line("  result: canceled")
	case result.Status == record.Replaced:
		line("  goals: [%s{error_contains: replaced by a newer goal}, {}]", strings.Repeat("{}, ", len(s.goals)-1))
	case result.Status == record.Aborted:
		line("  result: aborted")
		line("  error_code: %d", result.Code)
		line("  error_contains: %s", quoted(gist(result.Error)))
	default:
		line("  result: %s", quoted(result.Status))
	}
}

// gist is the start of an error, which names the node that failed and not its server or its reason.
func gist(text string) string {
	if end := strings.IndexAny(text, "(:,"); end > 0 {
		text = text[:end]
	}
	return strings.TrimSpace(text)
}

var answerNames = map[bt.Status]string{bt.Success: "success", bt.Failure: "failure"}

// writeStandIns scripts the leaves that this program does not have.
func (s *script) writeStandIns(line func(string, ...any)) {
	unknown := map[string]bool{}
	for tree := range s.trees {
		for _, node := range tree.Nodes {
			if _, known := s.registry.Model(node.ID); !known && (node.Kind == bt.Action || node.Kind == bt.Condition) {
				unknown[node.ID] = true
			}
		}
	}
	if len(unknown) > 0 {
		line("stand_ins:")
	}
	for _, id := range slices.Sorted(maps.Keys(unknown)) {
		given, returns := cmp.Or(s.answers[id], &answers{returns: []bt.Status{bt.Success}}), []string{}
		for _, status := range given.returns {
			returns = append(returns, cmp.Or(answerNames[status], "running"))
		}
		for n := len(returns); n > 1 && returns[n-1] == returns[n-2]; n-- {
			returns = returns[:n-1] // the last repeats
		}
		line("  - {node: %s, seconds: %s, returns: [%s]}", quoted(id), seconds(given.spent/time.Duration(len(given.returns))), strings.Join(returns, ", "))
	}
}

func seconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Round(time.Millisecond).Milliseconds())/1000, 'f', -1, 64)
}

func pose(p record.Pose) string { return fmt.Sprintf("[%.3f, %.3f, %.3f]", p[0], p[1], p[2]) }

// quoted is text as YAML, whatever it holds.
func quoted(text string) string {
	if strings.Trim(text, "abcdefghijklmnopqrstuvwxyz_") == "" && len(text) > len("false") {
		return text
	}
	encoded, _ := json.Marshal(record.Printable(text)) // text always encodes
	return string(encoded)
}
