package handlers

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

// update takes a page from any revision between From and To up to To. See static/js/live.js.
type update struct {
	Task string `json:"task"`
	From int64  `json:"from"`
	To   int64  `json:"to"`
	HTML string `json:"html"`
}

// fragment renders the subject of a change as it is now.
type fragment func(ctx context.Context, actor review.Actor, taskID, id string) (templ.Component, error)

// renderChanges renders what changed in a task after a revision. Pushes and resyncs both use it.
func (h *Handler) renderChanges(ctx context.Context, who views.Audience, taskID string, since int64) (update, error) {
	changes, revision, err := h.app.ChangesSince(ctx, who.Actor, taskID, since)
	if err != nil {
		return update{}, err
	}
	var parts []templ.Component
	for _, change := range changes {
		part, err := h.fragments[change.Kind](ctx, who.Actor, taskID, change.ID)
		if err != nil {
			return update{}, err
		}
		parts = append(parts, part)
	}
	if slices.ContainsFunc(changes, func(change review.Change) bool { return change.Kind == review.NoteChanged }) {
		count, err := h.app.CountPendingNotes(ctx, who.Actor, taskID)
		if err != nil {
			return update{}, err
		}
		parts = append(parts, views.PendingCount(count))
	}
	var html strings.Builder
	err = templ.Join(parts...).Render(views.For(ctx, who), &html)
	return update{Task: taskID, From: since, To: revision, HTML: html.String()}, err
}

func (h *Handler) showChanges(c echo.Context) error {
	changes, err := h.renderChanges(ctx(c), audience(c), c.Param("task"), number(c.QueryParam("since")))
	if err != nil {
		return err
	}
	c.Response().Header().Set("Proofpin-Revision", strconv.FormatInt(changes.To, 10))
	return c.HTML(http.StatusOK, changes.HTML)
}
