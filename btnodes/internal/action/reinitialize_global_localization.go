package action

import (
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(recovers, "ReinitializeGlobalLocalization", "Makes AMCL forget where the robot is and search the whole map. "+
		"Unlike Nav2's, it has a default service, reinitialize_global_localization.", func() *reinitialize {
		return &reinitialize{kit.NewService(msgs.EmptySrv, kit.Traits{Server: "reinitialize_global_localization"})}
	})
}

type reinitialize struct {
	kit.Service[msgs.EmptyRequest, msgs.EmptyResponse]
}

func (*reinitialize) Request(*msgs.EmptyRequest) error { return nil }
