package handlers

import (
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
)

// tab renders the contents of a tab of the panel. The view is the page's query.
type tab func(c echo.Context, workspace review.Workspace, view url.Values) (templ.Component, error)

// showTab answers the script, which loads a tab when it is first chosen.
func (h *Handler) showTab(c echo.Context) error {
	contents, ok := h.tabs[c.Param("tab")]
	if !ok {
		return echo.ErrNotFound
	}
	workspace, err := h.app.Workspace(ctx(c), actor(c), c.Param("task"))
	if err != nil {
		return err
	}
	component, err := contents(c, workspace, c.QueryParams())
	if err != nil {
		return err
	}
	return render(c, component)
}
