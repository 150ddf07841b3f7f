package rclgo

// #cgo LDFLAGS: -ldl
// #include "bridge.h"
import "C"

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unsafe"

	"github.com/tiiuae/rclgo/pkg/rclgo/types"

	"btnav/ros/internal/cstruct"
)

var typeNamePattern = regexp.MustCompile(`^\w+/(msg|srv|action)/\w+$`)

// messageType and serviceType give rclgo a type's handle, which is all that it needs to open an
// endpoint. Its conversions are never used: messages move through bridge.c.
type messageType struct {
	types.MessageTypeSupport
	name    string
	support unsafe.Pointer
	// A request or a reply has rosidl's description, and ours.
	members *C.message_members
	layout  *cstruct.Layout
}

type serviceType struct {
	support           unsafe.Pointer
	request, response messageType
}

func (m messageType) TypeSupport() unsafe.Pointer        { return m.support }
func (s serviceType) TypeSupport() unsafe.Pointer        { return s.support }
func (s serviceType) Request() types.MessageTypeSupport  { return s.request }
func (s serviceType) Response() types.MessageTypeSupport { return s.response }

func loadMessageType(name string) (messageType, error) {
	l := typeLoader{name: name}
	kind := messageType{support: l.support("c", "message", "")}
	return kind, l.err
}

func loadServiceType(name string) (serviceType, error) {
	l := typeLoader{name: name}
	kind := serviceType{support: l.support("c", "service", ""), request: l.half("_Request"), response: l.half("_Response")}
	return kind, l.err
}

// typeLoader finds the parts of one type in its package's libraries, and keeps the first error.
type typeLoader struct {
	name string // "nav2_msgs/action/Spin_SendGoal"
	err  error
}

// half loads a service's request or response.
func (l *typeLoader) half(suffix string) messageType {
	kind := messageType{name: l.name + suffix}
	if support := l.support("introspection_c", "message", suffix); support != nil {
		kind.members = (*C.message_members)((*C.rosidl_message_type_support_t)(support).data)
		if kind.layout, l.err = layoutOf(kind.members); l.err != nil {
			l.err = fmt.Errorf("%s: %w", kind.name, l.err)
		}
	}
	return kind
}

func (l *typeLoader) support(flavour, kind, suffix string) unsafe.Pointer {
	if l.err == nil && !typeNamePattern.MatchString(l.name) {
		l.err = fmt.Errorf("%q is not a type name like std_msgs/msg/String", l.name)
	}
	if l.err != nil {
		return nil
	}
	pkg, _, _ := strings.Cut(l.name, "/")
	generator := "rosidl_typesupport_" + flavour
	file := C.CString("lib" + pkg + "__" + generator + ".so")
	symbol := C.CString(generator + "__get_" + kind + "_type_support_handle__" + strings.ReplaceAll(l.name, "/", "__") + suffix)
	defer C.free(unsafe.Pointer(file))
	defer C.free(unsafe.Pointer(symbol))
	var support unsafe.Pointer
	if err := errorOf(C.btnav_load_type_support(file, symbol, &support)); err != nil {
		l.err = fmt.Errorf("the type %s is not installed: install or update ros-%s-%s, or source the workspace that builds %s (%w)",
			l.name, builtFor, strings.ReplaceAll(pkg, "_", "-"), pkg, err)
	}
	return support
}

// errorOf takes over an error from bridge.c.
func errorOf(text *C.char) error {
	if text == nil {
		return nil
	}
	defer C.free(unsafe.Pointer(text))
	return errors.New(C.GoString(text))
}
