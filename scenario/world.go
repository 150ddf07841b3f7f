package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"btnav/bt"
	"btnav/internal/grid"
	"btnav/internal/monitor"
	"btnav/navigator"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/sim"
)

const (
	// warmUp passes before time 0, so that the navigator is active and has a history of transforms.
	warmUp = 2 * time.Second
	// coolDown passes after the last goal and event, so that anything unwanted that follows is seen.
	coolDown = time.Second
)

// Options is what a run needs that a file cannot give. The zero value will do.
type Options struct {
	// Registry has the nodes that trees may use; nil means the stock ones.
	Registry *bt.Registry
	// Log hears each line of the log as it is written.
	Log func(LogLine)
	// Attach is called when the nodes exist and the navigator is not yet configured.
	Attach func(*World) error
	// Endless keeps no history of calls, motion or log, for a world that is watched and not judged.
	Endless bool
	// Unrecorded leaves the monitor out, for speed.
	Unrecorded bool
}

// World is a navigator, a simulator and a client on one bus. One goroutine runs it.
type World struct {
	*Rig
	// Monitor has the run's recording. It opens no port and writes no file.
	Monitor *monitor.Monitor
	// Client is the node that sends the goals.
	Client *ros.Node

	scenario   *Scenario
	options    Options
	client     *client
	history    history
	listeners  []*listener
	restarting bool
	pending    int           // events that are yet to happen
	quietSince time.Duration // the last event or result
	err        error         // of the first event that could not happen
}

// Run runs a scenario to its end. An error means that it could not be run; whether it passed is in the report.
func Run(s *Scenario, options Options) (*Report, error) {
	w, err := NewWorld(s, options)
	if err != nil {
		return nil, err
	}
	return w.Finish(context.Background())
}

// NewWorld brings a scenario to its time 0, with the navigator active and the events scheduled.
func NewWorld(s *Scenario, options Options) (*World, error) {
	w := &World{Rig: &Rig{Bus: membus.New()}, scenario: s, options: options}
	if err := w.assemble(); err != nil {
		return nil, w.blame(err)
	}
	if err := checkStandIns(w.Navigator.Registry(), s.StandIns); err != nil {
		return nil, err
	}
	for i := range s.Expect.Topics {
		if err := w.listen(&s.Expect.Topics[i]); err != nil {
			return nil, err
		}
	}
	if err := s.Expect.checkServers(w.Sim); err != nil {
		return nil, err
	}
	for i := range s.Events {
		if err := w.prepare(&s.Events[i]); err != nil {
			return nil, err
		}
		if s.Events[i].BeforeStart {
			w.happen(&s.Events[i])
		}
	}
	if err := w.startUp(); err != nil {
		return nil, w.blame(err)
	}
	for i := range s.Events {
		if e := &s.Events[i]; !e.BeforeStart {
			w.schedule(e.At.Duration(), func() { w.happen(e) })
		}
	}
	for i := range s.Expect.Blackboard {
		w.watchKey(&s.Expect.Blackboard[i])
	}
	return w, nil
}

// schedule keeps the run from ending before f has been called.
func (w *World) schedule(delay time.Duration, f func()) {
	w.pending++
	w.Bus.After(delay, func() {
		w.pending, w.quietSince = w.pending-1, w.Now()
		f()
	})
}

func (w *World) blame(err error) error {
	if w.scenario.Name == "" || strings.HasPrefix(err.Error(), w.scenario.Name+":") {
		return err
	}
	return fmt.Errorf("%s: %w", w.scenario.Name, err)
}

func (w *World) happen(e *Event) { w.fault(e, w.Apply(*e)) }

func (w *World) fault(e *Event, err error) {
	if err != nil && w.err == nil {
		w.err = e.Errorf("do", "%w", err)
	}
}

func (w *World) assemble() error {
	staged, err := w.scenario.staged()
	if err != nil {
		return err
	}
	rig, err := NewRig(staged, RigOptions{
		Bus: w.Bus, Registry: w.options.Registry, Replace: replacer(staged.StandIns), Log: logHandler{w}, Attach: w.attach, Robot: w.watchRobot,
	})
	if err != nil {
		return err
	}
	w.Rig = rig
	if w.Client, err = w.NewNode("scenario"); err != nil {
		return err
	}
	if w.client, err = newClient(w, w.Client); err != nil {
		return err
	}
	if w.options.Attach != nil {
		return w.options.Attach(w)
	}
	return nil
}

func (w *World) attach(nav *navigator.Navigator) (err error) {
	if !w.options.Unrecorded {
		w.Monitor, err = monitor.Attach(nav, monitor.Options{Offline: true})
	}
	nav.Observe(w.observe)
	return err
}

// staged is the scenario with the parameters that a World itself decides.
func (s *Scenario) staged() (*Scenario, error) {
	staged := *s
	assignments := []string{"use_sim_time:=false", "autostart_node:=false"} // the bus's own time is simulated
	if s.Tree != "" {
		name := "default_nav_to_pose_bt_xml"
		if first := s.firstGoal(); first != nil && first.Pose == nil {
			name = "default_nav_through_poses_bt_xml"
		}
		assignments = append(assignments, name+":="+strconv.Quote(s.Tree))
	}
	for _, assignment := range assignments {
		if err := staged.Override(navigator.NodeName + ":" + assignment); err != nil {
			return nil, err
		}
	}
	return &staged, nil
}

func (s *Scenario) firstGoal() (first *Event) {
	for i := range s.Events {
		if e := &s.Events[i]; e.Do == doGoal && (first == nil || e.At < first.At) {
			first = e
		}
	}
	return first
}

func (w *World) watchRobot(_ *ros.Node, config *sim.Config) {
	if w.options.Endless {
		return
	}
	config.OnCall = func(call *sim.Call) { w.history.calls = append(w.history.calls, call) }
	config.OnMotion = func(moving bool) { w.history.noteMotion(w.Now(), moving) }
	config.OnPose = func(pose grid.Pose) { w.history.notePose(w.Now(), pose) }
	w.Bus.Tap(w.noteInitialPose)
}

func (w *World) startUp() error {
	err := errors.New("the navigator did not become active")
	w.Navigator.Lifecycle.Start(func(outcome error) { err = outcome })
	w.Bus.Run(warmUp)
	return err
}

func (w *World) observe(event navigator.Event) {
	switch event.Kind {
	case navigator.GoalStarted:
		w.history.watch(event.Tree)
		if len(event.Goal.Poses) == 0 {
			w.client.watchMission(event.Goal.ID)
		}
	case navigator.Ticked:
		if goal := w.client.active[event.Goal.ID]; goal != nil {
			goal.Recoveries = w.Navigator.Recoveries()
		}
	case navigator.GoalEnded:
		w.client.concluded(event.Goal.ID, event.Outcome)
	}
}

// Now is the scenario's time, which is negative during start-up.
func (w *World) Now() time.Duration { return w.Bus.Elapsed() - warmUp }

// Step lets a length of time pass.
func (w *World) Step(length time.Duration) { w.Bus.Run(length) }

// Goals lists the goals sent so far.
func (w *World) Goals() []*Goal { return slices.Clone(w.client.goals) }

// Quiet reports whether no goal is active and no event remains.
func (w *World) Quiet() bool {
	return w.pending == 0 && !w.restarting && w.client.unanswered == 0 && len(w.client.active) == 0
}

// Finish runs until a second after all is quiet, or until the timeout, and reports.
func (w *World) Finish(ctx context.Context) (*Report, error) {
	timeout := cmp.Or(w.scenario.Timeout, DefaultTimeout)
	for w.Now() < timeout && !w.Quiet() && ctx.Err() == nil {
		w.Bus.RunUntil(min(timeout-w.Now(), time.Second), w.Quiet)
	}
	if err := cmp.Or(ctx.Err(), w.err); err != nil {
		return nil, err
	}
	w.Step(max(min(w.quietSince+coolDown, timeout)-w.Now(), 0))
	return w.Report(), nil
}
