package navigator

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/ros"
)

func TestServersOfAnotherDistroAreReportedOnce(t *testing.T) {
	for parameters, reported := range map[string]string{
		"planner_plugins": "humble",
		"planner_plugins costmap_update_timeout action_server_result_timeout": "",
		"planner_plugins costmap_update_timeout":                              "kilted",
		"planner_plugins costmap_update_timeout introspection_mode":           "lyrical",
		"use_sim_time": "",
	} {
		r := activeRig(t)
		r.bus.Run(time.Minute) // the planner may start late
		_, err := ros.Serve(r.user, msgs.ListParametersSrv, plannerParameters, func(_ *msgs.ListParametersRequest, reply func(*msgs.ListParametersResponse)) {
			reply(&msgs.ListParametersResponse{Result: msgs.ListParametersResult{Names: strings.Fields(parameters)}})
		})
		require.NoError(t, err)
		r.bus.Run(time.Minute)
		if reported == "" {
			assert.NotContains(t, r.log.String(), "looks like Nav2", parameters)
		} else {
			assert.Equal(t, 1, strings.Count(r.log.String(), "looks like Nav2 for "+reported+", but this navigator speaks jazzy"), parameters)
		}
	}
}
