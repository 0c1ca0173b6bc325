package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"math"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

// noteRow is the shape that every query for notes returns.
type noteRow = struct {
	Note         db.Note
	ImageID      sql.NullString
	AfterImageID sql.NullString
}

func noteOf(row noteRow) (review.Note, error) {
	stored := row.Note
	note := review.Note{
		ID: stored.ID, TaskID: stored.TaskID, Number: int(stored.Number), Comment: stored.Comment,
		FrameID: stored.FrameID.String, ImageID: row.ImageID.String, ParentID: stored.ParentID.String,
		AfterFrameID: stored.AfterID.String, AfterImageID: row.AfterImageID.String,
		Author: stored.Author, Version: int(stored.Version), MessageID: stored.MessageID.Int64,
		CreatedAt: time.UnixMilli(stored.CreatedAt),
	}
	err := json.Unmarshal([]byte(stored.Anchor), &note.Anchor)
	return note, err
}

func notesOf[Row ~noteRow](rows []Row, err error) ([]review.Note, error) {
	return decodeEach(rows, err, func(row Row) (review.Note, error) { return noteOf(noteRow(row)) })
}

// Note returns a note of a task.
func (r Reader) Note(taskID, id string) (review.Note, error) {
	row, err := r.q.Note(r.ctx, taskID, id)
	if err != nil {
		return review.Note{}, orMissing(err, review.ErrNoteMissing)
	}
	return noteOf(row)
}

// NoteSentTo returns the note with a number, if it or a follow-up to it was sent to the session.
func (r Reader) NoteSentTo(taskID, sessionID string, number int) (review.Note, error) {
	id, err := r.q.NoteSentTo(r.ctx, taskID, int64(number), sessionID)
	if err != nil {
		return review.Note{}, orMissing(err, review.Fail(review.NotFound, "note_not_sent", "Number", number))
	}
	return r.Note(taskID, id)
}

// PendingBetween lists the pending notes with numbers from first up to, but without, before.
func (r Reader) PendingBetween(taskID string, first, before int) ([]review.Note, error) {
	return notesOf(r.q.PendingNotes(r.ctx, taskID, int64(first), int64(before)))
}

// LatestPending returns about count of the latest pending notes, and only the names of the others.
func (r Reader) LatestPending(taskID string, count int) (list review.PendingList, _ error) {
	rows, err := r.q.PendingRefs(r.ctx, taskID)
	if err != nil {
		return list, err
	}
	if len(rows) > count {
		list.From = int(rows[len(rows)-count].Number)
	}
	for _, row := range rows {
		if int(row.Number) < list.From {
			list.Earlier = append(list.Earlier, review.NoteRef{ID: row.ID, Version: int(row.Version)})
		}
	}
	list.Notes, err = r.PendingBetween(taskID, list.From, math.MaxInt)
	return list, err
}

// CountPendingNotes counts the notes of a task that wait for Send.
func (r Reader) CountPendingNotes(taskID string) (int, error) {
	count, err := r.q.CountPendingNotes(r.ctx, taskID)
	return int(count), err
}

// NotesOfMessage lists the notes that a message carried, by number.
func (r Reader) NotesOfMessage(messageID int64) ([]review.Note, error) {
	return notesOf(r.q.NotesOfMessage(r.ctx, nullableMessage(messageID)))
}

// NotesOfFrame lists the notes and follow-ups whose picture is a frame, by number.
func (r Reader) NotesOfFrame(frameID string) ([]review.Note, error) {
	return notesOf(r.q.NotesOfFrame(r.ctx, nullable(frameID)))
}

// AddNote stores a pending note. One without a number gets the task's next, which is never used again.
func (t *Tx) AddNote(note review.Note) error {
	anchor, err := json.Marshal(note.Anchor)
	if err != nil {
		return err
	}
	number := int64(note.Number)
	if number == 0 {
		if number, err = t.q.NextNoteNumber(t.ctx, note.TaskID); err != nil {
			return orMissing(err, review.ErrTaskMissing)
		}
	}
	err = t.q.AddNote(t.ctx, db.AddNoteParams{
		ID: note.ID, TaskID: note.TaskID, Number: number, ParentID: nullable(note.ParentID), FrameID: nullable(note.FrameID),
		AfterID: nullable(note.AfterFrameID), Author: note.Author, CreatedAt: t.Now.UnixMilli(), Comment: note.Comment, Anchor: string(anchor),
	})
	if err != nil {
		return err
	}
	return t.Changed(note.TaskID, review.NoteChanged, note.ID)
}

// EditNote gives a note a new comment and its next version.
func (t *Tx) EditNote(note review.Note, comment string) error {
	if err := t.q.EditNote(t.ctx, comment, note.ID); err != nil {
		return err
	}
	return t.Changed(note.TaskID, review.NoteChanged, note.ID)
}

// MoveNote stores a note's new anchor, and gives it its next version.
func (t *Tx) MoveNote(note review.Note) error {
	anchor, err := json.Marshal(note.Anchor)
	if err != nil {
		return err
	}
	if err := t.q.MoveNote(t.ctx, string(anchor), note.ID); err != nil {
		return err
	}
	return t.Changed(note.TaskID, review.NoteChanged, note.ID)
}

// StampNote puts a note into a message. Message 0 makes it pending again.
func (t *Tx) StampNote(note review.Note, messageID int64) error {
	if err := t.q.StampNote(t.ctx, nullableMessage(messageID), note.ID); err != nil {
		return err
	}
	if note.ParentID != "" {
		// The thread moves from one of these messages to another.
		ids, err := t.q.MessageIDsOfNumber(t.ctx, note.TaskID, int64(note.Number))
		for i := 0; i < len(ids) && err == nil; i++ {
			err = t.messageChanged(review.Message{TaskID: note.TaskID, ID: ids[i]})
		}
		if err != nil {
			return err
		}
	}
	return t.Changed(note.TaskID, review.NoteChanged, note.ID)
}

// DeleteNote deletes a note, and its picture unless something else shows it.
func (t *Tx) DeleteNote(note review.Note) error {
	// A note that was withdrawn may have a proof, which goes with it.
	proof, err := t.Proof(note.TaskID, note.ID)
	if err != nil {
		return err
	}
	// Deleting a session makes the notes in its queue pending again, even those that have an answer.
	if err := t.q.DeleteNote(t.ctx, note.ID); stillReferenced(err) {
		return review.Fail(review.Conflict, "note_followed", "Number", note.Number)
	} else if err != nil {
		return err
	}
	if err := errors.Join(t.ReleaseFrame(note.FrameID), t.ReleaseFrame(note.AfterFrameID), t.releaseProof(proof)); err != nil {
		return err
	}
	if note.ParentID != "" {
		// The follow-up may have been a Reopen, which its parent's proof shows.
		err = t.Changed(note.TaskID, review.NoteChanged, note.ParentID)
	}
	if note.ParentID != "" || proof.Exists() {
		err = errors.Join(err, t.Changed(note.TaskID, review.ProofsChanged, ""))
	}
	return errors.Join(err, t.Changed(note.TaskID, review.NoteChanged, note.ID))
}
