package action

import (
	"fmt"
	"slices"

	"btnav/btnodes/kit"
	"btnav/msgs"
)

// unknownPlugin says that a server has no such plugin, if its parameters show that.
func unknownPlugin(env *kit.Env, kind, id string) string {
	if known := env.Servers.Plugins[kind]; len(known) > 0 && !slices.Contains(known, id) && (id != "" || len(known) > 1) {
		return fmt.Sprintf("%s_plugins has no %.80q, only %q", kind, id, known)
	}
	return ""
}

func offMap(env *kit.Env, goals ...msgs.PoseStamped) string {
	for _, goal := range goals {
		if at := goal.Pose.Position; goal.Header.FrameID == env.GlobalFrame && env.Localization.OffMap(at) {
			return fmt.Sprintf("the goal (%.2f, %.2f) is outside the map", at.X, at.Y)
		}
	}
	return ""
}
