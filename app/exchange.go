package app

import (
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// exchangeOf returns a message with all that the conversation of a session shows of it.
func exchangeOf(r store.Reader, session review.Session, message review.Message) (review.Exchange, error) {
	notes, err := r.NotesOfMessage(message.ID)
	if err != nil {
		return review.Exchange{}, err
	}
	exchange := review.Exchange{Message: message, Session: session}
	if exchange.Attachments, err = r.Attachments(message.ID); err != nil {
		return exchange, err
	}
	if exchange.Markup, err = r.SentMarkup(message.ID); err != nil {
		return exchange, err
	}
	for _, note := range slices.CompactFunc(notes, func(a, b review.Note) bool { return a.Number == b.Number }) {
		thread, err := r.RootThread(note)
		if err != nil {
			return exchange, err
		}
		exchange.Threads = append(exchange.Threads, thread)
	}
	if session.Kind == review.Hosted {
		exchange.Transcript, err = transcriptOf(r, message, 0)
	}
	return exchange, err
}
