package part

import (
	"btnav/bt"
	"btnav/internal/paths"
	"btnav/msgs"
)

// UpdatePath is kit.Update for a path.
func UpdatePath(port *bt.Out[*msgs.Path], path *msgs.Path) {
	if old, ok := port.Current(); !ok || !paths.SamePath(old, path) {
		port.Set(path)
	}
}

// UpdateGoals is kit.Update for a list of goals.
func UpdateGoals(port *bt.Out[msgs.Goals], goals msgs.Goals) {
	if old, ok := port.Current(); !ok || !paths.SameGoals(old, goals) {
		port.Set(goals)
	}
}
