package app

import (
	"cmp"
	"context"
	"errors"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// Delivery is a message as its agent gets it.
type Delivery struct {
	review.Message
	Numbers []int
}

// Acknowledge records that the agent has a message. One that it never fetched stays queued, so a wrong ID loses nothing.
func (a *App) Acknowledge(ctx context.Context, agent review.Actor, messageID int64) error {
	return a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) error {
		message, err := ownMessage(tx.Reader, agent, messageID)
		// To an inbox's agent this is the end of a turn. It says so again with every wait.
		switch {
		case err != nil:
			return err
		case message.State == review.Fetched:
			return cmp.Or(tx.SetMessageState(message, review.Acknowledged), proveTurn(tx, message))
		case message.State == review.Answered && message.Intent == review.IntentChange:
			return proveNotes(tx, message, false)
		default:
			return nil
		}
	})
}

// NextMessage returns the agent's oldest unacknowledged message, and waits for one until the context ends.
func (a *App) NextMessage(ctx context.Context, agent review.Actor) (delivery Delivery, err error) {
	if err := agent.Authorize(review.Answer, agent.TaskID); err != nil {
		return delivery, err
	}
	if err := checkInbox(a.store.Read(ctx), agent); err != nil {
		return delivery, err
	}
	err = a.await(ctx, agent.TaskID, func() (bool, error) {
		message, err := a.store.Read(ctx).OldestUnacknowledged(agent.SessionID)
		if err == nil {
			delivery, err = a.FetchMessage(ctx, agent, message.ID)
		}
		if errors.Is(err, review.ErrMessageMissing) {
			return false, nil
		}
		return true, err
	})
	return delivery, err
}

// FetchMessage returns one of the agent's messages, and marks it as fetched if it was queued.
func (a *App) FetchMessage(ctx context.Context, agent review.Actor, messageID int64) (delivery Delivery, err error) {
	err = a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) error {
		message, err := ownMessage(tx.Reader, agent, messageID)
		if err := cmp.Or(checkInbox(tx.Reader, agent), err); err != nil {
			return err
		}
		if delivery.Message, err = contentsOf(tx.Reader, message); err != nil {
			return err
		}
		notes, err := tx.NotesOfMessage(message.ID)
		for _, note := range notes {
			delivery.Numbers = append(delivery.Numbers, note.Number)
		}
		if err != nil || message.State != review.Queued {
			return err
		}
		return tx.SetMessageState(message, review.Fetched)
	})
	return delivery, err
}

func ownMessage(r store.Reader, agent review.Actor, messageID int64) (review.Message, error) {
	message, err := r.Message(agent.TaskID, messageID)
	if err == nil && (message.SessionID != agent.SessionID || message.State == review.Withdrawn) {
		return review.Message{}, review.ErrMessageMissing
	}
	return message, err
}

func checkInbox(r store.Reader, agent review.Actor) error {
	session, err := r.Session(agent.SessionID)
	if err == nil && session.Kind != review.Inbox {
		return review.ErrSessionHosted
	}
	return err
}
