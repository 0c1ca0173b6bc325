package app

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// FrameView returns a frame with its marks, pins and neighbours.
func (a *App) FrameView(ctx context.Context, actor review.Actor, taskID, frameID string) (review.FrameView, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (view review.FrameView, err error) {
		if view.Backlog, err = r.Backlog(taskID, frameID); err != nil {
			return view, err
		}
		if view.Marks, err = r.Marks(frameID); err != nil {
			return view, err
		}
		notes, err := r.NotesOfFrame(frameID)
		if err != nil {
			return view, err
		}
		view.Subject = subjectAmong(notes)
		if view.Pins, err = pinThreads(r, notes); err != nil {
			return view, err
		}
		if view.Evidence, err = evidenceOf(r, view.Frame); err != nil || view.Evidence.Number != 0 {
			view.Previous, view.Next = view.Evidence.Previous, view.Evidence.Next
			return view, err
		}
		view.Previous, view.Next, err = neighbours(r, view.Frame)
		return view, err
	})
}

// subjectAmong returns the note that a picture was taken for. It is zero if the picture has only pins.
func subjectAmong(notes []review.Note) review.Note {
	if at := slices.IndexFunc(notes, func(note review.Note) bool { return !note.IsPin() }); at >= 0 {
		return notes[at]
	}
	return review.Note{}
}

func pinThreads(r store.Reader, notes []review.Note) (threads []review.Thread, err error) {
	for _, note := range notes {
		thread := review.Thread{Note: note}
		switch {
		case !note.IsPin() || note.ParentID != "" && !note.Pending():
			continue
		case !note.Pending():
			if thread, err = r.Thread(note); err != nil {
				return nil, err
			}
		}
		threads = append(threads, thread)
	}
	return threads, nil
}

// neighbours returns the task's pictures before and after a frame. Those of steps are paged on their own timeline.
func neighbours(r store.Reader, frame review.Frame) (previous, next string, err error) {
	gallery, err := r.GalleryFrames(frame.TaskID)
	at := slices.Index(gallery, frame.ID)
	if at < 0 {
		return "", "", err
	}
	nearest := func(step int) (string, error) {
		for i := at + step; i >= 0 && i < len(gallery); i += step {
			if owner, err := r.StepOfFrame(gallery[i]); owner.Number == 0 {
				return gallery[i], err
			}
		}
		return "", nil
	}
	previous, before := nearest(-1)
	next, after := nearest(1)
	return previous, next, cmp.Or(before, after)
}

// Backlog returns a frame with what of it waits for Send.
func (a *App) Backlog(ctx context.Context, actor review.Actor, taskID, frameID string) (review.Backlog, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Backlog, error) { return r.Backlog(taskID, frameID) })
}

// PendingFrames lists the pictures that go with the next Send.
func (a *App) PendingFrames(ctx context.Context, actor review.Actor, taskID string) ([]review.Backlog, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (pending []review.Backlog, _ error) {
		ids, err := r.PendingFrames(taskID)
		for _, id := range ids {
			backlog, err := r.Backlog(taskID, id)
			if err == nil {
				pending = append(pending, backlog)
			} else if !errors.Is(err, review.ErrFrameMissing) {
				return nil, err
			}
		}
		return pending, err
	})
}

// checkFrameRoom refuses to let one more frame wait for Send, past the limit.
func checkFrameRoom(tx *store.Tx, taskID, frameID string) error {
	pending, err := tx.PendingFrames(taskID)
	if len(pending) >= review.MaxPendingFrames && !slices.Contains(pending, frameID) {
		return review.Fail(review.TooLarge, "too_many_pictures", "Limit", review.MaxPendingFrames)
	}
	return err
}

// DiscardFrame deletes a frame's unsent marks, and keeps it out of the next Send. Its pins stay, as the notes that they are.
func (a *App) DiscardFrame(ctx context.Context, actor review.Actor, edit review.FrameEdit) error {
	return a.write(ctx, actor, review.Edit, edit.TaskID, func(tx *store.Tx) error {
		frame, err := tx.Frame(edit.TaskID, edit.FrameID)
		if err != nil {
			return err
		}
		if frame.Version != edit.Version {
			return review.ErrMarkupChanged
		}
		marks, err := tx.Marks(frame.ID)
		for i := 0; i < len(marks) && err == nil; i++ {
			if marks[i].MessageID == 0 {
				err = tx.DeleteMark(frame.TaskID, marks[i])
			}
		}
		if err != nil {
			return err
		}
		return tx.DiscardUpload(frame)
	})
}
