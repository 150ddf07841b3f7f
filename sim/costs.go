package sim

import "btnav/msgs"

const lethalCost = 254

// getCosts knows two costs: lethal where the robot does not fit, and free.
func (s *Sim) getCosts(request *msgs.GetCostsRequest, response *msgs.GetCostsResponse) bool {
	response.Success, response.Costs = true, make([]float32, len(request.Poses))
	for i, pose := range request.Poses {
		onMap, known := s.onMap(pose)
		if response.Success = response.Success && known; !s.costmap.Fits(onMap.Point) {
			response.Costs[i] = lethalCost
		}
	}
	return response.Success
}

// agree answers a service that has nothing to act on in the simulator.
func agree[Q, R any](_ *Q, response *R) bool {
	setField(response, "Success", true)
	return true
}
