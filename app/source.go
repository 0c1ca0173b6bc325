package app

import (
	"context"
	"slices"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store"
)

// AddSource makes a typed target the task's current source. A relative path starts at the task's folder.
func (a *App) AddSource(ctx context.Context, actor review.Actor, taskID, target string) error {
	task, err := a.read(ctx, actor, review.Manage, taskID, func(r store.Reader) (review.Task, error) { return r.Task(taskID) })
	if err != nil {
		return err
	}
	source, err := locate(target, task.Folder)
	if err != nil {
		return err
	}
	return a.showTarget(ctx, source, func(*store.Tx) (string, error) { return taskID, nil })
}

// showTarget makes what locate found the current source of the task that taskOf returns, in the same transaction.
func (a *App) showTarget(ctx context.Context, source review.Source, taskOf func(*store.Tx) (string, error)) error {
	if source.Kind.Played() {
		return a.importMedia(ctx, source, taskOf)
	}
	return a.commit(ctx, func(tx *store.Tx) error {
		taskID, err := taskOf(tx)
		if err != nil || source.Kind == "" {
			return err
		}
		return showSource(tx, taskID, source)
	})
}

func showSource(tx *store.Tx, taskID string, source review.Source) (err error) {
	source.ID, source.TaskID = review.NewID(), taskID
	former, err := sameSource(tx, source)
	if err != nil {
		return err
	}
	unchanged, err := showsSamePicture(tx, former, source)
	if source.FrameID = former.FrameID; !unchanged && err == nil {
		source, err = keepPicture(tx, source)
	}
	if err != nil {
		return err
	}
	if source, err = tx.PutSource(source); err != nil {
		return err
	}
	if !unchanged {
		if err := releasePicture(tx, former); err != nil {
			return err
		}
	}
	return tx.UpdateTask(taskID, func(task *review.Task) { task.SourceID = source.ID })
}

// RemoveSource takes a source out of its task. Its notes stay.
func (a *App) RemoveSource(ctx context.Context, actor review.Actor, taskID, sourceID string) error {
	return a.write(ctx, actor, review.Manage, taskID, func(tx *store.Tx) error {
		source, err := tx.Source(taskID, sourceID)
		if err != nil {
			return err
		}
		if err := tx.DeleteSource(taskID, sourceID); err != nil {
			return err
		}
		return releasePicture(tx, source)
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

// sameSource returns the task's source at a location. It is zero if there is none.
func sameSource(tx *store.Tx, source review.Source) (review.Source, error) {
	sources, err := tx.Sources(source.TaskID)
	if at := slices.IndexFunc(sources, func(other review.Source) bool { return other.Location == source.Location }); at >= 0 {
		return sources[at], nil
	}
	return review.Source{}, err
}

// showsSamePicture reports whether a file is unchanged since it was last added, so that it keeps its pins and marks.
func showsSamePicture(tx *store.Tx, former, source review.Source) (bool, error) {
	if former.FrameID == "" || source.Picture == nil {
		return false, nil
	}
	frame, err := tx.Frame(former.TaskID, former.FrameID)
	if err != nil {
		return false, err
	}
	image, err := tx.Image(frame.TaskID, frame.ImageID)
	return slices.Equal(image.Bytes, source.Picture.Bytes), err
}

// releasePicture lets go of the frame that a source no longer shows. One that has marks goes on waiting for Send.
func releasePicture(tx *store.Tx, source review.Source) error {
	if source.FrameID == "" {
		return nil
	}
	backlog, err := tx.Backlog(source.TaskID, source.FrameID)
	if err != nil || backlog.NewMarks > 0 {
		return err
	}
	return tx.DiscardUpload(backlog.Frame)
}
