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
)

var typeNamePattern = regexp.MustCompile(`^\w+/(msg|srv|action)/\w+$`)

// messageType and serviceType give rclgo a type's handle, which is all that it needs to open an
// endpoint. Its conversions are never used: messages move through bridge.c.
type messageType struct {
	types.MessageTypeSupport
	c C.message_type
}

type serviceType struct {
	support           unsafe.Pointer
	request, response messageType
}

func (m messageType) TypeSupport() unsafe.Pointer        { return unsafe.Pointer(m.c.support) }
func (s serviceType) TypeSupport() unsafe.Pointer        { return s.support }
func (s serviceType) Request() types.MessageTypeSupport  { return s.request }
func (s serviceType) Response() types.MessageTypeSupport { return s.response }

func loadMessageType(name string) (messageType, error) {
	l := typeLoader{name: name}
	kind := l.message("")
	return kind, l.err
}

func loadServiceType(name string) (serviceType, error) {
	l := typeLoader{name: name}
	kind := serviceType{support: l.support("service", ""), request: l.message("_Request"), response: l.message("_Response")}
	return kind, l.err
}

// typeLoader finds the parts of one type in its package's libraries, and keeps the first error.
type typeLoader struct {
	name string // "nav2_msgs/action/Spin_SendGoal"
	err  error
}

func (l *typeLoader) message(suffix string) messageType {
	return messageType{c: C.message_type{
		support: (*C.rosidl_message_type_support_t)(l.support("message", suffix)),
		create:  (*[0]byte)(l.symbol("generator_c", "", suffix+"__create")),
		destroy: (*[0]byte)(l.symbol("generator_c", "", suffix+"__destroy")),
	}}
}

func (l *typeLoader) support(kind, suffix string) unsafe.Pointer {
	getter := l.symbol("typesupport_c", "rosidl_typesupport_c__get_"+kind+"_type_support_handle__", suffix)
	if getter == nil {
		return nil
	}
	return C.btnav_type_support(getter)
}

func (l *typeLoader) symbol(library, prefix, suffix string) (found unsafe.Pointer) {
	if l.err == nil && !typeNamePattern.MatchString(l.name) {
		l.err = fmt.Errorf("%q is not a type name like std_msgs/msg/String", l.name)
	}
	if l.err != nil {
		return nil
	}
	pkg, _, _ := strings.Cut(l.name, "/")
	file, symbol := C.CString("lib"+pkg+"__rosidl_"+library+".so"), C.CString(prefix+strings.ReplaceAll(l.name, "/", "__")+suffix)
	defer C.free(unsafe.Pointer(file))
	defer C.free(unsafe.Pointer(symbol))
	if err := errorOf(C.btnav_load(file, symbol, &found)); err != nil {
		l.err = fmt.Errorf("the type %s is not installed: install or update ros-%s-%s, or source the workspace that builds %s (%w)",
			l.name, builtFor, strings.ReplaceAll(pkg, "_", "-"), pkg, err)
	}
	return found
}

// errorOf takes over an error from bridge.c.
func errorOf(text *C.char) error {
	if text == nil {
		return nil
	}
	defer C.free(unsafe.Pointer(text))
	return errors.New(C.GoString(text))
}

func cBytes(message []byte) (*C.uint8_t, C.size_t) {
	return (*C.uint8_t)(unsafe.SliceData(message)), C.size_t(len(message))
}
