package handlers

import (
	"context"
	"errors"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) messageRoutes(task *echo.Group) {
	task.GET("/messages/:message/markdown", h.showMarkdown)
	task.GET("/sessions/:session/messages", h.showEarlierMessages, compress)
	task.POST("/messages/:message/withdraw", submitting(h.app.Withdraw), smallForm)
	task.POST("/messages/:message/stop", submitting(h.app.StopTurn), smallForm)
	task.POST("/messages/:message/again", submitting(h.app.SendAgain), smallForm)
	h.fragments[review.MessageChanged] = h.messageUpdate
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
	exchange, err := h.app.ShownMessage(ctx, actor, taskID, number(messageID))
	if errors.Is(err, review.ErrSessionMissing) {
		return templ.NopComponent, nil
	}
	return views.MessageUpdate(exchange), err
}
