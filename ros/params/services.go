package params

import (
	"slices"
	"strings"

	"btnav/msgs"
	"btnav/ros"
)

var eventQoS = ros.QoS{Depth: 1000}

func (s *Store) serve() error {
	node, group := s.node, &s.endpoints
	ros.Into(group, &s.events)(ros.NewPublisher(node, msgs.ParameterEventMsg, "/parameter_events", eventQoS))
	group.Add(ros.Serve(node, msgs.GetParametersSrv, "~/get_parameters", s.get))
	group.Add(ros.Serve(node, msgs.GetParameterTypesSrv, "~/get_parameter_types", s.getTypes))
	group.Add(ros.Serve(node, msgs.ListParametersSrv, "~/list_parameters", s.list))
	group.Add(ros.Serve(node, msgs.DescribeParametersSrv, "~/describe_parameters", s.describe))
	group.Add(ros.Serve(node, msgs.SetParametersSrv, "~/set_parameters", s.set))
	group.Add(ros.Serve(node, msgs.SetParametersAtomicallySrv, "~/set_parameters_atomically", s.setAtomically))
	return group.Check()
}

// each answers for every name in turn; an unknown one counts as a parameter that is not set.
func each[T any](s *Store, names []string, answer func(name string, s *slot) T) []T {
	answers := make([]T, len(names))
	for i, name := range names {
		found := s.slots[name]
		if found == nil {
			found = &slot{}
		}
		answers[i] = answer(name, found)
	}
	return answers
}

func (s *Store) get(request *msgs.GetParametersRequest, reply func(*msgs.GetParametersResponse)) {
	reply(&msgs.GetParametersResponse{Values: each(s, request.Names, func(_ string, s *slot) msgs.ParameterValue {
		return s.value.ParameterValue
	})})
}

func (s *Store) getTypes(request *msgs.GetParameterTypesRequest, reply func(*msgs.GetParameterTypesResponse)) {
	reply(&msgs.GetParameterTypesResponse{Types: each(s, request.Names, func(_ string, s *slot) uint8 { return s.value.Type })})
}

func (s *Store) describe(request *msgs.DescribeParametersRequest, reply func(*msgs.DescribeParametersResponse)) {
	reply(&msgs.DescribeParametersResponse{Descriptors: each(s, request.Names, func(name string, s *slot) msgs.ParameterDescriptor {
		return msgs.ParameterDescriptor{Name: name, Type: s.value.Type, Description: s.help, DynamicTyping: s.declared == nil}
	})})
}

func (s *Store) list(request *msgs.ListParametersRequest, reply func(*msgs.ListParametersResponse)) {
	reply(&msgs.ListParametersResponse{Result: List(s.namesWhere((*slot).hasValue), request)})
}

// List picks the names that a request to list_parameters asks for.
func List(names []string, request *msgs.ListParametersRequest) (result msgs.ListParametersResult) {
	for _, name := range names {
		if !listed(name, request) {
			continue
		}
		result.Names = append(result.Names, name)
		if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
			result.Prefixes = append(result.Prefixes, name[:dot])
		}
	}
	slices.Sort(result.Prefixes)
	result.Prefixes = slices.Compact(result.Prefixes)
	return result
}

func listed(name string, request *msgs.ListParametersRequest) bool {
	shallow := func(rest string) bool { return request.Depth == 0 || uint64(strings.Count(rest, ".")) < request.Depth }
	if len(request.Prefixes) == 0 {
		return shallow(name)
	}
	return slices.ContainsFunc(request.Prefixes, func(prefix string) bool {
		rest, under := strings.CutPrefix(name, prefix+".")
		return name == prefix || under && shallow(rest)
	})
}

func (s *Store) set(request *msgs.SetParametersRequest, reply func(*msgs.SetParametersResponse)) {
	var response msgs.SetParametersResponse
	for one := range slices.Chunk(request.Parameters, 1) {
		response.Results = append(response.Results, resultOf(s.setAll(one)))
	}
	reply(&response)
}

func (s *Store) setAtomically(request *msgs.SetParametersAtomicallyRequest, reply func(*msgs.SetParametersAtomicallyResponse)) {
	reply(&msgs.SetParametersAtomicallyResponse{Result: resultOf(s.setAll(request.Parameters))})
}

func resultOf(err error) msgs.SetParametersResult {
	if err != nil {
		return msgs.SetParametersResult{Reason: err.Error()}
	}
	return msgs.SetParametersResult{Successful: true}
}
