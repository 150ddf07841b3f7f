package sim

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"btnav/internal/grid"
	"btnav/internal/yamlfile"
)

// SetLocalized stops or resumes the localizer.
func (s *Sim) SetLocalized(working bool) { s.sensors.lost = !working }

// SetOdometry stops or resumes odom → base and the odometry topic.
func (s *Sim) SetOdometry(working bool) { s.sensors.odometryLost = !working }

// SetScan stops or resumes the lidar, without which the localizer is lost too.
func (s *Sim) SetScan(working bool) { s.sensors.scanLost = !working }

// SetBattery sets the charge, from 0 to 1.
func (s *Sim) SetBattery(charge float64) {
	s.sensors.charge = charge
	s.publishBattery()
}

// AddObstacle blocks a box, for the lidar and every server at once.
func (s *Sim) AddObstacle(box grid.Box) { s.floor.AddObstacle(box) }

// ClearObstacles takes every box away.
func (s *Sim) ClearObstacles() { s.floor.ClearObstacles() }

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

// Kill makes a server vanish, in mid-goal if it has one.
func (s *Sim) Kill(name string) error {
	return s.withServer(name, func(v *server) error {
		v.Close()
		return nil
	})
}

// Heal undoes Fail, Delay and Kill.
func (s *Sim) Heal(name string) error {
	return s.withServer(name, func(v *server) error {
		v.failing, v.delay = false, 0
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
