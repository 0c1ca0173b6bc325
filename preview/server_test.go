package preview

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/proofpin/proofpin/review"
)

const (
	pass        = "proofpin_pass=good"
	chromePort  = 7420
	bridgeStart = `<script src="/__proofpin/bridge.js`
)

// navigate holds the header pair that makes a request a navigation.
var navigate = []string{"Sec-Fetch-Mode", "navigate"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fixture is one open preview and a client of it.
type fixture struct {
	*Server
	t      *testing.T
	source review.Source
	origin string
	revoke context.CancelFunc
}

func testConfig(access context.Context) Config {
	return Config{
		Host: "127.0.0.1", ChromePort: chromePort, PassCookie: "proofpin_pass",
		KnownHost: func(host string) bool { return host == "127.0.0.1" || host == "phone.test" },
		Admit: func(pass, task string) (context.Context, bool) {
			return access, pass == "good" && task == "task" && access.Err() == nil
		},
		Explain: func(w io.Writer, _ *http.Request, err error) { fmt.Fprint(w, "<!doctype html><p>", err) },
	}
}

func open(t *testing.T, kind review.SourceKind, location string) *fixture {
	access, revoke := context.WithCancel(t.Context())
	f := &fixture{Server: New(testConfig(access)), t: t, revoke: revoke}
	t.Cleanup(f.Shutdown)
	f.source = review.Source{ID: "source", TaskID: "task", Kind: kind, Location: location}
	f.source.Port = must(f.Open(f.source))
	f.origin = f.Origin(f.source, "127.0.0.1:7420")
	return f
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func openApp(t *testing.T, handler http.HandlerFunc) *fixture {
	return open(t, review.SourceServer, serve(t, handler))
}

var client = &http.Transport{DisableCompression: true}

// stream sends a request with the pass and pairs of header names and values.
func (f *fixture) stream(method, route string, body io.Reader, pairs ...string) (*http.Response, *bufio.Reader) {
	request := must(http.NewRequestWithContext(f.t.Context(), method, f.origin+route, body))
	request.Header.Set("Cookie", pass)
	for i := 0; i < len(pairs); i += 2 {
		request.Header.Set(pairs[i], pairs[i+1])
	}
	request.Host = request.Header.Get("Host")
	response := must(client.RoundTrip(request)) //nolint:bodyclose // closed with the test
	f.t.Cleanup(func() { _ = response.Body.Close() })
	return response, bufio.NewReader(response.Body)
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (f *fixture) do(method, route, body string, pairs ...string) answer {
	response, reader := f.stream(method, route, strings.NewReader(body), pairs...)
	defer response.Body.Close()
	return answer{response.StatusCode, response.Header, string(must(io.ReadAll(reader)))}
}

func (f *fixture) get(route string, pairs ...string) answer {
	return f.do(http.MethodGet, route, "", pairs...)
}

func (f *fixture) socket(route string) *websocket.Conn {
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Cookie": {pass}, "Origin": {f.origin}}}
	socket, _, err := websocket.Dial(f.t.Context(), f.origin+route, options) //nolint:bodyclose // the socket owns it
	if err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(func() { _ = socket.CloseNow() })
	return socket
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q is not in %q", part, text)
	}
}

func TestStrangersAndForeignHostsAreRefused(t *testing.T) {
	f := openApp(t, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the app got %s", r.URL) })
	for _, route := range []string{"/", ownPath + bridgeScript, changesPath, relaysPath, injectPath, entrancePath + "?pass=bad"} {
		for _, cookie := range []string{"", "proofpin_pass=bad", "proofpin_session=good"} {
			refused := f.get(route, "Cookie", cookie)
			equal(t, refused.status, http.StatusUnauthorized)
			contains(t, refused.body, "preview_signed_out")
		}
		refused := f.get(route, "Host", "rebound.test")
		equal(t, refused.status, http.StatusForbidden)
		contains(t, refused.body, "preview_host")
	}
	other := review.Source{ID: "other", TaskID: "another task", Kind: review.SourceServer, Location: f.source.Location}
	must(f.Open(other))
	f.origin = f.Origin(other, "127.0.0.1")
	equal(t, f.get("/").status, http.StatusUnauthorized)
}

func TestEntranceSetsThePassAndStaysOnTheOrigin(t *testing.T) {
	f := open(t, review.SourceFolder, t.TempDir())
	for route, want := range map[string]string{"/a%20b?c=d#e": "/a%20b?c=d#e", "": "/", "//evil.test": "//evil.test", "@evil.test": "/@evil.test"} {
		entered := f.get(f.Entrance("", "good", route), "Cookie", "")
		equal(t, entered.header.Get("Location"), f.origin+want)
		equal(t, entered.header.Get("Set-Cookie"), pass+"; Path=/; HttpOnly; SameSite=Lax")
	}
	equal(t, f.get("/", "Cookie", "proofpin_pass=shadow; "+pass).status, http.StatusOK)
}

func TestEndingAccessEndsStreamsAndSockets(t *testing.T) {
	for name, end := range map[string]func(*fixture){
		"revoked": func(f *fixture) { f.revoke() },
		"closed":  func(f *fixture) { f.Close(f.source.ID) },
	} {
		t.Run(name, func(t *testing.T) {
			f := openApp(t, func(w http.ResponseWriter, r *http.Request) {
				if r.URL.Path == "/socket" {
					socket := must(websocket.Accept(w, r, nil))
					kind, message, _ := socket.Read(r.Context())
					_ = socket.Write(r.Context(), kind, message)
					_, _, _ = socket.Read(r.Context())
					return
				}
				w.Header().Set("Content-Type", "text/event-stream")
				flush(w, "data: one\n")
				<-r.Context().Done()
			})
			socket := f.socket("/socket")
			equal(t, socket.Write(t.Context(), websocket.MessageText, []byte("echo")), nil)
			_, echo, _ := socket.Read(t.Context())
			equal(t, string(echo), "echo")
			_, events := f.stream(http.MethodGet, "/events", nil) //nolint:bodyclose // closed with the test
			equal(t, must(events.ReadString('\n')), "data: one\n")

			end(f)
			_, _, socketErr := socket.Read(t.Context())
			_, streamErr := events.ReadByte()
			equal(t, socketErr != nil && streamErr != nil, true)
		})
	}
}

func TestOpenKeepsItsPortWhenItCan(t *testing.T) {
	f := open(t, review.SourceFolder, t.TempDir())
	equal(t, must(f.Open(f.source)), f.source.Port)
	f.Close(f.source.ID)
	equal(t, must(f.Open(f.source)), f.source.Port)
	f.Close(f.source.ID)

	busy := must(net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(f.source.Port)))
	defer busy.Close()
	moved := must(f.Open(f.source))
	equal(t, moved != f.source.Port, true)
	equal(t, f.Origin(f.source, "[::1]:7420"), "http://[::1]:"+strconv.Itoa(moved))
}

func TestPreviewDomain(t *testing.T) {
	config := testConfig(t.Context())
	config.PublicOrigin, config.PreviewDomain = "https://review.team.test:8443", "team.test"
	f := &fixture{Server: New(config), t: t}
	defer f.Shutdown()
	source := review.Source{ID: "AB1", TaskID: "task", Kind: review.SourceServer, Location: serve(t, page("<p>app"))}
	must(f.Open(source))
	f.origin = serve(t, f.Route(page("chrome")).ServeHTTP)

	equal(t, f.Origin(source, "anything"), "https://ab1.team.test:8443")
	equal(t, f.get("/", "Host", "review.team.test:8443").body, "chrome")
	equal(t, f.get("/", "Host", "unknown.team.test:8443").status, http.StatusUnauthorized)
	contains(t, f.get(f.Entrance("", "good", "/"), "Host", "ab1.team.test:8443").header.Get("Set-Cookie"), "Secure")
	shown := f.get("/", append(navigate, "Host", "ab1.team.test:8443")...)
	contains(t, shown.body, `data-chrome="https://review.team.test:8443"`)
	equal(t, shown.header.Get(policyHeader), "frame-ancestors 'self' https://review.team.test:8443")
}

func TestScriptsAreCompressedAndCached(t *testing.T) {
	f := open(t, review.SourceFolder, t.TempDir())
	versioned := f.get(assetURL(bridgeScript), "Accept-Encoding", "gzip, br")
	equal(t, versioned.header.Get("Content-Encoding"), "gzip")
	contains(t, versioned.header.Get("Content-Type"), "javascript")
	contains(t, versioned.header.Get("Cache-Control"), "immutable")
	again := f.get(ownPath+bridgeScript+"?v=old", "If-None-Match", versioned.header.Get("Etag"))
	equal(t, again.status, http.StatusNotModified)
	contains(t, again.header.Get("Cache-Control"), "no-cache")
}
