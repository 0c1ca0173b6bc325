package rig

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Process is a program that a test started. It and its children end with the test.
type Process struct {
	Command        *exec.Cmd
	Stdout, Stderr Output
	exited         chan struct{}
}

// Output collects what a process prints, and can be read meanwhile.
type Output struct {
	mutex  sync.Mutex
	buffer bytes.Buffer
	// read is how much NextLine has returned, and grown wakes it.
	read  int
	grown chan struct{}
}

func (o *Output) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	select {
	case o.grown <- struct{}{}:
	default:
	}
	return o.buffer.Write(p)
}

// NextLine waits for the next whole line.
func (o *Output) NextLine(t testing.TB) string {
	t.Helper()
	for {
		o.mutex.Lock()
		line, _, whole := bytes.Cut(o.buffer.Bytes()[o.read:], []byte("\n"))
		o.mutex.Unlock()
		if whole {
			o.read += len(line) + 1
			return string(line)
		}
		select {
		case <-o.grown:
		case <-time.After(2 * patience * time.Millisecond):
			t.Fatal("timed out waiting for a line of output")
		}
	}
}

func (o *Output) String() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.buffer.String()
}

// Start runs command in a process group of its own, and logs its output if the test fails.
func Start(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	process := &Process{Command: command, exited: make(chan struct{})}
	process.Stdout.grown, process.Stderr.grown = make(chan struct{}, 1), make(chan struct{}, 1)
	command.Stdout, command.Stderr = &process.Stdout, &process.Stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.WaitDelay = time.Second
	Check(t, command.Start())
	go func() {
		_ = command.Wait()
		close(process.exited)
	}()
	t.Cleanup(func() {
		process.Kill()
		if t.Failed() {
			t.Logf("%s\n%s%s", command, &process.Stdout, &process.Stderr)
		}
	})
	return process
}

// Kill ends the process and its children as kill -9 does.
func (p *Process) Kill() {
	select {
	case <-p.exited:
	default:
		_ = syscall.Kill(-p.Command.Process.Pid, syscall.SIGKILL)
		<-p.exited
	}
}

// Wait returns the exit code once the process has ended.
func (p *Process) Wait() int {
	<-p.exited
	return p.Command.ProcessState.ExitCode()
}

// MemoryMB returns a line of the process's status: VmRSS for now, or VmHWM for its peak.
func (p *Process) MemoryMB(line string) float64 {
	status := Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Command.Process.Pid)))
	_, rest, _ := strings.Cut(string(status), line+":")
	return Must(strconv.ParseFloat(strings.Fields(rest)[0], 64)) / 1024
}

// FreePort returns a loopback port that nothing listens on.
func FreePort() int {
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}

// Eventually waits until done reports true.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * patience * time.Millisecond); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

// AwaitPort waits until something listens on a loopback port.
func AwaitPort(t testing.TB, port int) {
	t.Helper()
	Eventually(t, "port "+strconv.Itoa(port)+" is open", func() bool {
		connection, err := net.Dial("tcp", "localhost:"+strconv.Itoa(port))
		return err == nil && connection.Close() == nil
	})
}

// Vite serves folder, made by CopyApp, on port.
func Vite(t testing.TB, folder string, port int) *Process {
	t.Helper()
	command := exec.Command("node", "node_modules/vite/bin/vite.js", "--strictPort", "--port", strconv.Itoa(port))
	command.Dir = folder
	process := Start(t, command)
	AwaitPort(t, port)
	return process
}
