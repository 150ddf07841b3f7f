//go:build dds

package main

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	// asProgram makes the test binary be the program, so that nothing has to be built.
	asProgram = "BTNAV_TEST_AS_PROGRAM"
	// patience bounds each wait. It is spent only by a test that fails.
	patience = time.Minute
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// process is the program running beside the test.
type process struct {
	*exec.Cmd
	t     *testing.T
	lines chan string
	seen  []string
}

func start(t *testing.T, args ...string) *process {
	p := &process{Cmd: exec.Command(os.Args[0], args...), t: t, lines: make(chan string, 100_000)}
	p.Env = append(os.Environ(), asProgram+"=1", "ROS_DISTRO=jazzy", "AMENT_PREFIX_PATH=", "ROS_LOG_DIR="+t.TempDir())
	p.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	output, err := p.StdoutPipe()
	require.NoError(t, err)
	p.Stderr = p.Stdout
	require.NoError(t, p.Start())
	go func() {
		defer close(p.lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			p.lines <- scanner.Text()
		}
	}()
	t.Cleanup(func() {
		_ = p.Process.Kill() // it may have exited
		if p.exitStatus(); t.Failed() {
			t.Logf("%v printed:\n%s", args, strings.Join(p.seen, "\n"))
		}
	})
	return p
}

// readUntil reads on until a line matches or the output ends, and says which.
func (p *process) readUntil(matches func(line string) bool) bool {
	p.t.Helper()
	for deadline := time.After(patience); ; {
		select {
		case line, open := <-p.lines:
			if !open {
				return false
			}
			if p.seen = append(p.seen, line); matches(line) {
				return true
			}
		case <-deadline:
			require.FailNow(p.t, "the wait ran out", "%v", p.Args[1:])
		}
	}
}

func (p *process) await(text string) {
	p.t.Helper()
	require.True(p.t, p.readUntil(func(line string) bool { return strings.Contains(line, text) }), "%v ended without printing %q", p.Args[1:], text)
}

func (p *process) signal(signal syscall.Signal) { require.NoError(p.t, p.Process.Signal(signal)) }

func (p *process) exitStatus() int {
	p.readUntil(func(string) bool { return false })
	_ = p.Wait() // the status tells all
	return p.ProcessState.ExitCode()
}

// skipOutput passes over what has been printed so far.
func (p *process) skipOutput() {
	for range len(p.lines) {
		p.seen = append(p.seen, <-p.lines)
	}
}
