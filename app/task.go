package app

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// Tasks lists the tasks that the actor may see.
func (a *App) Tasks(ctx context.Context, actor review.Actor) ([]review.TaskSummary, error) {
	tasks, err := a.store.Read(ctx).Tasks()
	return slices.DeleteFunc(tasks, func(task review.TaskSummary) bool { return !actor.Can(review.Watch, task.ID) }), err
}

// Workspace returns a task with its sources and sessions. What it holds is at least as new as the task's revision.
func (a *App) Workspace(ctx context.Context, actor review.Actor, taskID string) (review.Workspace, error) {
	return a.read(ctx, actor, review.Watch, taskID, func(r store.Reader) (workspace review.Workspace, err error) {
		if workspace.Task, err = r.Task(taskID); err != nil {
			return workspace, err
		}
		if workspace.Sources, err = r.Sources(taskID); err != nil {
			return workspace, err
		}
		if workspace.Sessions, err = r.Sessions(taskID); err != nil {
			return workspace, err
		}
		workspace.Sessions = slices.DeleteFunc(workspace.Sessions, review.Session.IsSide)
		if workspace.Pending, err = r.CountPendingNotes(taskID); err != nil {
			return workspace, err
		}
		first, err := r.TaskOfFolder(workspace.Task.Folder)
		workspace.FoundByFolder = first.ID == taskID
		return workspace, err
	})
}

// TaskAt returns the task that the owner's shell means.
func (a *App) TaskAt(ctx context.Context, actor review.Actor, where Whereabouts) (review.Task, error) {
	if err := actor.AuthorizeOwner(); err != nil {
		return review.Task{}, err
	}
	return taskAt(a.store.Read(ctx), where)
}

// CreateTask makes a task with its inbox, and with a source if a target is given.
func (a *App) CreateTask(ctx context.Context, actor review.Actor, draft review.TaskDraft) (task review.Task, err error) {
	if err := actor.AuthorizeOwner(); err != nil {
		return task, err
	}
	if draft.Title, err = review.Title(draft.Title); err != nil {
		return task, err
	}
	if draft.Folder, err = existingFolder(cmp.Or(draft.Folder, "."), a.folder); err != nil {
		return task, err
	}
	return a.openTask(ctx, draft, func(tx *store.Tx) (review.Task, error) { return addTask(tx, draft) })
}

// OpenFolder returns the folder's task with the target as its current source, and makes either if it is new.
// With no target and nothing to go back to, it returns the zero Task.
func (a *App) OpenFolder(ctx context.Context, actor review.Actor, draft review.TaskDraft) (task review.Task, err error) {
	if err := actor.AuthorizeOwner(); err != nil {
		return task, err
	}
	if draft.Folder, err = existingFolder(draft.Folder, a.folder); err != nil {
		return task, err
	}
	draft.Title = filepath.Base(draft.Folder)
	return a.openTask(ctx, draft, func(tx *store.Tx) (review.Task, error) {
		task, err := tx.TaskOfFolder(draft.Folder)
		switch {
		case !errors.Is(err, review.ErrTaskMissing):
			return task, err
		case draft.Target == "":
			return review.Task{}, nil
		default:
			return addTask(tx, draft)
		}
	})
}

// openTask finds or makes a task, and shows the draft's target in it. A bad target leaves nothing behind.
func (a *App) openTask(ctx context.Context, draft review.TaskDraft, find func(*store.Tx) (review.Task, error)) (task review.Task, err error) {
	var source review.Source
	if draft.Target != "" {
		if source, err = locate(draft.Target, draft.Folder); err != nil {
			return task, err
		}
	}
	err = a.showTarget(ctx, source, func(tx *store.Tx) (string, error) {
		task, err = find(tx)
		return task.ID, err
	})
	return task, err
}

func addTask(tx *store.Tx, draft review.TaskDraft) (review.Task, error) {
	task := review.Task{ID: review.NewID(), Title: draft.Title, Folder: draft.Folder, SessionID: review.NewID()}
	if err := tx.AddTask(task); err != nil {
		return task, err
	}
	return task, tx.AddSession(review.Session{ID: task.SessionID, TaskID: task.ID, Kind: review.Inbox})
}

// RenameTask changes a task's title.
func (a *App) RenameTask(ctx context.Context, actor review.Actor, taskID, title string) error {
	return a.write(ctx, actor, review.Manage, taskID, func(tx *store.Tx) error {
		title, err := review.Title(title)
		if err != nil {
			return err
		}
		return tx.UpdateTask(taskID, func(task *review.Task) { task.Title = title })
	})
}

// DeleteTask deletes a task and all that it owns. It returns the sources that went with it.
func (a *App) DeleteTask(ctx context.Context, actor review.Actor, taskID string) (sources []review.Source, err error) {
	err = a.write(ctx, actor, review.Manage, taskID, func(tx *store.Tx) error {
		if sources, err = tx.Sources(taskID); err != nil {
			return err
		}
		return tx.DeleteTask(taskID)
	})
	if err == nil {
		a.shrink(ctx)
	}
	return sources, err
}
