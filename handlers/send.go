package handlers

import (
	"context"
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
)

func (h *Handler) sendRoutes(task *echo.Group) {
	task.POST("/messages", h.send, sendForm)
	task.GET("/files/:file", h.downloadFile)
}

func (h *Handler) send(c echo.Context) error {
	return submit(c, func(ctx context.Context, actor review.Actor, send review.Send) (err error) {
		if send.Markup, err = readMarkup(c); err != nil {
			return err
		}
		send.Uploads = formFiles(c)["file"]
		if anchor := c.FormValue("anchor"); anchor != "" {
			send.Pointed = &review.NoteDraft{TaskID: send.TaskID, ID: send.Key, Comment: c.FormValue("comment"), Anchor: anchor}
			send.Pointed.Picture = upload(c, "picture")
		}
		_, err = h.app.Send(ctx, actor, send)
		return err
	})
}

// downloadFile never lets the browser show the file, which could be a page on the chrome's own origin.
func (h *Handler) downloadFile(c echo.Context) error {
	file, err := h.app.AttachedFile(ctx(c), actor(c), c.Param("task"), c.Param("file"))
	if err != nil {
		return err
	}
	c.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
	return c.Blob(http.StatusOK, echo.MIMEOctetStream, file.Bytes)
}
