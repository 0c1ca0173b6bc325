package handlers

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
)

func (h *Handler) imageRoutes(task *echo.Group) {
	task.GET("/images/:image", h.showImage)
	task.GET("/images/:image/thumbnail", h.showThumbnail)
}

func (h *Handler) showImage(c echo.Context) error { return sendImage(c, h.app.Image) }

func (h *Handler) showThumbnail(c echo.Context) error { return sendImage(c, h.app.Thumbnail) }

func sendImage(c echo.Context, find func(ctx context.Context, actor review.Actor, taskID, imageID string) (review.Image, error)) error {
	image, err := find(ctx(c), actor(c), c.Param("task"), c.Param("image"))
	if err != nil {
		return err
	}
	keepForEver(c)
	return c.Blob(http.StatusOK, image.Type, image.Bytes)
}
