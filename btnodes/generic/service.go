package generic

import (
	"cmp"
	"errors"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
	"btnav/msgs/dynamic"
)

var (
	callServiceForm = serviceForm("CallService", bt.Action,
		"Calls any service. request.FIELD fills in the request, and response.FIELD names a key for a field of the response. "+
			"With no field to test, it goes by the response's bool success, if there is one.",
		func(s settings) leaf {
			node := &callService{call: call{settings: s}, Service: kit.NewService(unresolvedService[dynamic.Value, dynamic.Value](), kit.Traits{})}
			node.service = &node.Service
			return node
		})
	checkServiceForm = serviceForm("CheckService", bt.Condition,
		"CallService as a condition: it repeats its last answer while it asks again, ten times a second, and halts no running sibling.",
		func(s settings) leaf {
			node := &checkService{call: call{settings: s}, Question: kit.NewQuestion(unresolvedService[dynamic.Value, dynamic.Value](), kit.Traits{})}
			node.service = &node.Service
			return node
		})
)

func serviceForm(id string, kind bt.Kind, help string, build func(settings) leaf) form {
	return form{
		id: id, kind: kind, help: help, build: build,
		options: testOptions(typeOption("std_srvs/srv/SetBool")), kept: []string{"service_name", "server_timeout"},
		inputs: []string{"request"}, outputs: []string{"response"},
	}
}

func unresolvedService[Q, R any]() msgs.Service[Q, R] {
	return msgs.Service[Q, R]{Distros: msgs.AllDistros}
}

type callService struct {
	kit.Service[dynamic.Value, dynamic.Value]
	call
}

func (c *callService) Attach(env *kit.Env, n *bt.Node) error { return c.attach(env, n) }

type checkService struct {
	kit.Question[dynamic.Value, dynamic.Value]
	call
}

func (c *checkService) Attach(env *kit.Env, n *bt.Node) error { return c.attach(env, n) }

// call is what the two nodes add to their shared leaves.
type call struct {
	settings
	service *kit.Service[dynamic.Value, dynamic.Value]
	request composer
	verdict verdict
}

func (c *call) compile(types *types) error {
	kind, err := required(&c.settings, "type", types.service)
	if err != nil {
		return err
	}
	c.service.Retype(kind.Type)
	return cmp.Or(
		c.lend("service_name", &c.service.ServiceName),
		c.lend("server_timeout", &c.service.ServerTimeout),
		c.request.compile(&c.settings, "request", kind.Request),
		c.verdict.compile(&c.settings, "response", kind.Response, successField(kind.Response)),
	)
}

func (c *call) attach(env *kit.Env, n *bt.Node) error {
	if err := c.compile(typesOf(env)); err != nil {
		return err
	}
	return c.service.Attach(env, n)
}

func (c *call) Request(request *dynamic.Value) error {
	return c.request.compose(c.service.Env, request)
}

func (c *call) Replied(n *bt.Node, response *dynamic.Value) bt.Status {
	c.verdict.write(response)
	if c.verdict.passes(response) {
		return bt.Success
	}
	return c.service.Fail(n, errors.New(c.verdict.objection(response)))
}
