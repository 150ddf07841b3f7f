package plugins

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	roleVariable = "PLUGINS_TEST_ROLE"
	patience     = time.Minute
)

// TestMain lets the test program be the child, or its parent.
func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "":
		os.Exit(m.Run())
	case "echo":
		socket := os.NewFile(3, "navigator")
		_, _ = io.Copy(socket, socket)
	case "sink":
		_, _ = os.NewFile(3, "navigator").Read(make([]byte, 1))
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
	case "hang":
		fmt.Println("hanging")
	case "navigator":
		_ = os.Setenv(roleVariable, "hang")
		_, _ = launch(os.Args[0], false)
	}
	time.Sleep(2 * patience)
}

func launchAs(t *testing.T, role string) Conn {
	t.Setenv(roleVariable, role)
	conn, err := launch(os.Args[0], true)
	require.NoError(t, err)
	t.Cleanup(conn.Close)
	return conn
}

func TestMessagesComeBackWhole(t *testing.T) {
	conn := launchAs(t, "echo")
	nothing, err := conn.Receive(0)
	require.NoError(t, err)
	require.Nil(t, nothing)

	readable := make(chan struct{})
	conn.Notify(func() { close(readable) })
	messages := [][]byte{[]byte("short"), bytes.Repeat([]byte("long"), 3*readSize/4), {}}
	for _, message := range messages {
		require.NoError(t, conn.Send(message))
	}
	<-readable
	for _, message := range messages {
		echo, err := conn.Receive(patience)
		require.NoError(t, err)
		assert.Equal(t, message, echo)
	}
}

func TestTheEndOfAHostSaysHow(t *testing.T) {
	conn := launchAs(t, "sink")
	require.NoError(t, conn.Send(nil))
	<-conn.(*process).exited
	_, err := conn.Receive(patience)
	assert.EqualError(t, err, "crashed (signal: killed)")
}

func TestAHungHostEndsWithAKilledNavigator(t *testing.T) {
	t.Setenv(roleVariable, "navigator")
	navigator := exec.Command(os.Args[0])
	output, input, err := os.Pipe()
	require.NoError(t, err)
	defer output.Close()
	navigator.Stdout = input
	require.NoError(t, navigator.Start())
	require.NoError(t, input.Close())
	require.NoError(t, output.SetReadDeadline(time.Now().Add(patience)))
	lines := bufio.NewScanner(output)
	assert.True(t, lines.Scan())

	require.NoError(t, navigator.Process.Kill())
	require.Error(t, navigator.Wait())
	// The pipe closes only when the host, which shares it, has gone too.
	assert.False(t, lines.Scan())
	assert.NoError(t, lines.Err())
}
