package rig

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
)

// Next runs e2e/apps/next in development mode on port, and returns its folder, which the test may edit.
func Next(t testing.TB, port int, environment ...string) string {
	t.Helper()
	// Turbopack follows no link out of the project, so the copy goes beside its packages.
	modules := NodeModules(t, "next")
	folder := Must(os.MkdirTemp(filepath.Dir(modules), "run-"))
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	Check(t, os.CopyFS(folder, os.DirFS(Repo("e2e", "apps", "next"))))
	Check(t, os.Remove(filepath.Join(folder, "package-lock.json")))

	// No setting turns off the check for a newer version, but it asks the registry that npm names.
	registry := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(registry.Close)
	command := exec.Command("node", filepath.Join(modules, "next/dist/bin/next"), "dev", "-H", "localhost", "-p", strconv.Itoa(port))
	command.Dir = folder
	command.Env = append(os.Environ(), "NEXT_TELEMETRY_DISABLED=1", "NEXT_IGNORE_INCORRECT_LOCKFILE=1", "npm_config_registry="+registry.URL)
	command.Env = append(command.Env, environment...)
	Start(t, command)
	AwaitPort(t, port)
	return folder
}

// Caddy runs Debian's Caddy with some sites, and changes nothing outside its folder.
func Caddy(t testing.TB, sites string) *Process {
	t.Helper()
	folder := t.TempDir()
	config := "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n" + sites
	Check(t, os.WriteFile(filepath.Join(folder, "Caddyfile"), []byte(config), 0o644))
	command := exec.Command(Program(t, "caddy", "caddy"), "run")
	command.Dir, command.Env = folder, append(os.Environ(), "XDG_CONFIG_HOME="+folder, "XDG_DATA_HOME="+folder)
	return Start(t, command)
}

// Django runs the admin site of e2e/apps/django on port.
func Django(t testing.TB, port int) {
	t.Helper()
	Debian(t, "python3-django")
	command := exec.Command("/usr/bin/python3", Repo("e2e", "apps", "django", "manage.py"), strconv.Itoa(port))
	command.Dir = t.TempDir()
	Start(t, command)
	AwaitPort(t, port)
}
