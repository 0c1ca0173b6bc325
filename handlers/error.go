package handlers

import (
	"errors"
	"log/slog"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

const refusalKey = "refusal"

var statuses = map[review.Code]int{
	review.Internal:        http.StatusInternalServerError,
	review.Invalid:         http.StatusUnprocessableEntity,
	review.Unauthenticated: http.StatusUnauthorized,
	review.Forbidden:       http.StatusForbidden,
	review.NotFound:        http.StatusNotFound,
	review.Conflict:        http.StatusConflict,
	review.TooLarge:        http.StatusRequestEntityTooLarge,
	review.Unavailable:     http.StatusServiceUnavailable,
}

func statusOf(err error) int { return statuses[review.CodeOf(err)] }

// fail explains an error in the form that the caller can show.
func (h *Handler) fail(err error, c echo.Context) {
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		err = review.Fail(review.NotFound, "page_missing")
		if routing.Code != http.StatusNotFound && routing.Code != http.StatusMethodNotAllowed {
			err = errUnreadable
		}
	}
	if c.Response().Committed || ctx(c).Err() != nil {
		return
	}
	if review.CodeOf(err) == review.Internal {
		// The route, not the address, which may hold a token.
		slog.Error("request failed", "route", c.Path(), "error", err)
	}
	who := audience(c)
	// If one of these fails too, the browser has gone.
	switch {
	case fromCommand(c):
		_ = c.String(statusOf(err), views.English.Explain(err))
	case fromHtmx(c):
		_ = renderAs(c, statusOf(err), who, views.Refused(err))
	case c.Request().Method == http.MethodPost && who.Actor.ID != "":
		h.showFormAgain(c, err)
	default:
		_ = renderAs(c, statusOf(err), who, views.Problem(err))
	}
}

// showFormAgain answers a refused form without JavaScript: the page as it is now, the reason, and what was typed.
func (h *Handler) showFormAgain(c echo.Context, err error) {
	c.Set(refusalKey, &views.Refusal{Err: err, Action: c.Request().URL.EscapedPath(), Values: c.Request().Form})
	page := formPage(c)
	if page.Path == views.TasksPath || h.renderTask(c, page.Query()) != nil {
		_ = h.showTasks(c)
	}
}
