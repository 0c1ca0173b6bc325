package app

import (
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// sideSession returns the session that answers questions put to a session. An inbox answers its own.
func sideSession(_ *store.Tx, session review.Session) (review.Session, error) {
	return session, nil
}
