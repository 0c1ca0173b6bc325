package preview

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/proofpin/proofpin/review"
)

func TestUpstreamsOnHTTPSAndIPv6(t *testing.T) {
	secure := httptest.NewTLSServer(page(document, "Strict-Transport-Security", "max-age=1000"))
	defer secure.Close()
	shown := open(t, review.SourceServer, secure.URL).get("/", navigate...)
	contains(t, shown.body, "Hello")
	equal(t, shown.header.Get("Strict-Transport-Security"), "")

	listener := must(net.Listen("tcp", "[::1]:0"))
	defer listener.Close()
	go func() { _ = http.Serve(listener, page(document)) }()
	for _, host := range []string{"localhost", "shop.localhost", "[::1]"} {
		location := fmt.Sprintf("http://%s:%d", host, listener.Addr().(*net.TCPAddr).Port)
		equal(t, open(t, review.SourceServer, location).get("/").body, document)
	}
}

// A container's published port accepts a connection, and drops it while nothing listens inside.
func TestAServerThatIsDownIsExplainedUntilItAnswers(t *testing.T) {
	var up atomic.Bool
	var dropped atomic.Int32
	f := openApp(t, func(w http.ResponseWriter, r *http.Request) {
		if !up.Load() {
			up.Store(dropped.Add(1) == 4)
			panic(http.ErrAbortHandler)
		}
		page(document)(w, r)
	})
	down := f.get("/", navigate...)
	equal(t, down.status, http.StatusBadGateway)
	contains(t, marked(down.body), "|<p>preview_down")
	_, _, err := f.socket(changesPath).Read(t.Context())
	equal(t, err, nil)
	equal(t, f.get("/").body, document)
}

func TestAPageThatCrashesIsNotReloaded(t *testing.T) {
	f := openApp(t, func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/crash" {
			panic(http.ErrAbortHandler)
		}
	})
	shown := f.get("/crash", navigate...).body
	contains(t, shown, "preview_dropped")
	equal(t, strings.Contains(shown, "data-since"), false)
}

// Node's HTTPS server, unlike Go's, drops a plain request without a word.
func TestAPortThatSpeaksHTTPSIsFound(t *testing.T) {
	app := httptest.NewUnstartedServer(page(document))
	app.Listener = silentListener{app.Listener}
	app.Config.ErrorLog = log.New(io.Discard, "", 0)
	app.StartTLS()
	defer app.Close()
	f := open(t, review.SourceServer, strings.Replace(app.URL, "https", "http", 1))
	equal(t, f.get("/a?b", navigate...).header.Get("Location"), f.origin+"/a?b")
	contains(t, f.get("/a?b", navigate...).body, `data-upstream="`+app.URL)
}

type silentListener struct{ net.Listener }

type silentConn struct{ net.Conn }

func (l silentListener) Accept() (net.Conn, error) {
	connection, err := l.Listener.Accept()
	return silentConn{connection}, err
}

func (c silentConn) Write(p []byte) (int, error) {
	if bytes.HasPrefix(p, []byte("HTTP/")) {
		return 0, c.Close()
	}
	return c.Conn.Write(p)
}

func TestAnAbandonedAnswerNeverReachesTheNextRequest(t *testing.T) {
	abandoned := make(chan struct{})
	f := openApp(t, func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusEarlyHints)
		flush(w, r.URL.Path)
		if r.URL.Path == "/endless" {
			<-r.Context().Done()
			close(abandoned)
		}
	})
	equal(t, f.get("/first").body, "/first")
	endless, _ := f.stream(http.MethodGet, "/endless", nil)
	equal(t, endless.Body.Close(), nil)
	<-abandoned
	equal(t, f.get("/next").body, "/next")
}

func TestARestartLosesNoRequest(t *testing.T) {
	app := httptest.NewServer(page(document))
	defer app.Close()
	f := open(t, review.SourceServer, app.URL)
	for range 20 {
		equal(t, f.get("/").body, document)
		app.CloseClientConnections()
	}
}
