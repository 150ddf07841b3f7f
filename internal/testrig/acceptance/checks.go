package acceptance

import (
	"errors"
	"fmt"
	"math"
	"time"

	"btnav/msgs"
	"btnav/ros"
)

const (
	shortestCourse = 3.0  // m between the ends
	underWay       = 0.8  // m driven before a check interferes
	takesEffect    = 0.4  // m driven before a new plugin is judged
	survivalTravel = 0.15 // m that count as survival motion
	odometryDrift  = 0.3  // m that odometry may be off by after one drive
	// distinct is the ratio at which two speeds or spacings are those of different plugins.
	distinct = 0.8

	lostAfter = 2 * time.Second // without a newer pose
	atRest    = time.Second     // without motion
)

func (r *robot) reachGoal() (string, error) {
	return r.arrive(r.setOff())
}

func (r *robot) swapPlugins() (string, error) {
	r.choose(0)
	defer r.choose(0) // the navigator keeps a selection between goals
	r.topSpeed, r.planSpacing = 0, 0
	end := r.setOff()
	if err := r.drive(underWay); err != nil {
		return "", err
	}
	speed, spacing := r.topSpeed, r.planSpacing
	r.choose(1)
	if err := r.drive(takesEffect); err != nil {
		return "", err
	}
	newSpacing := r.planSpacing
	r.topSpeed = 0
	arrival, err := r.arrive(end)
	if err != nil {
		return "", err
	}

	plans := fmt.Sprintf("plan poses %.1f cm apart, then %.1f", 100*spacing, 100*newSpacing)
	speeds := fmt.Sprintf("top speed %.2f m/s, then %.2f", speed, r.topSpeed)
	if spacing == 0 {
		err = errors.New("no plan was published")
	} else if min(spacing, newSpacing) > distinct*max(spacing, newSpacing) {
		err = fmt.Errorf("no sign of the planner %s: %s", r.Planners[1], plans)
	}
	if r.topSpeed > distinct*speed {
		err = errors.Join(err, fmt.Errorf("no sign of the controller %s: %s", r.Controllers[1], speeds))
	}
	return plans + "; " + speeds + "; " + arrival, err
}

func (r *robot) surviveLoss() (string, error) {
	end := r.setOff()
	if err := r.drive(underWay); err != nil {
		return "", err
	}
	survival, err := r.goBlind()
	if err = errors.Join(err, r.broadcast(true)); err != nil {
		return "", err
	}
	arrival, err := r.arrive(end)
	return survival + "; " + arrival, err
}

// goBlind stops localization, and expects the robot to halt and then to move again without it.
func (r *robot) goBlind() (string, error) {
	if err := r.broadcast(false); err != nil {
		return "", err
	}
	lostAt := r.now()
	if err := r.duringGoal("the robot to stop without localization", func() bool { return !r.localized() && r.stillFor() >= atRest }); err != nil {
		return "", err
	}
	stoppedAt, from := r.movedAt, r.travelled
	if err := r.duringGoal("survival motion", func() bool { return r.localized() || r.travelled-from >= survivalTravel }); err != nil {
		return "", err
	}
	if r.localized() {
		return "", errors.New("localization came back by itself")
	}
	return fmt.Sprintf("stopped %.1f s after the loss, had crept %.2f m by %.1f s",
		stoppedAt.Sub(lostAt).Seconds(), r.travelled-from, r.now().Sub(lostAt).Seconds()), nil
}

// recoverFromCarry cannot trust the localizer, so it reckons from where it put the robot down.
func (r *robot) recoverFromCarry() (string, error) {
	end := r.setOff()
	if err := r.drive(underWay); err != nil {
		return "", err
	}
	putDown := msgs.Pose2D(r.CarryTo.X, r.CarryTo.Y, math.Pi)
	if err := r.carry(putDown); err != nil {
		return "", err
	}
	carriedAt, odometryOrigin := r.now(), putDown.Transform().Mul(r.odometry.Pose.Pose.Transform().Inverse())
	reckoned := func() msgs.Point { return odometryOrigin.Apply(r.odometry.Pose.Pose).Position }
	if err := r.duringGoal("the localizer to be put right", func() bool {
		believed, _ := r.place()
		return believed.DistanceXY(reckoned()) < r.Tolerance
	}); err != nil {
		return "", err
	}
	found := r.now().Sub(carriedAt)
	arrival, err := r.arrive(end)
	if err != nil {
		return "", err
	}
	gap := reckoned().DistanceXY(end)
	if gap > r.Tolerance+odometryDrift {
		return "", fmt.Errorf("the goal succeeded with the robot %.2f m from it by odometry", gap)
	}
	return fmt.Sprintf("found itself %.1f s after the carry; %s, and %.2f m by odometry", found.Seconds(), arrival, gap), nil
}

func (r *robot) giveUp() (string, error) {
	r.send(r.Unreachable, 0)
	recoveries := func() int { return int(r.goal.Feedback.NumberOfRecoveries) }
	if err := r.await("the goal to fail", func() bool { return r.goal.Done() || recoveries() > r.MostRecoveries }); err != nil {
		return "", err
	}
	r.navigate.DrainFeedback()
	switch {
	case recoveries() > r.MostRecoveries:
		return "", fmt.Errorf("more than %d recoveries", r.MostRecoveries)
	case r.goal.Status != ros.GoalAborted:
		return "", fmt.Errorf("the goal was not aborted: %s", r.outcome())
	case recoveries() == 0:
		return "", fmt.Errorf("no recovery was tried: %s", r.outcome())
	}
	return fmt.Sprintf("%d recoveries, then %s", recoveries(), r.outcome()), r.comeToRest()
}

// setOff sends the robot to the farther end, to stand there facing the other.
func (r *robot) setOff() (end msgs.Point) {
	at, _ := r.place()
	end, other := r.Ends[0], r.Ends[1]
	if at.DistanceXY(other) > at.DistanceXY(end) {
		end, other = other, end
	}
	r.send(end, math.Atan2(other.Y-end.Y, other.X-end.X))
	return end
}

// duringGoal waits for something that must happen before the goal ends.
func (r *robot) duringGoal(what string, happened func() bool) error {
	err := r.await(what, func() bool { return r.goal.Done() || happened() })
	if err == nil && r.goal.Done() {
		return fmt.Errorf("the goal ended while waiting for %s: %s", what, r.outcome())
	}
	return err
}

func (r *robot) drive(distance float64) error {
	from := r.travelled
	return r.duringGoal(fmt.Sprintf("the robot to drive %g m", distance), func() bool { return r.travelled-from >= distance })
}

func (r *robot) arrive(end msgs.Point) (string, error) {
	if err := r.await("the goal's result", r.goal.Done); err != nil {
		return "", err
	}
	if r.goal.Status != ros.GoalSucceeded {
		return "", fmt.Errorf("the goal was not reached: %s", r.outcome())
	}
	if err := r.comeToRest(); err != nil {
		return "", err
	}
	at, _ := r.place()
	gap := at.DistanceXY(end)
	if gap > r.Tolerance {
		return "", fmt.Errorf("the goal succeeded with the robot %.2f m from it", gap)
	}
	return fmt.Sprintf("arrived within %.2f m", gap), nil
}

func (r *robot) comeToRest() error {
	return r.await("the robot to stand still", func() bool { return r.stillFor() >= atRest })
}
