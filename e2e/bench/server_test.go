package bench

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/proofpin/proofpin/e2e/rig"
)

// server is Proofpin or its peer, agentation-mcp, on a database of its own.
type server struct {
	name    string
	command func(port int) *exec.Cmd
	health  string
}

func servers(b *testing.B) []server {
	modules := rig.NodeModules(b, "peer")
	if _, err := os.Stat(filepath.Join(modules, "better-sqlite3", "build", "Release", "better_sqlite3.node")); err != nil {
		prefix := filepath.Dir(filepath.Dir(rig.Must(filepath.EvalSymlinks(rig.Program(b, "node", "nodejs")))))
		build := exec.Command("npm", "rebuild", "better-sqlite3")
		build.Dir, build.Env = filepath.Dir(modules), append(os.Environ(), "npm_config_build_from_source=true", "npm_config_nodedir="+prefix)
		if rig.Start(b, build).Wait() != 0 {
			b.Fatal("the peer's SQLite did not build")
		}
	}
	proofpin, home := rig.New(b, rig.Sample(b)), b.TempDir()
	return []server{
		{"proofpin", func(port int) *exec.Cmd {
			return proofpin.Command("index.html", "--no-open", "--listen", fmt.Sprint(port))
		}, "/healthz"},
		{"peer", func(port int) *exec.Cmd {
			command := exec.Command("node", filepath.Join(modules, "agentation-mcp", "dist", "cli.js"), "server", "--port", fmt.Sprint(port))
			command.Env = append(os.Environ(), "HOME="+home)
			// It ends when its stdin does.
			rig.Must(command.StdinPipe())
			return command
		}, "/health"},
	}
}

// start returns once the server answers.
func (s server) start(b *testing.B) (process *rig.Process, origin string, took float64) {
	port := rig.FreePort()
	origin, command := fmt.Sprint("http://127.0.0.1:", port), s.command(port)
	took = millis(func() {
		process = rig.Start(b, command)
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			if response, err := http.Get(origin + s.health); err == nil {
				_ = response.Body.Close()
				return
			}
		}
		b.Fatal(s.name, " did not start")
	})
	return process, origin, took
}

func BenchmarkStartAndIdle(b *testing.B) {
	both := servers(b)
	ready := inTurns(15, both, func(s server) float64 {
		process, _, took := s.start(b)
		process.Kill()
		return took
	})
	idle := inTurns(3, both, func(s server) float64 {
		process, _, _ := s.start(b)
		defer process.Kill()
		time.Sleep(2 * time.Second)
		return process.MemoryMB("VmRSS")
	})
	for i, s := range both {
		b.ReportMetric(median(ready[i]), s.name+"-ready-ms")
		b.ReportMetric(median(idle[i]), s.name+"-idle-MB")
	}
}

// audience is readers of one stream. Each reports every line that holds the word "arrived".
type audience struct {
	size    int
	arrived chan struct{}
}

func gather(b *testing.B, client *http.Client, address string, size int) audience {
	readers := audience{size: size, arrived: make(chan struct{}, size)}
	for range size {
		response := rig.Must(client.Get(address)) //nolint:bodyclose // It closes with the benchmark.
		b.Cleanup(func() { _ = response.Body.Close() })
		go func() {
			lines := bufio.NewScanner(response.Body)
			for lines.Buffer(nil, 16<<20); lines.Scan(); {
				if bytes.Contains(lines.Bytes(), []byte("arrived")) {
					readers.arrived <- struct{}{}
				}
			}
		}()
	}
	return readers
}

// hears returns the time from sending a request until the last reader has its update.
func (a audience) hears(client *http.Client, request *http.Request) float64 {
	answered := make(chan struct{})
	defer func() { <-answered }()
	return millis(func() {
		go func() {
			defer close(answered)
			response := rig.Must(client.Do(request)) //nolint:bodyclose // The linter does not see through Must.
			defer response.Body.Close()
			if body := rig.Must(io.ReadAll(response.Body)); response.StatusCode >= 300 {
				panic(string(body))
			}
		}()
		for range a.size {
			<-a.arrived
		}
	})
}

func postJSON(address string, body any) *http.Request {
	request := rig.Must(http.NewRequest(http.MethodPost, address, bytes.NewReader(rig.Must(json.Marshal(body)))))
	request.Header.Set("Content-Type", "application/json")
	return request
}

// Both save a comment on one element. The peer takes no pictures, so there is none.
func BenchmarkSaveReachesReaders(b *testing.B) {
	peer, origin, _ := servers(b)[1].start(b)
	if strings.Contains(peer.Stderr.String(), "in-memory") {
		b.Fatal("the peer is not using SQLite: ", &peer.Stderr)
	}
	for _, size := range []int{50, 500} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var session struct{ ID string }
			created := rig.Must(http.DefaultClient.Do(postJSON(origin+"/sessions", rig.Args{"url": "http://localhost:5173/"}))) //nolint:bodyclose // As above.
			defer created.Body.Close()
			rig.Check(b, json.NewDecoder(created.Body).Decode(&session))
			theirs := gather(b, http.DefaultClient, origin+"/sessions/"+session.ID+"/events", size)

			proofpin := rig.Serve(b, rig.Sample(b), "index.html")
			person := proofpin.Client()
			ours := gather(b, person.Client, proofpin.Origin+"/_proofpin/events", size)
			times := inTurns(300, []func() float64{
				func() float64 {
					fields := rig.NoteFields("It arrived")
					defer person.Accept("/notes/"+fields.Get("key")+"/delete", url.Values{"version": {"1"}}, nil)
					time.Sleep(time.Duration(size) * 60 * time.Microsecond)
					return ours.hears(person.Client, person.FormRequest("/notes", fields, nil))
				},
				func() float64 {
					time.Sleep(time.Duration(size) * 60 * time.Microsecond)
					return theirs.hears(http.DefaultClient, postJSON(origin+"/sessions/"+session.ID+"/annotations", rig.Args{
						"comment": "It arrived", "element": "h1", "elementPath": "main > h1", "x": 66, "y": 116, "timestamp": 1,
						"nearbyText": "Plants that arrive alive", "computedStyles": "font-size: 42px; color: #1d2420",
					}))
				},
			}, func(save func() float64) float64 { return save() })
			for i, name := range []string{"proofpin", "peer"} {
				b.ReportMetric(median(times[i]), name+"-p50-ms")
				b.ReportMetric(quantile(times[i], 0.95), name+"-p95-ms")
			}
		})
	}
}
