package app

import (
	"cmp"
	"context"
	"errors"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// PendingBefore lists the pending notes whose numbers are lower than before.
func (a *App) PendingBefore(ctx context.Context, actor review.Actor, taskID string, before int) ([]review.Note, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) ([]review.Note, error) {
		return r.PendingBetween(taskID, 0, before)
	})
}

// LatestPending returns about count of the latest pending notes, and only the names of the others.
func (a *App) LatestPending(ctx context.Context, actor review.Actor, taskID string, count int) (review.PendingList, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.PendingList, error) { return r.LatestPending(taskID, count) })
}

// CountPendingNotes counts the notes that wait for Send.
func (a *App) CountPendingNotes(ctx context.Context, actor review.Actor, taskID string) (int, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (int, error) { return r.CountPendingNotes(taskID) })
}

// Note returns a note, pending or sent.
func (a *App) Note(ctx context.Context, actor review.Actor, taskID, noteID string) (review.Note, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Note, error) { return r.Note(taskID, noteID) })
}

// SaveNote adds a pending note with its picture.
func (a *App) SaveNote(ctx context.Context, actor review.Actor, draft review.NoteDraft) error {
	// The picture is decoded before the transaction, so that it holds up no other writer.
	if err := actor.Authorize(review.Edit, draft.TaskID); err != nil {
		return err
	}
	note, picture, err := draft.Note()
	if err != nil {
		return err
	}
	return a.commit(ctx, func(tx *store.Tx) error {
		return addNote(tx, actor, note, func(note *review.Note) error { return storeCapture(tx, note, picture) })
	})
}

// storeCapture ties a note from a browser to its source, and stores its picture if it has one.
func storeCapture(tx *store.Tx, note *review.Note, picture *review.Image) error {
	// A draft outlives its source, and then keeps the location that it came with.
	source, err := tx.Source(note.TaskID, note.Anchor.Page.SourceID)
	if err != nil && !errors.Is(err, review.ErrSourceMissing) {
		return err
	}
	note.Anchor.Page.Location = cmp.Or(source.Location, note.Anchor.Page.Location)
	if picture == nil {
		return nil
	}
	frame, err := tx.AddFrame(note.TaskID, *picture)
	note.FrameID = frame.ID
	return err
}

// addNote is the one way in for a pending note. It does nothing if the ID was saved before, even if that note has
// been deleted since. Otherwise complete runs first, to store what the note refers to.
func addNote(tx *store.Tx, actor review.Actor, note review.Note, complete func(*review.Note) error) error {
	if _, err := tx.Task(note.TaskID); err != nil {
		return err
	}
	if saved, err := tx.EverExisted(note.TaskID, review.NoteChanged, note.ID); saved || err != nil {
		return cmp.Or(err, checkRepeat(tx, note))
	}
	pending, err := tx.CountPendingNotes(note.TaskID)
	if err != nil {
		return err
	}
	if pending >= review.MaxPendingNotes {
		return review.Fail(review.TooLarge, "too_many_pending", "Limit", review.MaxPendingNotes)
	}
	note.Author = actor.Name
	if err := complete(&note); err != nil {
		return err
	}
	return tx.AddNote(note)
}

// checkRepeat refuses other words under an ID that is taken, since taking them for a retry would lose them.
func checkRepeat(tx *store.Tx, repeat review.Note) error {
	first, err := tx.Note(repeat.TaskID, repeat.ID)
	if errors.Is(err, review.ErrNoteMissing) {
		return nil
	}
	if err == nil && first.Version == 1 && first.Comment != repeat.Comment {
		return review.ErrKeyReused
	}
	return err
}

// EditNote changes the comment of a pending note, unless someone else changed the note first.
func (a *App) EditNote(ctx context.Context, actor review.Actor, edit review.NoteEdit) error {
	return a.write(ctx, actor, review.Edit, edit.TaskID, func(tx *store.Tx) error {
		comment, err := review.Comment(edit.Comment)
		if err != nil {
			return err
		}
		note, err := tx.Note(edit.TaskID, edit.NoteID)
		// Saying what the note says already is a retry, or no change at all.
		if err != nil || note.Comment == comment {
			return err
		}
		if err := note.CheckCurrent(edit.Version); err != nil {
			return err
		}
		return tx.EditNote(note, comment)
	})
}

// DeleteNote deletes a pending note and its picture, unless someone else changed the note first.
func (a *App) DeleteNote(ctx context.Context, actor review.Actor, edit review.NoteEdit) error {
	return a.write(ctx, actor, review.Edit, edit.TaskID, func(tx *store.Tx) error {
		note, err := tx.Note(edit.TaskID, edit.NoteID)
		if err != nil {
			return err
		}
		if err := note.CheckCurrent(edit.Version); err != nil {
			return err
		}
		return tx.DeleteNote(note)
	})
}
