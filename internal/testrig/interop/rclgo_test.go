//go:build linux

package interop_test

import (
	"flag"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/internal/testrig/interop"
)

// TestOnRclgo hands over to its namesake in ros/rclgo, a module that compiles only against an
// install. With no -run, that module's other tests run too, the transport contract among them.
func TestOnRclgo(t *testing.T) {
	interop.Sourced(t)
	command := exec.Command("sh", "-c", `flags=$(sh cgo-flags.sh) && eval "$flags" && exec go test -count=1 "$@"`, "sh")
	for _, name := range []string{"run", "skip", "timeout"} {
		command.Args = append(command.Args, "-"+name+"="+flag.Lookup("test."+name).Value.String())
	}
	if testing.Verbose() {
		command.Args = append(command.Args, "-v")
	}
	command.Args = append(command.Args, "-artifacts", "-outputdir", t.ArtifactDir())
	command.Dir, command.Stdout, command.Stderr = "../../../ros/rclgo", t.Output(), t.Output()
	require.NoError(t, command.Run())
}
