package action

import (
	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addCancel("CancelControl", msgs.FollowPathAction, "follow_path")
	addCancel("CancelSpin", msgs.SpinAction, "spin")
	addCancel("CancelBackUp", msgs.BackUpAction, "backup")
	addCancel("CancelDriveOnHeading", msgs.DriveOnHeadingAction, "drive_on_heading")
	addCancel("CancelWait", msgs.WaitAction, "wait")
	addCancel("CancelAssistedTeleop", msgs.AssistedTeleopAction, "assisted_teleop")
	addCancel("CancelComputeAndTrackRoute", msgs.ComputeAndTrackRouteAction, "compute_and_track_route")
	addCancel("CancelFollowObject", msgs.FollowObjectAction, "follow_object")
}

func addCancel[G, R, F any](id string, kind msgs.Action[G, R, F], server string) {
	addAs(bt.Role{Purpose: bt.Cancels}, id, "Cancels every goal of "+server+", whoever sent it. "+
		"Unlike Nav2's, it also ends a goal of this tree's that is not yet sent or accepted; if it is halted before the reply, that goal goes "+
		"out again.", func() *kit.Cancel { return kit.NewCancel(kind, server) })
}
