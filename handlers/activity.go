package handlers

import (
	"context"
	"errors"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) activityRoutes(task *echo.Group) {
	task.GET("/messages/:message/activities", h.showEarlierActivities, compress)
	task.POST("/messages/:message/permissions/:position", submitting(h.app.AnswerPermission), smallForm)
	h.fragments[review.ActivityChanged] = h.activityUpdate
	h.fragments[review.TranscriptChanged] = h.transcriptUpdate
}

func (h *Handler) showEarlierActivities(c echo.Context) error {
	page, err := h.app.Transcript(ctx(c), actor(c), c.Param("task"), number(c.Param("message")), int(number(c.QueryParam("before"))))
	switch {
	case err != nil:
		return err
	case fromHtmx(c):
		return render(c, views.Activities(page))
	default:
		return render(c, views.TranscriptPage(page))
	}
}

func (h *Handler) activityUpdate(ctx context.Context, actor review.Actor, taskID, id string) (templ.Component, error) {
	messageID, position, _ := strings.Cut(id, "-")
	activity, err := h.app.Activity(ctx, actor, taskID, number(messageID), int(number(position)))
	if errors.Is(err, review.ErrActivityMissing) {
		return templ.NopComponent, nil
	}
	return views.ActivityUpdate(activity), err
}

func (h *Handler) transcriptUpdate(ctx context.Context, actor review.Actor, taskID, messageID string) (templ.Component, error) {
	page, err := h.app.Transcript(ctx, actor, taskID, number(messageID), 0)
	return views.TranscriptUpdate(page), err
}
