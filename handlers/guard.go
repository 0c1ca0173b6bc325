package handlers

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/proofpin/proofpin/review"
)

// policy lets the chrome load only its own files. A page with a preview adds the origins that it may frame.
const policy = "default-src 'none'; script-src 'self'; worker-src 'self'; connect-src 'self'; style-src 'self'; " +
	"img-src 'self' blob: data:; media-src 'self' blob:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

var sameOrigin http.CrossOriginProtection

// guard holds for every request. A preview shares the chrome's host name, so a write must come from the same origin:
// the same site is not enough.
func (h *Handler) guard(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		if hostname := (&url.URL{Host: c.Request().Host}).Hostname(); !h.KnownHost(hostname) {
			return review.Fail(review.Forbidden, "host_unknown", "Host", hostname)
		}
		if sameOrigin.Check(c.Request()) != nil {
			return review.Fail(review.Forbidden, "cross_origin")
		}
		if origin, err := h.Bundles.Origin(c.Request().Host); err == nil {
			allowFraming(c, origin)
		}
		return next(c)
	}
}

// allowFraming adds to the origins that a page may frame.
func allowFraming(c echo.Context, origin string) {
	header := c.Response().Header()
	_, allowed, _ := strings.Cut(header.Get("Content-Security-Policy"), "; frame-src")
	header.Set("Content-Security-Policy", policy+"; frame-src "+origin+allowed)
}

var recoverPanics = middleware.RecoverWithConfig(middleware.RecoverConfig{
	DisableErrorHandler: true,
	DisableStackAll:     true,
	LogErrorFunc: func(_ echo.Context, err error, stack []byte) error {
		return fmt.Errorf("panic: %w\n%s", err, stack)
	},
})
