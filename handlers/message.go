package handlers

import (
	"context"
	"net/http"
	"strconv"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) send(c echo.Context) error {
	return submit(c, func(ctx context.Context, actor review.Actor, send review.Send) error {
		_, err := h.app.Send(ctx, actor, send)
		return err
	})
}

// number reads an ID that is a number. Anything else is 0, which names nothing.
func number(text string) int64 {
	id, _ := strconv.ParseInt(text, 10, 64)
	return id
}

func (h *Handler) showMarkdown(c echo.Context) error {
	message, err := h.app.Message(ctx(c), actor(c), c.Param("task"), number(c.Param("message")))
	if err != nil {
		return err
	}
	return c.String(http.StatusOK, message.Markdown)
}

func (h *Handler) showEarlierMessages(c echo.Context) error {
	workspace, err := h.app.Workspace(ctx(c), actor(c), c.Param("task"))
	if err != nil {
		return err
	}
	session := workspace.Session(c.Param("session"))
	page, err := h.app.Conversation(ctx(c), actor(c), session, number(c.QueryParam("before")))
	if err != nil {
		return err
	}
	return render(c, views.EarlierMessages(session, page))
}

func (h *Handler) messageUpdate(ctx context.Context, actor review.Actor, taskID, messageID string) (templ.Component, error) {
	exchange, err := h.app.Exchange(ctx, actor, taskID, number(messageID))
	return views.MessageUpdate(exchange), err
}
