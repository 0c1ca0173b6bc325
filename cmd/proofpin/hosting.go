package main

import (
	"net"
	"net/url"
	"strings"

	"github.com/proofpin/proofpin/review"
)

// hostingFlags describe a TLS proxy in front of Proofpin.
type hostingFlags struct {
	PublicURL     string `group:"Behind a proxy" env:"PROOFPIN_PUBLIC_URL" placeholder:"URL" help:"The address that people open, such as https://review.example.com."`
	PreviewDomain string `group:"Behind a proxy" env:"PROOFPIN_PREVIEW_DOMAIN" placeholder:"DOMAIN" help:"The domain whose subdomains show previews, such as *.preview.example.com."`
}

// proxied is the checked flags. It is zero without a proxy.
type proxied struct {
	origin, hostname, previewDomain string
}

// check refuses every setting under which a preview could be served on the chrome's origin.
func (f hostingFlags) check() (proxied, error) {
	if f == (hostingFlags{}) {
		return proxied{}, nil
	}
	if f.PublicURL == "" || f.PreviewDomain == "" {
		return proxied{}, review.Fail(review.Invalid, "hosting_incomplete")
	}
	public, err := url.Parse(strings.ToLower(strings.TrimSpace(f.PublicURL)))
	defaultPort := map[string]string{"http": ":80", "https": ":443"}
	if err != nil || defaultPort[public.Scheme] == "" || public.Hostname() == "" || strings.Trim(public.RequestURI(), "/") != "" {
		return proxied{}, review.Fail(review.Invalid, "public_url_invalid", "URL", f.PublicURL)
	}
	domain := strings.Trim(strings.ToLower(f.PreviewDomain), "*. ")
	if domain == "" || strings.ContainsAny(domain, ":/* ") || net.ParseIP(domain) != nil {
		return proxied{}, review.Fail(review.Invalid, "preview_domain_invalid", "Domain", f.PreviewDomain)
	}
	if strings.HasSuffix(strings.TrimSuffix(public.Hostname(), "."), "."+domain) {
		return proxied{}, review.Fail(review.Invalid, "preview_domain_overlaps", "Domain", domain, "Host", public.Hostname())
	}
	origin := public.Scheme + "://" + strings.TrimSuffix(public.Host, defaultPort[public.Scheme])
	return proxied{origin: origin, hostname: public.Hostname(), previewDomain: domain}, nil
}
