package handlers

import (
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/views"
)

func (h *Handler) sourceRoutes(task *echo.Group) {
	task.POST("/sources", h.addSource, smallForm)
	task.GET("/sources/:source/origin", h.reopenPreview)
	task.POST("/sources/:source/visit", submitting(h.app.RecordVisit), smallForm)
	task.POST("/sources/:source/delete", h.removeSource, smallForm)
}

func (h *Handler) addSource(c echo.Context) error {
	if err := h.app.AddSource(ctx(c), actor(c), c.Param("task"), c.FormValue("target")); err != nil {
		return err
	}
	return goTo(c, views.TaskPath(c.Param("task")))
}

func (h *Handler) removeSource(c echo.Context) error {
	if err := h.app.RemoveSource(ctx(c), actor(c), c.Param("task"), c.Param("source")); err != nil {
		return err
	}
	h.Previews.Close(c.Param("source"))
	return goTo(c, views.TaskPath(c.Param("task")))
}
