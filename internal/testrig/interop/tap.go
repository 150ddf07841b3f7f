//go:build linux

package interop

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/stretchr/testify/require"

	"btnav/ros"
)

// tap keeps the last bytes that each topic and service delivered to the probe.
type tap struct {
	ros.Transport
	last map[string][]byte
}

func (t *tap) around(dial ros.Dialer) ros.Dialer {
	return func(identity ros.Identity) (_ ros.Transport, err error) {
		t.last = map[string][]byte{}
		t.Transport, err = dial(identity)
		return t, err
	}
}

func (t *tap) NewReader(topic ros.Endpoint, delivery ros.Delivery, receive func([]byte)) (ros.Reader, error) {
	return t.Transport.NewReader(topic, delivery, func(message []byte) {
		t.last[topic.Name] = bytes.Clone(message)
		receive(message)
	})
}

func (t *tap) NewCaller(service ros.Endpoint, receive func(int64, []byte)) (ros.Caller, error) {
	return t.Transport.NewCaller(service, func(call int64, reply []byte) {
		t.last[service.Name] = bytes.Clone(reply)
		receive(call, reply)
	})
}

// capture adds what a topic or service last delivered to the artifact captured.txt, in the form
// that the golden tests of msgs read.
func (p *probe) capture(label, name string) {
	resolved, err := p.Expand(name)
	require.NoError(p.t, err)
	require.NotEmpty(p.t, p.tap.last[resolved], "nothing came from %s", resolved)
	file, err := os.OpenFile(filepath.Join(p.t.ArtifactDir(), "captured.txt"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	require.NoError(p.t, err)
	defer file.Close()
	_, err = fmt.Fprintf(file, "%s %x\n", label, p.tap.last[resolved])
	require.NoError(p.t, err)
}
