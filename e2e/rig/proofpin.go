package rig

import (
	"bytes"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// binary builds Proofpin once for this process. With -race on the tests, the binary gets the race detector too.
var binary = sync.OnceValue(func() string {
	// The build is skipped when the file is up to date, so it is kept, apart from those of other checkouts.
	path := Repo(".cache", "proofpin"+strings.Join(buildFlags, ""))
	build := exec.Command("go", append(append([]string{"build", "-o", path}, buildFlags...), "./cmd/proofpin")...)
	build.Dir = Repo()
	if output, err := build.CombinedOutput(); err != nil {
		panic(string(output))
	}
	return path
})

// Binary returns the path of the built binary.
func Binary() string { return binary() }

// Proofpin is a working folder and a database, and the server once it is started.
type Proofpin struct {
	t        testing.TB
	Folder   string
	Database string
	Server   *Process
	// Link signs a browser in, and Origin is the chrome's.
	Link, Origin string
}

// New prepares a new database for a working folder, without starting the server.
func New(t testing.TB, folder string) *Proofpin {
	return &Proofpin{t: t, Folder: folder, Database: filepath.Join(t.TempDir(), "proofpin.db")}
}

// Serve runs `proofpin args...` in folder, on a new database and a free port.
func Serve(t testing.TB, folder string, args ...string) *Proofpin {
	t.Helper()
	proofpin := New(t, folder)
	proofpin.Start(args...)
	return proofpin
}

// Sample copies the sample pages to a folder that the test may edit.
func Sample(t testing.TB) string {
	folder := t.TempDir()
	Check(t, os.CopyFS(folder, os.DirFS(Repo("sample"))))
	return folder
}

// Start runs the server and waits for its link. After Server.Kill it comes back on the same port.
func (p *Proofpin) Start(args ...string) {
	p.t.Helper()
	p.Server = Start(p.t, p.Command(append([]string{"--no-open", "--listen", "127.0.0.1:0"}, args...)...))
	Eventually(p.t, "Proofpin prints its link", func() bool {
		select {
		case <-p.Server.exited:
			p.t.Fatalf("Proofpin ended: %s", &p.Server.Stderr)
		default:
		}
		return strings.HasSuffix(p.Server.Stdout.String(), "\n")
	})
	p.Link = strings.TrimSpace(p.Server.Stdout.String())
	link := Must(url.Parse(p.Link))
	// A test may be reading the origin while the server restarts on it.
	if origin := link.Scheme + "://" + link.Host; origin != p.Origin {
		p.Origin = origin
	}
}

// Command prepares `proofpin args...` for the same folder and database.
func (p *Proofpin) Command(args ...string) *exec.Cmd {
	command := exec.Command(Binary(), args...)
	command.Dir = p.Folder
	command.Env = append(os.Environ(), "PROOFPIN_DB="+p.Database, "XDG_CACHE_HOME="+filepath.Dir(p.Database))
	return command
}

// Result is what a command printed, and its exit code.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// commandPatience ends a command such as `wait`, so that a test that would hang fails.
const commandPatience = 2 * time.Minute

// Try runs a command to its end.
func (p *Proofpin) Try(args ...string) Result {
	var stdout, stderr bytes.Buffer
	command := p.Command(args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if command.Start() == nil {
		defer time.AfterFunc(commandPatience, func() { _ = command.Process.Kill() }).Stop()
		_ = command.Wait()
	}
	return Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: command.ProcessState.ExitCode()}
}

// Run runs a command that must succeed, and returns what it printed.
func (p *Proofpin) Run(args ...string) string {
	p.t.Helper()
	result := p.Try(args...)
	if result.Code != 0 {
		p.t.Fatalf("proofpin %v ended with %d: %s", args, result.Code, result.Stderr)
	}
	return result.Stdout
}
