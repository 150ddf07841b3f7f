package sim

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"btnav/internal/grid"
	"btnav/internal/yamlfile"
	"btnav/msgs"
	"btnav/ros"
)

// SetLocalized stops or resumes the localizer. One that is stopped ignores initial poses.
func (s *Sim) SetLocalized(working bool) {
	s.localizer.stopped, s.localizer.waiting = !working, s.localizer.waiting && !working
}

// SetStalled blocks or frees the wheels: a stalled base does not move, whatever it is told.
func (s *Sim) SetStalled(stalled bool) {
	s.move()
	s.body.stalled = stalled
}

// SetOdometry stops or resumes odom → base and the odometry topic.
func (s *Sim) SetOdometry(working bool) { s.sensors.odometryLost = !working }

// SetScan stops or resumes the lidar, without which the localizer is lost too.
func (s *Sim) SetScan(working bool) { s.lidar.dead = !working }

// SetBattery sets the charge, from 0 to 1.
func (s *Sim) SetBattery(charge float64) {
	s.sensors.charge = charge
	s.publishBattery()
}

// AddObstacle blocks a box, for the lidar and every server at once.
func (s *Sim) AddObstacle(box grid.Box) {
	s.world.AddObstacle(box)
	s.costmap.AddObstacle(box)
	s.sceneChanged()
}

// ClearObstacles takes every box away.
func (s *Sim) ClearObstacles() {
	s.world.ClearObstacles()
	s.costmap.ClearObstacles()
	s.sceneChanged()
}

// Remove takes what the map shows in a box out of the world. The map and the planner keep it.
func (s *Sim) Remove(box grid.Box) {
	s.world.SetMap(s.world.Map.Painted(grid.Free, box))
	s.sceneChanged()
}

func (s *Sim) sceneChanged() { s.lidar.current, s.maps.costmap.sent = false, false }

// CutCorners has the smoother return a straight line, through whatever is in the way, until it is healed.
func (s *Sim) CutCorners() { s.smoother.cutsCorners = true }

// FinishShort has the controller report success that far before the end of a path; 0 undoes it.
func (s *Sim) FinishShort(distance float64) { s.controller.shortBy = distance }

// SetGoalChecker has the controller, like Nav2's, succeed whenever the robot is that near the end
// of the path, however much of it is left; 0 undoes it.
func (s *Sim) SetGoalChecker(distance float64) { s.controller.goalRadius = distance }

// Fail has a server abort its running goal and every later one, or answer no. An error code
// of 0 means the action's "unknown error".
func (s *Sim) Fail(name string, errorCode uint16) error {
	return s.withServer(name, func(v *server) error {
		v.failing, v.errorCode = true, errorCode
		return nil
	})
}

// Delay has a server take up each goal or request that much later. Cancels are not delayed.
func (s *Sim) Delay(name string, delay time.Duration) error {
	return s.withServer(name, func(v *server) error {
		v.delay = delay
		return nil
	})
}

// Slow has a planner or the smoother accept each goal at once, and then work on it for that long.
func (s *Sim) Slow(name string, workTime time.Duration) error {
	return s.withServer(name, func(v *server) error {
		if !v.canBeSlow {
			return fmt.Errorf("only a planner or the smoother can be slow; use delay for %s", v.name)
		}
		v.workTime = workTime
		return nil
	})
}

// CancelGoals has an outside client cancel every goal of an action server.
func (s *Sim) CancelGoals(name string) error {
	return s.withServer(name, func(v *server) error {
		if !v.isAction {
			return fmt.Errorf("%s is a service, and has no goals to cancel", v.name)
		}
		client, err := ros.NewClient(s.node, msgs.CancelGoalSrv, v.name+"/_action/cancel_goal")
		if err != nil {
			return err
		}
		const patience, retry = time.Second, 5 * time.Millisecond
		var send *ros.Timer
		send = s.node.NewTimer(func() {
			if client.Ready() == nil {
				send.Stop()
				_, _ = client.Call(&msgs.CancelGoalRequest{}, func(*msgs.CancelGoalResponse, error) {}) // a lost request is a fault like another
			}
		}).Every(retry)
		s.node.NewTimer(func() {
			send.Stop()
			client.Close()
		}).After(patience)
		return nil
	})
}

// Kill makes a server vanish, in mid-goal if it has one.
func (s *Sim) Kill(name string) error {
	return s.withServer(name, func(v *server) error {
		v.Close()
		return nil
	})
}

// Heal undoes Fail, Delay, Slow, CutCorners and Kill.
func (s *Sim) Heal(name string) error {
	return s.withServer(name, func(v *server) error {
		v.failing, v.delay, v.workTime = false, 0, 0
		s.smoother.cutsCorners = s.smoother.cutsCorners && v.name != "smooth_path"
		return v.revive()
	})
}

// Servers lists the names of the actions and services, killed ones included.
func (s *Sim) Servers() []string {
	names := make([]string, len(s.servers))
	for i, v := range s.servers {
		names[i] = v.name
	}
	return names
}

// ServerName checks that a name is a server's, and returns it as Call.Server has it.
func (s *Sim) ServerName(name string) (string, error) {
	bare, names := strings.TrimPrefix(name, "/"), s.Servers()
	if !slices.Contains(names, bare) {
		return "", fmt.Errorf("the simulator has no server %q%s", name, yamlfile.Choices(bare, names))
	}
	return bare, nil
}

func (s *Sim) withServer(name string, change func(*server) error) error {
	name, err := s.ServerName(name)
	if err != nil {
		return err
	}
	return change(s.servers[slices.Index(s.Servers(), name)])
}
