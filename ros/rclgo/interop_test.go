//go:build dds

package rclgo

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"btnav/ros"
	"btnav/ros/dds"
	"btnav/ros/transporttest"
)

// The contract runs with one node on package dds and the other on rcl, each way round.
func TestContractWithPackageDDS(t *testing.T) {
	if !onCyclone() {
		t.Skip("needs RMW_IMPLEMENTATION=rmw_cyclonedds_cpp")
	}
	for name, dialers := range map[string][2]ros.Dialer{"dds first": {dds.Dial, Dial}, "rcl first": {Dial, dds.Dial}} {
		t.Run(name, func(t *testing.T) {
			transporttest.Run(t, distro, func(t *testing.T) ros.Dialer {
				transporttest.Loopback(t)
				turn := 1
				return transporttest.OverPackets(t, func(identity ros.Identity) (ros.Transport, error) {
					turn = 1 - turn
					return dialers[turn](identity)
				})
			})
		})
	}
}

func TestPackageDDSHasTopicsButNoServicesWithFastDDS(t *testing.T) {
	if onCyclone() {
		t.Skip("needs RMW_IMPLEMENTATION=rmw_fastrtps_cpp")
	}
	transporttest.Loopback(t)
	n := transporttest.NewNetwork(t, distro)
	cyclone, fast := n.Join(dds.Dial), n.Join(Dial)
	for _, ends := range [][2]ros.Transport{{cyclone, fast}, {fast, cyclone}} {
		topic := transporttest.Topic(ros.LatchedQoS)
		n.Write(n.Writer(ends[0], topic), "hello")
		listener := n.Listen(ends[1], topic, ros.Prompt)
		n.Until("the message arrives", func() bool { return len(listener.Heard) > 0 })
		assert.Equal(t, []string{"hello"}, listener.Heard)
	}
	never := func(string, func(string)) { t.Error("a request was handed over") }

	service := transporttest.Service()
	n.Serve(fast, service, never)
	client := n.Client(cyclone, service)
	n.Until("the server is found", func() bool { return !errors.Is(client.Ready(), ros.ErrNoServer) })
	assert.ErrorIs(t, client.Ready(), dds.ErrFastDDS)
	_, err := client.Try("hello")
	assert.ErrorIs(t, err, dds.ErrFastDDS)

	service = transporttest.Service()
	var warning error
	cyclone.(ros.Reporter).ReportTo(func(_ string, err error) { warning = err })
	n.Serve(cyclone, service, never)
	client = n.Client(fast, service).AwaitServer()
	n.Until("the request is refused", func() bool {
		client.Send("hello")
		n.Settle()
		return warning != nil
	})
	assert.ErrorContains(t, warning, "use the rclgo build")
}
