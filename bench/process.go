//go:build dds

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// process is a navigator that is running.
type process struct {
	command *exec.Cmd
	exited  atomic.Bool
}

func startProcess(command string, args []string, logFile string) (*process, error) {
	log, err := os.Create(logFile)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p := &process{command: exec.Command("sh", append([]string{"-c", "exec " + command + ` "$@"`, "sh"}, args...)...)}
	p.command.Stdout, p.command.Stderr = log, log
	p.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if err := p.command.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.command.Wait() // how it ends is not measured
		p.exited.Store(true)
	}()
	return p, nil
}

func (p *process) signal(signal os.Signal) { _ = p.command.Process.Signal(signal) } // it may have exited

// usage is what a process has cost so far.
type usage struct {
	at  time.Time
	cpu time.Duration
	// middleware is the part of cpu in threads with a name of their own, as Cyclone gives its.
	middleware time.Duration
	wakeUps    int64
	residentKB int64
	// privateKB is the part of that which is no copy of a file, and so cannot be dropped or shared.
	privateKB int64
}

// usage reads the scheduler's own account, which unlike the sampled one is exact to the nanosecond.
func (p *process) usage() (usage, error) {
	u, directory := usage{at: time.Now()}, fmt.Sprint("/proc/", p.command.Process.Pid)
	name, nameErr := os.ReadFile(directory + "/comm")
	memory, memoryErr := os.ReadFile(directory + "/smaps_rollup")
	_, resident, _ := strings.Cut(string(memory), "Rss:")
	_, residentErr := fmt.Sscan(resident, &u.residentKB)
	_, private, _ := strings.Cut(string(memory), "Anonymous:")
	_, privateErr := fmt.Sscan(private, &u.privateKB)
	if err := errors.Join(nameErr, memoryErr, residentErr, privateErr); err != nil {
		return u, err
	}
	threads, err := filepath.Glob(directory + "/task/*")
	for _, thread := range threads {
		threadName, _ := os.ReadFile(thread + "/comm")
		account, err := os.ReadFile(thread + "/schedstat")
		if err != nil {
			continue // it has just ended
		}
		var ran, waited time.Duration
		var turns int64
		if _, err := fmt.Sscan(string(account), &ran, &waited, &turns); err != nil {
			return u, fmt.Errorf("%s/schedstat: %w", thread, err)
		}
		u.cpu, u.wakeUps = u.cpu+ran, u.wakeUps+turns
		if string(threadName) != string(name) {
			u.middleware += ran
		}
	}
	return u, err
}
