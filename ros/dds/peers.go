//go:build dds

package dds

import (
	"errors"
	"slices"
	"strings"

	"btnav/ros"
)

// ErrFastDDS is why a service is refused to a peer on Fast DDS. The endpoints match, but it
// frames calls differently, and each side would act on the other's bytes misread.
var ErrFastDDS = errors.New("the other node runs on Fast DDS, whose services this build cannot use: " +
	"use the rclgo build of the navigator, or start every node with RMW_IMPLEMENTATION=rmw_cyclonedds_cpp")

// peer is a remote reader or writer of a service.
type peer struct {
	handle uint64
	// id is the same on the reader and the writer of one client or server. Old peers have none.
	id      string
	fastDDS bool
}

type peers []peer

// endpointID finds the client's or server's id in USER_DATA, which reads "key=value;key=value;".
func endpointID(userData string) string {
	for pair := range strings.SplitSeq(userData, ";") {
		if key, value, _ := strings.Cut(pair, "="); key == "clientid" || key == "serviceid" {
			return value
		}
	}
	return ""
}

func (ps peers) hasID(id string) bool {
	return slices.ContainsFunc(ps, func(p peer) bool { return p.id == id })
}

func (ps peers) find(handle uint64) (peer, bool) {
	i := slices.IndexFunc(ps, func(p peer) bool { return p.handle == handle })
	if i < 0 {
		return peer{}, false
	}
	return ps[i], true
}

// serverState is nil if one server both reads our requests and writes our replies.
func serverState(requestReaders, replyWriters peers) error {
	if slices.ContainsFunc(slices.Concat(requestReaders, replyWriters), func(p peer) bool { return p.fastDDS }) {
		return ErrFastDDS
	}
	if slices.ContainsFunc(requestReaders, func(p peer) bool { return replyWriters.hasID(p.id) }) {
		return nil
	}
	return ros.ErrNoServer
}
