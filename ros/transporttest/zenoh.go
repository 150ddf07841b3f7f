package transporttest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Zenoh is the name of the middleware that needs a router.
const Zenoh = "rmw_zenoh_cpp"

// zenohOnLoopback overrides rmw_zenoh's own configuration, whose router listens on every interface.
func zenohOnLoopback(listen, connect string) string {
	return fmt.Sprintf(`listen/endpoints=["tcp/%s"];connect/endpoints=[%s];scouting/multicast/enabled=false`, listen, connect)
}

// startZenohRouter gives the test a router of its own, if Zenoh is the middleware.
func startZenohRouter(t testing.TB) {
	if os.Getenv("RMW_IMPLEMENTATION") != Zenoh {
		return
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	address := free.Addr().String()
	require.NoError(t, free.Close())
	t.Setenv("ZENOH_SESSION_CONFIG_URI", "")
	t.Setenv("ZENOH_ROUTER_CONFIG_URI", "")
	t.Setenv("ZENOH_CONFIG_OVERRIDE", zenohOnLoopback("127.0.0.1:0", `"tcp/`+address+`"`))

	router := exec.Command(zenohRouter(t))
	router.Env = append(os.Environ(), "ZENOH_CONFIG_OVERRIDE="+zenohOnLoopback(address, ""))
	require.NoError(t, router.Start())
	t.Cleanup(func() {
		require.NoError(t, router.Process.Kill())
		_ = router.Wait() // it reports the kill
	})
	require.Eventually(t, func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	}, time.Minute, 10*time.Millisecond, "Zenoh's router did not start")
}

func zenohRouter(t testing.TB) string {
	for _, prefix := range filepath.SplitList(os.Getenv("AMENT_PREFIX_PATH")) {
		if program, err := exec.LookPath(filepath.Join(prefix, "lib", Zenoh, "rmw_zenohd")); err == nil {
			return program
		}
	}
	require.Fail(t, "the package "+Zenoh+" is not installed")
	return ""
}
