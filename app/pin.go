package app

import (
	"context"
	"fmt"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// SavePin adds a pending note at a place on a frame, with the next number within that picture.
func (a *App) SavePin(ctx context.Context, actor review.Actor, draft review.PinDraft) error {
	return a.write(ctx, actor, review.Edit, draft.TaskID, func(tx *store.Tx) error {
		note, err := draft.Note()
		if err != nil {
			return err
		}
		return addNote(tx, actor, note, func(note *review.Note) error {
			others, err := tx.NotesOfFrame(note.FrameID)
			if err != nil {
				return err
			}
			for _, other := range others {
				note.Anchor.Pin = max(note.Anchor.Pin, other.Anchor.Pin)
			}
			note.Anchor.Pin++
			return describePin(tx.Reader, note)
		})
	})
}

// MovePin puts a pending pin somewhere else on its picture.
func (a *App) MovePin(ctx context.Context, actor review.Actor, move review.PinMove) error {
	return a.write(ctx, actor, review.Edit, move.TaskID, func(tx *store.Tx) error {
		note, err := tx.Note(move.TaskID, move.NoteID)
		if err != nil {
			return err
		}
		if !note.IsPin() || note.ParentID != "" {
			return review.ErrNoteMissing
		}
		if err := note.CheckCurrent(note.Version); err != nil {
			return err
		}
		if *note.Anchor.Shape, err = review.ParseShape(move.Shape, note.Anchor.Shape.Kind); err != nil {
			return err
		}
		if err := describePin(tx.Reader, &note); err != nil {
			return err
		}
		return tx.MoveNote(note)
	})
}

// describePin fills a pin's anchor with what its picture is called, and with the elements under it.
func describePin(r store.Reader, pin *review.Note) error {
	frame, err := r.Frame(pin.TaskID, pin.FrameID)
	if err != nil {
		return err
	}
	elements, err := r.Elements(frame.ID)
	if err != nil {
		return err
	}
	notes, err := r.NotesOfFrame(frame.ID)
	if err != nil {
		return err
	}
	elements = append(elements, subjectAmong(notes).Anchor.ElementsOnPicture(frame.Space)...)
	pin.Anchor.Elements = review.ElementsAt(elements, pin.Anchor.Shape.Middle().In(frame.Space))
	pin.Anchor.Clip = review.Rect{Size: frame.Space}
	pin.Anchor.Picture, err = titleOf(r, frame)
	return err
}

// titleOf says which picture a frame is: a step's, a file's or a page's.
func titleOf(r store.Reader, frame review.Frame) (string, error) {
	step, err := r.StepOfFrame(frame.ID)
	if err != nil || frame.Name != "" {
		return frame.Name, err
	}
	if step.Number != 0 {
		return fmt.Sprintf("Step %d: %s", step.Number, step.Title), nil
	}
	notes, err := r.NotesOfFrame(frame.ID)
	page := subjectAmong(notes).Anchor.Page
	return page.Location + page.Route, err
}
