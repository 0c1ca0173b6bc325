package preview

import (
	"context"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// relayParameter ends the query of a request for an API on another port. The path stays, as cookies depend on it.
	relayParameter = "__proofpin_to="
	allowOrigin    = "Access-Control-Allow-Origin"
	consentLife    = 5 * time.Second
	maxConsents    = 1024
)

// relay carries the app's calls to local APIs whose CORS list names the app's origin, and so not the preview's.
//
// Anybody who is admitted can ask for any port, so a service gets nothing but a preflight until it has singled out the
// app. One that welcomes every local origin, as dev servers do, has not: browsers on this machine call it directly.
type relay struct {
	app      *proxy
	ownsPort func(int) bool
	mutex    sync.Mutex
	consents map[string]consent
}

// consent is what an API's preflights say. The zero value is a refusal.
type consent struct {
	given, cookies bool
	down           bool
	expires        time.Time
}

// tell answers a page's question whether a URL is relayed. The page asks again while the API is down.
func (r *relay) tell(v *visit) {
	query := v.r.URL.Query()
	v.w.Header().Set("Cache-Control", "no-store")
	var answer consent
	if api, err := url.Parse(query.Get("url")); err == nil {
		answer = r.consent(v, api, query.Get("method"))
	}
	if answer.given {
		_, _ = io.WriteString(v.w, "yes")
	} else if !answer.down {
		_, _ = io.WriteString(v.w, "no")
	}
}

// serve reports false for requests that are not the relay's.
func (r *relay) serve(v *visit) bool {
	if v.r.URL.Path == relaysPath {
		r.tell(v)
		return true
	}
	query, escaped, relayed := strings.Cut(v.r.URL.RawQuery, relayParameter)
	if !relayed {
		return false
	}
	escaped, omits := strings.CutSuffix(escaped, "&"+omitHeader) // an EventSource cannot set headers
	origin, _ := url.QueryUnescape(escaped)
	server, err := url.Parse(origin)
	if err != nil {
		server = &url.URL{}
	}
	api := &url.URL{Scheme: server.Scheme, Host: server.Host, Path: v.r.URL.Path, RawPath: v.r.URL.RawPath}
	consent := r.consent(v, api, v.r.Method)
	if !consent.given {
		http.Error(v.w, "This server's CORS settings do not name "+r.app.origin, http.StatusForbidden)
		return true
	}
	if omits || !consent.cookies {
		v.r.Header.Set(omitHeader, "1")
	}
	r.app.reverseProxy(func(request *httputil.ProxyRequest) {
		r.app.address(request, api)
		request.Out.URL.RawQuery = strings.TrimSuffix(query, "&")
		request.Out.Header.Set("Origin", r.app.origin)
		request.Out.Header.Set("Sec-Fetch-Site", "same-site")
	}, r.adapt).ServeHTTP(answerWriter{v.w}, v.r)
	return true
}

func (r *relay) adapt(response *http.Response) error {
	v, header := visitOf(response.Request), response.Header
	bodiless := response.StatusCode == http.StatusSwitchingProtocols || response.StatusCode == http.StatusNotModified
	if allowed := header.Get(allowOrigin); !bodiless && allowed != r.app.origin && allowed != "*" {
		return http.ErrNotSupported // a browser would not let the app read this either
	}
	v.adaptHeader(header)
	header.Add(policyHeader, "sandbox")
	if next, err := response.Location(); err == nil && isRedirect(response) && next.Host == response.Request.URL.Host {
		next.RawQuery = strings.TrimPrefix(next.RawQuery+"&", "&") + relayParameter + url.QueryEscape(next.Scheme+"://"+next.Host)
		header.Set("Location", v.origin+next.RequestURI())
	}
	r.app.moveAddresses(v, header)
	return nil
}

// reaches reports whether an address is on the app's machine, and not Proofpin's own.
func (r *relay) reaches(api *url.URL) bool {
	app := r.app.upstream.Hostname()
	local := api.Hostname() == app || isThisMachine(api.Hostname()) && isLoopback(app)
	return local && (api.Scheme == "http" || api.Scheme == "https") && !r.ownsPort(portOf(api))
}

func (r *relay) consent(v *visit, api *url.URL, method string) consent {
	if !r.reaches(api) || v.navigation || !v.fromOwnPage() {
		return consent{}
	}
	address := api.Scheme + "://" + api.Host + api.EscapedPath()
	key := method + " " + address
	r.mutex.Lock()
	given := r.consents[key]
	r.mutex.Unlock()
	if time.Now().Before(given.expires) {
		return given
	}

	answer := r.preflight(v.r.Context(), address, method, r.app.origin)
	if answer.Get(allowOrigin) != r.app.origin || !allowsMethod(answer, method) {
		return consent{down: answer == nil}
	}
	stranger := r.app.upstream.Scheme + "://" + strings.TrimSuffix(r.app.upstream.Host, ":"+r.app.upstream.Port()) + ":1"
	refusal := r.preflight(v.r.Context(), address, method, stranger)
	if allowed := refusal.Get(allowOrigin); refusal == nil || allowed == stranger || allowed == "*" {
		return consent{}
	}

	given = consent{given: true, cookies: answer.Get("Access-Control-Allow-Credentials") == "true", expires: time.Now().Add(consentLife)}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.consents == nil || len(r.consents) >= maxConsents {
		r.consents = map[string]consent{}
	}
	r.consents[key] = given
	return given
}

// preflight returns nil when there is no answer.
func (r *relay) preflight(ctx context.Context, address, method, origin string) http.Header {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodOptions, address, nil)
	if err != nil {
		return nil
	}
	request.Header = http.Header{"Origin": {origin}, "Access-Control-Request-Method": {method}}
	response, err := r.app.transport.RoundTrip(request)
	if err != nil {
		return nil
	}
	_ = response.Body.Close()
	return response.Header
}

func allowsMethod(answer http.Header, method string) bool {
	listed := strings.Fields(strings.ReplaceAll(strings.Join(answer["Access-Control-Allow-Methods"], ","), ",", " "))
	return slices.Contains(append(listed, http.MethodGet, http.MethodHead, http.MethodPost), method) || slices.Contains(listed, "*")
}
