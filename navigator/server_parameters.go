package navigator

import (
	"path"
	"slices"
	"strings"
	"time"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

// askServersEvery is how often a server that has not told its parameters is asked again.
const askServersEvery = 500 * time.Millisecond

// watchedEndings pick out the parameters that say where a drive ends, and which plugins there are.
var watchedEndings = []string{"_plugins", ".plugin", "_goal_tolerance", "_yaw_tolerance", ".tolerance"}

func isWatched(name string) bool {
	return slices.ContainsFunc(watchedEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// serverParameters keeps a section up to date with the running server: it asks once, and then
// follows the changes that people make with `ros2 param set`.
type serverParameters struct {
	ros.Group
	name    string
	section Section
	changed func()
	list    *ros.Client[msgs.ListParametersRequest, msgs.ListParametersResponse]
	get     *ros.Client[msgs.GetParametersRequest, msgs.GetParametersResponse]
	timer   *ros.Timer
	// listing and getting are the calls under way.
	listing, getting ros.CallID
}

func (nav *Navigator) watchServerParameters() {
	changed := func() { nav.env.Servers = nav.params.servers() }
	servers := []*serverParameters{
		{name: "controller_server", section: nav.robot.Controller, changed: changed},
		{name: "planner_server", section: nav.robot.Planner, changed: changed},
	}
	for _, s := range servers {
		ros.Into(&s.Group, &s.list)(ros.NewClient(nav.node, msgs.ListParametersSrv, s.name+"/list_parameters"))
		ros.Into(&s.Group, &s.get)(ros.NewClient(nav.node, msgs.GetParametersSrv, s.name+"/get_parameters"))
		s.timer = nav.node.NewTimer(s.ask).Every(askServersEvery)
		nav.endpoints.Add(s, s.Check())
	}
	nav.endpoints.Add(ros.Subscribe(nav.node, msgs.ParameterEventMsg, "/parameter_events", ros.ServiceQoS, ros.Prompt, func(event *msgs.ParameterEvent) {
		for _, s := range servers {
			if event.Node == path.Join(nav.node.Namespace, s.name) {
				s.take(slices.Concat(event.NewParameters, event.ChangedParameters))
			}
		}
	}))
}

func (s *serverParameters) ask() {
	s.list.Forget(s.listing)
	s.get.Forget(s.getting)
	if s.list.Ready() != nil || s.get.Ready() != nil {
		return
	}
	s.timer.Every(leastServerTimeout)
	// After an error the timer asks again.
	s.listing, _ = s.list.Call(&msgs.ListParametersRequest{}, func(listed *msgs.ListParametersResponse, err error) {
		if err != nil {
			return
		}
		names := slices.DeleteFunc(listed.Result.Names, func(name string) bool { return !isWatched(name) })
		s.getting, _ = s.get.Call(&msgs.GetParametersRequest{Names: names}, func(got *msgs.GetParametersResponse, err error) {
			if err != nil || len(got.Values) != len(names) {
				return
			}
			s.timer.Stop()
			parameters := make([]msgs.Parameter, len(names))
			for i, name := range names {
				parameters[i] = msgs.Parameter{Name: name, Value: got.Values[i]}
			}
			s.take(parameters)
		})
	})
}

func (s *serverParameters) take(parameters []msgs.Parameter) {
	for _, parameter := range parameters {
		if value := parameter.Value; isWatched(parameter.Name) {
			value.StringArrayValue = slices.Clone(value.StringArrayValue) // the message is decoded into again
			s.section[parameter.Name] = params.Value{ParameterValue: value}
		}
	}
	s.changed()
}

func (s *serverParameters) Close() {
	s.timer.Stop()
	s.Group.Close()
}
