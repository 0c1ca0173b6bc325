package handlers

import (
	"context"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

// copyField starts the name of each flattened copy in a Send. The digest of its sheet follows.
const copyField = "copy-"

func (h *Handler) markRoutes(task *echo.Group) {
	task.POST("/frames/:frame/marks/:mark", submitting(h.app.SaveMark), smallForm)
	task.POST("/frames/:frame/marks/:mark/delete", submitting(h.app.DeleteMark), smallForm)
	task.POST("/sheets", h.showSheets, smallForm)
	h.fragments[review.MarkChanged] = h.markUpdate
}

func (h *Handler) markUpdate(ctx context.Context, actor review.Actor, taskID, key string) (templ.Component, error) {
	mark, frame, err := h.app.Mark(ctx, actor, taskID, key)
	if review.CodeOf(err) == review.NotFound {
		return views.MarkRemoval(key), nil
	}
	return views.MarkUpdate(mark, frame), err
}

// showSheets takes the fields of a Send, and answers with what the browser has to flatten for it.
func (h *Handler) showSheets(c echo.Context) (err error) {
	var send review.Send
	if err := c.Bind(&send); err != nil {
		return err
	}
	if send.Markup, err = readMarkup(c); err != nil {
		return err
	}
	sheets, err := h.app.Sheets(ctx(c), actor(c), send)
	if err != nil {
		return err
	}
	// See static/js/viewer/flatten.js.
	type order struct {
		Field   string       `json:"field"`
		Image   string       `json:"image"`
		Overlay string       `json:"overlay"`
		Size    review.Size  `json:"size"`
		Limit   review.Bytes `json:"limit"`
	}
	orders := []order{}
	for _, sheet := range sheets {
		overlay, err := templ.ToGoHTML(ctx(c), views.Overlay(sheet))
		if err != nil {
			return err
		}
		orders = append(orders, order{
			Field: copyField + sheet.Digest(), Image: views.TaskPath(sheet.TaskID, "images", sheet.ImageID),
			Overlay: string(overlay), Size: sheet.Pixels, Limit: review.MaxImage,
		})
	}
	return c.JSON(http.StatusOK, orders)
}

// readMarkup decodes the frames that a Send names, and its flattened copies.
func readMarkup(c echo.Context) (review.Markup, error) {
	request := c.Request()
	markup := review.Markup{Frames: make([]review.FrameRef, len(request.PostForm["frame"])), Copies: map[string]review.Image{}}
	for i, ref := range request.PostForm["frame"] {
		if markup.Frames[i].UnmarshalText([]byte(ref)) != nil {
			return markup, errUnreadable
		}
	}
	for field, files := range formFiles(c) {
		digest, isCopy := strings.CutPrefix(field, copyField)
		if !isCopy {
			continue
		}
		// Decoding is work that only an editor may ask for.
		err := actor(c).Authorize(review.Edit, c.Param("task"))
		if err == nil {
			markup.Copies[digest], err = review.NewImage(files[0].Bytes)
		}
		if err != nil {
			return markup, err
		}
	}
	return markup, nil
}
