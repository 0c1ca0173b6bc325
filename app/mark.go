package app

import (
	"context"
	"errors"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// Mark returns a mark with its frame.
func (a *App) Mark(ctx context.Context, actor review.Actor, taskID, key string) (mark review.Mark, frame review.Frame, err error) {
	frameID, markID := review.SplitMarkKey(key)
	mark, err = a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Mark, error) {
		if frame, err = r.Frame(taskID, frameID); err != nil {
			return mark, err
		}
		return r.Mark(frameID, markID)
	})
	return mark, frame, err
}

// SaveMark draws a mark, or changes the one with that ID.
func (a *App) SaveMark(ctx context.Context, actor review.Actor, draft review.MarkDraft) error {
	// A line is simplified before the transaction, so that it holds up no other writer.
	mark, err := a.read(ctx, actor, review.Edit, draft.TaskID, func(r store.Reader) (review.Mark, error) {
		frame, err := r.Frame(draft.TaskID, draft.FrameID)
		if err != nil {
			return review.Mark{}, err
		}
		return draft.Mark(frame)
	})
	if err != nil {
		return err
	}
	return a.commit(ctx, func(tx *store.Tx) error {
		if _, err := tx.Frame(draft.TaskID, mark.FrameID); err != nil {
			return err
		}
		others, err := tx.CountOtherMarks(mark)
		if err != nil {
			return err
		}
		if others >= review.MaxMarks {
			return review.Fail(review.TooLarge, "too_many_marks", "Limit", review.MaxMarks)
		}
		if err := checkFrameRoom(tx, draft.TaskID, mark.FrameID); err != nil {
			return err
		}
		return tx.PutMark(draft.TaskID, mark)
	})
}

// DeleteMark deletes a mark, unless it has gone already. Copies that were sent keep it.
func (a *App) DeleteMark(ctx context.Context, actor review.Actor, draft review.MarkDraft) error {
	return a.write(ctx, actor, review.Edit, draft.TaskID, func(tx *store.Tx) error {
		if _, err := tx.Frame(draft.TaskID, draft.FrameID); err != nil {
			return err
		}
		mark, err := tx.Mark(draft.FrameID, draft.ID)
		if errors.Is(err, review.ErrMarkMissing) {
			return nil
		}
		if err != nil {
			return err
		}
		return tx.DeleteMark(draft.TaskID, mark)
	})
}
