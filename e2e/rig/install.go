// Package rig installs and starts what the journeys and benchmarks need: browsers, dev servers and Proofpin itself.
package rig

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gofrs/flock"
)

// Check ends the test if err is not nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must returns value, and panics if err is not nil. It wraps a call: Must(page.Title()).
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Repo returns the path of a file in the repository.
func Repo(path ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "..", ".."}, path...)...)
}

// Cache returns a path in the folder that keeps installs between runs.
func Cache(name string) string {
	folder := filepath.Join(Must(os.UserCacheDir()), "proofpin-tests")
	_ = os.MkdirAll(folder, 0o755)
	return filepath.Join(folder, name)
}

// lock keeps test processes from installing the same thing at once.
func lock(t testing.TB, name string) (unlock func()) {
	file := flock.New(Cache(name + ".lock"))
	Check(t, file.Lock())
	return func() { _ = file.Unlock() }
}

func run(t testing.TB, dir, name string, args ...string) {
	t.Helper()
	command := exec.Command(name, args...)
	command.Dir = dir
	command.Env = append(os.Environ(), "DEBIAN_FRONTEND=noninteractive")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

// Debian makes sure that Debian packages are installed. Only root can install them.
func Debian(t testing.TB, packages ...string) {
	t.Helper()
	defer lock(t, "apt")()
	status, err := exec.Command("dpkg-query", append([]string{"-Wf", "${db:Status-Status}\n"}, packages...)...).Output()
	if err == nil && string(status) == strings.Repeat("installed\n", len(packages)) {
		return
	}
	if os.Geteuid() != 0 {
		t.Fatalf("this test needs: sudo apt-get install %s", strings.Join(packages, " "))
	}
	run(t, "", "apt-get", "update", "-qq")
	run(t, "", "apt-get", append([]string{"install", "-y", "-qq", "--no-install-recommends"}, packages...)...)
}

// Program returns the path of a program, from PATH or else from its Debian package.
func Program(t testing.TB, name, debianPackage string) string {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		Debian(t, debianPackage)
	}
	return Must(exec.LookPath(name))
}

// NodeModules installs the locked npm packages of e2e/apps/<name> once, and returns their node_modules folder.
func NodeModules(t testing.TB, name string) string {
	t.Helper()
	defer lock(t, name)()
	locked := Must(os.ReadFile(Repo("e2e", "apps", name, "package-lock.json")))
	folder := Cache(fmt.Sprintf("%s-%.6x", name, sha256.Sum256(locked)))
	done := filepath.Join(folder, "installed")
	if _, err := os.Stat(done); err != nil {
		Check(t, os.MkdirAll(folder, 0o755))
		manifest := Must(os.ReadFile(Repo("e2e", "apps", name, "package.json")))
		Check(t, os.WriteFile(filepath.Join(folder, "package.json"), manifest, 0o644))
		Check(t, os.WriteFile(filepath.Join(folder, "package-lock.json"), locked, 0o644))
		run(t, folder, "npm", "ci", "--ignore-scripts")
		Check(t, os.WriteFile(done, nil, 0o644))
	}
	return filepath.Join(folder, "node_modules")
}

// CopyApp copies e2e/apps/<name> to a folder that the test may edit, with its npm packages linked in.
func CopyApp(t testing.TB, name string) string {
	t.Helper()
	folder := t.TempDir()
	Check(t, os.CopyFS(folder, os.DirFS(Repo("e2e", "apps", name))))
	Check(t, os.Symlink(NodeModules(t, name), filepath.Join(folder, "node_modules")))
	return folder
}
