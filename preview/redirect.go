package preview

import (
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// addressHeaders hold URLs that a browser, or a library in the page, will visit.
var addressHeaders = []string{"Location", "Content-Location", "Refresh", "Link", "Hx-Redirect", "Hx-Location", "X-Inertia-Location"}

// leadingOrigin matches where such a header starts a URL, and so not one that is in another's query.
var leadingOrigin = regexp.MustCompile(`(?i)(^|<|^[\d.]+\s*[;,]\s*(?:url\s*=\s*)?['"]?)((?:https?:)?//[^/?#>'"\s]+)`)

func portOf(address *url.URL) int {
	if port, err := strconv.Atoi(address.Port()); err == nil {
		return port
	}
	if address.Scheme == "https" {
		return 443
	}
	return 80
}

// isUpstream reports whether origin is the app's, by any of the names of this machine.
func (p *proxy) isUpstream(origin string) bool {
	address, err := p.upstream.Parse(strings.ToLower(origin))
	if err != nil || address.Scheme != p.upstream.Scheme || portOf(address) != portOf(p.upstream) {
		return false
	}
	return address.Hostname() == p.upstream.Hostname() || isThisMachine(address.Hostname()) && isThisMachine(p.upstream.Hostname())
}

func isThisMachine(hostname string) bool {
	return hostname == "localhost" || hostname == "127.0.0.1" || hostname == "::1" || hostname == "0.0.0.0" || hostname == "::"
}

// moveAddresses points the app's references to its own origin at the preview.
func (p *proxy) moveAddresses(v *visit, header http.Header) {
	for _, name := range addressHeaders {
		for i, value := range header[name] {
			header[name][i] = leadingOrigin.ReplaceAllStringFunc(value, func(match string) string {
				if parts := leadingOrigin.FindStringSubmatch(match); p.isUpstream(parts[2]) {
					return parts[1] + v.origin
				}
				return match
			})
		}
	}
}

func isRedirect(response *http.Response) bool {
	return response.StatusCode/100 == 3 && response.Header.Get("Location") != ""
}

// leavesFrame reports whether a redirect may take the chrome's frame to another site, which would show as a blank.
func (v *visit) leavesFrame(response *http.Response) bool {
	repeatsBody := response.StatusCode >= http.StatusTemporaryRedirect && v.r.Method != http.MethodGet
	if !isRedirect(response) || repeatsBody || v.r.Header.Get("Sec-Fetch-Dest") == "document" {
		return false
	}
	next := v.destination(response)
	return next != nil && (next.Scheme == "http" || next.Scheme == "https") && !strings.EqualFold(next.Scheme+"://"+next.Host, v.origin)
}

func (v *visit) destination(response *http.Response) *url.URL {
	base, err := url.Parse(v.origin)
	if err != nil {
		return nil
	}
	next, _ := base.Parse(response.Header.Get("Location"))
	return next
}

// stopAtExit shows where the app is going. Its script tells the chrome, or goes on if this is not the chrome's frame.
func (v *visit) stopAtExit(response *http.Response, next string) {
	v.replace(response, http.StatusOK, review.Fail(review.Unavailable, "preview_left", "URL", next))
	v.addScript(response, leftScript, setting{"url", next})
}

// leave is where the bridge sends links and scripts that go to another site.
func (v *visit) leave() {
	next := v.r.URL.Query().Get("url")
	if !v.fromOwnPage() || !strings.HasPrefix(next, "http://") && !strings.HasPrefix(next, "https://") {
		http.Error(v.w, http.StatusText(http.StatusForbidden), http.StatusForbidden)
		return
	}
	response := &http.Response{Body: http.NoBody}
	v.stopAtExit(response, next)
	v.send(response)
}
