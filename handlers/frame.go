package handlers

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) frameRoutes(task *echo.Group) {
	task.GET("/frames/:frame", h.showFrame, compress)
	task.GET("/frames/:frame/image", h.showFrameImage)
	task.POST("/files", h.addFiles, sendForm)
	task.POST("/frames/:frame/discard", submitting(h.app.DiscardFrame), smallForm)
	task.POST("/frames/:frame/pins", submitting(h.app.SavePin), smallForm)
	task.POST("/notes/:note/move", submitting(h.app.MovePin), smallForm)
	h.fragments[review.FrameChanged] = h.frameUpdate
}

// pictures returns the pending pictures, and the frame that the view asks for unless it has gone.
func (h *Handler) pictures(c echo.Context, workspace review.Workspace, view url.Values) (pictures views.Pictures, err error) {
	taskID := workspace.Task.ID
	if pictures.Pending, err = h.app.PendingFrames(ctx(c), actor(c), taskID); err != nil || view.Get("frame") == "" {
		return pictures, err
	}
	pictures.Open, err = h.app.FrameView(ctx(c), actor(c), taskID, view.Get("frame"))
	if errors.Is(err, review.ErrFrameMissing) {
		return views.Pictures{Pending: pictures.Pending}, nil
	}
	return pictures, err
}

func (h *Handler) showFrame(c echo.Context) error {
	view, err := h.app.FrameView(ctx(c), actor(c), c.Param("task"), c.Param("frame"))
	if err != nil {
		return err
	}
	return render(c, views.Viewer(view, ""))
}

func (h *Handler) showFrameImage(c echo.Context) error {
	frame, err := h.app.Backlog(ctx(c), actor(c), c.Param("task"), c.Param("frame"))
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, views.TaskPath(frame.TaskID, "images", frame.ImageID))
}

func (h *Handler) addFiles(c echo.Context) error {
	first, err := h.app.AddFiles(ctx(c), actor(c), c.Param("task"), formFiles(c)["file"])
	if err != nil {
		return err
	}
	return goTo(c, views.TaskPath(first.TaskID)+"?frame="+first.FrameID)
}

func (h *Handler) frameUpdate(ctx context.Context, actor review.Actor, taskID, frameID string) (templ.Component, error) {
	backlog, err := h.app.Backlog(ctx, actor, taskID, frameID)
	if errors.Is(err, review.ErrFrameMissing) {
		return views.FrameRemoval(frameID), nil
	}
	return views.FrameUpdate(backlog), err
}
