package recorder

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"btnav/internal/monitor/record"
	"btnav/msgs"
	"btnav/ros/params"
)

const (
	mostParameters     = 500
	mostParameterBytes = 1000
)

// currentSetup is made anew only when a parameter has changed.
func (r *Recorder) currentSetup() *record.Setup {
	store := r.env.Params
	if r.setup.Distro != "" && store.Version() == r.settings {
		return r.setup
	}
	r.setup, r.settings = &record.Setup{Robot: r.setup.Robot, Distro: r.env.Node.Distro.String(), Namespace: r.env.Node.Namespace}, store.Version()
	r.setup.Parameters = Parameters(store)
	return r.setup
}

// Parameters lists the values in use by name, without any that is very long.
func Parameters(store *params.Store) (list []record.Parameter) {
	all := store.All()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if value := inJSON(all[name]); len(name)+len(value) <= mostParameterBytes && len(list) < mostParameters {
			list = append(list, record.Parameter{Name: name, Value: value})
		}
	}
	return list
}

// inJSON keeps the type that a parameter file would give the value.
func inJSON(value params.Value) string {
	var quoted []byte
	switch value.Type {
	case msgs.ParameterString:
		quoted, _ = json.Marshal(value.StringValue) // text always encodes
	case msgs.ParameterStringArray:
		quoted, _ = json.Marshal(append([]string{}, value.StringArrayValue...))
	case msgs.ParameterDouble:
		if text := strconv.FormatFloat(value.DoubleValue, 'f', -1, 64); strings.Trim(text, "-0123456789") == "" {
			return text + ".0"
		}
		fallthrough
	default:
		return value.Text()
	}
	return string(quoted)
}
