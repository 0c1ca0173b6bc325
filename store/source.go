package store

import (
	"cmp"

	"github.com/proofpin/proofpin/review"
	"github.com/proofpin/proofpin/store/db"
)

func sourceOf(row db.Source) review.Source {
	return review.Source{
		ID: row.ID, TaskID: row.TaskID, Kind: review.SourceKind(row.Kind),
		Location: row.Location, Route: cmp.Or(row.Route, "/"), Port: int(row.Port), FrameID: row.FrameID.String,
	}
}

// Source returns a source of a task.
func (r Reader) Source(taskID, id string) (review.Source, error) {
	row, err := r.q.Source(r.ctx, taskID, id)
	return sourceOf(row), orMissing(err, review.ErrSourceMissing)
}

// Sources lists the sources of a task, oldest first.
func (r Reader) Sources(taskID string) ([]review.Source, error) {
	rows, err := r.q.Sources(r.ctx, taskID)
	return each(rows, sourceOf), err
}

// PutSource adds a source, or returns the task's source at that location. An empty route keeps the one last shown.
func (t *Tx) PutSource(source review.Source) (review.Source, error) {
	row, err := t.q.PutSource(t.ctx, db.PutSourceParams{
		ID: source.ID, TaskID: source.TaskID, Kind: string(source.Kind),
		Location: source.Location, Route: source.Route, FrameID: nullable(source.FrameID), CreatedAt: t.Now.UnixMilli(),
	})
	return sourceOf(row), err
}

// UpdateSource changes the route or the port of a source. No page shows either, so it records no change.
func (t *Tx) UpdateSource(taskID, id string, change func(*review.Source)) error {
	source, err := t.Source(taskID, id)
	if err != nil {
		return err
	}
	change(&source)
	return t.q.UpdateSource(t.ctx, source.Route, int64(source.Port), id)
}

// DeleteSource deletes a source. Its notes stay.
func (t *Tx) DeleteSource(taskID, id string) error {
	if err := t.q.DeleteSource(t.ctx, taskID, id); err != nil {
		return err
	}
	return t.Changed(taskID, review.TaskChanged, taskID)
}
