package app

import (
	"cmp"
	"context"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// Thread returns the thread that a note starts or belongs to.
func (a *App) Thread(ctx context.Context, actor review.Actor, note review.Note) (review.Thread, error) {
	return a.read(ctx, actor, review.Watch, note.TaskID, func(r store.Reader) (review.Thread, error) { return r.RootThread(note) })
}

// SaveFollowUp adds a person's answer to the thread of a sent note. Like any note, it waits for Send.
func (a *App) SaveFollowUp(ctx context.Context, actor review.Actor, answer review.FollowUp) error {
	return a.write(ctx, actor, review.Edit, answer.TaskID, func(tx *store.Tx) error { return addFollowUp(tx, actor, answer, review.Proof{}) })
}

// addFollowUp gives the answer its note's picture, or the two of a proof that has them.
func addFollowUp(tx *store.Tx, actor review.Actor, answer review.FollowUp, proof review.Proof) error {
	if err := review.Validate(answer); err != nil {
		return err
	}
	comment, err := review.Comment(answer.Comment)
	if err != nil {
		return err
	}
	return addNote(tx, actor, review.Note{ID: answer.ID, TaskID: answer.TaskID, Comment: comment}, func(note *review.Note) error {
		parent, err := tx.Note(answer.TaskID, answer.NoteID)
		if err == nil && parent.Pending() {
			err = review.Fail(review.Conflict, "note_not_sent", "Number", parent.Number)
		}
		note.ParentID = cmp.Or(parent.ParentID, parent.ID)
		note.Number, note.Anchor = parent.Number, parent.Anchor
		note.FrameID, note.AfterFrameID = cmp.Or(proof.Before.FrameID, parent.FrameID), proof.After.FrameID
		return err
	})
}

// SentThread returns a note that was sent to the agent, with the agent's own part of its thread.
func (a *App) SentThread(ctx context.Context, agent review.Actor, number int) (review.Thread, error) {
	return a.read(ctx, agent, review.Answer, agent.TaskID, func(r store.Reader) (review.Thread, error) {
		note, err := r.NoteSentTo(agent.TaskID, agent.SessionID, number)
		if err != nil {
			return review.Thread{}, err
		}
		// An agent that got only a follow-up may not have been sent the note's own pictures.
		for _, imageID := range []*string{&note.ImageID, &note.AfterImageID} {
			if *imageID == "" {
				continue
			}
			if shown, err := maySee(r, agent, *imageID); err != nil {
				return review.Thread{}, err
			} else if !shown {
				*imageID = ""
			}
		}
		thread, err := r.Thread(note)
		return thread.SeenBy(agent.SessionID), err
	})
}

// Reply adds an agent's answer to a note, and acknowledges the messages in which the agent fetched that note.
// One that says done asks for a proof.
func (a *App) Reply(ctx context.Context, agent review.Actor, reply review.Reply) error {
	return a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) (err error) {
		if err := review.Validate(reply); err != nil {
			return err
		}
		if reply.Text, err = review.Comment(reply.Text); err != nil {
			return err
		}
		note, err := tx.NoteSentTo(agent.TaskID, agent.SessionID, reply.Number)
		if err != nil {
			return err
		}
		messages, err := tx.MessagesAbout(note, agent.SessionID)
		if err != nil {
			return err
		}
		var latestRead int64
		for _, message := range messages {
			if message.State != review.Queued {
				latestRead = max(latestRead, message.ID)
			}
			// A message that is still queued holds words that the agent has not read.
			if message.State == review.Fetched || message.State == review.Acknowledged {
				if err := tx.SetMessageState(message, review.Answered); err != nil {
					return err
				}
			}
		}
		if err := tx.AddReply(note, agent, reply); err != nil || reply.Status != review.ReplyDone {
			return err
		}
		thread, err := tx.Thread(note)
		if err != nil {
			return err
		}
		return cmp.Or(requestProof(tx, thread, cmp.Or(latestRead, note.MessageID)), tx.WatchAccepted(note.TaskID))
	})
}
