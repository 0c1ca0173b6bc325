package handlers

import (
	"context"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) sessionRoutes(task *echo.Group) {
	task.POST("/sessions", h.createSession, smallForm)
	task.GET("/sessions/:session", h.showSession, compress)
	task.POST("/sessions/primary", submitting(h.app.MakePrimary), smallForm)
	task.POST("/sessions/delete", submitting(h.app.DeleteSession), smallForm)
	task.POST("/sessions/:session/mode", submitting(h.app.SetMode), smallForm)
	task.POST("/sessions/:session/retry", submitting(h.app.RetrySession), smallForm)
	h.fragments[review.SessionChanged] = h.sessionUpdate
}

func (h *Handler) createSession(c echo.Context) error {
	var draft review.SessionDraft
	if err := c.Bind(&draft); err != nil {
		return err
	}
	session, err := h.app.CreateSession(ctx(c), actor(c), draft)
	if err != nil {
		return err
	}
	if fromHtmx(c) {
		return done(c)
	}
	return goTo(c, views.TaskPath(session.TaskID)+"?"+url.Values{"session": {session.ID}}.Encode())
}

// showSession answers the script, which switches session without leaving the page.
func (h *Handler) showSession(c echo.Context) (err error) {
	var page views.TaskPage
	if page.Workspace, err = h.app.Workspace(ctx(c), actor(c), c.Param("task")); err != nil {
		return err
	}
	page.Session = page.Workspace.Session(c.Param("session"))
	if page.Conversation, err = h.app.Conversation(ctx(c), actor(c), page.Session, 0); err != nil {
		return err
	}
	page.Connection = h.connection(c, page.Session)
	return render(c, views.SessionSwitch(page))
}

func (h *Handler) sessionUpdate(ctx context.Context, actor review.Actor, taskID, sessionID string) (templ.Component, error) {
	workspace, err := h.app.Workspace(ctx, actor, taskID)
	if err != nil {
		return nil, err
	}
	session := workspace.Session(sessionID)
	if session.ID != sessionID {
		return views.SessionRemoval(sessionID), nil
	}
	runs, err := h.app.Runs(ctx, actor, session)
	return views.SessionUpdate(workspace, session, runs), err
}
