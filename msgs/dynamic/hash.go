package dynamic

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"btnav/msgs"
	"btnav/msgs/internal/schema"
)

// Hash returns the RIHS01 hash of a type in the sourced install or among the built-in ones; see Resolver.Hash.
func Hash(typeName string, distro msgs.Distro) (string, error) {
	return FromEnvironment(distro).Hash(typeName)
}

// Hash returns the RIHS01 hash by which ROS, from Iron on, tells versions of a message type apart.
// The name is that of what an endpoint carries: "std_msgs/msg/String", "std_srvs/srv/Trigger_Request",
// "nav2_msgs/action/Spin_SendGoal_Response" or "nav2_msgs/action/Spin_FeedbackMessage".
func (r *Resolver) Hash(typeName string) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l, err := r.compileNested(typeName, nil)
	if err != nil {
		return "", err
	}
	descriptions := map[string]string{}
	l.describe(descriptions)
	own := descriptions[l.name]
	delete(descriptions, l.name)
	var referenced []string
	for _, name := range slices.Sorted(maps.Keys(descriptions)) {
		referenced = append(referenced, descriptions[name])
	}
	// The spacing is part of what is hashed, which rules out encoding/json.
	text := fmt.Sprintf(`{"type_description": %s, "referenced_type_descriptions": [%s]}`, own, strings.Join(referenced, ", "))
	return fmt.Sprintf("RIHS01_%x", sha256.Sum256([]byte(text))), nil
}

// The numbers of type_description_interfaces/msg/FieldType.
var typeIDs = map[schema.Kind]int{
	schema.Nested: 1, schema.Int8: 2, schema.Uint8: 3, schema.Int16: 4, schema.Uint16: 5, schema.Int32: 6, schema.Uint32: 7,
	schema.Int64: 8, schema.Uint64: 9, schema.Float32: 10, schema.Float64: 11, schema.Bool: 15, schema.Byte: 16, schema.String: 17,
}

const (
	boundedStringID       = 21
	arrayOffset           = 48
	boundedSequenceOffset = 96
	sequenceOffset        = 144
)

// describe adds the descriptions of a message and of all those inside it.
func (l *layout) describe(descriptions map[string]string) {
	if descriptions[l.name] != "" {
		return
	}
	members := l.members
	if len(members) == 0 {
		members = []member{{name: "structure_needs_at_least_one_member", layout: &layout{kind: schema.Uint8}}}
	}
	var fields []string
	for _, m := range members {
		fields = append(fields, m.describe(descriptions))
	}
	descriptions[l.name] = fmt.Sprintf(`{"type_name": %q, "fields": [%s]}`, l.name, strings.Join(fields, ", "))
}

func (m member) describe(descriptions map[string]string) string {
	element, capacity, offset := m.layout, 0, 0
	if list := m.layout; list.isList() {
		element, capacity, offset = list.element, list.limit, sequenceOffset
		if list.shape == schema.Array {
			offset = arrayOffset
		} else if capacity > 0 {
			offset = boundedSequenceOffset
		}
	}
	id, nested := typeIDs[element.kind], ""
	if element.isMessage() {
		nested = element.name
		element.describe(descriptions)
	} else if element.limit > 0 {
		id = boundedStringID
	}
	return fmt.Sprintf(`{"name": %q, "type": {"type_id": %d, "capacity": %d, "string_capacity": %d, "nested_type_name": %q}}`,
		m.name, id+offset, capacity, element.limit, nested)
}
