package preview

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"
)

const (
	maxIdle     = 128
	idleTimeout = time.Minute
)

// transport makes plain GETs to the app, which are nearly all of a page load, on the caller's goroutine.
// http.Transport, which takes everything else, hands each request to two more goroutines and back.
type transport struct {
	general *http.Transport
	app     *url.URL
	mutex   sync.Mutex
	idle    []*link
	closed  bool
}

// link is a connection to the app.
type link struct {
	net.Conn
	reader *bufio.Reader
	writer *bufio.Writer
	used   time.Time
}

// errStale means that the app had closed a connection before it got the request.
var errStale = errors.New("the server closed the connection")

// newTransport passes bodies on as they are, and never goes through a proxy named in the environment.
func newTransport(app *url.URL) *transport {
	return &transport{app: app, general: &http.Transport{
		DialContext:           dial,
		DialTLSContext:        dialTLS,
		DisableCompression:    true,
		MaxIdleConnsPerHost:   maxIdle,
		IdleConnTimeout:       idleTimeout,
		ExpectContinueTimeout: time.Second,
	}}
}

func (t *transport) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.Method != http.MethodGet || r.Body != nil || r.Header["Upgrade"] != nil || r.URL.Scheme != "http" || r.URL.Host != t.app.Host {
		return t.general.RoundTrip(r)
	}
	if idle := t.take(); idle != nil {
		if response, err := t.exchange(idle, r); !errors.Is(err, errStale) {
			return response, err
		}
	}
	connection, err := dial(r.Context(), "tcp", net.JoinHostPort(t.app.Hostname(), strconv.Itoa(portOf(t.app))))
	if err != nil {
		return nil, err
	}
	return t.exchange(&link{Conn: connection, reader: bufio.NewReaderSize(connection, 16<<10), writer: bufio.NewWriter(connection)}, r)
}

func (t *transport) exchange(l *link, r *http.Request) (*http.Response, error) {
	stillOpen := context.AfterFunc(r.Context(), func() { _ = l.Close() })
	release := func(reusable bool) {
		if !stillOpen() || !reusable || l.reader.Buffered() > 0 || !t.keep(l) {
			_ = l.Close()
		}
	}
	response, err := l.ask(r)
	if err != nil {
		release(false)
		return nil, err
	}
	response.Body = &linkBody{body: response.Body, release: release, reusable: !response.Close}
	return response, nil
}

func (l *link) ask(r *http.Request) (*http.Response, error) {
	if err := errors.Join(r.Write(l.writer), l.writer.Flush()); err != nil {
		return nil, errors.Join(errStale, err)
	}
	if _, err := l.reader.Peek(1); err != nil {
		return nil, errors.Join(errStale, err)
	}
	for {
		response, err := http.ReadResponse(l.reader, r)
		// Some servers say goodbye to an idle connection, or leave stray bytes on it.
		if !l.used.IsZero() && (err != nil || response.StatusCode == http.StatusRequestTimeout) {
			return nil, errStale
		}
		if err != nil || response.StatusCode >= http.StatusOK {
			return response, err
		}
	}
}

func (t *transport) take() *link {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for len(t.idle) > 0 {
		l := t.idle[len(t.idle)-1]
		t.idle = t.idle[:len(t.idle)-1]
		if time.Since(l.used) < idleTimeout {
			return l
		}
		_ = l.Close()
	}
	return nil
}

func (t *transport) keep(l *link) bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.closed || len(t.idle) >= maxIdle {
		return false
	}
	l.used = time.Now()
	t.idle = append(t.idle, l)
	return true
}

func (t *transport) close() {
	t.general.CloseIdleConnections()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for _, l := range t.idle {
		_ = l.Close()
	}
	t.idle, t.closed = nil, true
}

// linkBody frees its connection at the end of the answer, and drops the connection if it is closed before that.
type linkBody struct {
	body     io.Reader
	release  func(reusable bool)
	reusable bool
	once     sync.Once
}

func (b *linkBody) Read(p []byte) (int, error) {
	n, err := b.body.Read(p)
	if err != nil {
		b.once.Do(func() { b.release(b.reusable && errors.Is(err, io.EOF)) })
	}
	return n, err
}

func (b *linkBody) Close() error {
	b.once.Do(func() { b.release(b.reusable && b.body == http.NoBody) })
	return nil
}
