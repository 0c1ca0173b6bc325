package acp

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/proofpin/proofpin/review"
)

// grace is how long an agent has to end by itself, and then how long its output may stay open.
const grace = time.Second

// process is a running agent, tied to Proofpin's own life by its family.
type process struct {
	command *exec.Cmd
	family  *family
	input   *input
	output  *os.File
	errors  tail
	exited  chan struct{}
}

func startProcess(words []string, folder string, environment ...string) (*process, error) {
	if _, err := os.Stat(folder); err != nil {
		return nil, &review.Fault{Key: "folder", Detail: err.Error()}
	}
	p := &process{command: exec.Command(words[0], words[1:]...), exited: make(chan struct{})}
	p.command.Dir, p.command.Stderr, p.command.WaitDelay = folder, &p.errors, grace/4
	p.command.Env = append(p.command.Environ(), environment...)
	// Wait would close a pipe of its own making before the last lines were read.
	output, agentsEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer agentsEnd.Close()
	p.output, p.command.Stdout = output, agentsEnd
	stdin, err := p.command.StdinPipe()
	if err == nil {
		p.input = &input{WriteCloser: stdin}
		p.family, err = startFamily(p.command)
	}
	if err != nil {
		_ = output.Close()
		if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
			return nil, &review.Fault{Key: "missing", Detail: err.Error()}
		}
		return nil, &review.Fault{Key: "unstartable", Detail: err.Error()}
	}
	go func() {
		// The exit status is read from the command.
		_ = p.command.Wait()
		// Children that hold the output open would hide that the agent has gone.
		p.family.kill()
		close(p.exited)
	}()
	return p, nil
}

// end asks the agent to end, and then leaves neither it nor any of its children.
func (p *process) end() {
	_ = p.input.Close()
	p.family.terminate()
	select {
	case <-p.exited:
	case <-time.After(grace):
		_ = p.command.Process.Kill()
		<-p.exited
	}
	time.AfterFunc(grace, func() { _ = p.output.Close() })
}

var colours = regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`)

// lastWords returns the end of what the agent wrote to its standard error.
func (p *process) lastWords() string {
	p.errors.mutex.Lock()
	defer p.errors.mutex.Unlock()
	return strings.TrimSpace(colours.ReplaceAllString(strings.ToValidUTF8(string(p.errors.bytes), ""), ""))
}

// input is the agent's standard input. It remembers that a write has failed.
type input struct {
	io.WriteCloser
	broken atomic.Bool
}

func (i *input) Write(p []byte) (int, error) {
	n, err := i.WriteCloser.Write(p)
	if err != nil {
		i.broken.Store(true)
	}
	return n, err
}

// tail keeps the last maxDetail bytes that were written to it.
type tail struct {
	mutex sync.Mutex
	bytes []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.bytes = append(t.bytes, p...)
	t.bytes = t.bytes[max(0, len(t.bytes)-maxDetail):]
	return len(p), nil
}
