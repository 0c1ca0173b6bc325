package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
)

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
