package btnodes

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"btnav/bt"
	"btnav/internal/paths"
	"btnav/msgs"
)

// A pose literal is stamp_ns;frame;x;y;z;qx;qy;qz;qw. A path is stamp_ns;frame and then its poses.
// The short form of a pose is x;y;yaw, and that of a list is nothing but such numbers.
const (
	shortFields  = 3
	headerFields = 2
	poseFields   = headerFields + 7
)

// Paths are held by pointer and never changed once written, so that passing one on costs nothing.
func registerTypes(reg *bt.Registry) {
	SetPoseFrame(reg, "map")
	bt.RegisterType(reg, "nav2_msgs::msg::Route", nil, formatRoute)
	bt.RegisterType(reg, "nav2_msgs::msg::WaypointStatus", nil, formatWaypoint)
	bt.RegisterType(reg, "nav2_msgs::msg::TrackingFeedback", nil, func(tracking msgs.TrackingFeedback) string {
		return fmt.Sprintf("%.2f m and %.2f rad off the path", tracking.PositionTrackingError, tracking.HeadingTrackingError)
	})
}

// SetPoseFrame names the frame of poses that are written as x;y;yaw. A navigator sets its global frame.
func SetPoseFrame(reg *bt.Registry, frame string) {
	bt.RegisterType(reg, "geometry_msgs::msg::PoseStamped", poseFrame(frame).parsePose, formatPose)
	bt.RegisterType(reg, "nav_msgs::msg::Path", poseFrame(frame).parsePath, formatPath)
	bt.RegisterType(reg, "nav_msgs::msg::Goals", poseFrame(frame).parseGoals, func(goals msgs.Goals) string { return formatPoses(goals.Goals) })
}

type poseFrame string

// parseShort is nil unless the fields are finite numbers in threes.
func (frame poseFrame) parseShort(fields []string) (poses []msgs.PoseStamped) {
	if len(fields)%shortFields != 0 {
		return nil
	}
	for chunk := range slices.Chunk(fields, shortFields) {
		var numbers [shortFields]float64
		for i, field := range chunk {
			var err error
			if numbers[i], err = strconv.ParseFloat(strings.TrimSpace(field), 64); err != nil || math.IsNaN(0*numbers[i]) {
				return nil
			}
		}
		poses = append(poses, msgs.PoseStamped{Header: msgs.Header{FrameID: string(frame)}, Pose: msgs.Pose2D(numbers[0], numbers[1], numbers[2])})
	}
	return poses
}

func (frame poseFrame) parsePose(text string) (msgs.PoseStamped, error) {
	fields := strings.Split(text, ";")
	if poses := frame.parseShort(fields); len(poses) == 1 {
		return poses[0], nil
	}
	return parseFullPose(fields)
}

func parseHeader(fields []string) (msgs.Header, error) {
	// Through a float a stamp would lose its last digits, so only what is no integer goes that way.
	stamp, err := strconv.ParseInt(strings.TrimSpace(fields[0]), 10, 64)
	if number, failed := strconv.ParseFloat(strings.TrimSpace(fields[0]), 64); err != nil && failed == nil && math.Abs(number) < math.MaxInt64 {
		stamp, err = int64(number), nil
	}
	if err != nil {
		return msgs.Header{}, fmt.Errorf("the stamp %q is not a number of nanoseconds", fields[0])
	}
	return msgs.Header{Stamp: msgs.Time(stamp), FrameID: strings.TrimSpace(fields[1])}, nil
}

func parseFullPose(fields []string) (pose msgs.PoseStamped, err error) {
	if len(fields) != poseFields {
		return pose, fmt.Errorf("a pose is the numbers x;y;yaw, or stamp_ns;frame;x;y;z;qx;qy;qz;qw: %d fields, not %d", poseFields, len(fields))
	}
	at, facing := &pose.Pose.Position, &pose.Pose.Orientation
	for i, number := range []*float64{&at.X, &at.Y, &at.Z, &facing.X, &facing.Y, &facing.Z, &facing.W} {
		if *number, err = strconv.ParseFloat(strings.TrimSpace(fields[headerFields+i]), 64); err != nil {
			return pose, fmt.Errorf("%q is not a number", fields[headerFields+i])
		}
	}
	pose.Header, err = parseHeader(fields)
	return pose, err
}

// parseGoals takes both Jazzy's form, poses alone, and Kilted's, which has a header first.
func (frame poseFrame) parseGoals(text string) (goals msgs.Goals, err error) {
	fields := strings.Split(text, ";")
	if poses := frame.parseShort(fields); poses != nil {
		return msgs.Goals{Header: poses[0].Header, Goals: poses}, nil
	}
	if len(fields)%poseFields == headerFields {
		if goals.Header, err = parseHeader(fields); err != nil {
			return goals, err
		}
		fields = fields[headerFields:]
	}
	for chunk := range slices.Chunk(fields, poseFields) {
		pose, err := parseFullPose(chunk)
		if err != nil {
			return goals, err
		}
		goals.Goals = append(goals.Goals, pose)
	}
	return goals, nil
}

func (frame poseFrame) parsePath(text string) (*msgs.Path, error) {
	goals, err := frame.parseGoals(text)
	return &msgs.Path{Header: goals.Header, Poses: goals.Goals}, err
}

func formatPose(pose msgs.PoseStamped) string {
	at := pose.Pose.Position
	return fmt.Sprintf("(%.2f, %.2f, yaw %.2f) in %s", at.X, at.Y, pose.Pose.Orientation.Yaw(), pose.Header.FrameID)
}

func formatPath(path *msgs.Path) string { return formatPoses(paths.Poses(path)) }

func formatRoute(route *msgs.Route) string {
	if route == nil || len(route.Nodes) == 0 {
		return "no route"
	}
	return fmt.Sprintf("%d nodes, ending at node %d", len(route.Nodes), route.Nodes[len(route.Nodes)-1].NodeID)
}

func formatWaypoint(status msgs.WaypointStatus) string {
	if names := [...]string{"pending", "completed", "skipped", "failed"}; int(status.WaypointStatus) < len(names) {
		return names[status.WaypointStatus]
	}
	return strconv.Itoa(int(status.WaypointStatus))
}

func formatPoses(poses []msgs.PoseStamped) string {
	if len(poses) == 0 {
		return "no poses"
	}
	return fmt.Sprintf("%d poses, ending at %s", len(poses), formatPose(poses[len(poses)-1]))
}
