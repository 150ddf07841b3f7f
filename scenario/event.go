package scenario

import (
	"errors"

	"btnav/internal/grid"
	"btnav/sim"
)

// The events that a client of the navigator causes; the simulator has the rest.
const (
	doGoal           = "goal"
	doCancel         = "cancel"
	doPause          = "pause"
	doResume         = "resume"
	doPublish        = "publish"
	doInitialPose    = "initial_pose"
	doStopPublishing = "stop_publishing"
	doRestart        = "restart_navigator"
	doStartMission   = "start_mission"
	doStopMission    = "stop_mission"
	doSetBlackboard  = "set_blackboard"
)

var clientForms = map[string]sim.Form{
	doGoal:           {Optional: []string{"pose", "poses", "frame", "tree"}},
	doCancel:         {},
	doPause:          {},
	doResume:         {},
	doPublish:        {Required: []string{"topic", "data"}, Optional: []string{"type", "latched", "before_start", "every", "stamped"}},
	doStopPublishing: {Required: []string{"topic"}},
	doRestart:        {Optional: []string{"seconds", "clean"}},
	doInitialPose:    {Required: []string{"pose"}},
	doStartMission:   {},
	doStopMission:    {},
	doSetBlackboard:  {Required: []string{"data"}},
}

// Event is one item of a scenario's events.
type Event struct {
	sim.Event
	Poses []grid.Pose `yaml:"poses"`
	Frame *string     `yaml:"frame"` // nil means the global frame
	Tree  string      `yaml:"tree"`

	Topic string `yaml:"topic"`
	Data  string
	// WrittenData is Data as the file has it.
	WrittenData sim.MessageText `yaml:"data"`
	// Every, unless 0, repeats the message until the topic's next event.
	Every sim.Seconds `yaml:"every"`
	// Stamped puts the robot's time into the header each time.
	Stamped     bool   `yaml:"stamped"`
	Type        string `yaml:"type"`    // "" means std_msgs/String
	Latched     *bool  `yaml:"latched"` // nil means true
	BeforeStart bool   `yaml:"before_start"`

	// Clean has the navigator shut down before its restart, as on a signal. Otherwise it crashes.
	Clean bool `yaml:"clean"`
}

// Do returns an event of a kind that takes no keys, or whose keys the caller goes on to set.
func Do(at sim.Seconds, what string) Event { return Event{Event: sim.Event{At: at, Do: what}} }

// GoTo returns the event that sends a NavigateToPose goal.
func GoTo(at sim.Seconds, pose grid.Pose) Event {
	e := Do(at, doGoal)
	e.Pose = &pose
	return e
}

var errWhichPose = errors.New("a goal needs either pose or poses")

// Check vets an event that was read from YAML.
func (e *Event) Check() error {
	if err := e.CheckAmong(clientForms); err != nil {
		return err
	}
	e.Data = string(e.WrittenData)
	switch {
	case e.Has("every") && e.Every < shortestPeriod:
		return e.Errorf("every", "every must be at least %v s", shortestPeriod)
	case e.Do == doGoal && (e.Pose == nil) == (e.Poses == nil):
		return errWhichPose
	case e.BeforeStart && e.At != 0:
		return e.Errorf("at", "an event before start-up has no time")
	}
	return nil
}

// Apply makes an event happen now, whatever its time.
func (w *World) Apply(e Event) error {
	switch e.Do {
	case doGoal:
		return w.client.send(&e)
	case doCancel:
		w.client.cancel()
		return nil
	case doPause, doResume, doStartMission, doStopMission:
		return w.client.trigger(e.Do)
	case doPublish:
		return w.client.publish(&e)
	case doStopPublishing:
		return w.client.stopPublishing(e.Topic)
	case doSetBlackboard:
		return w.client.setKeys(&e)
	case doRestart:
		return w.restartNavigator(&e)
	case doInitialPose:
		w.client.sendInitialPose(*e.Pose)
		return nil
	default:
		return w.Sim.Apply(&e.Event)
	}
}

// prepare finds what is wrong with an event's names before the run, not in the middle of it.
func (w *World) prepare(e *Event) error {
	if e.Server != "" || e.Has("server") {
		if _, err := w.Sim.ServerName(e.Server); err != nil {
			return e.Errorf("server", "%w", err)
		}
	}
	if e.Do == doPublish {
		_, err := w.client.publication(e)
		return err
	}
	return nil
}
