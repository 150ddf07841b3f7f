package supervisor

import "btnav/msgs"

// Moves reports whether goals of this type are known to drive the robot.
func (s *Supervisor) Moves(typeName string) bool { return s.motionTypes[typeName] }

// CancelForeign cancels a goal that another process sent on our behalf, and that no job has.
func (s *Supervisor) CancelForeign(typeName, server string, id msgs.UUID, accepted bool) error {
	link, err := s.Link(typeName, server)
	if err != nil {
		return err
	}
	goal := link.Watch(id, s.unownedGoalChanged)
	if accepted {
		goal.Answered(true)
	}
	goal.Cancel()
	s.follow(sentGoal{TrackedGoal: goal, server: link.Name()})
	return nil
}
