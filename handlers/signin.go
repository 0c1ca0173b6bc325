package handlers

import (
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

const (
	signInPath = views.Root + "/signin"
	accessKey  = "access"
	// cookieLife is the longest that browsers allow.
	cookieLife = 400 * 24 * time.Hour
)

// SignInCookie names the cookie that signs a person in.
func SignInCookie(instance string) string { return "proofpin_in_" + instance }

// PassCookie names the cookie that admits a browser to previews.
func PassCookie(instance string) string { return "proofpin_pass_" + instance }

// SignInPath returns the address that signs a browser in with a token, and goes on to a page.
func SignInPath(token, page string) string {
	return signInPath + "?token=" + url.QueryEscape(token) + "&to=" + strings.TrimPrefix(page, views.Root+"/")
}

func (h *Handler) signIn(c echo.Context) error {
	token := c.QueryParam("token")
	if _, err := h.app.Person(token); err != nil {
		return err
	}
	h.setSignInCookie(c, token)
	// Cleaning keeps the destination under Root.
	return c.Redirect(http.StatusSeeOther, (&url.URL{Path: views.Root + path.Clean("/"+c.QueryParam("to"))}).String())
}

func (h *Handler) setSignInCookie(c echo.Context, token string) {
	c.SetCookie(&http.Cookie{
		Name: SignInCookie(h.Instance), Value: token, Path: views.Root, MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: c.Scheme() == "https",
	})
}

func (h *Handler) signedIn(c echo.Context) (app.Access, bool) {
	// A page on another port can set a cookie of the same name, which must not hide the real one.
	for _, cookie := range c.Request().CookiesNamed(SignInCookie(h.Instance)) {
		if person, err := h.app.Person(cookie.Value); err == nil {
			return person, true
		}
	}
	return app.Access{}, false
}

func (h *Handler) requireSignIn(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		person, ok := h.signedIn(c)
		if !ok {
			return review.ErrSignedOut
		}
		c.Set(accessKey, person)
		return next(c)
	}
}

func access(c echo.Context) app.Access {
	person, _ := c.Get(accessKey).(app.Access)
	return person
}

func actor(c echo.Context) review.Actor { return access(c).Actor }
