package app

import (
	"cmp"
	"context"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// Withdraw takes a message out of its queue, and makes its notes pending again.
func (a *App) Withdraw(ctx context.Context, actor review.Actor, choice review.MessageChoice) error {
	return a.writeMessage(ctx, actor, choice, func(tx *store.Tx, message review.Message) error {
		followed, err := tx.FollowedNotes(message.ID)
		switch {
		case err != nil || message.State == review.Withdrawn:
			return err
		case message.State != review.Queued:
			return review.Fail(review.Conflict, "message_taken")
		case len(followed) > 0:
			return review.Fail(review.Conflict, "message_followed", "Number", followed[0])
		}
		return withdraw(tx, message)
	})
}

func withdraw(tx *store.Tx, message review.Message) error {
	notes, err := tx.NotesOfMessage(message.ID)
	for i := 0; i < len(notes) && err == nil; i++ {
		err = unsend(tx, notes[i])
	}
	if err != nil {
		return err
	}
	return cmp.Or(tx.WithdrawMessage(message), tx.SessionChanged(message.TaskID, message.SessionID))
}

// unsend makes a note pending again, unless another message carried a follow-up to it. That message's agent can read
// the note, and so would read its edits.
func unsend(tx *store.Tx, note review.Note) error {
	thread, err := tx.Thread(note)
	sentElsewhere := func(entry review.Entry) bool { return !entry.ByAgent && entry.MessageID != note.MessageID }
	if err != nil || note.ParentID == "" && slices.ContainsFunc(thread.Entries, sentElsewhere) {
		return err
	}
	return tx.StampNote(note, 0)
}
