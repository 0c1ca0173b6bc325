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

// Send is the one way to deliver. In one transaction it turns typed text and pending notes into a queued message.
func (a *App) Send(ctx context.Context, actor review.Actor, send review.Send) (message review.Message, err error) {
	if err := actor.Authorize(review.Edit, send.TaskID); err != nil {
		return message, err
	}
	// Pictures are decoded before the transaction, so that they hold up no other writer.
	send.Text = review.Typed(send.Text)
	checked, invalid := send.Check()
	err = a.commit(ctx, func(tx *store.Tx) error {
		// A retry must find its message before anything else can fail: the notes are no longer pending by then.
		message, err = tx.MessageByKey(send.TaskID, send.Key)
		switch {
		case err == nil && message.Text != send.Text:
			return review.ErrKeyReused
		case err == nil && send.Pointed != nil && invalid == nil:
			return checkRepeat(tx, checked.Note)
		case !errors.Is(err, review.ErrMessageMissing):
			return err
		case invalid != nil:
			return invalid
		}
		message, err = deliver(tx, actor, checked)
		return err
	})
	return message, err
}

// enclosure is what a Send carries beside its text and notes.
type enclosure struct {
	// sections are Markdown, and follow the notes.
	sections []string
	pictures []review.Picture
	// claim runs once the message has its ID.
	claim func(review.Message) error
}

func deliver(tx *store.Tx, actor review.Actor, checked review.CheckedSend) (review.Message, error) {
	send := checked.Send
	message := review.Message{
		TaskID: send.TaskID, Key: send.Key, Intent: cmp.Or(send.Intent, review.IntentChange), Text: send.Text, Author: actor.Name,
	}
	session, err := sessionWithRoom(tx, send)
	if err != nil {
		return message, err
	}
	if send.Pointed != nil {
		if err := addPointedNote(tx, actor, checked.Note, checked.NotePicture); err != nil {
			return message, err
		}
		send.Notes = append(send.Notes, review.NoteRef{ID: checked.Note.ID, Version: 1})
	}
	threads, err := currentThreads(tx, send, session)
	if err != nil {
		return message, err
	}
	markup, err := encloseMarkup(tx, send, threads)
	if err != nil {
		return message, err
	}
	files, err := encloseAttachments(tx, send.TaskID, checked.Parcels)
	if err != nil {
		return message, err
	}
	message.SessionID = session.ID
	message.Markdown = prompt.Message(send.Text, message.Intent, threads, markup.sections...)
	if err := review.CheckSize(len(message.Markdown), review.MaxMarkdown, "message_too_large"); err != nil {
		return message, err
	}
	message.Pictures = picturesOf(threads, slices.Concat(markup.pictures, files.pictures))
	if message, err = tx.AddMessage(message); err != nil {
		return message, err
	}
	for _, thread := range threads {
		if err := tx.StampNote(thread.Note, message.ID); err != nil {
			return message, err
		}
	}
	return message, cmp.Or(markup.claim(message), files.claim(message))
}

// addPointedNote stores a note that this transaction will send, so it does not count against the pending ones.
func addPointedNote(tx *store.Tx, actor review.Actor, note review.Note, picture *review.Image) error {
	if taken, err := tx.EverExisted(note.TaskID, review.NoteChanged, note.ID); taken || err != nil {
		return cmp.Or(err, review.ErrKeyReused)
	}
	note.Author = actor.Name
	if err := storeCapture(tx, &note, picture); err != nil {
		return err
	}
	return tx.AddNote(note)
}

// sessionWithRoom returns the session that a Send names, else the primary one, unless its queue is full.
func sessionWithRoom(tx *store.Tx, send review.Send) (review.Session, error) {
	task, err := tx.Task(send.TaskID)
	if err != nil {
		return review.Session{}, err
	}
	session, err := sessionIn(tx.Reader, task.ID, cmp.Or(send.SessionID, task.SessionID))
	if err != nil {
		return session, err
	}
	if send.Intent == review.IntentQuestion {
		if session, err = sideSession(tx, session); err != nil {
			return session, err
		}
	}
	queued, err := tx.CountUnacknowledged(session.ID)
	if err == nil && queued >= review.MaxQueuedMessages {
		err = review.Fail(review.TooLarge, "queue_full", "Limit", review.MaxQueuedMessages)
	}
	return session, err
}

// currentThreads returns the notes of a Send in order, if each is still the pending version that the sender saw.
func currentThreads(tx *store.Tx, send review.Send, session review.Session) ([]review.Thread, error) {
	var threads []review.Thread
	seen := map[review.NoteRef]bool{}
	for _, ref := range send.Notes {
		if seen[ref] {
			continue
		}
		seen[ref] = true
		note, err := tx.Note(send.TaskID, ref.ID)
		if errors.Is(err, review.ErrNoteMissing) {
			return nil, review.Fail(review.Conflict, "send_note_deleted")
		}
		if err := cmp.Or(err, note.CheckCurrent(ref.Version)); err != nil {
			return nil, err
		}
		thread, err := tx.Thread(note)
		if err != nil {
			return nil, err
		}
		threads = append(threads, thread.SeenBy(session.ID))
	}
	slices.SortStableFunc(threads, func(a, b review.Thread) int {
		return cmp.Or(cmp.Compare(a.Number, b.Number), a.CreatedAt.Compare(b.CreatedAt))
	})
	return threads, nil
}

// picturesOf lists the notes' pictures and then the others, each once.
func picturesOf(threads []review.Thread, others []review.Picture) (pictures []review.Picture) {
	for _, thread := range threads {
		for _, imageID := range []string{thread.ImageID, thread.AfterImageID} {
			pictures = append(pictures, review.Picture{ImageID: imageID, Number: thread.Number})
		}
	}
	listed := map[string]bool{}
	return slices.DeleteFunc(append(pictures, others...), func(picture review.Picture) bool {
		repeated := listed[picture.ImageID]
		listed[picture.ImageID] = true
		return repeated || picture.ImageID == ""
	})
}
