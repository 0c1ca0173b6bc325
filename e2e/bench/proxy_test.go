package bench

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mxschmitt/playwright-go"

	"github.com/proofpin/proofpin/e2e/rig"
)

// way is one way to reach an app.
type way struct {
	name, origin string
	// cookie is Proofpin's pass. Cookies ignore ports, so a browser sends it on every way.
	cookie string
	proxy  *rig.Process
}

// ways returns direct access, Caddy, nginx and Proofpin, in that order.
func ways(b *testing.B, app string) []way {
	proofpin := proofpinWay(b, app)
	through := func(name string, start func(port int) *rig.Process) way {
		port := rig.FreePort()
		proxy := start(port)
		rig.AwaitPort(b, port)
		return way{name, fmt.Sprint("http://localhost:", port), proofpin.cookie, proxy}
	}
	return []way{
		{"direct", app, proofpin.cookie, nil},
		through("caddy", func(port int) *rig.Process {
			return rig.Caddy(b, fmt.Sprintf(":%d {\nbind 127.0.0.1\nreverse_proxy %s\n}\n", port, app))
		}),
		through("nginx", func(port int) *rig.Process { return nginx(b, port, app) }),
		proofpin,
	}
}

const nginxConfig = `daemon off; master_process off; pid nginx.pid; events {}
http {
	access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
	upstream app { server %[2]s; keepalive 32; }
	server {
		listen 127.0.0.1:%[1]d; keepalive_requests 1000000;
		location / {
			proxy_pass http://app; proxy_buffering off; proxy_http_version 1.1;
			proxy_set_header Connection ""; proxy_set_header Host %[2]s;
		}
	}
}`

// nginx shows the least that a proxy costs on this machine.
func nginx(b *testing.B, port int, app string) *rig.Process {
	folder := b.TempDir()
	rig.Check(b, os.WriteFile(filepath.Join(folder, "nginx.conf"), fmt.Appendf(nil, nginxConfig, port, strings.TrimPrefix(app, "http://")), 0o644))
	return rig.Start(b, exec.Command(rig.Program(b, "/usr/sbin/nginx", "nginx-light"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"))
}

// proofpinWay signs in as a person does, and takes the frame's origin and the pass from the browser.
func proofpinWay(b *testing.B, app string) way {
	proofpin := rig.Serve(b, b.TempDir(), app+"/sign-in")
	page := rig.NewPage(b, rig.Device{})
	defer page.Context().Close()
	rig.Must(page.Goto(proofpin.Link))
	origin := rig.Must(page.Locator("#preview").GetAttribute("data-origin"))
	pass := rig.Must(page.Context().Cookies(origin))[0]
	return way{"proofpin", origin, pass.Name + "=" + pass.Value, proofpin.Server}
}

func waysToHandler(b *testing.B, handler http.HandlerFunc) []way {
	routes := http.NewServeMux()
	routes.Handle("/{$}", handler)
	app := httptest.NewServer(routes)
	b.Cleanup(app.Close)
	return ways(b, app.URL)
}

// compareWays measures the ways in turns, so that they share the machine's noise, and reports and returns their medians.
func compareWays(b *testing.B, all []way, rounds int, unit string, measure func(way) float64) (direct, caddy, proofpin float64) {
	inTurns(1, all, measure) // to warm up
	samples := inTurns(rounds, all, measure)
	medians := make([]float64, len(all))
	for i, w := range all {
		medians[i] = median(samples[i])
		b.ReportMetric(medians[i], w.name+"-"+unit)
	}
	b.ReportMetric(0, "ns/op")
	return medians[0], medians[1], medians[3]
}

// wire is a keep-alive client that costs little, since it shares the machine with what it measures.
type wire struct {
	net.Conn
	reader  *bufio.Reader
	request []byte
}

func (w way) connect(mode string) *wire {
	host := strings.TrimPrefix(w.origin, "http://")
	connection := rig.Must(net.Dial("tcp", host))
	request := fmt.Appendf(nil, "GET / HTTP/1.1\r\nHost: %s\r\nCookie: theme=dark; %s\r\nSec-Fetch-Mode: %s\r\nAccept-Encoding: gzip\r\n\r\n", host, w.cookie, mode)
	return &wire{connection, bufio.NewReaderSize(connection, 64<<10), request}
}

func (w *wire) get() io.Reader {
	rig.Must(w.Write(w.request))
	response := rig.Must(http.ReadResponse(w.reader, nil)) //nolint:bodyclose // callers read it to its end
	if response.StatusCode != http.StatusOK {
		panic(response.Status)
	}
	return response.Body
}

func BenchmarkProxyVitePage(b *testing.B) {
	const modules = 1000
	folder, port := rig.CopyApp(b, "shop"), rig.FreePort()
	files := map[string]string{"many.html": `<!doctype html><title>Modules</title><script type="module" src="/m0.js"></script>`}
	for i := range modules {
		code := "globalThis.loaded = (globalThis.loaded ?? 0) + 1;\n"
		for child := 10*i + 1; child <= 10*i+10 && child < modules; child++ {
			code += fmt.Sprintf("import './m%d.js';\n", child)
		}
		files[fmt.Sprintf("m%d.js", i)] = code
	}
	for name, content := range files {
		rig.Check(b, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
	}
	rig.Vite(b, folder, port)
	direct, caddy, proofpin := compareWays(b, ways(b, fmt.Sprint("http://localhost:", port)), 9, "ms", func(w way) float64 {
		page := rig.NewPage(b, rig.Device{})
		defer page.Context().Close()
		name, value, _ := strings.Cut(w.cookie, "=")
		rig.Check(b, page.Context().AddCookies([]playwright.OptionalCookie{{Name: name, Value: value, URL: &w.origin}}))
		rig.Must(page.Goto(w.origin + "/many.html"))
		took := rig.Must(page.Evaluate(`(all) => loaded === all && performance.getEntriesByType("navigation")[0].loadEventStart`, modules))
		return rig.Must(strconv.ParseFloat(fmt.Sprint(took), 64))
	})
	b.ReportMetric(caddy/direct, "caddy/direct")
	b.ReportMetric(proofpin/direct, "proofpin/direct")
}

func BenchmarkProxyRequests(b *testing.B) {
	const clients, span = 16, 500 * time.Millisecond
	module := make([]byte, 2000)
	all := waysToHandler(b, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(module)
	})
	_, caddy, proofpin := compareWays(b, all, 9, "req/s", func(w way) float64 {
		var done atomic.Int64
		var group sync.WaitGroup
		start := time.Now()
		for range clients {
			group.Go(func() {
				client := w.connect("cors")
				defer client.Close()
				for ; time.Since(start) < span; done.Add(1) {
					rig.Must(io.Copy(io.Discard, client.get()))
				}
			})
		}
		group.Wait()
		return float64(done.Load()) / time.Since(start).Seconds()
	})
	b.ReportMetric(proofpin/caddy, "proofpin/caddy")
}

func BenchmarkProxyFirstByte(b *testing.B) {
	received := make(chan struct{})
	all := waysToHandler(b, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, "<!doctype html><html><head><title>Streamed</title></head><body>")
		w.(http.Flusher).Flush()
		select {
		case <-received:
		case <-r.Context().Done():
		}
	})
	clients := map[way]*wire{}
	for _, w := range all {
		clients[w] = w.connect("navigate")
		defer clients[w].Close()
	}
	direct, _, proofpin := compareWays(b, all, 301, "ms", func(w way) float64 {
		start := time.Now()
		body := clients[w].get()
		rig.Must(io.CopyN(io.Discard, body, 1))
		took := time.Since(start)
		received <- struct{}{}
		rig.Must(io.Copy(io.Discard, body))
		return took.Seconds() * 1000
	})
	b.ReportMetric(proofpin-direct, "added-ms")
}

func BenchmarkProxyDownload(b *testing.B) {
	const size = 1 << 30
	block := make([]byte, 1<<20)
	all := waysToHandler(b, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(size))
		for range size / len(block) {
			_, _ = w.Write(block)
		}
	})
	before := map[way]float64{}
	for _, w := range all[1:] {
		before[w] = w.proxy.MemoryMB("VmRSS")
	}
	compareWays(b, all, 3, "MB/s", func(w way) float64 {
		client := w.connect("navigate")
		defer client.Close()
		start := time.Now()
		rig.Must(io.CopyN(io.Discard, client.get(), size))
		return size / 1e6 / time.Since(start).Seconds()
	})
	for _, w := range all[1:] {
		b.ReportMetric(w.proxy.MemoryMB("VmHWM")-before[w], w.name+"-added-MB")
	}
}
