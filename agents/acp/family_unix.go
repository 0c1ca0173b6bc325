//go:build unix

package acp

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"github.com/proofpin/proofpin/review"
)

// keeperScript waits until its input closes, which it does however Proofpin ends, and then kills its process group.
const keeperScript = `trap '' TERM HUP INT; echo; read -r _; kill -s KILL 0`

// family is an agent and all that it starts: a process group, led by a shell that ends it if Proofpin is killed.
type family struct {
	keeper   *exec.Cmd
	lifeline io.Closer
	// mark is in the environment of each member, and so finds those that have left the group.
	mark string

	mutex  sync.Mutex
	killed bool
}

func startFamily(agent *exec.Cmd) (_ *family, err error) {
	f := &family{keeper: exec.Command("/bin/sh", "-c", keeperScript), mark: "PROOFPIN_RUN=" + review.NewID()}
	f.keeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if f.lifeline, err = f.keeper.StdinPipe(); err != nil {
		return nil, err
	}
	ready, err := f.keeper.StdoutPipe()
	if err == nil {
		err = f.keeper.Start()
	}
	if err != nil {
		return nil, err
	}
	if _, err = ready.Read(make([]byte, 1)); err == nil {
		agent.Env = append(agent.Env, f.mark)
		agent.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: f.keeper.Process.Pid}
		err = agent.Start()
	}
	if err != nil {
		f.kill()
	}
	return f, err
}

func (f *family) terminate() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	// Once the keeper has been waited for, its number may be another's.
	if !f.killed {
		_ = syscall.Kill(-f.keeper.Process.Pid, syscall.SIGTERM)
	}
}

func (f *family) kill() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.killed = true
	_ = syscall.Kill(-f.keeper.Process.Pid, syscall.SIGKILL)
	_ = f.lifeline.Close()
	_ = f.keeper.Wait()
	// A member may start another while it is being found.
	for range 5 {
		strays := marked(f.mark)
		if len(strays) == 0 {
			return
		}
		for _, pid := range strays {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

// marked lists the processes that have a mark in their environment.
func marked(mark string) (pids []int) {
	if runtime.GOOS != "linux" {
		listing, _ := exec.Command("ps", "-xEww", "-o", "pid=,command=").Output()
		for line := range strings.Lines(string(listing)) {
			number, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
			if pid, err := strconv.Atoi(number); err == nil && strings.Contains(rest, mark) {
				pids = append(pids, pid)
			}
		}
		return pids
	}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if environment, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(environment, []byte(mark)) {
				pids = append(pids, pid)
			}
		}
	}
	return pids
}
