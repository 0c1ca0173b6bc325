package preview

import (
	"log/slog"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"

	"github.com/proofpin/proofpin/review"
)

// omitHeader marks a fetch with credentials: "omit". The page sends its cookies anyway, since the pass is one.
const omitHeader = "Proofpin-Omit-Cookies"

// proxy passes requests to a server and its answers back.
type proxy struct {
	upstream  *url.URL
	origin    string
	transport *transport
	forward   *httputil.ReverseProxy
	relay     *relay
	fail      func(*proxy, *visit, error)
}

func newProxy(upstream *url.URL, ownsPort func(int) bool, fail func(*proxy, *visit, error)) *proxy {
	p := &proxy{upstream: upstream, origin: upstream.Scheme + "://" + upstream.Host, transport: newTransport(upstream), fail: fail}
	p.relay = &relay{app: p, ownsPort: ownsPort}
	p.forward = p.reverseProxy(func(r *httputil.ProxyRequest) { p.address(r, upstream) }, p.adapt)
	return p
}

func (p *proxy) reverseProxy(rewrite func(*httputil.ProxyRequest), adapt func(*http.Response) error) *httputil.ReverseProxy {
	return &httputil.ReverseProxy{
		Transport:      p.transport,
		Rewrite:        rewrite,
		ModifyResponse: adapt,
		ErrorHandler:   func(_ http.ResponseWriter, r *http.Request, err error) { p.fail(p, visitOf(r), err) },
		BufferPool:     &buffers,
		ErrorLog:       slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
}

func (p *proxy) settings() []setting { return []setting{{upstreamSetting, p.origin}} }

func (p *proxy) serve(v *visit) {
	if v.r.ContentLength != 0 {
		// An app may answer while it still reads the upload.
		_ = http.NewResponseController(v.w).EnableFullDuplex()
	}
	if !p.relay.serve(v) {
		p.forward.ServeHTTP(answerWriter{v.w}, v.r)
	}
}

// address makes a request look as if the browser had sent it to server from the app's own origin.
func (p *proxy) address(r *httputil.ProxyRequest, server *url.URL) {
	v, header := visitOf(r.In), r.Out.Header
	r.Out.URL.Scheme, r.Out.URL.Host, r.Out.Host = server.Scheme, server.Host, ""
	r.Out.URL.RawQuery = r.In.URL.RawQuery // ReverseProxy drops what it cannot parse
	if header.Get("Origin") == v.origin {
		header.Set("Origin", p.origin)
	}
	if route, ok := strings.CutPrefix(header.Get("Referer"), v.origin+"/"); ok {
		header.Set("Referer", p.origin+"/"+route)
	}
	keepAppCookies(header)
	if header.Get(omitHeader) != "" {
		header.Del(omitHeader)
		header.Del("Cookie")
	}
	if v.navigation || isWorkerScript(r.In) {
		header.Set("Accept-Encoding", "identity")
		// What the browser has cached may be the same page fetched as data, without the bridge.
		header.Del("If-None-Match")
		header.Del("If-Modified-Since")
	}
}

// adaptHeader keeps what a server says about its own origin from harming the preview's.
func (v *visit) adaptHeader(header http.Header) {
	if v.r.Header.Get(omitHeader) != "" {
		header.Del("Set-Cookie")
	}
	v.adoptCookies(header)
	header.Del("Strict-Transport-Security")
	header.Del("Alt-Svc")
}

func (p *proxy) adapt(response *http.Response) error {
	v, header := visitOf(response.Request), response.Header
	v.adaptHeader(header)
	p.moveAddresses(v, header)
	if isHTML(header) {
		header.Add("Vary", navigationHeaders)
	}
	switch {
	case isWorkerScript(v.r) && response.StatusCode == http.StatusOK:
		v.extendWorker(response)
	case !v.navigation:
	case v.leavesFrame(response):
		v.stopAtExit(response, v.destination(response).String())
	case isPage(response):
		v.addScript(response, bridgeScript, p.settings()...)
	case response.StatusCode >= http.StatusBadRequest && response.ContentLength == 0:
		v.explainStatus(response)
	default:
		v.allowFraming(header)
	}
	return nil
}

// isPage reports whether a browser will show a response as a whole HTML document.
func isPage(response *http.Response) bool {
	switch response.StatusCode {
	case http.StatusNoContent, http.StatusResetContent, http.StatusPartialContent, http.StatusNotModified:
		return false
	}
	download := strings.HasPrefix(strings.ToLower(response.Header.Get("Content-Disposition")), "attachment")
	failedSilently := response.StatusCode >= http.StatusBadRequest && response.ContentLength == 0
	if download || failedSilently || isRedirect(response) || response.Request.Method == http.MethodHead {
		return false
	}
	sniffType(response)
	return isHTML(response.Header)
}

// explainStatus replaces an error with no body, which would be a blank frame.
func (v *visit) explainStatus(response *http.Response) {
	v.replace(response, response.StatusCode, review.Fail(review.Unavailable, "preview_status", "Status", response.Status, "Path", v.r.URL.Path))
	v.addScript(response, bridgeScript)
}

// replace swaps a response for an explanation, and keeps its cookies and its request for a password.
func (v *visit) replace(response *http.Response, status int, err error) {
	kept := response.Header
	_ = response.Body.Close()
	response.StatusCode = status
	response.Header, response.Body = v.explanation(err)
	for _, name := range []string{"Set-Cookie", "Www-Authenticate"} {
		response.Header[name] = kept[name]
	}
}

type bufferPool struct{ pool sync.Pool }

const bufferSize = 64 << 10

var buffers = bufferPool{sync.Pool{New: func() any { return new([bufferSize]byte) }}}

func (b *bufferPool) Get() []byte       { return b.pool.Get().(*[bufferSize]byte)[:] }
func (b *bufferPool) Put(buffer []byte) { b.pool.Put((*[bufferSize]byte)(buffer)) }
