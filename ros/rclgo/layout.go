package rclgo

// #include "bridge.h"
// #include <rosidl_typesupport_introspection_c/field_types.h>
import "C"

import (
	"fmt"
	"unsafe"

	"btnav/ros/internal/cstruct"
)

// widths are those of the kinds of number. Wide text and long doubles are left out, since
// middlewares disagree on them.
var widths = map[C.uint8_t]int{
	C.rosidl_typesupport_introspection_c__ROS_TYPE_BOOLEAN: 1,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_OCTET:   1,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_CHAR:    1,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_INT8:    1,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_UINT8:   1,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_INT16:   2,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_UINT16:  2,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_INT32:   4,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_UINT32:  4,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_FLOAT:   4,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_INT64:   8,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_UINT64:  8,
	C.rosidl_typesupport_introspection_c__ROS_TYPE_DOUBLE:  8,
}

// layoutOf reads rosidl's description of a struct.
func layoutOf(message *C.message_members) (*cstruct.Layout, error) {
	var fields []cstruct.Field
	for _, member := range unsafe.Slice(message.members_, message.member_count_) {
		field := cstruct.Field{
			Offset: int(member.offset_), Count: max(1, int(member.array_size_)),
			Sequence: bool(member.is_array_ && (member.array_size_ == 0 || member.is_upper_bound_)),
		}
		var err error
		switch kind := member.type_id_; {
		case widths[kind] > 0:
			field.Type = cstruct.Number(widths[kind])
		case kind == C.rosidl_typesupport_introspection_c__ROS_TYPE_STRING:
			field.Type = cstruct.String()
		case kind == C.rosidl_typesupport_introspection_c__ROS_TYPE_MESSAGE:
			field.Type, err = layoutOf((*C.message_members)(member.members_.data))
		default:
			err = fmt.Errorf("the field %s is wide text or a long double, which are not supported", C.GoString(member.name_))
		}
		if err != nil {
			return nil, err
		}
		fields = append(fields, field)
	}
	return cstruct.Struct(int(message.size_of_), fields), nil
}
