package handlers

import (
	"cmp"
	"log/slog"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

// preview opens a source for this browser, and lets the page frame it.
func (h *Handler) preview(c echo.Context, source review.Source, route string) views.Preview {
	return h.previewFor(c, actor(c), h.app.PreviewPass(actor(c)), source, route)
}

func (h *Handler) previewFor(c echo.Context, who review.Actor, pass string, source review.Source, route string) views.Preview {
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
		if err := h.app.RecordPort(ctx(c), who, source, port); err != nil {
			slog.Warn("the preview's port may change at the next start", "error", err)
		}
	}
	preview.Origin = h.Previews.Origin(source, c.Request().Host)
	preview.Entrance = h.Previews.Entrance(preview.Origin, pass, preview.Route)
	allowFraming(c, preview.Origin)
	return preview
}

// reopenPreview answers a page that has outlived a restart with where its preview is now.
func (h *Handler) reopenPreview(c echo.Context) error {
	workspace, err := h.app.Workspace(ctx(c), actor(c), c.Param("task"))
	if err != nil {
		return err
	}
	source := workspace.Source(c.Param("source"))
	if source.ID != c.Param("source") {
		return review.ErrSourceMissing
	}
	preview := h.preview(c, source, "")
	if preview.Err != nil {
		return preview.Err
	}
	return c.String(http.StatusOK, preview.Origin)
}
