package action

import (
	"math"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
)

// behaviorTraits describes a motion of Nav2's behavior server.
func behaviorTraits(server string, timeoutCode uint16) kit.Traits {
	return kit.Traits{Server: server, Pace: kit.Streaming, Moves: true, TimeoutCode: timeoutCode}
}

// motionLimits are the ports that Spin, BackUp and DriveOnHeading share.
type motionLimits struct {
	Allowance bt.In[float64] `port:"time_allowance" default:"10.0" help:"Seconds after which the server gives up"`
	Unchecked bt.In[bool]    `port:"disable_collision_checks" default:"false" help:"Move without looking (Kilted and later)"`
}

func (m *motionLimits) read(r *kit.Reader) (time.Duration, bool) {
	return kit.Seconds(kit.Number(r, &m.Allowance)), m.Unchecked.Or(false)
}

// remainder is what is left of a signed distance or angle once some of it has been covered.
func remainder(whole float64, covered float32) float64 {
	return math.Copysign(max(0, math.Abs(whole)-math.Abs(float64(covered))), whole)
}

// straightRemainder leaves a millimetre: the server compares the distance's sign with the speed's.
func straightRemainder(whole float64, covered float32) float64 {
	return remainder(whole, min(covered, float32(math.Abs(whole))-0.001))
}

// roleBy drops the purpose of a behavior whose is_recovery port says false.
func roleBy(isRecovery *bt.In[bool], role bt.Role) bt.Role {
	if isRecovery.Key() == "" && !isRecovery.Or(true) {
		role.Purpose &^= bt.Recovers
	}
	return role
}
