package app

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// CreateSession adds a hosted session and starts its agent. It becomes primary if the primary inbox was never used.
func (a *App) CreateSession(ctx context.Context, actor review.Actor, draft review.SessionDraft) (session review.Session, err error) {
	err = a.write(ctx, actor, review.Manage, draft.TaskID, func(tx *store.Tx) error {
		task, err := tx.Task(draft.TaskID)
		if err != nil {
			return err
		}
		others, err := tx.Sessions(task.ID)
		if err != nil {
			return err
		}
		others = slices.DeleteFunc(others, review.Session.IsSide)
		if session, err = findOrAddSession(tx, draft, others, task.SessionID); err != nil {
			return err
		}
		sent, err := tx.MessagesBefore(task.SessionID, math.MaxInt64, 1)
		if err == nil && (draft.Resume || task.SessionID == others[0].ID && len(sent) == 0) {
			err = makePrimary(tx, session)
		}
		if err != nil {
			return err
		}
		return tx.UpdateAgent(session.ID, wake)
	})
	return session, err
}

func findOrAddSession(tx *store.Tx, draft review.SessionDraft, others []review.Session, primaryID string) (review.Session, error) {
	session, err := draft.Session(others)
	if err != nil {
		return session, err
	}
	var found review.Session
	for _, other := range others {
		if other.Command == session.Command && (draft.Resume || other.ID == session.ID) && found.ID != primaryID {
			found = other
		}
	}
	if found.ID != "" {
		return found, nil
	}
	if len(others) >= review.MaxSessions {
		return session, review.Fail(review.TooLarge, "too_many_sessions", "Limit", review.MaxSessions)
	}
	return session, tx.AddSession(session)
}

// wake asks for the agent to be started unless it is running well, and lets a held queue go on.
func wake(agent *review.AgentState) {
	if agent.Phase == review.Asleep || agent.Phase == review.Faulty {
		agent.Phase, agent.Fault = review.Starting, nil
	}
}

func makePrimary(tx *store.Tx, session review.Session) error {
	return tx.UpdateTask(session.TaskID, func(task *review.Task) { task.SessionID = session.ID })
}

func sessionIn(r store.Reader, taskID, sessionID string) (review.Session, error) {
	session, err := r.Session(sessionID)
	if err == nil && session.TaskID != taskID {
		return review.Session{}, review.ErrSessionMissing
	}
	return session, err
}

func (a *App) writeSession(ctx context.Context, actor review.Actor, ability review.Ability, choice review.SessionChoice, work func(*store.Tx, review.Session) error) error {
	return a.write(ctx, actor, ability, choice.TaskID, func(tx *store.Tx) error {
		session, err := sessionIn(tx.Reader, choice.TaskID, review.ConversationID(choice.SessionID))
		if err != nil {
			return err
		}
		return work(tx, session)
	})
}

// MakePrimary makes a session the one that the task opens on.
func (a *App) MakePrimary(ctx context.Context, actor review.Actor, choice review.SessionChoice) error {
	return a.writeSession(ctx, actor, review.Manage, choice, makePrimary)
}

// SetMode asks an agent to change its mode. That is the owner's choice, because some modes stop asking permission.
func (a *App) SetMode(ctx context.Context, actor review.Actor, choice review.SessionChoice) error {
	return a.writeSession(ctx, actor, review.Manage, choice, func(tx *store.Tx, session review.Session) error {
		if session.Agent.ModeByID(choice.Mode).ID == "" {
			return review.Fail(review.NotFound, "mode_missing")
		}
		return tx.UpdateAgent(session.ID, func(agent *review.AgentState) {
			agent.WantedMode = choice.Mode
			if agent.Phase == review.Asleep {
				wake(agent)
			}
		})
	})
}

// RetrySession starts a session's agents again after a fault.
func (a *App) RetrySession(ctx context.Context, actor review.Actor, choice review.SessionChoice) error {
	return a.writeSession(ctx, actor, review.Edit, choice, func(tx *store.Tx, session review.Session) error {
		runs, err := runsOf(tx.Reader, session)
		for i := 0; i < len(runs) && err == nil; i++ {
			if runs[i].Agent.Phase == review.Faulty {
				err = tx.UpdateAgent(runs[i].ID, wake)
			}
		}
		return err
	})
}

// DeleteSession deletes a hosted session, which ends its agents. The notes in its queue are pending again.
func (a *App) DeleteSession(ctx context.Context, actor review.Actor, choice review.SessionChoice) error {
	return a.writeSession(ctx, actor, review.Manage, choice, func(tx *store.Tx, session review.Session) error {
		if session.Kind == review.Inbox {
			return review.Fail(review.Conflict, "inbox_stays")
		}
		runs, err := runsOf(tx.Reader, session)
		for i := 0; i < len(runs) && err == nil; i++ {
			err = deleteRun(tx, runs[i])
		}
		if err != nil {
			return err
		}
		left, err := tx.Sessions(session.TaskID)
		if err != nil {
			return err
		}
		return tx.UpdateTask(session.TaskID, func(task *review.Task) {
			if task.SessionID == session.ID {
				task.SessionID = review.ConversationID(left[len(left)-1].ID)
			}
		})
	})
}

func deleteRun(tx *store.Tx, run review.Run) error {
	if run.Turn.ID != 0 {
		if err := endTurn(tx, run.Turn, review.Stopped); err != nil {
			return err
		}
	}
	// Follow-ups come back before the notes that they follow.
	for _, id := range slices.Backward(run.Queue) {
		message, err := tx.Message(run.TaskID, id)
		if err != nil {
			return err
		}
		if err := withdraw(tx, message); err != nil {
			return err
		}
	}
	return cmp.Or(closeRequests(tx, run.Session), tx.DeleteSession(run.Session))
}

// Runs returns what the agents of a conversation are doing. An inbox has none.
func (a *App) Runs(ctx context.Context, actor review.Actor, session review.Session) ([]review.Run, error) {
	return a.read(ctx, actor, review.Watch, session.TaskID, func(r store.Reader) ([]review.Run, error) { return runsOf(r, session) })
}

func runsOf(r store.Reader, session review.Session) ([]review.Run, error) {
	if session.Kind != review.Hosted {
		return nil, nil
	}
	main, err := r.Run(session)
	if err != nil {
		return nil, err
	}
	side, err := runOf(r, session.Side().ID)
	if errors.Is(err, review.ErrSessionMissing) {
		return []review.Run{main}, nil
	}
	return []review.Run{main, side}, err
}

func runOf(r store.Reader, sessionID string) (review.Run, error) {
	session, err := r.Session(sessionID)
	if err != nil {
		return review.Run{}, err
	}
	return r.Run(session)
}

// sideSession returns the session that answers questions put to a session. An inbox answers its own.
func sideSession(tx *store.Tx, session review.Session) (review.Session, error) {
	if session.Kind == review.Inbox {
		return session, nil
	}
	side, err := tx.Session(session.Side().ID)
	if errors.Is(err, review.ErrSessionMissing) {
		return session.Side(), tx.AddSession(session.Side())
	}
	return side, err
}
