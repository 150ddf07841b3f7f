package scenario

import (
	"errors"
	"time"

	"btnav/sim"
)

// defaultDowntime is how long a respawn takes.
const defaultDowntime = time.Second

// restartNavigator ends the navigator as a crash or a signal would, and then starts another.
func (w *World) restartNavigator(e *Event) error {
	if w.restarting {
		return errors.New("the navigator is being restarted already")
	}
	downtime := defaultDowntime
	if e.Has("seconds") || e.Seconds > 0 {
		downtime = e.Seconds.Duration()
	}
	w.restarting = true
	exit := func() {
		_ = w.Node.Close() // never fails on this bus
		w.client.orphanGoals()
		w.schedule(downtime, func() {
			w.restarting = false
			if err := w.StartNavigator(); err != nil {
				w.fault(e, err)
				return
			}
			w.Navigator.Lifecycle.Start(func(err error) { w.fault(e, err) })
		})
	}
	if !e.Clean {
		exit()
		return nil
	}
	// The results that a shutdown sends must arrive before the node's endpoints go.
	const lastWords = 10 * time.Millisecond
	w.Navigator.Lifecycle.Shutdown(func() { w.schedule(lastWords, exit) })
	return nil
}

// orphanGoals ends the goals for which no result will ever come.
func (c *client) orphanGoals() {
	for _, goal := range c.active {
		goal.EndedAt, goal.concludedAt, goal.orphaned = c.world.Now(), c.world.Now(), true
		goal.Result, goal.Error = sim.Aborted, "the navigator was restarted"
	}
	clear(c.active)
}
