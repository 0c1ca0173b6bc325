package app

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// SessionToken returns the token with which an agent acts in one session of one task.
func (a *App) SessionToken(actor review.Actor, session review.Session) (string, error) {
	if err := actor.Authorize(review.Manage, session.TaskID); err != nil {
		return "", err
	}
	return a.keys.sign(forSession, session.ID), nil
}

// Whereabouts says which session a shell means. The most exact field that is set decides.
type Whereabouts struct {
	Folder, TaskID, SessionID string
}

// Agent returns the agent that a token stands for. Only the shell's token may choose its session.
func (a *App) Agent(ctx context.Context, token string, where Whereabouts) (review.Actor, error) {
	reader := a.store.Read(ctx)
	if sessionID, ok := a.keys.verify(forSession, token); ok {
		where = Whereabouts{SessionID: sessionID}
	} else if _, ok := a.keys.verify(forShell, token); !ok {
		return review.Actor{}, review.Fail(review.Unauthenticated, "token_invalid")
	}
	session, err := sessionAt(reader, where)
	if err != nil {
		return review.Actor{}, err
	}
	return agentOf(session), nil
}

func agentOf(session review.Session) review.Actor {
	return review.Actor{ID: session.ID, Name: session.Name, TaskID: session.TaskID, SessionID: session.ID}
}

func sessionAt(reader store.Reader, where Whereabouts) (review.Session, error) {
	if where.SessionID != "" {
		return reader.Session(where.SessionID)
	}
	task, err := taskAt(reader, where)
	if err != nil {
		return review.Session{}, err
	}
	// A task's first session is the inbox that it started with.
	sessions, err := reader.Sessions(task.ID)
	if err != nil {
		return review.Session{}, err
	}
	return sessions[0], nil
}

// taskAt returns the named task, else that of the folder or of the nearest folder above it.
func taskAt(reader store.Reader, where Whereabouts) (review.Task, error) {
	if where.TaskID != "" {
		return reader.Task(where.TaskID)
	}
	for folder := where.Folder; ; folder = filepath.Dir(folder) {
		if task, err := reader.TaskOfFolder(folder); !errors.Is(err, review.ErrTaskMissing) {
			return task, err
		}
		if folder == filepath.Dir(folder) {
			return review.Task{}, review.Fail(review.NotFound, "folder_without_task", "Folder", where.Folder)
		}
	}
}
