package preview

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"

	capturejs "github.com/proofpin/proofpin/capture-js"
	"github.com/proofpin/proofpin/review"
)

// localBundleHost is a name that browsers keep on this machine, and that has none of the cookies of localhost.
const localBundleHost = "proofpin-bundles.localhost"

// BundleConfig is what the bundles' origin needs from the rest of Proofpin.
type BundleConfig struct {
	// Host is the interface that the chrome listens on.
	Host string
	// PublicOrigin and PreviewDomain are as in Config.
	PublicOrigin, PreviewDomain string
	// Origin is where a TLS proxy shows bundles, and CredentialFree the operator's word that nothing else lives there.
	Origin         string
	CredentialFree bool
	Load           func(ctx context.Context, digest string) (review.Bundle, error)
}

// Bundles serves what agents propose, on a host name that serves nothing else and knows no credentials.
type Bundles struct {
	config BundleConfig
	// declared is nil unless the operator named an origin.
	declared *url.URL
	refusal  error
}

var errNoBundleOrigin = review.Fail(review.Unavailable, "bundle_origin_missing")

// NewBundles refuses an origin that is not safe. Off loopback and with none, it serves nothing, and Refusal says why.
func NewBundles(config BundleConfig) (*Bundles, error) {
	bundles := &Bundles{config: config}
	if config.Origin == "" {
		if config.PublicOrigin != "" || !staysOnThisMachine(config.Host) {
			bundles.refusal = errNoBundleOrigin
		}
		return bundles, nil
	}
	origin, err := url.Parse(strings.ToLower(strings.TrimSuffix(strings.TrimSpace(config.Origin), "/")))
	if err != nil || origin.String() != "https://"+origin.Host || registrableDomain(origin.Hostname()) == "" {
		return nil, review.Fail(review.Invalid, "bundle_origin_invalid", "Origin", config.Origin)
	}
	origin.Host = strings.TrimSuffix(origin.Host, ":443")
	bundles.declared = origin
	_, publicHost, _ := strings.Cut(config.PublicOrigin, "://")
	for _, host := range []string{config.Host, strings.TrimSuffix(publicHost, "/"), "preview." + config.PreviewDomain} {
		if _, err := bundles.Origin(host); err != nil {
			return nil, err
		}
	}
	if !config.CredentialFree {
		return nil, review.Fail(review.Invalid, "bundle_origin_undeclared", "Origin", origin)
	}
	return bundles, nil
}

func staysOnThisMachine(hostname string) bool {
	return hostname == "localhost" || net.ParseIP(hostname).IsLoopback()
}

// registrableDomain is empty for an IP address, and for a name that is itself a public suffix.
func registrableDomain(hostname string) string {
	if net.ParseIP(hostname) != nil {
		return ""
	}
	domain, _ := publicsuffix.EffectiveTLDPlusOne(strings.TrimSuffix(strings.ToLower(hostname), "."))
	return domain
}

// Refusal says why bundles cannot be shown, and is nil if they can.
func (b *Bundles) Refusal() error { return b.refusal }

// Origin returns where a browser that reaches the chrome at a host finds bundles.
func (b *Bundles) Origin(chromeHost string) (string, error) {
	chrome := url.URL{Host: chromeHost}
	switch {
	case b.refusal != nil:
		return "", b.refusal
	case b.declared == nil:
		return "http://" + net.JoinHostPort(localBundleHost, cmp.Or(chrome.Port(), "80")), nil
	case registrableDomain(chrome.Hostname()) == registrableDomain(b.declared.Hostname()):
		return "", review.Fail(review.Invalid, "bundle_origin_related", "Origin", b.declared, "Domain", registrableDomain(chrome.Hostname()))
	default:
		return b.declared.String(), nil
	}
}

// Route serves the requests that name the bundles' host, and hands the others on.
func (b *Bundles) Route(next http.Handler) http.Handler {
	host := localBundleHost
	if b.declared != nil {
		host = b.declared.Hostname()
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if b.refusal == nil && strings.EqualFold((&url.URL{Host: r.Host}).Hostname(), host) {
			b.serve(w, r)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

func (b *Bundles) serve(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("Cache-Control", "no-store, no-transform")
	bundle, err := b.config.Load(r.Context(), strings.TrimPrefix(r.URL.Path, "/"))
	switch {
	case r.Method != http.MethodGet || r.URL.RawQuery != "" || errors.Is(err, review.ErrBundleMissing):
		http.NotFound(w, r)
		return
	case err != nil:
		http.Error(w, "", http.StatusInternalServerError)
		return
	case !isFramed(r):
		// A page of its own could navigate anywhere, so there the exact bytes are shown as text.
		header.Set("Content-Type", "text/plain; charset=utf-8")
		header.Set(policyHeader, "sandbox; default-src 'none'")
		_, _ = w.Write(bundle)
		return
	}
	// The stored bytes follow the script that sets the controls' values. A second doctype is ignored.
	runner, _ := fs.ReadFile(capturejs.Files, "bundle.js")
	page := bytes.Join([][]byte{[]byte("<!doctype html><script>"), runner, []byte("</script>"), bytes.TrimPrefix(bundle, []byte("\uFEFF"))}, nil)
	header.Set("Content-Type", "text/html; charset=utf-8")
	confineBundle(header, page, b.config.PublicOrigin)
	_, _ = w.Write(page)
}

func isFramed(r *http.Request) bool { return r.Header.Get("Sec-Fetch-Dest") == "iframe" }
