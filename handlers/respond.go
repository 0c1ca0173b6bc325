package handlers

import (
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func ctx(c echo.Context) context.Context { return c.Request().Context() }

func fromHtmx(c echo.Context) bool { return c.Request().Header.Get("HX-Request") != "" }

// fromCommand reports whether a `proofpin` command sent the request.
func fromCommand(c echo.Context) bool { return c.Request().Header.Get("Accept") == "text/plain" }

func audience(c echo.Context) views.Audience {
	return views.Audience{Actor: actor(c), Language: language(c)}
}

// render writes a page or a fragment. After a refused form it carries the refusal and its status.
func render(c echo.Context, component templ.Component) error {
	status, who := http.StatusOK, audience(c)
	if who.Refusal, _ = c.Get(refusalKey).(*views.Refusal); who.Refusal != nil {
		status = statusOf(who.Refusal.Err)
	}
	return renderAs(c, status, who, component)
}

func renderAs(c echo.Context, status int, who views.Audience, component templ.Component) error {
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	if err := component.Render(views.For(ctx(c), who), html); err != nil {
		return err
	}
	return c.HTMLBlob(status, html.Bytes())
}

// done ends a write. The script then fetches what changed, as it does for everyone else's writes.
// Without JavaScript the browser goes back to the page that the form was on.
func done(c echo.Context) error {
	if fromHtmx(c) {
		return c.NoContent(http.StatusNoContent)
	}
	return c.Redirect(http.StatusSeeOther, formPage(c).RequestURI())
}

// goTo ends a write that leads to another page.
func goTo(c echo.Context, path string) error {
	switch {
	case fromCommand(c):
		return c.String(http.StatusOK, path)
	case fromHtmx(c):
		c.Response().Header().Set("HX-Redirect", path)
		return c.NoContent(http.StatusNoContent)
	default:
		return c.Redirect(http.StatusSeeOther, path)
	}
}

// formPage returns the page that a form was sent from: the task list, or a view of the form's task.
func formPage(c echo.Context) *url.URL {
	page := &url.URL{Path: views.TasksPath}
	from, err := url.Parse(c.Request().Referer())
	if c.Param("task") == "" || err == nil && from.Path == page.Path {
		return page
	}
	page.Path = views.TaskPath(c.Param("task"))
	if err == nil && strings.HasPrefix(from.Path, page.Path) {
		page.RawQuery = from.RawQuery
	}
	return page
}

// submit decodes a form, and runs the use case that takes it.
func submit[Form any](c echo.Context, useCase func(context.Context, review.Actor, Form) error) error {
	var form Form
	if err := c.Bind(&form); err != nil {
		return err
	}
	if err := useCase(ctx(c), actor(c), form); err != nil {
		return err
	}
	return done(c)
}

// submitting makes a handler of a use case that takes nothing but its form.
func submitting[Form any](useCase func(context.Context, review.Actor, Form) error) echo.HandlerFunc {
	return func(c echo.Context) error { return submit(c, useCase) }
}
