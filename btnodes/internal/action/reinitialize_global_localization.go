package action

import (
	"btnav/btnodes/kit"
	"btnav/msgs"
)

func init() {
	addAs(recovers, "ReinitializeGlobalLocalization", "Makes AMCL forget where the robot is and search the whole map.", func() *reinitialize {
		return &reinitialize{kit.NewService(msgs.EmptySrv, kit.Traits{Server: "reinitialize_global_localization"})}
	})
}

type reinitialize struct {
	kit.Service[msgs.EmptyRequest, msgs.EmptyResponse]
}

func (*reinitialize) Request(*msgs.EmptyRequest) error { return nil }
