package handlers

import (
	"context"
	"net/http"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) requestRoutes(e *echo.Echo, task *echo.Group) {
	task.POST("/requests/:request/answer", h.answerRequest, pictureForm)
	task.POST("/requests/:request/skip", h.skipRequest, smallForm)
	h.fragments[review.RequestChanged] = h.requestsUpdate

	// The link is the only credential here, and it opens nothing else.
	e.GET(views.PointPath(":token"), h.showBarePicker)
	e.POST(views.PointPath(":token")+"/answer", h.answerByLink, h.requireLink, pictureForm)
	e.POST(views.PointPath(":token")+"/skip", h.skipByLink, smallForm)
}

func (h *Handler) answerRequest(c echo.Context) error {
	if err := h.answer(c, actor(c), c.Param("task"), c.Param("request")); err != nil {
		return err
	}
	return done(c)
}

func (h *Handler) answer(c echo.Context, actor review.Actor, taskID, requestID string) error {
	var draft review.NoteDraft
	if err := c.Bind(&draft); err != nil {
		return err
	}
	draft.TaskID = taskID
	draft.Picture = upload(c, "picture")
	return h.app.AnswerRequest(ctx(c), actor, requestID, draft)
}

func (h *Handler) skipRequest(c echo.Context) error {
	if err := h.app.SkipRequest(ctx(c), actor(c), c.Param("task"), c.Param("request")); err != nil {
		return err
	}
	return done(c)
}

func (h *Handler) requestsUpdate(ctx context.Context, actor review.Actor, taskID, _ string) (templ.Component, error) {
	requests, err := h.app.OpenRequests(ctx, actor, taskID)
	return views.RequestsUpdate(requests), err
}

func (h *Handler) showBarePicker(c echo.Context) error {
	pointer, err := h.app.Pointer(ctx(c), c.Param("token"))
	if err != nil {
		return err
	}
	who := views.Audience{Actor: pointer.Actor, Language: language(c)}
	if pointer.Closed {
		return renderAs(c, http.StatusGone, who, views.PointedAlready())
	}
	if !pointer.Open(time.Now()) {
		return review.ErrRequestClosed
	}
	// A browser has one pass. The link's would end the previews of a person who is signed in, once it is used.
	if person, ok := h.signedIn(c); ok && person.Actor.Can(review.Watch, pointer.TaskID) {
		pointer.Pass = h.app.PreviewPass(person.Actor)
	}
	preview := h.previewFor(c, pointer.Actor, pointer.Pass, pointer.Source, c.QueryParam("route"))
	return renderAs(c, http.StatusOK, who, views.BarePicker(pointer.Request, preview, c.Param("token")))
}

// requireLink keeps a stranger from having a large form read.
func (h *Handler) requireLink(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if _, err := h.app.Pointer(ctx(c), c.Param("token")); err != nil {
			return err
		}
		return next(c)
	}
}

func (h *Handler) answerByLink(c echo.Context) error {
	pointer, err := h.app.Pointer(ctx(c), c.Param("token"))
	if err != nil {
		return err
	}
	if err := h.answer(c, pointer.Actor, pointer.TaskID, pointer.ID); err != nil {
		return err
	}
	return goTo(c, views.PointPath(c.Param("token")))
}

func (h *Handler) skipByLink(c echo.Context) error {
	pointer, err := h.app.Pointer(ctx(c), c.Param("token"))
	if err != nil {
		return err
	}
	if err := h.app.SkipRequest(ctx(c), pointer.Actor, pointer.TaskID, pointer.ID); err != nil {
		return err
	}
	return goTo(c, views.PointPath(c.Param("token")))
}
