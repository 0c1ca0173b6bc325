package app

import (
	"context"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// AddSource makes a typed target the task's current source. A relative path starts at the task's folder.
func (a *App) AddSource(ctx context.Context, actor review.Actor, taskID, target string) error {
	task, err := read(ctx, a, actor, review.Manage, taskID, func(r store.Reader) (review.Task, error) { return r.Task(taskID) })
	if err != nil {
		return err
	}
	source, err := locate(target, task.Folder)
	if err != nil {
		return err
	}
	return a.commit(ctx, func(tx *store.Tx) error { return showSource(tx, taskID, source) })
}

func showSource(tx *store.Tx, taskID string, source review.Source) (err error) {
	source.ID, source.TaskID = review.NewID(), taskID
	if source, err = tx.PutSource(source); err != nil {
		return err
	}
	return tx.UpdateTask(taskID, func(task *review.Task) { task.SourceID = source.ID })
}

// RemoveSource takes a source out of its task. Its notes stay.
func (a *App) RemoveSource(ctx context.Context, actor review.Actor, taskID, sourceID string) error {
	return a.write(ctx, actor, review.Manage, taskID, func(tx *store.Tx) error {
		if _, err := tx.Source(taskID, sourceID); err != nil {
			return err
		}
		return tx.DeleteSource(taskID, sourceID)
	})
}

// RecordVisit remembers the source and route on show, so that the task opens there next time.
func (a *App) RecordVisit(ctx context.Context, actor review.Actor, visit review.Visit) error {
	return a.write(ctx, actor, review.Edit, visit.TaskID, func(tx *store.Tx) error {
		if err := review.Validate(visit); err != nil {
			return err
		}
		err := tx.UpdateSource(visit.TaskID, visit.SourceID, func(source *review.Source) { source.Route = visit.Route })
		if err != nil {
			return err
		}
		if task, err := tx.Task(visit.TaskID); err != nil || task.SourceID == visit.SourceID {
			return err
		}
		return tx.UpdateTask(visit.TaskID, func(task *review.Task) { task.SourceID = visit.SourceID })
	})
}

// RecordPort remembers where a source's preview listens, so that it comes back there after a restart.
func (a *App) RecordPort(ctx context.Context, actor review.Actor, source review.Source, port int) error {
	return a.write(ctx, actor, review.Watch, source.TaskID, func(tx *store.Tx) error {
		return tx.UpdateSource(source.TaskID, source.ID, func(source *review.Source) { source.Port = port })
	})
}
