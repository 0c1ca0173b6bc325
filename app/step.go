package app

import (
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// evidenceOf returns the step that a frame belongs to.
func evidenceOf(store.Reader, review.Frame) (review.Evidence, error) {
	return review.Evidence{}, nil
}
