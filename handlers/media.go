package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

// formOverhead is room for what a form adds to its file.
const formOverhead = 64 * review.KiB

func (h *Handler) mediaRoutes(task *echo.Group) {
	task.POST("/media", h.uploadMedia)
	task.POST("/clips/:clip", h.keepClip)
	task.GET("/clips/:clip", h.showClip, compress)
}

// uploadMedia passes the form's file on as it arrives, so that it is neither held nor written twice.
func (h *Handler) uploadMedia(c echo.Context) error {
	form, err := c.Request().MultipartReader()
	if err != nil {
		return errUnreadable
	}
	file, err := form.NextPart()
	for err == nil && file.FormName() != "file" {
		file, err = form.NextPart()
	}
	if err != nil {
		return errUnreadable
	}
	if kind := review.MediaKind(file.FileName()); kind != "" {
		if err := review.CheckMediaSize(kind, c.Request().ContentLength-int64(formOverhead)); err != nil {
			return err
		}
	}
	if err := h.app.UploadMedia(ctx(c), actor(c), c.Param("task"), file.FileName(), file); err != nil {
		return err
	}
	return goTo(c, views.TaskPath(c.Param("task")))
}

func (h *Handler) keepClip(c echo.Context) error {
	if err := h.app.KeepClip(ctx(c), actor(c), c.Param("task"), c.Param("clip"), c.Request().Body); err != nil {
		return err
	}
	return done(c)
}

func (h *Handler) showClip(c echo.Context) error {
	events, err := h.app.Clip(ctx(c), actor(c), c.Param("task"), c.Param("clip"))
	if err != nil {
		return err
	}
	return c.Stream(http.StatusOK, echo.MIMEApplicationJSON, events)
}
