//go:build dds

package dds

/*
#cgo pkg-config: CycloneDDS
#include "cyclone.h"
*/
import "C"

import (
	"fmt"
	"strings"
	"unsafe"

	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/internal/inbox"
)

// entity is one DDS reader or writer.
type entity struct {
	c     *C.entity
	gid   msgs.Gid
	peers peers
	seen  uint32 // the count of changes when peers was read
}

// entitySpec describes an entity; one with an onData port is a reader.
type entitySpec struct {
	topic, typeName string
	qos             ros.QoS
	userData        string
	isService       bool
	onlyClient      uint64
	onData, onMatch *inbox.Port
}

// header pairs a reply with its request.
type header = C.service_header

func check(doing string, code C.dds_return_t) error {
	if code < 0 {
		return fmt.Errorf("%s: Cyclone DDS says %q", doing, C.GoString(C.dds_strretcode(code)))
	}
	return nil
}

// cString is for calls that copy their argument.
func cString(text string) *C.char { return (*C.char)(unsafe.Pointer(unsafe.StringData(text + "\x00"))) }

func gidOf(handle C.dds_entity_t) msgs.Gid {
	var guid C.dds_guid_t
	C.dds_get_guid(handle, &guid)
	return *(*msgs.Gid)(unsafe.Pointer(&guid))
}

// ddsTypeName turns "nav_msgs/msg/Path" into "nav_msgs::msg::dds_::Path_".
func ddsTypeName(name string) string {
	cut := strings.LastIndexByte(name, '/') + 1
	return strings.ReplaceAll(name[:cut], "/", "::") + "dds_::" + name[cut:] + "_"
}

func openEntity(participant C.dds_entity_t, spec entitySpec) (*entity, error) {
	c := (*C.entity)(C.malloc(C.sizeof_entity))
	clear(unsafe.Slice((*byte)(unsafe.Pointer(c)), C.sizeof_entity))
	c.is_service, c.only_client = C.bool(spec.isService), C.uint64_t(spec.onlyClient)
	if spec.onData != nil {
		c.is_reader, c.on_data = true, (*C.inbox_flag)(spec.onData.Flag())
	}
	if spec.onMatch != nil {
		c.on_match = (*C.inbox_flag)(spec.onMatch.Flag())
	}
	qos := C.profile{depth: C.int32_t(max(spec.qos.Depth, 1)), best_effort: C.bool(spec.qos.BestEffort), latched: C.bool(spec.qos.Latched)}
	code := C.btnav_open(c, participant, cString(spec.topic), cString(ddsTypeName(spec.typeName)), qos, cString(spec.userData))
	if err := check("opening "+spec.topic, code); err != nil {
		C.btnav_close(c)
		return nil, err
	}
	return &entity{c: c, gid: gidOf(c.handle)}, nil
}

func (e *entity) isReader() bool { return bool(e.c.is_reader) }

func (e *entity) matches() int { return int(inbox.Shared(unsafe.Pointer(&e.c.matched)).Load()) }

func (e *entity) matched() bool { return e.matches() > 0 }

func (e *entity) write(h header, message []byte) error {
	if err := ros.CheckSize(message); err != nil {
		return err
	}
	return check("writing", C.btnav_write(e.c, h, (*C.uint8_t)(unsafe.SliceData(message)), C.size_t(len(message))))
}

func (e *entity) take(batch unsafe.Pointer) { C.btnav_take(e.c, (*C.inbox_batch)(batch)) }

func (e *entity) destroy() { C.btnav_close(e.c) }

// refresh reads the peers again if the matches have changed, and reports whether they had.
func (e *entity) refresh() bool {
	changes := inbox.Shared(unsafe.Pointer(&e.c.changes)).Load()
	if changes == e.seen {
		return false
	}
	e.seen = changes
	e.readPeers()
	return true
}

func (e *entity) readPeers() {
	var found []C.peer
	count := len(e.peers) + 1
	for count > len(found) {
		found = make([]C.peer, 2*count)
		count = int(C.btnav_peers(e.c, &found[0], C.size_t(len(found))))
	}
	e.peers = make(peers, count)
	for i := range e.peers {
		p := &found[i]
		e.peers[i] = peer{handle: uint64(p.handle), id: endpointID(C.GoString(&p.user_data[0])), fastDDS: p.vendor == C.VENDOR_FAST_DDS}
	}
}
