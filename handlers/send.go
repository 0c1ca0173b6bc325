package handlers

import (
	"context"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
)

func (h *Handler) sendRoutes(task *echo.Group) {
	task.POST("/messages", h.send, sendForm)
}

func (h *Handler) send(c echo.Context) error {
	return submit(c, func(ctx context.Context, actor review.Actor, send review.Send) (err error) {
		if send.Markup, err = readMarkup(c); err != nil {
			return err
		}
		_, err = h.app.Send(ctx, actor, send)
		return err
	})
}
