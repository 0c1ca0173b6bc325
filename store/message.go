package store

import (
	"strconv"
	"time"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

func messageOf(row db.Message) review.Message {
	return review.Message{
		ID: row.ID, TaskID: row.TaskID, SessionID: row.SessionID, Key: row.IdempotencyKey, Intent: review.Intent(row.Intent),
		Text: row.Text, State: review.MessageState(row.State), Author: row.Author, CreatedAt: time.UnixMilli(row.CreatedAt),
	}
}

func oneMessage(row db.Message, err error) (review.Message, error) {
	return messageOf(row), orMissing(err, review.ErrMessageMissing)
}

// Message returns a message of a task. Like every query for messages, it leaves the contents to WithContents.
func (r Reader) Message(taskID string, id int64) (review.Message, error) {
	return oneMessage(r.q.Message(r.ctx, taskID, id))
}

// MessageByKey returns the message that an idempotency key made.
func (r Reader) MessageByKey(taskID, key string) (review.Message, error) {
	return oneMessage(r.q.MessageByKey(r.ctx, taskID, key))
}

// OldestUnacknowledged returns the message that a session's agent should get next.
func (r Reader) OldestUnacknowledged(sessionID string) (review.Message, error) {
	return oneMessage(r.q.OldestUnacknowledged(r.ctx, sessionID))
}

// CountUnacknowledged counts the messages in a session's queue.
func (r Reader) CountUnacknowledged(sessionID string) (int, error) {
	count, err := r.q.CountUnacknowledged(r.ctx, sessionID)
	return int(count), err
}

// MessagesBefore lists up to limit messages of a session that are older than a message, newest first.
func (r Reader) MessagesBefore(sessionID string, before int64, limit int) ([]review.Message, error) {
	rows, err := r.q.MessagesBefore(r.ctx, sessionID, before, int64(limit))
	return each(rows, messageOf), err
}

// MessagesAbout lists the messages to a session that carried a note or a follow-up to it.
func (r Reader) MessagesAbout(note review.Note, sessionID string) ([]review.Message, error) {
	rows, err := r.q.MessagesAbout(r.ctx, note.TaskID, int64(note.Number), sessionID)
	return each(rows, messageOf), err
}

// WithContents returns the message with its Markdown and pictures.
func (r Reader) WithContents(message review.Message) (_ review.Message, err error) {
	if message.Markdown, err = r.q.MessageMarkdown(r.ctx, message.ID); err != nil {
		return message, orMissing(err, review.ErrMessageMissing)
	}
	rows, err := r.q.MessageImages(r.ctx, message.ID)
	message.Pictures = each(rows, func(row db.MessageImagesRow) review.Picture {
		return review.Picture{ImageID: row.ImageID, Number: int(row.NoteNumber)}
	})
	return message, err
}

// AddMessage queues a message, claims its pictures, and returns it with its ID.
func (t *Tx) AddMessage(message review.Message) (_ review.Message, err error) {
	message.State, message.CreatedAt = review.Queued, t.Now
	message.ID, err = t.q.AddMessage(t.ctx, db.AddMessageParams{
		TaskID: message.TaskID, SessionID: message.SessionID, IdempotencyKey: message.Key, Intent: string(message.Intent),
		State: string(message.State), Author: message.Author, CreatedAt: t.Now.UnixMilli(), Text: message.Text,
	})
	if err != nil {
		return message, err
	}
	if err := t.q.AddMessageMarkdown(t.ctx, message.ID, message.Markdown); err != nil {
		return message, err
	}
	for position, picture := range message.Pictures {
		err := t.q.AddMessageImage(t.ctx, db.AddMessageImageParams{
			MessageID: message.ID, Position: int64(position), ImageID: picture.ImageID, NoteNumber: int64(picture.Number),
		})
		if err != nil {
			return message, err
		}
	}
	return message, t.messageChanged(message)
}

// SetMessageState moves a message to a state.
func (t *Tx) SetMessageState(message review.Message, state review.MessageState) error {
	if err := t.q.SetMessageState(t.ctx, string(state), message.ID); err != nil {
		return err
	}
	return t.messageChanged(message)
}

func (t *Tx) messageChanged(message review.Message) error {
	return t.Changed(message.TaskID, review.MessageChanged, strconv.FormatInt(message.ID, 10))
}
