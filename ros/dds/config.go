//go:build dds

package dds

import (
	"cmp"
	"fmt"
	"html"
	"os"
	"strconv"
	"strings"

	"btnav/msgs"
	"btnav/ros"
)

// highestDomain is the last domain whose UDP ports exist.
const highestDomain = 232

func domainID() (uint32, error) {
	text := cmp.Or(strings.TrimSpace(os.Getenv("ROS_DOMAIN_ID")), "0")
	id, err := strconv.ParseUint(text, 0, 32) // as rcl does, so 010 is 8
	if err != nil || id > highestDomain {
		return 0, fmt.Errorf("ROS_DOMAIN_ID is %q, not a number from 0 to %d", text, highestDomain)
	}
	return uint32(id), nil
}

// cycloneConfig follows the environment as rmw_cyclonedds of this distro does. CYCLONEDDS_URI
// comes last, and so has the last word.
func cycloneConfig(distro msgs.Distro) (string, error) {
	discovery, err := discoveryConfig(distro)
	const headroom = 64 // for a service header and padding
	limits := fmt.Sprintf("<Internal><MaxSampleSize>%d B</MaxSampleSize>"+
		"<WriterLingerDuration>250 ms</WriterLingerDuration></Internal>", ros.MaxMessageSize+headroom)
	// Cyclone's own size is 1 MiB, and it has two or three of them in use.
	const buffers = "<Sizing><ReceiveBufferSize>256 KiB</ReceiveBufferSize></Sizing>"
	return "<CycloneDDS><Domain>" + limits + buffers + discovery + "</Domain></CycloneDDS>," + os.Getenv("CYCLONEDDS_URI"), err
}

func discoveryConfig(distro msgs.Distro) (string, error) {
	localhostOnly := os.Getenv("ROS_LOCALHOST_ONLY") == "1"
	if distro == msgs.Humble {
		if localhostOnly {
			return `<General><Interfaces><NetworkInterface address="127.0.0.1"/></Interfaces></General>`, nil
		}
		return "", nil
	}
	reach, staticPeers := os.Getenv("ROS_AUTOMATIC_DISCOVERY_RANGE"), os.Getenv("ROS_STATIC_PEERS")
	if localhostOnly && distro.Layout() == msgs.Jazzy {
		reach, staticPeers = "LOCALHOST", ""
	}
	const noMulticast = "<General><AllowMulticast>false</AllowMulticast></General>"
	switch reach {
	case "", "SUBNET":
		return unicastDiscovery(staticPeers), nil
	case "LOCALHOST":
		return noMulticast + unicastDiscovery("localhost;"+staticPeers), nil
	case "OFF":
		return fmt.Sprintf("%s<Discovery><ParticipantIndex>none</ParticipantIndex><Tag>ros_discovery_off_%d</Tag></Discovery>", noMulticast, os.Getpid()), nil
	case "SYSTEM_DEFAULT":
		return "", nil
	default:
		return "", fmt.Errorf("ROS_AUTOMATIC_DISCOVERY_RANGE is %q, not SUBNET, LOCALHOST, OFF or SYSTEM_DEFAULT", reach)
	}
}

// unicastDiscovery listens on a well-known port, and probes those of each host in "a;b".
func unicastDiscovery(hosts string) string {
	var list strings.Builder
	for host := range strings.SplitSeq(hosts, ";") {
		if host = strings.TrimSpace(host); host != "" {
			fmt.Fprintf(&list, `<Peer address="%s"/>`, html.EscapeString(host))
		}
	}
	return "<Discovery><ParticipantIndex>auto</ParticipantIndex><MaxAutoParticipantIndex>32</MaxAutoParticipantIndex>" +
		"<Peers>" + list.String() + "</Peers></Discovery>"
}
