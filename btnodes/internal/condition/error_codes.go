package condition

import (
	"fmt"
	"slices"

	"btnav/bt"
	"btnav/msgs"
)

func init() {
	add("AreErrorCodesPresent", "Succeeds if an error code is one of a list.", func() *areErrorCodesPresent { return &areErrorCodesPresent{} })
	addRecoveryHelp("Controller", "controller",
		msgs.FollowPathUnknown, msgs.FollowPathPatienceExceeded, msgs.FollowPathFailedToMakeProgress, msgs.FollowPathNoValidControl)
	addRecoveryHelp("Planner", "planner",
		msgs.ComputePathToPoseUnknown, msgs.ComputePathToPoseTimeout, msgs.ComputePathToPoseNoValidPath,
		msgs.ComputePathThroughPosesUnknown, msgs.ComputePathThroughPosesTimeout, msgs.ComputePathThroughPosesNoValidPath)
	addRecoveryHelp("Smoother", "smoother",
		msgs.SmoothPathUnknown, msgs.SmoothPathTimeout, msgs.SmoothPathSmoothedPathInCollision, msgs.SmoothPathFailedToSmoothPath)
	addRecoveryHelp("Route", "route server", msgs.ComputeRouteUnknown, msgs.ComputeRouteTimeout, msgs.ComputeRouteNoValidRoute)
}

func addRecoveryHelp(kind, server string, codes ...uint16) {
	add("WouldA"+kind+"RecoveryHelp", fmt.Sprintf("Succeeds if the %s's error is one that a recovery may cure: %v.", server, codes),
		func() *areErrorCodesPresent { return &areErrorCodesPresent{fixed: codes} })
}

type areErrorCodesPresent struct {
	Code  bt.In[uint16]   `port:"error_code" help:"The code, from a node's error_code_id"`
	Codes bt.In[[]uint16] `port:"error_codes_to_check" help:"The codes to look for, joined by semicolons; only AreErrorCodesPresent reads it"`

	fixed []uint16
}

func (a *areErrorCodesPresent) Tick(*bt.Node) bt.Status {
	codes := a.fixed
	if codes == nil {
		codes = a.Codes.Or(nil)
	}
	code, ok := a.Code.Get()
	return bt.StatusOf(ok && slices.Contains(codes, code))
}
