package handlers

import (
	"context"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) stepRoutes(task *echo.Group) {
	task.GET("/steps", h.showEarlierSteps, compress)
	task.GET("/steps/:step/tree", h.showStepTree, compress)
	h.tabs[views.StepsTab] = h.stepsTab
	h.fragments[review.StepChanged] = h.stepUpdate
}

// stepsTab shows a page of the timeline. Without JavaScript, the view also opens the tree of a step that has no picture.
func (h *Handler) stepsTab(c echo.Context, workspace review.Workspace, view url.Values) (_ templ.Component, err error) {
	var opened review.Evidence
	if view.Has("tree") {
		if opened, err = h.app.StepEvidence(ctx(c), actor(c), workspace.Task.ID, int(number(view.Get("tree")))); err != nil {
			return nil, err
		}
	}
	page, err := h.app.Timeline(ctx(c), actor(c), workspace.Task.ID, int(number(view.Get("until"))))
	return views.Timeline(page, opened), err
}

func (h *Handler) showEarlierSteps(c echo.Context) error {
	page, err := h.app.Timeline(ctx(c), actor(c), c.Param("task"), int(number(c.QueryParam("until"))))
	if err != nil {
		return err
	}
	return render(c, views.EarlierSteps(page, review.Evidence{}))
}

func (h *Handler) showStepTree(c echo.Context) error {
	evidence, err := h.app.StepEvidence(ctx(c), actor(c), c.Param("task"), int(number(c.Param("step"))))
	if err != nil {
		return err
	}
	return render(c, views.OpenTree(evidence))
}

func (h *Handler) stepUpdate(ctx context.Context, actor review.Actor, taskID, id string) (templ.Component, error) {
	step, err := h.app.Step(ctx, actor, taskID, int(number(id)))
	return views.StepUpdate(step), err
}
