// Package torture tries the built binary under faults, floods and hostile input. Plain `go test` runs a short version,
// and `task torture` the whole.
package torture

import (
	"database/sql"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"github.com/proofpin/proofpin/e2e/rig"
)

var full = flag.Bool("full", false, "run every round, reader and size")

// sized chooses between the short version's figure and the whole one's.
func sized(short, whole int) int {
	if *full {
		return whole
	}
	return short
}

// racing reports whether the race detector is on, which multiplies time and memory.
func racing() bool {
	build, _ := debug.ReadBuildInfo()
	return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// serve starts a server on the sample pages.
func serve(t *testing.T) *rig.Proofpin {
	proofpin := rig.Serve(t, rig.Sample(t), "index.html")
	expectCleanLog(t, proofpin.Server)
	return proofpin
}

// expectCleanLog fails the test at its end if the server has reported a race, a panic or an error with no explanation.
func expectCleanLog(t *testing.T, server *rig.Process) {
	t.Cleanup(func() { rig.Lacks(t, server.Stderr.String(), "DATA RACE", "panic:", "fatal error:", "ERROR") })
}

// database reads the server's file from outside.
type database struct {
	t *testing.T
	*sql.DB
}

func openDatabase(t *testing.T, path string) database {
	opened := rig.Must(sql.Open("sqlite", "file:"+path+"?mode=ro&_pragma=busy_timeout(30000)"))
	opened.SetMaxOpenConns(1)
	t.Cleanup(func() { _ = opened.Close() })
	return database{t, opened}
}

// column returns the first column of each row.
func (d database) column(query string, args ...any) (values []string) {
	d.t.Helper()
	rows, err := d.Query(query, args...)
	rig.Check(d.t, err)
	defer rows.Close()
	for rows.Next() {
		var value sql.NullString
		rig.Check(d.t, rows.Scan(&value))
		values = append(values, value.String)
	}
	rig.Check(d.t, rows.Err())
	return values
}

// value returns the first column of the first row, or "".
func (d database) value(query string, args ...any) string {
	d.t.Helper()
	return append(d.column(query, args...), "")[0]
}

// await returns the value of a query once it has one.
func (d database) await(query string, args ...any) (value string) {
	d.t.Helper()
	rig.Eventually(d.t, query, func() bool {
		value = d.value(query, args...)
		return value != ""
	})
	return value
}

// version changes whenever the server commits a change.
func (d database) version() string { return d.value("PRAGMA data_version") }

func inProc(server *rig.Process, name string) string {
	return fmt.Sprintf("/proc/%d/%s", server.Command.Process.Pid, name)
}

// expectMemory fails the test if the server has held more than so many MiB since the last call.
func expectMemory(t *testing.T, server *rig.Process, what string, most int) {
	t.Helper()
	peak := int(server.MemoryMB("VmHWM"))
	_ = os.WriteFile(inProc(server, "clear_refs"), []byte("5"), 0)
	if t.Logf("%s: %d MiB", what, peak); peak > most && !racing() {
		t.Errorf("%s took more than %d MiB", what, most)
	}
}

// workDone returns the server's processor time, which a busy machine does not stretch.
func workDone(server *rig.Process) time.Duration {
	_, rest, _ := strings.Cut(string(rig.Must(os.ReadFile(inProc(server, "stat")))), ") ")
	fields := strings.Fields(rest)
	return time.Duration(rig.Must(strconv.Atoi(fields[11]))+rig.Must(strconv.Atoi(fields[12]))) * 10 * time.Millisecond
}

// peers lists the port at the other end of each connection that the server holds.
func peers(server *rig.Process) (ports []int) {
	held := map[string]bool{}
	for _, file := range rig.Must(os.ReadDir(inProc(server, "fd"))) {
		target, _ := os.Readlink(inProc(server, "fd/"+file.Name()))
		held[target] = true
	}
	for row := range strings.Lines(string(rig.Must(os.ReadFile(inProc(server, "net/tcp"))))) {
		fields := strings.Fields(row)
		_, remote, _ := strings.Cut(fields[2], ":")
		if port, _ := strconv.ParseInt(remote, 16, 32); port != 0 && held["socket:["+fields[9]+"]"] {
			ports = append(ports, int(port))
		}
	}
	return ports
}
