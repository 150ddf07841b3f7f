package robot

import (
	"fmt"
	"strings"

	"btnav/internal/grid"
	"btnav/ros/tf"
)

// mostNamed is how many candidates an error lists.
const mostNamed = 6

// Explain says what is wrong with a stale chain.
func (l *Localization) Explain(chain *tf.Chain) string {
	switch {
	case !l.misleads(chain):
		return chain.Explain(l.now, l.Limit(chain))
	case l.loss == reported:
		return l.report.reason
	case l.loss == nothingFits:
		return "the robot has been moved, and the scans fit nowhere on the map"
	}
	return "the scans contradict the map at the localizer's pose" + l.whereabouts()
}

func (l *Localization) whereabouts() string {
	candidates := l.Candidates()
	switch len(candidates) {
	case 0:
		return ""
	case 1:
		return "; the robot seems to be at " + describePose(candidates[0])
	}
	var places []string
	for _, pose := range candidates[:min(len(candidates), mostNamed)] {
		places = append(places, describePose(pose))
	}
	if len(candidates) > mostNamed || l.scans.report.More {
		places = append(places, "others")
	}
	return "; several places fit: " + strings.Join(places, ", ")
}

func describePose(pose grid.Pose) string {
	return fmt.Sprintf("(%.2f, %.2f, yaw %.2f)", pose.X, pose.Y, pose.Yaw)
}

// Trouble describes the present loss, for an error.
func (l *Localization) Trouble() string {
	frames, why := fmt.Sprintf("%s -> %s", l.robot.GlobalFrame, l.robot.BaseFrame), l.Explain(l.chain)
	text := fmt.Sprintf("the robot was never localized: there is no transform %s (%s)", frames, why)
	if !l.Wrong() {
		why = fmt.Sprintf("the transform %s is stale (%s)", frames, why)
	}
	if l.seen {
		text = fmt.Sprintf("localization was lost %.0f s ago: %s", (l.now - l.troubledAt).Seconds(), why)
	}
	if p := &l.initialPoses; p.sent > 0 {
		text += fmt.Sprintf("; the localizer did not follow the %d initial poses that it was given", p.sent)
	} else if p.unheard {
		text += "; nobody subscribes to initialpose"
	}
	if l.standstill != mayMove {
		text += "; the robot stood still because " + l.WhyHeldStill()
	}
	return text
}
