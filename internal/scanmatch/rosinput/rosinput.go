// Package rosinput turns ROS messages into what package scanmatch takes, and its poses back.
package rosinput

import (
	"fmt"
	"math"

	"btnav/internal/grid"
	"btnav/internal/scanmatch"
	"btnav/msgs"
)

// MostTilt is how far from level a scanner may be mounted, in degrees, either way up.
const MostTilt = 10

// Map makes a map ready for matching, which takes about 7 ms for a million cells.
//
// It ignores the origin's orientation, as AMCL and Nav2's costmaps do. Turning the map would
// make every pose of theirs look wrong.
func Map(message *msgs.OccupancyGrid) (*scanmatch.Map, error) {
	info := message.Info
	return scanmatch.NewMap(scanmatch.Grid{
		Width: int(info.Width), Height: int(info.Height), Resolution: float64(info.Resolution),
		Origin: grid.At(info.Origin.Position.X, info.Origin.Position.Y, 0), Cells: message.Data,
	})
}

// Scan takes the scanner's frame in the robot's, and the robot's in the odometry frame at the
// scan's stamp. The result shares the message's ranges.
func Scan(message *msgs.LaserScan, mount, odom msgs.Transform) (scanmatch.Scan, error) {
	up := mount.Rotation.Rotate(msgs.Vector3{Z: 1}).Z
	if tilt := math.Acos(min(math.Abs(up), 1)) * 180 / math.Pi; !(tilt <= MostTilt) {
		return scanmatch.Scan{}, fmt.Errorf("the scanner's frame %q is tilted by %.0f°; scans are matched to the map up to %d°", message.Header.FrameID, tilt, MostTilt)
	}
	sense := math.Copysign(1, up)
	return scanmatch.Scan{
		Odom: Pose(odom), Mount: Pose(mount),
		AngleMin: sense * float64(message.AngleMin), AngleIncrement: sense * float64(message.AngleIncrement),
		RangeMin: float64(message.RangeMin), RangeMax: float64(message.RangeMax), Ranges: message.Ranges,
	}, nil
}

// Pose is a transform as seen from above.
func Pose(t msgs.Transform) scanmatch.Pose {
	return grid.At(t.Translation.X, t.Translation.Y, t.Rotation.Yaw())
}

// InitialPose is the message that hands a found pose to a localizer. Its covariance is about
// the matcher's error, so that a particle filter starts close around the pose.
func InitialPose(header msgs.Header, pose scanmatch.Pose) msgs.PoseWithCovarianceStamped {
	const metres, radians = 0.15, 0.05
	message := msgs.PoseWithCovarianceStamped{Header: header}
	message.Pose.Pose = msgs.Pose2D(pose.X, pose.Y, pose.Yaw)
	message.Pose.Covariance[0], message.Pose.Covariance[7], message.Pose.Covariance[35] = metres*metres, metres*metres, radians*radians
	return message
}
