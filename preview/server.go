// Package preview serves what is reviewed, each source on an origin of its own that the chrome does not trust.
package preview

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/proofpin/proofpin/review"
)

// Config is what previews need from the rest of Proofpin.
type Config struct {
	// Host is the interface to listen on, the same as the chrome's.
	Host       string
	ChromePort int
	// KnownHost reports whether a request may name this host. It gets no port and no brackets.
	KnownHost func(hostname string) bool
	// PassCookie names the cookie that admits a browser. Like all of Proofpin's, it starts with "proofpin_".
	PassCookie string
	// Admit checks a pass on every request. The context ends when that access is revoked.
	Admit func(pass string, taskID string) (context.Context, bool)
	// Explain writes an HTML page, with no script, for a review.Error.
	Explain func(w io.Writer, r *http.Request, err error)
	// Media returns the recording or video that a source plays.
	Media func(ctx context.Context, source review.Source) (review.Media, io.ReadSeeker, error)
	// Behind a TLS proxy, PublicOrigin is the chrome's origin and <source id>.<PreviewDomain> shows each source.
	PublicOrigin, PreviewDomain string
}

// Server holds the open previews.
type Server struct {
	config Config
	public *url.URL // nil unless previews have host names of their own
	mutex  sync.RWMutex
	sites  map[string]*site
}

// content is what one kind of source shows to an admitted browser.
type content interface {
	serve(v *visit)
	// settings are what the bridge is told on each page.
	settings() []setting
	// awaitChange returns true once a page that was served at since is worth loading again.
	awaitChange(ctx context.Context, since time.Time) bool
	close()
}

func (s *Server) contentFor(source review.Source) (content, error) {
	switch source.Kind {
	case review.SourceServer:
		return newUpstream(source.Location, s.ownsPort)
	case review.SourceFolder:
		return newFolder(source.Location)
	case review.SourceRecording, review.SourceVideo:
		return player{source: source, config: &s.config}, nil
	}
	return nil, review.Fail(review.Invalid, "target_invalid", "Target", source.Location)
}

// New returns a Server with no open preview.
func New(config Config) *Server {
	server := &Server{config: config, sites: map[string]*site{}}
	if public, err := url.Parse(config.PublicOrigin); err == nil && public.Host != "" && config.PreviewDomain != "" {
		server.public = public
	}
	return server
}

// Open starts the preview of a source unless it is open. It listens on source.Port if that is free, else on any port.
func (s *Server) Open(source review.Source) (port int, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if open, ok := s.sites[siteKey(source.ID)]; ok {
		return open.port, nil
	}
	shown, err := s.contentFor(source)
	if err != nil {
		return 0, err
	}
	opened := &site{server: s, taskID: source.TaskID, content: shown, port: source.Port}
	opened.lifetime, opened.end = context.WithCancel(context.Background())
	if s.public == nil {
		if err := opened.listen(); err != nil {
			opened.close()
			return 0, err
		}
	}
	s.sites[siteKey(source.ID)] = opened
	return opened.port, nil
}

func (s *site) listen() error {
	host := s.server.config.Host
	listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(s.port)))
	if err != nil {
		if listener, err = net.Listen("tcp", net.JoinHostPort(host, "0")); err != nil {
			return err
		}
	}
	s.port = listener.Addr().(*net.TCPAddr).Port
	s.listener = listener
	s.http = &http.Server{
		Handler:           s,
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
	go func() { _ = s.http.Serve(listener) }()
	return nil
}

// siteKey is a source's id as a host name carries it.
func siteKey(sourceID string) string { return strings.ToLower(sourceID) }

func (s *Server) site(sourceID string) *site {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return s.sites[siteKey(sourceID)]
}

func (s *Server) ownsPort(port int) bool {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	for _, open := range s.sites {
		if port == open.port {
			return true
		}
	}
	return port == s.config.ChromePort
}

// Origin returns where a browser that reached the chrome at chromeHost finds an opened source.
func (s *Server) Origin(source review.Source, chromeHost string) string {
	if s.public != nil {
		host := net.JoinHostPort(siteKey(source.ID)+"."+s.config.PreviewDomain, s.public.Port())
		return s.public.Scheme + "://" + strings.TrimSuffix(host, ":")
	}
	port := source.Port
	if open := s.site(source.ID); open != nil {
		port = open.port
	}
	return plainOrigin(hostname(chromeHost), port)
}

// Entrance returns a URL that admits the browser to a preview and then shows route.
func (s *Server) Entrance(origin, pass, route string) string {
	return origin + entrancePath + "?" + url.Values{"pass": {pass}, "route": {route}}.Encode()
}

// Route serves the hosts under PreviewDomain, and passes other requests to next.
func (s *Server) Route(next http.Handler) http.Handler {
	if s.public == nil {
		return next
	}
	suffix := "." + strings.ToLower(s.config.PreviewDomain)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := hostname(r.Host)
		id, isPreview := strings.CutSuffix(host, suffix)
		if !isPreview || host == hostname(s.public.Host) {
			next.ServeHTTP(w, r)
		} else if open := s.site(id); open != nil {
			open.ServeHTTP(w, r)
		} else {
			// Strangers cannot tell a source that exists from one that does not.
			s.newVisit(w, r).refuse(http.StatusUnauthorized, errSignedOut)
		}
	})
}

// Close ends a source's preview with its requests and sockets.
func (s *Server) Close(sourceID string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if open, ok := s.sites[siteKey(sourceID)]; ok {
		open.close()
		delete(s.sites, siteKey(sourceID))
	}
}

// Shutdown closes every preview.
func (s *Server) Shutdown() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, open := range s.sites {
		open.close()
	}
	clear(s.sites)
}
