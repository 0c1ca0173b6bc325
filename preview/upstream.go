package preview

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/proofpin/proofpin/review"
)

// upstream shows a running server, and explains one that is not.
type upstream struct {
	// proxies has one for HTTPS after one for HTTP, since a port alone does not say which the server speaks.
	proxies []*proxy
	current atomic.Pointer[proxy]
}

func newUpstream(origin string, ownsPort func(int) bool) (*upstream, error) {
	address, err := url.Parse(origin)
	if err != nil || address.Host == "" {
		return nil, review.Fail(review.Invalid, "target_invalid", "Target", origin)
	}
	u := &upstream{}
	u.proxies = append(u.proxies, newProxy(address, ownsPort, u.explainFailure))
	if address.Scheme == "http" && address.Port() != "" {
		u.proxies = append(u.proxies, newProxy(&url.URL{Scheme: "https", Host: address.Host}, ownsPort, u.explainFailure))
	}
	u.current.Store(u.proxies[0])
	return u, nil
}

func (u *upstream) serve(v *visit) { u.current.Load().serve(v) }

func (u *upstream) settings() []setting { return u.current.Load().settings() }

func (u *upstream) close() {
	for _, p := range u.proxies {
		p.transport.close()
	}
}

func (u *upstream) explainFailure(failed *proxy, v *visit, err error) {
	slog.Debug("the previewed server did not answer", "origin", failed.origin, "error", err)
	key := "preview_down"
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		key = "preview_certificate"
	} else if v.navigation && !isDialError(err) && u.find(v.r.Context()) {
		if u.current.Load() != failed {
			http.Redirect(v.w, v.r, v.origin+v.r.URL.RequestURI(), http.StatusTemporaryRedirect)
			return
		}
		// Reloading by itself would only crash the same page over and over.
		v.explain(http.StatusBadGateway, review.Fail(review.Unavailable, "preview_dropped", "Path", v.r.URL.Path))
		return
	}
	v.explain(http.StatusBadGateway, review.Fail(review.Unavailable, key, "Address", failed.origin), reloadOnChange())
}

func isDialError(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	return ok && failure.Op == "dial"
}

// find asks for an answer, since a container's published port accepts connections before the app does.
func (u *upstream) find(ctx context.Context) bool {
	for _, p := range u.proxies {
		request, err := http.NewRequestWithContext(ctx, http.MethodHead, p.origin+"/", nil)
		if err != nil {
			continue
		}
		if response, err := p.transport.RoundTrip(request); err == nil {
			_ = response.Body.Close()
			u.current.Store(p)
			return true
		}
	}
	return false
}

func (u *upstream) awaitChange(ctx context.Context, _ time.Time) bool {
	for !u.find(ctx) {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(300 * time.Millisecond):
		}
	}
	return true
}
