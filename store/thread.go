package store

import (
	"cmp"
	"slices"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

// Thread returns a note with the replies and the sent follow-ups of its thread, oldest first.
func (r Reader) Thread(note review.Note) (review.Thread, error) {
	thread := review.Thread{Note: note}
	rootID := cmp.Or(note.ParentID, note.ID)
	replies, err := r.q.Replies(r.ctx, rootID)
	if err != nil {
		return thread, err
	}
	if thread.Proof, err = r.Proof(note.TaskID, rootID); err != nil {
		return thread, err
	}
	followUps, err := r.q.SentFollowUps(r.ctx, nullable(rootID))
	thread.Entries = slices.Concat(
		each(replies, func(row db.Reply) review.Entry {
			return review.Entry{
				ByAgent: true, Author: row.Author, Text: row.Text, Status: review.ReplyStatus(row.Status),
				SessionID: row.SessionID, At: time.UnixMilli(row.CreatedAt),
			}
		}),
		each(followUps, func(row db.SentFollowUpsRow) review.Entry {
			return review.Entry{
				Author: row.Author, Text: row.Comment, SessionID: row.SessionID, MessageID: row.ID, At: time.UnixMilli(row.CreatedAt),
			}
		}),
	)
	slices.SortStableFunc(thread.Entries, func(a, b review.Entry) int { return a.At.Compare(b.At) })
	return thread, err
}

// RootThread returns the thread of a note, or for a follow-up that of the note which it follows.
func (r Reader) RootThread(note review.Note) (_ review.Thread, err error) {
	if note.ParentID != "" {
		if note, err = r.Note(note.TaskID, note.ParentID); err != nil {
			return review.Thread{}, err
		}
	}
	return r.Thread(note)
}

// AddReply adds an agent's reply to the thread of a note.
func (t *Tx) AddReply(note review.Note, agent review.Actor, reply review.Reply) error {
	err := t.q.AddReply(t.ctx, db.AddReplyParams{
		NoteID: note.ID, SessionID: agent.SessionID, Author: agent.Name,
		Status: string(reply.Status), CreatedAt: t.Now.UnixMilli(), Text: reply.Text,
	})
	if err != nil {
		return err
	}
	return t.Changed(note.TaskID, review.NoteChanged, note.ID)
}
