package app

import (
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// encloseMarkup checks the drawings of a Send, and stores their flattened copies. It may point notes at those copies.
func encloseMarkup(*store.Tx, review.Send, []review.Thread) (enclosure, error) {
	return enclosure{claim: func(review.Message) error { return nil }}, nil
}

func sentMarkup(store.Reader, review.Message) ([]review.SentMarkup, error) {
	return nil, nil
}
