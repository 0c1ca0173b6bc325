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

// Conversation returns the page of a session's messages that ends before a message, or with 0 the latest page.
func (a *App) Conversation(ctx context.Context, actor review.Actor, session review.Session, before int64) (review.Conversation, error) {
	return read(ctx, a, actor, review.Watch, session.TaskID, func(r store.Reader) (page review.Conversation, err error) {
		messages, err := r.MessagesBefore(session.ID, cmp.Or(before, math.MaxInt64), pageWeight+1)
		if err != nil {
			return page, err
		}
		weight := 0
		for _, message := range messages {
			if page.HasEarlier = weight >= pageWeight; page.HasEarlier {
				break
			}
			exchange, err := exchangeOf(r, message)
			if err != nil {
				return page, err
			}
			page.Exchanges = append(page.Exchanges, exchange)
			weight += 1 + len(exchange.Threads)
		}
		slices.Reverse(page.Exchanges)
		return page, nil
	})
}

// Message returns a message with its Markdown and pictures.
func (a *App) Message(ctx context.Context, actor review.Actor, taskID string, messageID int64) (review.Message, error) {
	return read(ctx, a, actor, review.Watch, taskID, func(r store.Reader) (review.Message, error) {
		message, err := r.Message(taskID, messageID)
		if err != nil {
			return message, err
		}
		return r.WithContents(message)
	})
}
