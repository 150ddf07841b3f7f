//go:build linux

package interop

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	// patience bounds every wait. It is long, so that a busy machine is slow but not wrong.
	patience   = 3 * time.Minute
	exitWithin = 5 * time.Second
	shownLines = 40
)

func in(dir string, command *exec.Cmd) *exec.Cmd {
	command.Dir = dir
	return command
}

func mustRun(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var errors strings.Builder
	command.Stderr = &errors
	output, err := command.Output()
	require.NoError(t, err, "%s\n%s%s", command, output, &errors)
	return string(output)
}

// process is a program with all that it starts. Its log is among the test's artifacts.
type process struct {
	pid     int
	log     string
	seen    int // how much of the log was written before the present case
	exited  chan struct{}
	stopped bool
	err     error // valid once exited
}

// start runs a program until the test ends.
func start(t *testing.T, name string, args ...string) *process {
	t.Helper()
	log, err := os.CreateTemp(t.ArtifactDir(), "*.log")
	require.NoError(t, err)
	defer log.Close()
	command := exec.Command(name, args...)
	command.Stdout, command.Stderr = log, log
	// Linux shares the CPU out by session, so in one session a busy controller would starve AMCL.
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGINT}
	require.NoError(t, command.Start())
	p := &process{pid: command.Process.Pid, log: log.Name(), exited: make(chan struct{})}
	go func() {
		p.err = command.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("%s\n%s", command, p.tail())
		}
		p.stop()
	})
	return p
}

// stop is Ctrl-C, and then a kill, since Nav2's container may hang on its way out.
func (p *process) stop() {
	if p.stopped {
		return // its id may be another's by now
	}
	p.stopped = true
	_ = syscall.Kill(-p.pid, syscall.SIGINT) // fails only if all have gone
	select {
	case <-p.exited:
	case <-time.After(exitWithin):
	}
	_ = syscall.Kill(-p.pid, syscall.SIGKILL)
	<-p.exited
}

func (p *process) done() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// output is the log since the last call of forget.
func (p *process) output() string {
	text, _ := os.ReadFile(p.log) // start made it
	return string(text[p.seen:])
}

func (p *process) forget() { p.seen += len(p.output()) }

// chatter is what real servers log at every replan.
var chatter = regexp.MustCompile(`(?m)^.*(Received a path to smooth|Passing new path|missed its desired rate|Message Filter dropping).*\n`)

func (p *process) tail() string {
	lines := strings.Split(chatter.ReplaceAllString(p.output(), ""), "\n")
	return strings.Join(lines[max(len(lines)-shownLines, 0):], "\n")
}
