package preview

import (
	"bytes"
	"io"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// visit is one request to a preview, with the origins as its browser sees them.
type visit struct {
	w        http.ResponseWriter
	r        *http.Request
	server   *Server
	hostname string
	origin   string
	// navigation is set when the answer will be shown as a document, and not read by the app's code.
	navigation bool
}

type visitKey struct{}

func visitOf(r *http.Request) *visit { return r.Context().Value(visitKey{}).(*visit) }

func (s *Server) newVisit(w http.ResponseWriter, r *http.Request) *visit {
	scheme := "http"
	if s.public != nil {
		scheme = s.public.Scheme
	}
	// Over plain HTTP browsers send no Sec-Fetch-Mode, but only navigations ask for an upgrade.
	mode := r.Header.Get("Sec-Fetch-Mode")
	return &visit{
		w: w, r: r, server: s,
		hostname:   hostname(r.Host),
		origin:     scheme + "://" + strings.ToLower(r.Host),
		navigation: mode == "navigate" || mode == "" && r.Header.Get("Upgrade-Insecure-Requests") == "1",
	}
}

func (v *visit) encrypted() bool { return strings.HasPrefix(v.origin, "https:") }

func (v *visit) chromeOrigin() string {
	if public := v.server.public; public != nil {
		return public.Scheme + "://" + public.Host
	}
	return plainOrigin(v.hostname, v.server.config.ChromePort)
}

// fromOwnPage reports whether no other origin is known to have made the request.
func (v *visit) fromOwnPage() bool {
	origin, site := v.r.Header.Get("Origin"), v.r.Header.Get("Sec-Fetch-Site")
	return (origin == "" || origin == v.origin) && (site == "" || site == "same-origin")
}

// explanation is the page that says why something else cannot be shown.
func (v *visit) explanation(err error) (http.Header, io.ReadCloser) {
	var page bytes.Buffer
	v.server.config.Explain(&page, v.r, err)
	return http.Header{
		"Content-Type":  {"text/html; charset=utf-8"},
		"Cache-Control": {"no-store"},
		policyHeader:    {"default-src 'none'; style-src 'unsafe-inline'"},
	}, io.NopCloser(&page)
}

// refuse answers with a page that has no bridge, as a browser that is not admitted could not load it.
func (v *visit) refuse(status int, err error) {
	header, body := v.explanation(err)
	v.allowFraming(header)
	v.send(&http.Response{StatusCode: status, Header: header, Body: body})
}

// explain answers with a page that has the bridge.
func (v *visit) explain(status int, err error, settings ...setting) {
	if !v.navigation {
		v.refuse(status, err)
		return
	}
	header, body := v.explanation(err)
	response := &http.Response{StatusCode: status, Header: header, Body: body}
	v.addScript(response, bridgeScript, settings...)
	v.send(response)
}

func (v *visit) send(response *http.Response) {
	defer response.Body.Close()
	maps.Copy(v.w.Header(), response.Header)
	v.w.WriteHeader(response.StatusCode)
	_, _ = io.Copy(v.w, response.Body)
}

func hostname(host string) string {
	return strings.ToLower((&url.URL{Host: host}).Hostname())
}

func plainOrigin(hostname string, port int) string {
	return "http://" + strings.TrimSuffix(net.JoinHostPort(hostname, strconv.Itoa(port)), ":80")
}

// isLocalName reports whether browsers take a name for this machine without asking DNS.
func isLocalName(hostname string) bool {
	return hostname == "localhost" || strings.HasSuffix(hostname, ".localhost")
}

func isLoopback(hostname string) bool {
	if isLocalName(hostname) {
		return true
	}
	ip, err := netip.ParseAddr(hostname)
	return err == nil && ip.IsLoopback()
}
