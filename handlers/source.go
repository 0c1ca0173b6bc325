package handlers

import (
	"cmp"
	"log/slog"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) sourceRoutes(task *echo.Group) {
	task.POST("/sources", h.addSource, smallForm)
	task.POST("/sources/:source/visit", h.recordVisit, smallForm)
	task.POST("/sources/:source/delete", h.removeSource, smallForm)
}

// preview opens a source for this browser, and lets the page frame it.
func (h *Handler) preview(c echo.Context, source review.Source, route string) views.Preview {
	preview := views.Preview{Source: source, Route: "/" + strings.TrimLeft(cmp.Or(route, source.Route), "/")}
	if source.ID == "" || source.Kind == review.SourceImage {
		return preview
	}
	port, err := h.Previews.Open(source)
	if err != nil {
		preview.Err = err
		return preview
	}
	if port != source.Port {
		if err := h.app.RecordPort(ctx(c), actor(c), source, port); err != nil {
			slog.Warn("the preview's port may change at the next start", "error", err)
		}
	}
	preview.Origin = h.Previews.Origin(source, c.Request().Host)
	preview.Entrance = h.Previews.Entrance(preview.Origin, h.app.PreviewPass(actor(c)), preview.Route)
	allowFraming(c, preview.Origin)
	return preview
}

func (h *Handler) addSource(c echo.Context) error {
	if err := h.app.AddSource(ctx(c), actor(c), c.Param("task"), c.FormValue("target")); err != nil {
		return err
	}
	return goTo(c, views.TaskPath(c.Param("task")))
}

func (h *Handler) removeSource(c echo.Context) error {
	if err := h.app.RemoveSource(ctx(c), actor(c), c.Param("task"), c.Param("source")); err != nil {
		return err
	}
	h.Previews.Close(c.Param("source"))
	return goTo(c, views.TaskPath(c.Param("task")))
}

func (h *Handler) recordVisit(c echo.Context) error {
	return submit(c, h.app.RecordVisit)
}
