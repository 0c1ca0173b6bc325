package app

import (
	"cmp"
	"context"
	"math"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// Turn is a message as a hosted agent gets it.
type Turn struct {
	review.Message
	// Recorded is how many activities an earlier try at the message left.
	Recorded int
}

// StartTurn takes the next message of the agent's queue. The turn is zero if there is none after all.
// It is on disk before the agent hears of it, so a crash never sends a message twice.
func (a *App) StartTurn(ctx context.Context, agent review.Actor) (turn Turn, err error) {
	err = a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) error {
		run, err := runOf(tx.Reader, agent.SessionID)
		if err != nil || !run.HasNext() {
			return err
		}
		message, err := tx.Message(agent.TaskID, run.Queue[0])
		if err != nil {
			return err
		}
		if turn.Message, err = contentsOf(tx.Reader, message); err != nil {
			return err
		}
		last, err := tx.ActivitiesBefore(message.ID, math.MaxInt, 1)
		if err != nil {
			return err
		}
		if len(last) > 0 {
			turn.Recorded = last[0].Position
		}
		if err := tx.SetMessageState(message, review.Working); err != nil {
			return err
		}
		return settle(tx, agent.SessionID, review.Ready, nil)
	})
	return turn, err
}

// EndTurn records that the agent has answered a prompt, well or badly.
func (a *App) EndTurn(ctx context.Context, agent review.Actor, end review.TurnEnd) error {
	return a.write(ctx, agent, review.Answer, agent.TaskID, func(tx *store.Tx) error {
		message, err := ownMessage(tx.Reader, agent, end.MessageID)
		if err != nil {
			return err
		}
		// Some agents answer a cancelled prompt with an error, or as if they had finished.
		if message.State == review.Stopping {
			end.State, end.Fault = review.Stopped, nil
		}
		if err := endTurn(tx, message, end.State); err != nil {
			return err
		}
		return settle(tx, agent.SessionID, review.Ready, end.Fault)
	})
}

// endTurn is where every turn ends, whatever ended it.
func endTurn(tx *store.Tx, message review.Message, state review.MessageState) error {
	if err := cmp.Or(abandon(tx, message, review.Permission), abandon(tx, message, review.ToolCall)); err != nil {
		return err
	}
	// A message that goes back into the queue was not read, so there is nothing to prove.
	if err := tx.SetMessageState(message, state); err != nil || state == review.Queued {
		return err
	}
	return proveTurn(tx, message)
}

// StopTurn asks the agent to stop work on a message. Its queue then goes on.
func (a *App) StopTurn(ctx context.Context, actor review.Actor, choice review.MessageChoice) error {
	return a.writeMessage(ctx, actor, choice, func(tx *store.Tx, message review.Message) error {
		if message.State != review.Working {
			return nil
		}
		if err := abandon(tx, message, review.Permission); err != nil {
			return err
		}
		if err := tx.SetMessageState(message, review.Stopping); err != nil {
			return err
		}
		return tx.SessionChanged(message.TaskID, message.SessionID)
	})
}

// SendAgain puts a message whose turn was cut short back into the queue, in its old place.
func (a *App) SendAgain(ctx context.Context, actor review.Actor, choice review.MessageChoice) error {
	return a.writeMessage(ctx, actor, choice, func(tx *store.Tx, message review.Message) error {
		if message.State != review.Interrupted && message.State != review.Stopped {
			return nil
		}
		if _, err := sessionWithRoom(tx, review.Send{TaskID: message.TaskID, SessionID: message.SessionID}); err != nil {
			return err
		}
		if err := tx.SetMessageState(message, review.Queued); err != nil {
			return err
		}
		return tx.UpdateAgent(message.SessionID, wake)
	})
}
