package app

import (
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

func exchangeOf(r store.Reader, message review.Message) (review.Exchange, error) {
	notes, err := r.NotesOfMessage(message.ID)
	if err != nil {
		return review.Exchange{}, err
	}
	exchange := review.Exchange{Message: message}
	if exchange.Attachments, err = r.Attachments(message.ID); err != nil {
		return exchange, err
	}
	if exchange.Markup, err = sentMarkup(r, message); err != nil {
		return exchange, err
	}
	for _, note := range slices.CompactFunc(notes, func(a, b review.Note) bool { return a.Number == b.Number }) {
		thread, err := r.RootThread(note)
		if err != nil {
			return exchange, err
		}
		exchange.Threads = append(exchange.Threads, thread)
	}
	return exchange, nil
}
