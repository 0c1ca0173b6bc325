package handlers

import (
	"context"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

var lookForm = formOfAtMost(2*review.MaxLook, review.Fail(review.TooLarge, "look_too_large", "Limit", review.MaxLook))

func (h *Handler) proofRoutes(task *echo.Group) {
	task.GET("/proofs", h.showProofQueue)
	task.POST("/checks", h.claimChecks, smallForm)
	task.POST("/notes/:note/baseline", submitting(h.app.SaveBaseline), lookForm)
	task.POST("/notes/:note/sighting", h.reportCheck, pictureForm)
	task.GET("/notes/:note/proof", h.showComparison, compress)
	task.POST("/notes/:note/accept", submitting(h.app.AcceptProof), smallForm)
	task.POST("/notes/:note/reopen", submitting(h.app.ReopenProof), smallForm)
	task.POST("/notes/:note/check", submitting(h.app.CheckAgain), smallForm)
	h.fragments[review.ProofsChanged] = h.proofsUpdate
}

func (h *Handler) showProofQueue(c echo.Context) error {
	proofs, err := h.app.OpenProofs(ctx(c), actor(c), c.Param("task"))
	if err != nil {
		return err
	}
	return render(c, views.ProofQueue(proofs))
}

func (h *Handler) showComparison(c echo.Context) error {
	thread, err := h.app.ProofThread(ctx(c), actor(c), c.Param("task"), c.Param("note"))
	if err != nil {
		return err
	}
	return render(c, views.Comparison(thread))
}

func (h *Handler) claimChecks(c echo.Context) error {
	var claim review.CheckClaim
	if err := c.Bind(&claim); err != nil {
		return err
	}
	checks, err := h.app.ClaimChecks(ctx(c), actor(c), claim)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, checks)
}

func (h *Handler) reportCheck(c echo.Context) error {
	return submit(c, func(ctx context.Context, actor review.Actor, report review.CheckReport) error {
		report.Picture = upload(c, "picture")
		return h.app.ReportCheck(ctx, actor, report)
	})
}

func (h *Handler) proofsUpdate(ctx context.Context, actor review.Actor, taskID, _ string) (templ.Component, error) {
	proofs, err := h.app.OpenProofs(ctx, actor, taskID)
	return views.ProofsUpdate(proofs), err
}
