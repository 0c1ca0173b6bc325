package app

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/review/prompt"
	"github.com/proofpin/proofpin/store"
)

// Sheets returns what a browser has to flatten for a Send. The Send itself then checks that they are still the same.
func (a *App) Sheets(ctx context.Context, actor review.Actor, send review.Send) ([]review.Sheet, error) {
	return a.read(ctx, actor, review.Edit, send.TaskID, func(r store.Reader) ([]review.Sheet, error) {
		var threads []review.Thread
		for _, ref := range send.Notes {
			note, err := r.Note(send.TaskID, ref.ID)
			if err != nil {
				return nil, err
			}
			threads = append(threads, review.Thread{Note: note})
		}
		sheets, err := sheetsOf(r, send, threads)
		return slices.DeleteFunc(sheets, review.Sheet.Bare), err
	})
}

// sheetsOf returns the frames that a Send names, and those that its pins are on.
func sheetsOf(r store.Reader, send review.Send, threads []review.Thread) (sheets []review.Sheet, _ error) {
	view := agentView{Reader: r, send: send, carried: map[string]bool{}}
	var frameIDs []string
	for _, ref := range send.Markup.Frames {
		frameIDs = append(frameIDs, ref.ID)
	}
	for _, thread := range threads {
		if thread.IsPin() {
			view.carried[cmp.Or(thread.ParentID, thread.ID)] = true
			frameIDs = append(frameIDs, thread.FrameID)
		}
	}
	for i, id := range frameIDs {
		if slices.Index(frameIDs, id) < i {
			continue
		}
		sheet, err := view.sheet(id)
		if err != nil {
			return nil, err
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}

// agentView decides what the agent of a Send may see: what the Send carries, and what its session was sent before.
type agentView struct {
	store.Reader
	send    review.Send
	carried map[string]bool
}

func (v agentView) sheet(frameID string) (sheet review.Sheet, err error) {
	if sheet.Frame, err = v.Frame(v.send.TaskID, frameID); errors.Is(err, review.ErrFrameMissing) {
		return sheet, review.ErrMarkupChanged
	} else if err != nil {
		return sheet, err
	}
	sheet.Named = slices.ContainsFunc(v.send.Markup.Frames, func(ref review.FrameRef) bool { return ref.ID == frameID })
	if sheet.Named && !slices.Contains(v.send.Markup.Frames, sheet.Ref()) {
		return sheet, review.ErrMarkupChanged
	}
	task, taskErr := v.Task(v.send.TaskID)
	marks, marksErr := v.Marks(frameID)
	notes, notesErr := v.NotesOfFrame(frameID)
	sheet.Title, err = titleOf(v.Reader, sheet.Frame)
	sessionID := cmp.Or(v.send.SessionID, task.SessionID)
	sheet.Marks = slices.DeleteFunc(marks, func(mark review.Mark) bool { return !sheet.Named && !v.hasSeen(sessionID, mark.MessageID) })
	for _, note := range notes {
		if note.IsPin() && note.ParentID == "" && (v.carried[note.ID] || v.hasSeen(sessionID, note.MessageID)) {
			sheet.Pins = append(sheet.Pins, note.Pin())
		}
	}
	return sheet, cmp.Or(taskErr, marksErr, notesErr, err)
}

// hasSeen is false whenever it cannot be sure: a question goes to a session of its own, and a queued message can
// still be withdrawn.
func (v agentView) hasSeen(sessionID string, messageID int64) bool {
	if messageID == 0 || v.send.Intent == review.IntentQuestion {
		return false
	}
	message, err := v.Message(v.send.TaskID, messageID)
	return err == nil && message.SessionID == sessionID && message.State != review.Queued
}

// encloseMarkup checks the drawings of a Send, and stores their flattened copies. It points notes at those copies.
func encloseMarkup(tx *store.Tx, send review.Send, threads []review.Thread) (enclosed enclosure, _ error) {
	sheets, err := sheetsOf(tx.Reader, send, threads)
	if err != nil {
		return enclosed, err
	}
	copyIDs := map[string]string{}
	for _, sheet := range sheets {
		flat, flattened := send.Markup.Copies[sheet.Digest()]
		if flattened {
			if flat.Size() != sheet.Pixels {
				return enclosed, review.Fail(review.Invalid, "copy_size")
			}
			if err := tx.AddImage(send.TaskID, flat); err != nil {
				return enclosed, err
			}
			copyIDs[sheet.ID] = flat.ID
		}
		enclosed.sections = append(enclosed.sections, prompt.Sheet(sheet, flat.ID))
		enclosed.pictures = append(enclosed.pictures, review.Picture{ImageID: cmp.Or(flat.ID, sheet.ImageID)})
	}
	// A copy that matches no sheet shows markup that has changed since.
	if len(copyIDs) < len(send.Markup.Copies) {
		return enclosed, review.ErrMarkupChanged
	}
	for i, thread := range threads {
		threads[i].ImageID = cmp.Or(copyIDs[thread.FrameID], thread.ImageID)
	}
	enclosed.claim = func(message review.Message) error {
		for _, sheet := range sheets {
			if err := tx.StampSheet(sheet, copyIDs[sheet.ID], message.ID); err != nil {
				return err
			}
		}
		return nil
	}
	return enclosed, nil
}
