package handlers

import (
	"context"
	"errors"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/views"
)

func (h *Handler) noteRoutes(task *echo.Group) {
	task.GET("/notes", h.showEarlierPending, compress)
	task.POST("/notes", h.saveNote, pictureForm)
	task.POST("/notes/:note", submitting(h.app.EditNote), smallForm)
	task.POST("/notes/:note/delete", submitting(h.app.DeleteNote), smallForm)
	task.POST("/notes/:note/answers", submitting(h.app.SaveFollowUp), smallForm)
	h.fragments[review.NoteChanged] = h.noteUpdate
}

func (h *Handler) showEarlierPending(c echo.Context) error {
	notes, err := h.app.PendingBefore(ctx(c), actor(c), c.Param("task"), int(number(c.QueryParam("before"))))
	if err != nil {
		return err
	}
	return render(c, views.PendingNotes(notes))
}

func (h *Handler) saveNote(c echo.Context) error {
	return submit(c, func(ctx context.Context, actor review.Actor, draft review.NoteDraft) error {
		draft.Picture = upload(c, "picture")
		return h.app.SaveNote(ctx, actor, draft)
	})
}

func (h *Handler) noteUpdate(ctx context.Context, actor review.Actor, taskID, noteID string) (templ.Component, error) {
	note, err := h.app.Note(ctx, actor, taskID, noteID)
	switch {
	case errors.Is(err, review.ErrNoteMissing):
		return templ.Join(views.PendingRemoval(noteID), views.PinRemoval(noteID)), nil
	case err != nil:
		return nil, err
	case note.Pending():
		return templ.Join(views.PendingUpdate(note), views.PinUpdate(review.Thread{Note: note})), nil
	}
	thread, err := h.app.Thread(ctx, actor, note)
	parts := []templ.Component{views.PendingRemoval(noteID), views.ThreadUpdate(thread), views.PinUpdate(thread)}
	if note.ParentID != "" {
		parts = append(parts, views.PinRemoval(noteID))
	}
	return templ.Join(parts...), err
}
