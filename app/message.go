package app

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// pageWeight is how many messages and notes fill a page of a conversation. A message is never split.
const pageWeight = 24

// activitiesPerWeight is how many activities weigh as much as a message.
const activitiesPerWeight = 5

// Conversation returns the page of a session's messages that ends before a message, or with 0 the latest page.
// The questions that its side session got are among them.
func (a *App) Conversation(ctx context.Context, actor review.Actor, session review.Session, before int64) (review.Conversation, error) {
	return a.conversation(ctx, actor, session, before, pageWeight)
}

// DeferredConversation leaves the messages out, for a page on which they start out of view.
func (a *App) DeferredConversation(ctx context.Context, actor review.Actor, session review.Session) (review.Conversation, error) {
	page, err := a.conversation(ctx, actor, session, 0, 0)
	page.Deferred = true
	return page, err
}

func (a *App) conversation(ctx context.Context, actor review.Actor, session review.Session, before int64, full int) (review.Conversation, error) {
	return a.read(ctx, actor, review.Watch, session.TaskID, func(r store.Reader) (page review.Conversation, err error) {
		if page.Runs, err = runsOf(r, session); err != nil {
			return page, err
		}
		var messages []review.Message
		for _, id := range []string{session.ID, session.Side().ID} {
			own, err := r.MessagesBefore(id, cmp.Or(before, math.MaxInt64), full+1)
			if err != nil {
				return page, err
			}
			messages = append(messages, own...)
		}
		slices.SortFunc(messages, func(a, b review.Message) int { return cmp.Compare(b.ID, a.ID) })
		weight := 0
		for _, message := range messages {
			if weight >= full {
				page.Before = message.ID + 1
				break
			}
			exchange, err := exchangeOf(r, session, message)
			if err != nil {
				return page, err
			}
			page.Exchanges = append(page.Exchanges, exchange)
			weight += 1 + len(exchange.Threads) + len(exchange.Transcript.Activities)/activitiesPerWeight
		}
		slices.Reverse(page.Exchanges)
		return page, nil
	})
}

// ShownMessage returns a message as its conversation shows it. It fails if the session has been deleted.
func (a *App) ShownMessage(ctx context.Context, actor review.Actor, taskID string, messageID int64) (review.Exchange, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Exchange, error) {
		message, err := r.Message(taskID, messageID)
		if err != nil {
			return review.Exchange{}, err
		}
		session, err := r.Session(review.ConversationID(message.SessionID))
		if err != nil {
			return review.Exchange{}, err
		}
		return exchangeOf(r, session, message)
	})
}

// Message returns a message with its Markdown and pictures.
func (a *App) Message(ctx context.Context, actor review.Actor, taskID string, messageID int64) (review.Message, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (review.Message, error) {
		message, err := r.Message(taskID, messageID)
		if err != nil {
			return message, err
		}
		return r.WithContents(message)
	})
}

func (a *App) writeMessage(ctx context.Context, actor review.Actor, choice review.MessageChoice, work func(*store.Tx, review.Message) error) error {
	return a.write(ctx, actor, review.Edit, choice.TaskID, func(tx *store.Tx) error {
		message, err := tx.Message(choice.TaskID, choice.MessageID)
		if err != nil {
			return err
		}
		return work(tx, message)
	})
}
