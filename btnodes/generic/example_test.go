package generic_test

import (
	"fmt"
	"testing"
	"time"

	"btnav/bt"
	"btnav/btnodes/generic"
	"btnav/btnodes/kit"
	"btnav/btnodes/nodetest"
	"btnav/msgs"
)

// These are the fields of std_srvs/srv/SetBool that the node needs.
type (
	lampRequest struct {
		On bool `ros:"data"`
	}
	lampResponse struct {
		Said string `ros:"message"`
	}
)

type switchLamp struct {
	generic.Service[lampRequest, lampResponse]
	On bt.In[bool] `port:"on" default:"true" help:"Whether it is to shine"`
}

func (s *switchLamp) Request(request *lampRequest) error {
	request.On = s.On.Or(true)
	return nil
}

func (s *switchLamp) Replied(_ *bt.Node, response *lampResponse) bt.Status {
	fmt.Println(response.Said)
	return bt.Success
}

// The type may be of any installed package.
func ExampleNewService() {
	r := nodetest.New(new(testing.T)) // in a test, its own t
	bt.Register(r.Nodes, bt.Spec{ID: "SwitchLamp", Kind: bt.Action}, func() *switchLamp {
		return &switchLamp{Service: generic.NewService[lampRequest, lampResponse]("std_srvs/srv/SetBool", kit.Traits{Server: "lamp"})}
	})
	nodetest.Serve(r, msgs.SetBoolSrv, "lamp", func(request *msgs.SetBoolRequest) msgs.SetBoolResponse {
		return msgs.SetBoolResponse{Message: fmt.Sprint("the lamp shines: ", request.Data)}
	})

	r.Load(`<SwitchLamp on="true"/>`)
	fmt.Println(r.Run(time.Second))
	// Output:
	// the lamp shines: true
	// SUCCESS
}
