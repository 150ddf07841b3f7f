package robot

import (
	"time"

	"btnav/ros/tf"
)

func (l *Localization) bind() {
	l.chain = l.Between(l.robot.GlobalFrame, l.robot.BaseFrame)
	l.splitAt(l.robot.LocalFrame)
}

func (l *Localization) splitAt(frame string) {
	l.odometryFrame, l.localizer, l.odometry = frame, l.Between(l.robot.GlobalFrame, frame), l.Between(frame, l.robot.BaseFrame)
}

// watchLocalizer finds the frame of odometry by itself where local_frame does not give it.
func (l *Localization) watchLocalizer() {
	odometry, _, known := l.odometry.Latest()
	if !known || l.odometryFrame == l.robot.GlobalFrame {
		if frame := l.chain.OdometryFrame(); frame != "" && frame != l.odometryFrame {
			l.splitAt(frame)
		}
	} else if _, stamp, ok := l.localizer.Latest(); ok && stamp != 0 {
		l.habits.update(l.now, stamp, odometry.Pose())
	}
}

// hasLocalizer is false where global → base is odometry alone, which no initial pose can correct.
func (l *Localization) hasLocalizer() bool { return l.habits.stamp != 0 || !l.seen }

// Chain is the global → base transform.
func (l *Localization) Chain() *tf.Chain { return l.chain }

// Between is the transform from a parent frame to a child. Keep it: a tick should look up no name.
func (l *Localization) Between(parent, child string) *tf.Chain {
	return l.transforms.Chain(parent, child)
}

// Limit is the age at which a chain is stale; 0 is none.
func (l *Localization) Limit(chain *tf.Chain) time.Duration {
	limit := l.robot.Staleness
	if !l.robot.FollowLocalizer || !chain.Depends(l.localizer) || l.odometry.Stale(l.now, limit) {
		return limit
	}
	return max(limit, l.habits.patience()) + l.habits.standing(l.now)
}

// Stale reports whether a chain is missing, too old, or runs through a localizer that is wrong.
func (l *Localization) Stale(chain *tf.Chain) bool {
	return l.misleads(chain) || chain.Stale(l.now, l.Limit(chain))
}

func (l *Localization) misleads(chain *tf.Chain) bool {
	return l.Wrong() && (chain == l.chain || chain.Depends(l.localizer))
}
