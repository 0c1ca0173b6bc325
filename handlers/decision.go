package handlers

import (
	"context"
	"errors"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/app"
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

var twoPictureForm = formOfAtMost(2*review.MaxImage+2*review.MaxAnchor, review.Fail(review.TooLarge, "image_too_large", "Limit", review.MaxImage))

func (h *Handler) decisionRoutes(task *echo.Group) {
	task.POST("/decisions", submitting(h.app.Tune), smallForm)
	task.POST("/decisions/:decision", h.editDraft, smallForm)
	task.POST("/decisions/:decision/reset", h.resetDraft, smallForm)
	task.POST("/decisions/:decision/save", h.saveDecision, twoPictureForm)
	task.POST("/decisions/:decision/discard", submitting(h.app.DiscardDecision), smallForm)
	h.tabs[views.DecisionsTab] = h.decisionsTab
	h.fragments[review.DecisionChanged] = h.decisionUpdate
	h.fragments[review.DraftChanged] = h.draftUpdate
}

// refuseUnshownBundles makes an agent hear at once if nobody could see the HTML that it proposes.
func (h *Handler) refuseUnshownBundles(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if reason := h.Bundles.Refusal(); reason != nil {
			c.SetRequest(c.Request().WithContext(app.RefusingBundles(ctx(c), reason)))
		}
		return next(c)
	}
}

func (h *Handler) decisionsTab(c echo.Context, workspace review.Workspace, view url.Values) (_ templ.Component, err error) {
	page := views.DecisionsPage{TaskID: workspace.Task.ID, Chosen: view.Get("decision")}
	if chosen := c.Param("decision"); chosen != "" {
		page.Chosen = chosen
	}
	page.BundleOrigin, page.BundleRefusal = h.Bundles.Origin(c.Request().Host)
	page.Decisions, err = h.app.Decisions(ctx(c), actor(c), page.TaskID, int(max(0, number(view.Get("skip")))))
	return views.Decisions(page), err
}

func (h *Handler) saveDecision(c echo.Context) (err error) {
	save := review.DecisionSave{Revision: number(c.FormValue("revision")), Anchor: c.FormValue("anchor")}
	if save.DraftEdit, err = draftEdit(c); err != nil {
		return err
	}
	save.Before = upload(c, "before")
	save.After = upload(c, "after")
	if err := h.app.SaveDecision(ctx(c), actor(c), save); err != nil {
		return err
	}
	return backToDecision(c)
}

// backToDecision ends a write. Without JavaScript, the decision that it was about stays the open one.
func backToDecision(c echo.Context) error {
	if fromHtmx(c) {
		return done(c)
	}
	page := formPage(c)
	view := page.Query()
	view.Set("tab", views.DecisionsTab)
	view.Set("decision", c.Param("decision"))
	return goTo(c, page.Path+"?"+view.Encode())
}

func (h *Handler) decisionUpdate(ctx context.Context, actor review.Actor, taskID, id string) (templ.Component, error) {
	decision, err := h.app.Decision(ctx, actor, review.DecisionRef{TaskID: taskID, DecisionID: id})
	if errors.Is(err, review.ErrDecisionMissing) {
		return views.DecisionRemoval(id), nil
	}
	return views.DecisionUpdate(decision), err
}
