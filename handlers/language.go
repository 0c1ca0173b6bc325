package handlers

import (
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/views"
)

// languageRoutes need no sign-in: those who are invited, or who point by a link, use them too.
func languageRoutes(e *echo.Echo) {
	e.POST(views.LanguagePath, switchLanguage, smallForm)
	e.GET(views.KeysPath, func(c echo.Context) error { return render(c, views.Keys()) }, compress)
}

// language prefers the one that an open page names, so that its updates match it whatever another tab has chosen.
func language(c echo.Context) views.Language {
	if ofPage := views.Language(c.QueryParam("in")); ofPage.Known() {
		return ofPage
	}
	return views.LanguageOf(c.Request())
}

func switchLanguage(c echo.Context) error {
	chosen := views.Language(c.FormValue("language"))
	if !chosen.Known() {
		return errUnreadable
	}
	c.SetCookie(&http.Cookie{
		Name: views.LanguageCookie, Value: string(chosen), Path: "/", MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: c.Scheme() == "https",
	})
	return goTo(c, pageBefore(c))
}

// pageBefore returns the page of Proofpin's that a request came from.
func pageBefore(c echo.Context) string {
	from, err := url.Parse(c.Request().Referer())
	if err != nil {
		return views.TasksPath
	}
	// Without JavaScript a refused form is shown at its own address, which is below that of its page.
	parts := strings.Split(path.Clean(from.Path), "/")
	page := &url.URL{Path: strings.Join(parts[:min(len(parts), 4)], "/"), RawQuery: from.RawQuery}
	if !strings.HasPrefix(page.Path, views.Root+"/") || page.Path == views.LanguagePath {
		return views.TasksPath
	}
	return page.RequestURI()
}
