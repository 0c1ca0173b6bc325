package store

import (
	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

func sessionOf(row db.Session) review.Session {
	return review.Session{ID: row.ID, TaskID: row.TaskID, Kind: review.SessionKind(row.Kind), Name: row.Name}
}

// Session returns a session of any task.
func (r Reader) Session(id string) (review.Session, error) {
	row, err := r.q.Session(r.ctx, id)
	return sessionOf(row), orMissing(err, review.ErrSessionMissing)
}

// Sessions lists the sessions of a task, oldest first.
func (r Reader) Sessions(taskID string) ([]review.Session, error) {
	rows, err := r.q.Sessions(r.ctx, taskID)
	return each(rows, sessionOf), err
}

// AddSession stores a new session.
func (t *Tx) AddSession(session review.Session) error {
	err := t.q.AddSession(t.ctx, db.AddSessionParams{
		ID: session.ID, TaskID: session.TaskID, Kind: string(session.Kind), Name: session.Name, CreatedAt: t.Now.UnixMilli(),
	})
	if err != nil {
		return err
	}
	return t.Changed(session.TaskID, review.TaskChanged, session.TaskID)
}
