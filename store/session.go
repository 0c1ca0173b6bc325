package store

import (
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

func sessionOf(row db.Session) (review.Session, error) {
	session := review.Session{ID: row.ID, TaskID: row.TaskID, Kind: review.SessionKind(row.Kind), Name: row.Name, Command: row.Command}
	err := json.Unmarshal([]byte(row.Agent), &session.Agent)
	return session, err
}

// Session returns a session of any task.
func (r Reader) Session(id string) (review.Session, error) {
	row, err := r.q.Session(r.ctx, id)
	if err != nil {
		return review.Session{}, orMissing(err, review.ErrSessionMissing)
	}
	return sessionOf(row)
}

// Sessions lists the sessions of a task, side sessions too, oldest first.
func (r Reader) Sessions(taskID string) ([]review.Session, error) {
	rows, err := r.q.Sessions(r.ctx, taskID)
	return decodeEach(rows, err, sessionOf)
}

// HostedSessions lists the hosted sessions of every task.
func (r Reader) HostedSessions() ([]review.Session, error) {
	rows, err := r.q.HostedSessions(r.ctx)
	return decodeEach(rows, err, sessionOf)
}

// Run returns a session with its turn, its queue and its permission requests.
func (r Reader) Run(session review.Session) (run review.Run, err error) {
	run.Session = session
	if run.Queue, err = r.q.Queue(r.ctx, session.ID); err != nil {
		return run, err
	}
	row, err := r.q.Turn(r.ctx, session.ID)
	if errors.Is(err, sql.ErrNoRows) {
		return run, nil
	}
	if err == nil {
		run.Turn = messageOf(row)
		run.Permissions, err = r.OpenActivities(row.ID, review.Permission)
	}
	return run, err
}

// AddSession stores a new session. The ID of a deleted one is never used again.
func (t *Tx) AddSession(session review.Session) error {
	added, err := t.q.AddSession(t.ctx, db.AddSessionParams{
		ID: session.ID, TaskID: session.TaskID, Kind: string(session.Kind), Name: session.Name, Command: session.Command,
		CreatedAt: t.Now.UnixMilli(),
	})
	if err != nil {
		return err
	}
	if added == 0 {
		return review.ErrSessionMissing
	}
	return t.Changed(session.TaskID, review.TaskChanged, session.TaskID)
}

// UpdateAgent changes what is kept about a session's agent.
func (t *Tx) UpdateAgent(sessionID string, change func(*review.AgentState)) error {
	session, err := t.Session(sessionID)
	if err != nil {
		return err
	}
	change(&session.Agent)
	state, err := json.Marshal(session.Agent)
	if err != nil {
		return err
	}
	if err := t.q.SetAgentState(t.ctx, string(state), sessionID); err != nil {
		return err
	}
	return t.SessionChanged(session.TaskID, sessionID)
}

// DeleteSession deletes a session and what its agent said. Its messages stay, for the sake of their notes.
func (t *Tx) DeleteSession(session review.Session) error {
	if err := t.q.DeleteActivities(t.ctx, session.ID); err != nil {
		return err
	}
	if err := t.q.DeleteSession(t.ctx, session.ID); err != nil {
		return err
	}
	return t.SessionChanged(session.TaskID, session.ID)
}

// SessionChanged records a change to what a session's agent is doing.
func (t *Tx) SessionChanged(taskID, sessionID string) error {
	return t.Changed(taskID, review.SessionChanged, review.ConversationID(sessionID))
}
